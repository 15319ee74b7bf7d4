"""Translation. English is written in the source; each folder in `catalogues/` adds a language.

A translation may ask for a form of any value, as in `%(room.in)s`. The catalogue's own rules make it.
"""

import copy
import gettext
import io
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Self

CATALOGUES = Path(__file__).parent / "catalogues"
COMPILED = "all.mo"
DEFAULT_LANGUAGE = "en"
LANGUAGES = (DEFAULT_LANGUAGE, *sorted(folder.name for folder in CATALOGUES.iterdir() if folder.is_dir()))
# The one form that every language has: a capital first letter.
CAPITAL = "cap"
_RULE = re.compile(r"^(\w+)( once)?: (.+) > (.+)$", re.MULTILINE)


@cache
def translations(language: str) -> gettext.NullTranslations:
    if language == DEFAULT_LANGUAGE:
        return gettext.NullTranslations()
    # Only the site for phones holds these. Elsewhere there is no build step to miss.
    built = CATALOGUES / language / COMPILED
    return gettext.GNUTranslations(io.BytesIO(built.read_bytes() if built.exists() else compiled(language)))


def compiled(language: str) -> bytes:
    import polib  # Not on a phone, which gets the result.

    return polib.pofile((CATALOGUES / language / "messages.po").read_text("utf-8")).to_binary()


class Message:
    """A sentence that is put into a language only when it is read. Values may be messages too."""

    context: str | None = None
    plural_template: str | None = None

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values: dict[str, Any] = values

    @classmethod
    def plural(cls, one: str, many: str, num: int, /, **values: object) -> Self:
        """The form that goes with `num`, which is also the value `%(num)s`."""
        message = cls(one, **values, num=num)
        message.plural_template = many
        return message

    @classmethod
    def within(cls, context: str, template: str, /, **values: object) -> Self:
        """For English that has another sense elsewhere. Only translators see the context."""
        message = cls(template, **values)
        message.context = context
        return message

    def filled(self, **values: object) -> Self:
        message = copy.copy(self)
        message.values = self.values | values
        return message

    def wording(self, language: str) -> str:
        """With its placeholders still in it."""
        catalogue = translations(language)
        if self.plural_template:
            return catalogue.ngettext(self.template, self.plural_template, self.values["num"])
        if self.context:
            return catalogue.pgettext(self.context, self.template)
        return catalogue.gettext(self.template)

    def text(self, language: str = DEFAULT_LANGUAGE) -> str:
        return self.wording(language) % Values(self.values, language)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.template)

    def __repr__(self) -> str:
        return f"Message({self.text()!r})"

    def __str__(self) -> str:
        return self.text()


class English(Message):
    """For hosts and programmers, so a catalogue may leave it in English."""


class Values:
    """What fills a sentence's placeholders, in the forms that they ask for."""

    def __init__(self, values: Mapping[str, Any], language: str) -> None:
        self.values = values
        self.language = language

    def __getitem__(self, placeholder: str) -> Any:
        name, *wanted = placeholder.split(".")
        value = self.values[name]
        if isinstance(value, Message):
            value = value.text(self.language)
        for form in wanted:
            value = _in_form(value if isinstance(value, str) else str(value), form, self.language)
        return value


class Series(str):
    """As in "a, b and c". It keeps its words, so that each can take a form."""

    words: list[str]
    joint: Message

    @classmethod
    def of(cls, words: Iterable[str], joint: Message, language: str) -> str:
        *first, last = list(words) or [""]
        if not first:
            return last
        listed = cls(joint.filled(first=", ".join(first), last=last).text(language))
        listed.words, listed.joint = [*first, last], joint
        return listed


@cache
def forms(language: str) -> dict[str, list[tuple[bool, re.Pattern[str], str]]]:
    """For each form its rules: whether a list takes it only once, what it fits, and what it makes."""
    # Translators: Not a word, but the rules for the forms that your sentences ask for, one on each line.
    # "in: der * > im *" makes "im Salon" for %(room.in)s. See docs/maintainers/extending.md.
    rules = Message.within("grammar", "forms").wording(language)
    found: dict[str, list[tuple[bool, re.Pattern[str], str]]] = {}
    for form, once, fits, makes in _RULE.findall(rules):
        pattern = re.compile(re.sub(r"(\[[^*]*\])?\*", r"(?P<rest>\1.*)", fits), re.DOTALL)
        found.setdefault(form, []).append((bool(once), pattern, makes.replace("*", r"\g<rest>")))
    return found


def _in_form(text: str, form: str, language: str) -> str:
    if form == CAPITAL:
        return text[:1].upper() + text[1:]
    for is_once, pattern, makes in forms(language)[form]:
        if isinstance(text, Series) and not is_once:
            return Series.of((_in_form(word, form, language) for word in text.words), text.joint, language)
        if match := pattern.fullmatch(str(text)):
            # Markup stays markup.
            return (type(text) if hasattr(text, "__html__") else str)(match.expand(makes))
    return text


class UserError(Exception):
    """A refusal whose message is meant for the player."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
