"""Names that people typed, made safe to show and to compare, and told apart on a narrow button."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

LONGEST_NAME = 60

# A terminal obeys control characters, and a change of direction would reverse the sentence round a name.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]")

_SHOWN = 5  # Letters that always show before the cut.
_WHOLE = 6  # Letters that need no cut.
_GAPS = (" ", "-")
# Where the editions' long words may break. Not every browser can hyphenate their languages.
_JOINT = re.compile(
    r"(?<=\w{4})(?=værelse|stue|plads|zimmer|rummet|rommet|kamer|salongen|nøgle|nøkkel|nyckel|garten"
    r"|hagen|haven?\b|rohr|stick|bat\b|vator|theek|teket|moiselle|nadero|gul\b|blå\b|vand\b)"
)


def plain(text: str) -> str:
    """On one line and of bounded length. Empty if nothing of it would show."""
    line = " ".join(_CONTROLS.sub(" ", text).split())
    line = line if len(line) <= LONGEST_NAME else line[: LONGEST_NAME - 1] + "…"
    return line if folded(line) else ""


def folded(name: str) -> str:
    """The same for two names that a reader would take for one."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    # Every page compares all card names, and a printable one has no invisible characters to look for.
    if not letters.isprintable():
        letters = "".join(char for char in letters if unicodedata.category(char) != "Cf")
    return " ".join(letters.split())


def repeated(names: Sequence[str]) -> list[bool]:
    """For each name, whether another looks the same."""
    keys = [folded(name) for name in names]
    counts = Counter(keys)
    return [counts[key] > 1 for key in keys]


def told_apart(names: Sequence[str]) -> list[str]:
    """Names that look the same get their number in the list, as in "Anna (2)"."""
    while any(repeats := repeated(names)):
        names = [f"{name} ({index + 1})" if repeats[index] else name for index, name in enumerate(names)]
    return list(names)


def beginning_apart(names: Sequence[str]) -> list[str]:
    """Names that begin alike lose what they share, as in "P.Plum". Failing that, they are numbered."""
    alike = [name for name, is_alike in zip(names, repeated(list(map(cut, names))), strict=True) if is_alike]
    labels = [_from_difference(name, alike) if name in alike else name for name in names]
    while any(clashes := repeated(list(map(cut, labels)))):
        labels = [f"{index + 1} {label}" if clashes[index] else label for index, label in enumerate(labels)]
    return labels


def cut(label: str) -> str:
    """As the narrowest button shows it."""
    return label if len(label) <= _WHOLE + (label[1:2] == ".") else label[:_SHOWN] + "…"


def breakable(label: str) -> str:
    """With soft hyphens, for a button of two lines."""
    return _JOINT.sub("\N{SOFT HYPHEN}", label)


def _from_difference(name: str, alike: Sequence[str]) -> str:
    shared = max((_in_common(name, other) for other in alike if other != name), default=0)
    if shared < _SHOWN:
        return name
    last = min(shared + (name[shared : shared + 1] in _GAPS), len(name) - 1)
    word = max((index for index in range(1, last + 1) if _begins_word(name, index)), default=0)
    if word and (shared - word < _SHOWN - 2 or len(name) - word < _WHOLE):
        return f"{name[0]}.{name[word:]}"
    if word and (shared - word < _SHOWN or len(name) - word <= _WHOLE):
        return name[word:]
    # An ellipsis would be as wide as the letters that differ.
    return f"{name[0]}.{name[last - 1 :]}"


def _begins_word(name: str, index: int) -> bool:
    before = name[index - 1]
    return before in _GAPS or (before.islower() and name[index].isupper())


def _in_common(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a.lower() != b.lower()), min(len(one), len(other)))
