"""Cuts one line into names."""

import re
import unicodedata
from itertools import pairwise

from assistant.record.paste.words import AND, SIGN_OFF

_QUOTED = r'"(?:[^"]|"")*"|“[^“”]*”|„[^„“”]*[“”]|”[^”]*”|«[^«»]*»|»[^«»]*«|\'[^\']*\'|‘[^‘’]*’'
_MARK = r"[,;\t|·•]| / "
_TICK = re.compile(r"[xX✓✔]|\d+|TRUE|FALSE")
_ABBREVIATED = re.compile(r"(?:\b[JjSs]r|\w\.\w)\.$")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,2}|`|'{2,3})(?=\w)(.*?\S)\1(?!\w)")
_NUMBERED = re.compile(r"(?:^|[,;]? )\(?(\d\d?)[.)] ")
LAST_JOIN = re.compile(rf" {AND} ")
REMARK = re.compile(r" (?=\(.*\)$)| [-–—=] |—|: ")


def is_ornament(char: str) -> bool:
    return unicodedata.category(char) in ("So", "Sk", "Co", "Me") or char in "\ufe0f\u200d"


def bare(text: str) -> str:
    """A name without the emphasis, pictures, blanks to fill in and punctuation round it."""
    text = text.strip()
    if re.fullmatch(_QUOTED, text) and not text.startswith("''"):
        return text[1:-1].replace('""', '"').strip()
    text = _EMPHASIS.sub(r"\2", re.sub(r"\[ ?\]|\( ?\)|_{3,}|\.{3,}|…", " ", text))
    edges = "".join(filter(is_ornament, set(text))) + " \t*_,;"
    text = text.strip(edges)
    return text if _ABBREVIATED.search(text) else text.rstrip("." + edges)


def names_in(line: str) -> list[str]:
    """The last may still be two, joined by "and"."""
    line = line.strip(" ")
    if line[:1] + line[-1:] in ("[]", "()", "{}") and not re.search(r"[\[\]()]", line[1:-1]):
        line = line[1:-1]
    cells = _numbered(line) or _cut(line, _MARK)
    for mark in (" [-–—] ", f" {AND} ", "/", " {2,}", r"(?<=\w{4})\. "):
        if len(cells) == 1 and len(parts := _cut(line, mark)) > 2:
            cells = parts
    if len(cells) > 1:
        cells[-1] = re.sub(r"(?:!+|(?:^| )(?:etc|osv)\.?)\s*$", "", cells[-1])
    names = [name for cell in cells if any(map(str.isalnum, name := bare(cell)))]
    if "\t" in line or "|" in line:
        names[1:] = [name for name in names[1:] if not _TICK.fullmatch(name)]
    return names


def _cut(line: str, mark: str) -> list[str]:
    """Quotes and brackets protect what is in them."""
    cell = rf" *(?:((?:{AND} )?(?:{_QUOTED}))[ .]*|((?:\([^()]*\)|(?!{mark}).)*))(?:{mark}|$)"
    cells = [quoted or rest for quoted, rest in re.findall(cell, line)]
    return [text for text in cells if text.strip()]


def _numbered(line: str) -> list[str]:
    """As in "1. Ann 2. Bo 3. Cy", where the first number may be gone."""
    numbers = [int(number) for number in _NUMBERED.findall(line)]
    counts_up = len(numbers) > 1 and numbers[0] <= 2 and all(b == a + 1 for a, b in pairwise(numbers))
    return _NUMBERED.split(line)[::2] if counts_up else []


def is_prose(line: str) -> bool:
    """A sentence, a sign-off or an address, rather than names."""
    names = names_in(line)
    words = sum(len(name.split()) for name in names)
    if re.search(r"https?://|www\.|\w@\w", line) or SIGN_OFF.match(line):
        return True
    if re.search(r"[!?]\W*$", line) and len(names) < 3:
        return True
    return bool(re.search(r"[.!?]\W*$", line)) and words > 4 * len(names) and not REMARK.search(line)


def cuts(name: str) -> list[tuple[str, str]]:
    """The ways to make two names of one: at its marks if it has any, or else between its words."""
    marks = list(re.finditer(rf"{_MARK}|/| {AND} |{REMARK.pattern}", name)) or re.finditer(" +", name)
    halves = ((bare(name[: mark.start()]), bare(name[mark.end() :])) for mark in marks)
    return [pair for pair in halves if all(any(map(str.isalnum, half)) for half in pair)]
