"""Words on the board. Each is drawn to a length worked out here, so it fits whatever font the phone has."""

import unicodedata

from markupsafe import escape

from assistant.web.art.shapes import Box

# The typewriter's average letter, in ems.
_LETTER_WIDTH = 0.55
# Letters that are narrowed more than this are hard to read.
_MOST_SQUEEZE = 0.68


def width(words: str, size: float) -> int:
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in words)
    return round((len(words) + wide) * size * _LETTER_WIDTH)


def shortened(words: str, size: float, room: float) -> str:
    kept, short = len(words), words
    while kept > 1 and width(short, size) * _MOST_SQUEEZE > room:
        kept -= 1
        short = f"{words[:kept].rstrip()}…"
    return short


def text(words: str, box: Box, size: float) -> str:
    baseline = box.middle[1] + size / 3
    return (
        f'<text x="{box.x:.4g}" y="{baseline:.0f}" font-size="{size:.3g}" textLength="{box.width:.4g}"'
        f' lengthAdjust="spacingAndGlyphs">{escape(shortened(words, size, box.width))}</text>'
    )
