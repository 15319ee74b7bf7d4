"""Splits what was typed or pasted into one box into the names of one list of cards."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from assistant.language import Message
from assistant.record.editions import printed_ids
from assistant.record.text import folded

LONGEST_TEXT = 20_000
TEXT_TOO_LONG = Message("That text is too long to be a list of cards. The limit is 20,000 characters.")

# People paste lists in any language, whichever the app speaks.
LIST_WORDS = json.loads(Path(__file__).with_name("list_words.json").read_bytes())


def _words(kind: str) -> list[str]:
    return [folded(word) for language in LIST_WORDS.values() for word in language[kind].split()]


_HEADINGS = {category: _words(category) for category in ("suspect", "weapon", "room")}
_FOURTH_LISTS = _words("other")
_TRIMMINGS = re.compile(rf"^(?:{'|'.join(_words('the'))}) |\(\d+\)$")

_QUOTED = r'"[^"]*"|[“„][^“”„]*[”“]|»[^»«]*«|«[^»«]*»'
_WHOLE = re.compile(rf"(?<!\w)(?:{_QUOTED})|\([^()]*\)")
_CELL = re.compile(rf"(?:{_WHOLE.pattern}|[^,;\t])+")
_AND = re.compile(rf"(?:^|\s)(?:{'|'.join(_words('and'))}|&)(?:\s|$)", re.IGNORECASE)
_HEADING = re.compile(r"([^:,;\"“„»«]+):(?!\d)(.*)")
# In Danish, "1. sal" is the first floor.
_NUMBER = r"\(?(\d+)(?!\. (?i:sal|etage)\b)(?:[.):](?!\d)|\ufe0f?\u20e3|\t|\s+[-\u2013]\s)"
_BULLET = r"\[.?\]|#\d+\s|\(?[a-z][.)]\s|[A-Z]\)\s|[oO]\t|[^\w\s\"'“„»«(\[¿¡.<$£€@]+"
_MARK = re.compile(rf"\s*(?:(?:{_NUMBER}|{_BULLET})\s*)*")


@dataclass(frozen=True)
class CardList:
    heading: str | None
    names: list[str]
    # Only the player can tell, so nothing is split off or left out for it.
    seems_several: bool


def known_category(heading: str) -> str | None:
    """For a heading that says nothing else, as "The suspects (6)" does. "Room 6" is a card."""
    word = _TRIMMINGS.sub("", folded(heading)).strip(' ?:*_=,;"')
    return next((category for category, words in _HEADINGS.items() if word in words), None)


def read_list(text: str) -> CardList:
    text = re.sub("[\ufeff\u200b\x1a]", "", text[:LONGEST_TEXT])
    marked = [_unmarked(part) for line in text.splitlines() for part in _items(line)]
    heading = None
    for index, (mark, line) in enumerate(marked):
        if line:
            if found := _HEADING.fullmatch(line):
                heading, marked[index] = found[1].strip(" *_"), _unmarked(found[2])
            elif known_category(line) or mark.endswith("#"):
                heading, marked[index] = line.strip(' *_=#,;"'), ("", "")
            break
    lines = [(mark, line) for mark, line in marked if line]
    rows = [[cell for cell in _CELL.findall(line) if _is_name(cell)] for _, line in lines]
    is_sentence = len(rows) == 1 or any(
        len(row) > 1 or line[-1] in ",;" for row, (_, line) in zip(rows, lines, strict=True)
    )
    cells = [cell for row in rows for cell in row]
    has_two_ends = is_sentence and len(_AND.findall(_WHOLE.sub("x", ",".join(cells)))) > 1
    if cells and (is_sentence or _AND.match(cells[-1])):
        cells[-1:] = _at_last_and(cells[-1])
    names = [name for cell in _uncounted(cells) if (name := _name(cell))]
    first = {folded(name): name for name in reversed(names)}
    several = has_two_ends or _has_breaks(marked, rows) or _mixes_lists(names)
    return CardList(heading, [first[key] for key in dict.fromkeys(map(folded, names))], several)


def _is_name(text: str) -> bool:
    return any(map(str.isalnum, text))


def _items(line: str) -> list[str]:
    """A copied list may have lost its line breaks, and kept its bullets or numbers."""
    is_numbered = re.match(r"\s*1[.)]\s[^,;]*$", line)
    return re.split(r"(?<=\S)\s(?=\d+[.)]\s)" if is_numbered else r"(?<=\S)\s?(?=[•◦▪●]|(?<=\s)·\s)", line)


def _unmarked(line: str) -> tuple[str, str]:
    """A line's indent with its bullet or number, and the rest. An ornament is an empty line."""
    mark = _MARK.match(line)
    rest = line[mark.end() if mark else 0 :].strip()
    return (mark[0].rstrip(), rest) if mark and _is_name(rest) else ("", "")


def _at_last_and(cell: str) -> list[str]:
    joins = list(_AND.finditer(_WHOLE.sub(lambda whole: "x" * len(whole[0]), cell)))
    cell = cell.rstrip().removesuffix(".")
    return [cell[: joins[-1].start()], cell[joins[-1].end() :]] if joins else [cell]


def _uncounted(cells: list[str]) -> list[str]:
    """A bare number is a part of the name, as in "9 iron", unless the numbers count the list."""
    parts = [cell.split(maxsplit=1) for cell in cells]
    counts = len(parts) > 1 and all(part[:-1] == [str(number)] for number, part in enumerate(parts, 1))
    return [part[1] for part in parts] if counts else cells


def _name(cell: str) -> str:
    name = " ".join(cell.split())
    if not re.fullmatch(_QUOTED, name):
        name = _unmarked(name)[1].strip(" *_")
    return name[1:-1].strip() if re.fullmatch(f"{_QUOTED}|'.*'", name) else name


def _has_breaks(marked: list[tuple[str, str]], rows: list[list[str]]) -> bool:
    """Whether the text's shape changes somewhere, or is that of a table."""
    lines = [(mark, line) for mark, line in marked if line]
    paragraphs = "".join("x" if line else " " for _, line in marked).split()
    marks = [mark.lstrip() for mark, _ in lines]
    bullets = {re.sub("[A-Za-z]", "a", re.sub(r"\d+", "1", mark)) for mark in marks}
    capitals = {line.isupper() for _, line in lines if len(line) > 3}
    # Copying often loses the first line's indent.
    indents = {len(mark) - len(mark.lstrip()) for mark, _ in lines[1:]}
    numbers = [int(found[1][:9]) for mark in marks if (found := re.match(_NUMBER, mark))]
    runs_on = all(line[-1] in ",;" for _, line in lines[:-1])
    bare = [_WHOLE.sub("", line).strip(",;") for _, line in lines]
    return (
        1 < len(paragraphs) < len(lines)
        or max(len(bullets), len(capitals), len(indents)) > 1
        or numbers != sorted(set(numbers))
        or (any(len(row) > 1 for row in rows) and not runs_on)
        or any(("," in line and ";" in line) or re.search(r":(?!\d)|\|", line) for line in bare)
    )


def _mixes_lists(names: list[str]) -> bool:
    """Whether there is a heading among the names, or printed cards or words of two categories."""
    printed = {key for name in names for key in _HEADINGS if (key, folded(name)) in printed_ids()}
    words = set(re.findall(r"\w+", folded(" ".join(names))))
    spoken_of = [key for key, headings in _HEADINGS.items() if words.intersection(headings)]
    has_heading = any(known_category(name) or folded(name) in _FOURTH_LISTS for name in names)
    return len(printed) > 1 or len(spoken_of) > 1 or has_heading
