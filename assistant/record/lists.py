"""Reads lists of card names as people paste them, from a message, a web page or a spreadsheet."""

import csv
import re
from dataclasses import dataclass, field

from assistant.language import Message, UserError
from assistant.record.text import LONGEST_NAME, folded, plain

LONGEST_TEXT = 20_000

# Headings that need no colon to be known, and the category that each means.
_HEADINGS = {
    word: category
    for category, words in {
        "suspect": "suspect suspects character characters people who mistænkt mistænkte personer hvem",
        "weapon": "weapon weapons what våben mordvåben hvad",
        "room": "room rooms location locations places where værelse værelser rum steder hvor",
    }.items()
    for word in words.split()
}
_BULLET = re.compile(
    r"^(?:[-*+–—>]+\s+|-(?=[^\W\d])|[•·◦▪●‣☐]\s*|\[[ xX]?\]\s*|\(?\d{1,2}(?:\)|\.(?!\d))\s*)+"
)
_QUOTED = r'"(?:[^"]|"")*"|“[^”]*”|„[^“”]*[“”]|«[^»]*»|»[^«]*«|\'[^\']*\'|‘[^’]*’'
_CELL = re.compile(rf" *(?:({_QUOTED}) *|([^,;\t|]*))(?:[,;\t|]|$)")
_MARKED_HEADING = re.compile(r"#+\s*([^#]+)#*|\*\*([^*]+)\*\*:?|\[([^\]]{2,})\]")
_LABEL = re.compile(r"([^:,;\t|\"]+):(.*)")
_COUNT = re.compile(r"\s*\(\d+\)$")
_LAST_JOIN = re.compile(r"^(?:and|og) ")


@dataclass
class CardList:
    heading: str | None
    names: list[str] = field(default_factory=list)


def known_category(heading: str) -> str | None:
    return _HEADINGS.get(folded(_COUNT.sub("", heading)).strip("*_: "))


def read_names(text: str) -> list[str]:
    """One list, in which a heading means nothing."""
    return _once([name for _, line in _lines(text) for name in _split(line)[1] if name])


def read_lists(text: str) -> list[CardList]:
    """A list for each category. Raises `UserError` where the text doesn't show where a list ends."""
    lines = _lines(text)
    lists = _by_column(lines) or _by_heading(lines) or _by_layout(lines)
    return [CardList(found.heading, _once(found.names)) for found in lists]


def _lines(text: str) -> list[tuple[int, str]]:
    if len(text) > LONGEST_TEXT:
        raise UserError(Message("That text is too long to be a list of cards."))
    spaced = text.replace("\ufeff", "").replace("\xa0", " ")
    lines = (_BULLET.sub("", line.strip(" \x1a")) for line in spaced.splitlines())
    # A spreadsheet's empty row is only separators, and a table's ruled line only dashes.
    return [(number, line) for number, line in enumerate(lines, 1) if any(map(str.isalnum, line))]


def _cells(line: str) -> list[str]:
    cells: list[str] = []
    for quoted, bare in _CELL.findall(line):
        text = quoted[1:-1].replace('""', '"') if quoted else _BULLET.sub("", bare.strip())
        cells.append(_name(_LAST_JOIN.sub("", text) if cells else text))
    return cells


def _name(text: str) -> str:
    if len(text.strip()) > LONGEST_NAME:
        raise UserError(
            Message(
                "“%(name)s” is too long for a name. Put commas or line breaks between the cards.",
                name=plain(text),
            )
        )
    return plain(text)


def _split(line: str) -> tuple[str | None, list[str]]:
    """A line's heading, if it starts with one, and its names."""
    if marked := _MARKED_HEADING.fullmatch(line.strip()):
        return _heading(next(filter(None, marked.groups()))), []
    if labelled := _LABEL.fullmatch(line):
        names = _cells(labelled[2].lstrip("*"))
        # "Room 101: the attic" is one card, but "Motives: greed, love" is a list.
        if known_category(labelled[1]) or sum(map(bool, names)) != 1:
            return _heading(labelled[1]), names
    first, *rest = [name for name in _cells(line) if name] or [""]
    return (_heading(first), rest) if known_category(first) else (None, [first, *rest])


def _heading(text: str) -> str:
    return plain(_COUNT.sub("", text.strip("*_:# ")))


def _by_column(lines: list[tuple[int, str]]) -> list[CardList]:
    """A spreadsheet, with the headings side by side."""
    for index, (_, line) in enumerate(lines):
        if len(set(filter(None, map(known_category, _cells(line))))) > 1:
            _only_a_title(lines[:index])
            return _columns(lines[index:])
    return []


def _columns(lines: list[tuple[int, str]]) -> list[CardList]:
    """Only the headings' own separator counts here, or a comma in a name would shift its row."""
    separator = next((mark for mark in "\t|;" if mark in lines[0][1]), ",")
    rows = csv.reader((f"{line}\n" for _, line in lines), delimiter=separator, skipinitialspace=True)
    lists = {column: CardList(_heading(text)) for column, text in enumerate(next(rows)) if text.strip()}
    for row in rows:
        for column, name in enumerate(map(_name, row)):
            if name and column not in lists:
                raise _no_heading(lines[rows.line_num - 1][0], name)
            if name and not known_category(name):
                lists[column].names.append(name)
    return list(lists.values())


def _by_heading(lines: list[tuple[int, str]]) -> list[CardList]:
    lists: dict[str, CardList] = {}
    current = None
    for index, (_, line) in enumerate(lines):
        heading, names = _split(line)
        if heading:
            if current is None:
                _only_a_title(lines[:index])
            current = lists.setdefault(known_category(heading) or folded(heading), CardList(heading))
        if current:
            current.names += filter(None, names)
    found = list(lists.values())
    if not found or known_category(found[0].heading or ""):
        return found
    # An unknown heading is the title of the whole if it has no cards, or is the only heading.
    if len(found) == 1 and _split(lines[0][1]) == (found[0].heading, []):
        return _by_layout(lines[1:])
    return found if found[0].names else found[1:]


def _by_layout(lines: list[tuple[int, str]]) -> list[CardList]:
    """With no headings, a list is a paragraph, or else a line."""
    paragraphs: list[list[list[str]]] = []
    previous = -1
    for number, line in lines:
        if number > previous + 1:
            paragraphs.append([])
        paragraphs[-1].append([name for name in _split(line)[1] if name])
        previous = number
    by_paragraph = [[name for row in rows for name in row] for rows in paragraphs]
    for lists in (by_paragraph, [row for rows in paragraphs for row in rows]):
        below_title = lists[1:] if lists and len(lists[0]) <= 1 else lists
        if len(below_title) > 1 and all(len(names) > 1 for names in below_title):
            return [CardList(None, names) for names in below_title]
    raise UserError(
        Message("Give each list a heading, such as “Suspects:”, or leave an empty line between the lists.")
    )


def _only_a_title(lines: list[tuple[int, str]]) -> None:
    """What stands above the first heading is skipped, so it mustn't be a list."""
    names = [(number, name) for number, line in lines for name in _cells(line) if name]
    if len(names) > 1:
        raise _no_heading(*names[0])


def _no_heading(number: int, name: str) -> UserError:
    return UserError(
        Message("Line %(number)s: “%(name)s” has no heading above it.", number=number, name=name)
    )


def _once(names: list[str]) -> list[str]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(folded(name), name)
    return list(first.values())
