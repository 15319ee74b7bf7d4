"""Finds every translatable string in the source and the templates."""

from pathlib import Path

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

ROOT = Path(__file__).parents[2]
KEYWORDS = {**DEFAULT_KEYWORDS, "Message": None, "plural": (1, 2), "plurals": (1, 2), "within": ((1, "c"), 2)}
SOURCES = (("assistant", "*.py", "python"), ("templates", "*.*", "jinja2.ext:babel_extract"))


def used_messages():
    """Maps each context and English string to its plural, if any, and the files that use it."""
    found = {}
    for folder, pattern, method in SOURCES:
        for path in sorted((ROOT / folder).rglob(pattern)):
            for _, message, _, context in extract_from_file(
                method, path, KEYWORDS, options={"trimmed": "true"}
            ):
                single, plural = (message, None) if isinstance(message, str) else message[:2]
                found.setdefault((context, single), (plural, []))[1].append(path.relative_to(ROOT).as_posix())
    return found
