"""Every translatable string in the source and the templates."""

from functools import cache

from scripts.catalogues import template

# Not at import, which every worker does.
extracted = cache(template)


def used_messages():
    """Maps each context and English string to its plural, if any, and the files that use it."""
    found = {}
    for message in extracted():
        single, plural = message.id if message.pluralizable else (message.id, None)
        if single:
            found[message.context, single] = (plural, [file for file, _ in message.locations])
    return found
