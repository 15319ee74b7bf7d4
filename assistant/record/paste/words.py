"""The few words that the reader knows. Everything else is told by the text's shape."""

import re
from collections.abc import Mapping
from functools import cache

from assistant.record.editions import printed_ids
from assistant.record.text import folded


def _by_word(**words: str) -> dict[str, str]:
    return {word: category for category, text in words.items() for word in text.split()}


_PLURALS = _by_word(
    suspect="suspects characters people mistænkte personer personerne",
    weapon="weapons våben våbnene mordvåben",
    room="rooms locations places værelser værelserne rum rummene steder stederne",
)
# These are common inside a card's name too: "Guest room", "Doctor Who".
_OTHERS = _by_word(
    suspect="suspect character person who mistænkt hvem",
    weapon="weapon what hvad",
    room="room location place where værelse sted hvor",
)
_HEADINGS = _PLURALS | _OTHERS
_FILLERS = {"the", "de", "card", "cards", "kort"}

# What joins the last two names of a list.
AND = "(?:and|or|og|eller|samt|och|und|et|en|y|e|&|\\+)"
# What leads from a heading to its list in a sentence.
ARE = "(?:are|is|include|er)"
# Right under a plain list, "Have fun" has the very shape of "Back garden".
SIGN_OFF = re.compile(
    r"(?:have fun|good luck|enjoy|thanks|thank you|see you"
    r"|god fornøjelse|held og lykke|vi ses|hilsen|kh|mvh)\b"
    r"|p\.?s[.:]? |\w+ \d+ (?:of|af) \d+$",
    re.IGNORECASE,
)


def known_category(heading: str) -> str | None:
    """For a heading that says nothing else, as "The 6 suspects" does. "Room 6" is a card."""
    words = re.findall(r"\w+", re.sub(r"\(.*\)$|^\W*(?:the |de )?\d+", "", folded(heading)))
    return _HEADINGS.get(" ".join(word for word in words if word not in _FILLERS))


def named_category(text: str) -> str | None:
    """For a text that speaks of one category as a whole, as "Our murder weapons" does."""
    return known_category(text) or _only(text, _PLURALS)


def hinted_category(heading: str) -> str | None:
    """For what is known to be a heading, such as "With what?"."""
    return named_category(heading) or _only(heading, _HEADINGS)


def _only(text: str, categories: Mapping[str, str]) -> str | None:
    found = {categories[word] for word in re.findall(r"\w+", folded(text)) if word in categories}
    return found.pop() if len(found) == 1 else None


def is_plural(text: str) -> bool:
    """As far as an ending tells, in the languages round the North Sea."""
    return bool(re.search(r"(?:[^s]s|er|en|erne)$", text.lower()))


def usual_category(name: str) -> str | None:
    """Of a card that some edition has."""
    return _printed_categories().get(folded(name).replace(".", "").removeprefix("the "))


@cache
def _printed_categories() -> Mapping[str, str]:
    return {name.replace(".", ""): category for category, name in printed_ids()}
