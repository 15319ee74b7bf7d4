"""Names that people typed, made safe to show and to compare, and told apart."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

LONGEST_NAME = 60
LONGEST_SHORT_NAME = 12  # Two lines of a seat's button.

# A terminal obeys control characters, and a change of direction would reverse the sentence round a name.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]")

_SYLLABLE = re.compile(r"(?:[cpst]h|[b-df-hj-np-tv-xz])[aeiouyæøåäöüáéíóúè]")
# Where the editions' long words may break. Not every browser can hyphenate their languages.
_JOINT = re.compile(
    r"(?<=\w{4})(?=værelse|stue|plads|zimmer|rummet|rommet|kamer|salongen|nøgle|nøkkel|nyckel|garten"
    r"|hagen|haven?\b|rohr|stick|bat\b|vator|theek|teket|moiselle|nadero|gul\b|blå\b|rød\b|stage\b|vand\b"
    r"|lier\b|thèque|toire\b)"
)


def plain(text: str, most: int = LONGEST_NAME) -> str:
    """On one line and of bounded length. Empty if nothing of it would show."""
    line = " ".join(_CONTROLS.sub(" ", text).split())
    line = line if len(line) <= most else line[: most - 1] + "…"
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


def halved(name: str) -> str:
    """With a soft hyphen where a syllable begins near the middle of each long word, as in "Wilhel-mina"."""

    def broken(word: re.Match[str]) -> str:
        starts = [one.start() for one in _SYLLABLE.finditer(word[0]) if 3 <= one.start() <= len(word[0]) - 2]
        cut = min(starts, key=lambda start: abs(start - len(word[0]) / 2 - 0.6), default=0)
        return f"{word[0][:cut]}\N{SOFT HYPHEN}{word[0][cut:]}" if cut else word[0]

    # A name that can break already, such as "Marie-Louise", needs it only in its longer words.
    return re.sub(r"[^\W\d]{6,}" if name.isalpha() else r"[^\W\d]{7,}", broken, name)


def breakable(label: str) -> str:
    """With soft hyphens, for a button of two lines."""
    return _JOINT.sub("\N{SOFT HYPHEN}", label)
