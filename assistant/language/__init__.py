"""Translation. English is written in the source; each folder in `catalogues/` adds a language."""

import gettext
import io
from functools import cache
from pathlib import Path

import polib

CATALOGUES = Path(__file__).parent / "catalogues"
COMPILED = "all.mo"
DEFAULT_LANGUAGE = "en"
LANGUAGES = (DEFAULT_LANGUAGE, *sorted(folder.name for folder in CATALOGUES.iterdir() if folder.is_dir()))


@cache
def translations(language: str) -> gettext.NullTranslations:
    if language == DEFAULT_LANGUAGE:
        return gettext.NullTranslations()
    # Only the site for phones holds these. Elsewhere there is no build step to miss.
    built = CATALOGUES / language / COMPILED
    return gettext.GNUTranslations(io.BytesIO(built.read_bytes() if built.exists() else compiled(language)))


def compiled(language: str) -> bytes:
    """All of a language's `.po` files as one catalogue."""
    merged = polib.POFile()
    merged.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for path in sorted((CATALOGUES / language).glob("*.po")):
        part = polib.pofile(path.read_text(encoding="utf-8"))
        merged.metadata |= part.metadata
        merged.extend(part)
    return merged.to_binary()


class Message:
    """A sentence that is put into a language only when it is read. Values may be messages too."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def text(self, language: str = DEFAULT_LANGUAGE) -> str:
        values = {
            name: value.text(language) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        return translations(language).gettext(self.template) % values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.template, self.values) == (other.template, other.values)

    def __hash__(self) -> int:
        return hash(self.template)

    def __repr__(self) -> str:
        return f"Message({self.text()!r})"

    def __str__(self) -> str:
        return self.text()


class UserError(Exception):
    """A refusal whose message is meant for the player."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
