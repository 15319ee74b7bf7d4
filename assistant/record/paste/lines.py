"""What each line looks like: its bullet, its indent, its ornaments and the space above it."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, takewhile

from assistant.record.paste.cells import bare, is_ornament, is_prose, names_in
from assistant.record.paste.words import ARE, known_category, named_category

_BULLET = re.compile(
    r"\[[ xX✓]?\]\s*|\( \)\s*|_{2,}\s+"
    r"|(»(?!.*«)|[^\w\s\"'“„«»‘(\[#|,;])\1{0,2}>?\s+"
    r"|[-–—•·‣→⇒](?=[^\W\d])|\*(?=\w[^*]*$)"
)
# A word processor's bullets are letters in a font of symbols.
_LETTER_BULLET = re.compile(r"([oØüvlnqx])\s+(?=\S)")
_NUMBER = re.compile(
    r"\(?\d{1,2}(?:\.?\)|[./:](?!\d)| ?[-–x×] |\ufe0f?\u20e3)\s*|(?:#|N[or]\.? )\d{1,2}[.:]?\s+|\[\d\d?\]\s+"
)
_SECTION = re.compile(r"\d(?:\.\d\d?)+\.?\s+")
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
# These could begin a name, as in "9 iron" or "J. R. Ewing", so they must count up from the start.
_COUNTERS = [
    ("count", re.compile(r"0?(\d\d?)\s+(?![-–x×] )"), [str(number) for number in range(1, 100)]),
    ("roman", re.compile(r"\(?([ivx]+)[.)]\s+"), _ROMAN),
    ("Roman", re.compile(r"\(?([IVX]+)[.)]\s+"), [numeral.upper() for numeral in _ROMAN]),
    ("letter", re.compile(r"\(?([a-z])[.)]\s+"), list("abcdefghijklmnopqrstuvwxyz")),
    ("Letter", re.compile(r"\(?([A-Z])[.)]\s+"), list("ABCDEFGHIJKLMNOPQRSTUVWXYZ")),
]
_RULED = re.compile(r"(#+)(?!\d)\s*([^#]+)#*|([-=~—–]+|\*+(?= ))\s*([^\W_].*?)\s*\3:?")
_RULE = re.compile(r"\s*[-=~─_]{3,}\s*")
_ADORNMENTS = [
    ("ruled", re.compile(r"\[([^\[\],]{2,})\]")),
    ("brackets", re.compile(r"[(<]([^()<>,]{2,})[)>]")),
    ("edit", re.compile(r"([^:=]*\w) ?\[[^\[\],]{4,}\]")),
    ("colon", re.compile(r"(.*):[\s*_,;|]*")),
    ("bold", re.compile(r"[*_]+([^*_]+)[*_]+")),
    ("count", re.compile(r"(.*?\S)(?: ?\(\d+(?: \w+)?\)| [x×] ?\d+|(?::| [-–]) \d\d?(?: cards| kort)?)")),
    ("question", re.compile(r"¿?([^?!]{1,40}?) ?\?")),
]
_LABEL = re.compile(
    r"([^,;\t|\"]+?)(:(?!//|\d\d\b)|\?|=>?|\s?[-–—]+>?\s|[–—→]|\s(?=\(.*,.*\)\W*$))[*_]*(.*\w.*)"
)
_SET_OFF = re.compile(r"[*\[]+([^*\[\],]+)[*\]]+ (\w.*)")
_TWO_CELLS = re.compile(r"[ |]*([^,\t|]+)[\t|]([^,\t|]+,[^\t|]+)[\t|]?")
_FIRST_CELL = re.compile(r"[\s|]*([^,;\t|.]+)[,;\t|.](.*\w.*)")
_SENTENCE = re.compile(rf"([^,;:]+?) {ARE}:? (.*\w.*)")
_NEXT_LABEL = re.compile(
    rf"(?:[;.!:|/]\s+|(?:,| -)?\s(?=\w+:))(?=([^\W\d][\w ]{{1,30}}?)(:| {ARE} | [-–=] ))"
)


@dataclass(frozen=True)
class Line:
    number: int
    # Without its bullet and the marks of a heading.
    text: str
    # An empty or ruled line is above it.
    gap: bool
    indent: int = 0
    bullet: str = ""
    marks: frozenset[str] = frozenset()
    # Its numbering starts again.
    restarts: bool = False

    @cached_property
    def names(self) -> list[str]:
        return names_in(self.text)

    @cached_property
    def is_prose(self) -> bool:
        return not self.bullet and is_prose(self.text + "?" * ("question" in self.marks))

    @property
    def style(self) -> tuple[object, ...]:
        return self.indent, self.bullet, self.marks, self.text.isupper()

    @cached_property
    def labelled(self) -> tuple[str, str] | None:
        """What may be a heading, and the rest of the line."""
        if (found := _SENTENCE.fullmatch(self.text)) and named_category(found[1]):
            return bare(found[1]), found[2]
        if found := _LABEL.fullmatch(self.text):
            return bare(found[1]), found[3]
        if found := _SET_OFF.fullmatch(self.text) or _TWO_CELLS.fullmatch(self.text):
            return bare(found[1]), found[2]
        found = _FIRST_CELL.fullmatch(self.text)
        return (bare(found[1]), found[2]) if found and known_category(found[1]) else None


def lines_of(rows: list[str]) -> list[Line]:
    """Those with something to read."""
    counted = _counted(rows)
    letters = Counter(found[1] for row in rows if (found := _LETTER_BULLET.match(row.strip())))
    numbered = Counter(row.strip()[found.end() :] for row in rows if (found := _NUMBER.match(row.strip())))
    lines: list[Line] = []
    for index, row in enumerate(rows):
        if not any(map(str.isalnum, row)):
            continue
        text, marks = _unruled(row.strip())
        # "1. sal" and "2. sal" need their numbers.
        ordinal = re.fullmatch(r"\d+\. (.*)", text)
        is_ordinal = ordinal and ordinal[1].islower() and (numbered[ordinal[1]] > 1 or numbered.total() == 1)
        is_numbered = not is_ordinal and (numbered.total() > 1 or len(rows) == 1)
        bullet, end = counted.get(index) or _bullet(text, letters, is_numbered)
        restarts = bool(re.fullmatch(r"\W*[1aA]\W*", text[:end]))
        text, more = _unadorned(text[end:].strip())
        gap = not lines or lines[-1].number < index
        # A rule under a list's last card only divides it from the next, unless headings above have one too.
        is_usual = any("underlined" in line.marks for line in lines) and not _is_underlined(rows, index + 2)
        if _is_underlined(rows, index) and (gap or is_usual):
            marks |= {"underlined"}
        line = Line(index + 1, text, gap, len(row) - len(row.lstrip()), bullet, marks | more, restarts)
        lines += [part for part in _one_list_each(line) if part.names]
    return _single_spaced(lines)


def _is_underlined(rows: list[str], index: int) -> bool:
    return index + 1 < len(rows) and bool(_RULE.fullmatch(rows[index + 1]))


def _counted(rows: list[str]) -> dict[int, tuple[str, int]]:
    """By row, the kind of its counter and where that ends."""
    counted: dict[int, tuple[str, int]] = {}
    for kind, pattern, order in _COUNTERS:
        runs: list[list[tuple[int, int]]] = [[]]
        for index, row in enumerate(rows):
            if found := pattern.match(row.strip()):
                if found[1] == order[0]:
                    runs.append([])
                if order[len(runs[-1]) :][:1] == [found[1]]:
                    runs[-1].append((index, found.end()))
        places = {index: (kind, end) for run in runs if len(run) > 1 for index, end in run}
        counted |= places if len(places) > 2 else {}
    return counted


def _bullet(text: str, letters: Counter[str], is_numbered: bool) -> tuple[str, int]:
    kinds: list[str] = []
    end = 0
    while True:
        if found := _SECTION.match(text, end):
            kind = "section"
        elif is_numbered and (found := _NUMBER.match(text, end)):
            kind = "number"
        elif pictures := len(list(takewhile(is_ornament, text[end:]))):
            found, kind = re.compile(r"\s*").match(text, end + pictures), "picture"
        elif found := _BULLET.match(text, end):
            kind = found[0][0]
        elif (found := _LETTER_BULLET.match(text, end)) and letters[found[1]] > 1:
            kind = found[1]
        else:
            found = None
        if not found:
            return " ".join(kinds), end
        kinds.append(kind)
        end = found.end()


def _unruled(text: str) -> tuple[str, frozenset[str]]:
    if len(text) < 200 and (found := _RULED.fullmatch(text)):
        return found[2] or found[4], frozenset({"ruled", found[1] or found[3][0]})
    return text, frozenset()


def _unadorned(text: str) -> tuple[str, frozenset[str]]:
    marks = set()
    for mark, pattern in _ADORNMENTS * 2:
        if found := pattern.fullmatch(text.rstrip("".join(filter(is_ornament, set(text))) + " \t")):
            text = found[1]
            marks.add(mark)
    return text, frozenset(marks)


def _one_list_each(line: Line) -> list[Line]:
    """Cuts "Who: a, b; What: c, d" in two."""
    parts: list[Line] = []
    start = 0
    for found in _NEXT_LABEL.finditer(line.text):
        before = replace(line, text=line.text[start : found.start()])
        is_marked = found[2] == ":" and found[0] != " " and len(before.names) > 1
        # After a mere space, "what:" may be the end of "With what:".
        is_named = (
            found[1].istitle() and known_category(found[1]) if found[0] == " " else named_category(found[1])
        )
        is_greeting = not parts and found[0] != " " and found[2] == ":" and known_category(found[1])
        if is_greeting or (before.labelled and (is_marked or is_named)):
            parts.append(before)
            start = found.end()
    parts.append(replace(line, text=line.text[start:]))
    return [parts[0], *(replace(part, gap=False) for part in parts[1:])]


def _single_spaced(lines: list[Line]) -> list[Line]:
    """Where every line has an empty one above it, only a wider space is a gap."""
    steps = [after.number - before.number for before, after in pairwise(lines)]
    least = min(steps, default=1)
    if least < 2:
        return lines
    return [lines[0], *(replace(line, gap=step > least) for line, step in zip(lines[1:], steps, strict=True))]
