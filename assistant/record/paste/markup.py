"""Takes off what a chat, a web page or a program wrapped round the lists."""

import html
import json
import re
from contextlib import suppress

_SAME = str.maketrans(
    {"\ufeff": "", "\x1a": "", "\u200b": "", "\u200e": "", "\xad": "", "│": "|", "║": "|"}
    | dict.fromkeys("\xa0\u2009\u202f\u3000", " ")
    | dict(zip("：；，、。？", ":;,,.?", strict=True))
)
_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?: ?[APap][Mm])?"
_DATE = r"\d{1,4}[./-]\d\d?(?:[./-]\d{1,4})?"
_STAMP = rf"(?:{_DATE},? {_TIME}|{_TIME}(?:,? {_DATE})?)"
_REPLACED = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (rf"^(?:\[{_STAMP}\]|{_STAMP} -) [^:\n]{{1,40}}: ?", ""),
        (r"^(?:>(?: |$|(?=>)))+", ""),
        (r"\A\s*?sep=.$|^```\w*$", ""),
        (r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n]*)\]\]", r"\1"),
        (r"\[([^\[\]\n]*)\]\([^()\s]*\)", r"\1"),
        (r"(?<=\S)(?:\[(?:\d+|[a-z]|note \d+|citation needed)\])+", ""),
    )
]
_TAGS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"\s+", " "),
        (r"<h\d[^<>]*>", "\n# "),
        (r"<li\b[^<>]*>", "\n- "),
        (r"</t[dh]>", "\t"),
        (r"</?(?:b|strong)>", "**"),
        (r"<(?:br|p|div|tr|/h\d|/[uo]l)\b[^<>]*>", "\n"),
        (r"<[^<>]*>", ""),
        (r" *\n\s*?(?=[^\n]*\S)", "\n"),
    )
]


def unwrapped(text: str) -> list[str]:
    """The text's lines."""
    text = "\n".join(text.translate(_SAME).splitlines())
    if re.search(r"</(?:li|td|p|h\d|div)>|<br ?/?>", text, re.IGNORECASE):
        for pattern, replacement in _TAGS:
            text = pattern.sub(replacement, text)
        text = html.unescape(text)
    with suppress(ValueError, RecursionError):
        text = _written_out(json.loads(text)).encode(errors="replace").decode() or text
    for pattern, replacement in _REPLACED:
        text = pattern.sub(replacement, text)
    return text.split("\n")


def _written_out(data: object) -> str:
    """JSON's lists of names, each under its key."""
    if isinstance(data, dict):
        return "\n".join(f"{key}:\n{text}" for key, value in data.items() if (text := _written_out(value)))
    if not isinstance(data, list):
        return ""
    if all(isinstance(item, str) for item in data):
        return "".join('- "{}"\n'.format(" ".join(item.split()).replace('"', '""')) for item in data)
    return "\n".join(filter(None, map(_written_out, data)))
