"""Labels that can still be told apart when a narrow button cuts off their ends."""

import re
from collections.abc import Sequence

from assistant.record.text import repeated

_SHOWN = 5  # Letters that always show before the cut.
_WHOLE = 6  # Letters that need no cut.
_GAPS = (" ", "-")
# Where the editions' long words may break. Not every browser can hyphenate their languages.
_JOINT = re.compile(
    r"(?<=\w{4})(?=værelse|stue|plads|zimmer|rummet|rommet|kamer|salongen|nøgle|nøkkel|nyckel|garten"
    r"|hagen|haven?\b|rohr|stick|bat\b|vator|theek|teket|moiselle|nadero|gul\b|blå\b|vand\b)"
)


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
