"""Bytes as letters that survive a link, a QR code and a chat. docs/maintainers/codes.md has the format."""

import base64
import re
import unicodedata
import zlib

from assistant.language import Message, UserError

VERSION = 1
MOST_BYTES = 16_000
LONGEST_PASTE = 50_000

DAMAGED = Message("This code is damaged. Scan it again, or ask for the link again.")
TOO_LARGE = Message("This code is larger than any that Casefile makes.")
NO_ROOM = Message("This game is too large for a code.")
_CUT_SHORT = Message("The end of this code is missing. Copy the whole link, and try again.")
_NEWER = Message("This code is from a newer Casefile. Update Casefile, and try again.")
_FOREIGN = Message("That is not a game's code from Casefile. Use the one under “Invite the table”.")
_TOO_MUCH_TEXT = Message("That is too much text. Paste only the link.")

_START = re.compile(r"CF([1-9][0-9]{0,2})-(?=[A-Z0-9]{8})")
_LETTERS = re.compile(r"[A-Z2-7]*")
# What mail and chat put into a long line: breaks, the marks of a quotation, and invisible hyphens.
_FILLER = re.compile(r"[\s>\u00ad\u200b-\u200f\u2060\ufeff]+")
_LENGTH_BYTES, _CHECK_BYTES = 2, 4


class BadCode(UserError):
    """Its message says what is wrong, and what to do."""


def spelled(content: bytes) -> str:
    if len(content) > MOST_BYTES:
        raise BadCode(NO_ROOM)
    sized = len(content).to_bytes(_LENGTH_BYTES) + content
    letters = base64.b32encode(sized + zlib.crc32(sized).to_bytes(_CHECK_BYTES)).decode().rstrip("=")
    return f"CF{VERSION}-{letters}"


def content_in(text: str) -> bytes:
    """Of the last code in the text, which in a chat is the latest. Raises `BadCode`."""
    if len(text) > LONGEST_PASTE:
        raise BadCode(_TOO_MUCH_TEXT)
    text = _FILLER.sub("", unicodedata.normalize("NFKC", text)).upper()
    if not (starts := list(_START.finditer(text))):
        raise BadCode(_FOREIGN)
    if int(starts[-1][1]) > VERSION:
        raise BadCode(_NEWER)
    rest = text[starts[-1].end() :]
    found = _LETTERS.match(rest)
    letters = found[0] if found else ""
    # The words after the code have run together with it, so only its length says where it ends.
    data = base64.b32decode(letters + "A" * (-len(letters) % 8))[: len(letters) * 5 // 8]
    if (length := int.from_bytes(data[:_LENGTH_BYTES])) > MOST_BYTES:
        raise BadCode(TOO_LARGE)
    end = _LENGTH_BYTES + length
    if len(data) < end + _CHECK_BYTES:
        raise BadCode(_CUT_SHORT if len(rest) * 5 // 8 < end + _CHECK_BYTES else DAMAGED)
    if data[end : end + _CHECK_BYTES] != zlib.crc32(data[:end]).to_bytes(_CHECK_BYTES):
        raise BadCode(DAMAGED)
    return data[_LENGTH_BYTES:end]
