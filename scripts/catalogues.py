"""Brings each language's catalogue up to date with the source. Name a new language's code to start one.

python scripts/catalogues.py [CODE ...]
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
CATALOGUES = ROOT / "assistant" / "language" / "catalogues"
NAME = "messages.po"
OPTIONAL = "For hosts and programmers. It may stay empty, and is then shown in English."
_KEYWORDS: dict[str, Any] = {
    **dict.fromkeys(("Message", "_", "gettext")),
    **dict.fromkeys(("plural", "plurals", "ngettext"), (1, 2)),
    **dict.fromkeys(("within", "pgettext"), ((1, "c"), 2)),
}
_SOURCES = (("assistant", "*.py", "python"), ("templates", "*.*", "jinja2.ext:babel_extract"))


def template() -> Catalog:
    """Every message with its files and its notes for translators. Line numbers would swell each diff."""
    found = Catalog()
    for file, message, comments, context in _extracted(_KEYWORDS):
        found.add(message, locations=[(file, 0)], auto_comments=comments, context=context)
    for file, message, _, _ in _extracted({"English": None}, "English("):
        if message not in found:
            found.add(message, locations=[(file, 0)], auto_comments=[OPTIONAL])
    return found


def _extracted(
    keywords: dict[str, Any], having: str = ""
) -> Iterator[tuple[str, Any, list[str], str | None]]:
    for folder, pattern, method in _SOURCES:
        for path in sorted((ROOT / folder).rglob(pattern)):
            if having in path.read_text("utf-8"):
                for _, *found in extract_from_file(
                    method, path, keywords, ["Translators:"], {"trimmed": "true"}, True
                ):
                    yield path.relative_to(ROOT).as_posix(), *found  # type: ignore[misc]


def update(path: Path, messages: Catalog) -> list[Message]:
    """Returns what is still to translate."""
    catalogue = Catalog(path.parent.name, project="Casefile", version="1", header_comment="", fuzzy=False)
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = "Casefile"
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        # With these flags, editors would refuse a form such as %(room.in)s. The tests check placeholders.
        message.flags -= {"python-format", "python-brace-format"}
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    needed = (one for one in catalogue if one.id and OPTIONAL not in one.auto_comments)
    return [one for one in needed if one.fuzzy or not (one.string and all(one.string))]


def main() -> None:
    messages = template()
    for path in sorted({*CATALOGUES.glob(f"*/{NAME}"), *(CATALOGUES / code / NAME for code in sys.argv[1:])}):
        print(f"{path.relative_to(ROOT)}: {len(update(path, messages))} to translate")


if __name__ == "__main__":
    main()
