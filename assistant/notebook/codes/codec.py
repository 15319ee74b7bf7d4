"""From a public log to its code and back, as letters that survive a link, a QR code and a chat.

A code is made of nothing else, so it can give nothing away. docs/maintainers/codes.md has the format.
"""

import base64
import json
import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from assistant.language import Message, UserError
from assistant.notebook.codes import questions
from assistant.notebook.sharing.joining import shareable, split
from assistant.notebook.sharing.public import Entries, PublicLog, PublicTurn, in_order, is_public, public_side
from assistant.record import Entry, Question, Record, entry_to_json, parse_entry, parse_record, record_to_json
from assistant.record.errors import MAX_ENTRIES
from assistant.record.fields import Field
from assistant.record.files import decode_json
from assistant.record.model import GAPS_FORMAT
from assistant.record.older import upgraded

_VERSION = 1
MOST_BYTES = 16_000
_LONGEST_PASTE = 50_000

_DAMAGED = Message("This code is damaged. Scan it again, or ask for the link again.")
_TOO_LARGE = Message("This code is larger than any that Casefile makes.")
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
GAME_BYTES = 5
_MOST_UNPACKED = 256_000

# Words that most games have. One changed byte would make every code that is out there unreadable.
_DICTIONARY = Path(__file__).with_name("dictionary.txt")
_RAW_DEFLATE = -15
_DROPPED, _MOST_DROPPED = "dropped", 12
_IMPLIED: dict[str, Any] = {"format": GAPS_FORMAT, "me": None, "hand": [], "log": []}


class BadCode(UserError):
    """Its message says what is wrong, and what to do."""


@dataclass(frozen=True)
class GameCode:
    game: str  # In hex. The same on every phone at the table.
    record: Record  # As somebody who only watches would have it.


def code_for(game: str, public: PublicLog, dropped: Sequence[Entries] = ()) -> str:
    """The same log gives the same code, however it was typed and corrected. Raises `UserError`."""
    setup = shareable(public).setup

    def tidied(entry: Entry) -> Entry:
        order = setup.answer_order(entry.by) if isinstance(entry, Question) else ()
        return in_order(entry, lambda seat: order.index(seat) if seat in order else seat, setup.cards.index)

    turns = (PublicTurn(n, tuple(map(tidied, turn.entries))) for n, turn in enumerate(public.turns, 1))
    gone = [[entry_to_json(tidied(entry)) for entry in turn] for turn in dropped[-_MOST_DROPPED:]]
    return write_code(
        GameCode(game, replace(public.with_turns(turns).record, extra={_DROPPED: gone} if gone else {}))
    )


def game_in(pasted: str) -> tuple[str, PublicLog, list[Entries]]:
    """The game's id, its log, and the turns that its phone has deleted or corrected. Raises `UserError`.

    Whatever else another program wrote is left out.
    """
    code = read_code(pasted)
    try:
        turns = (turn.items() for turn in Field(code.record.extra.get(_DROPPED, [])).items()[-_MOST_DROPPED:])
        gone = [tuple(parse_entry(one.value, code.record, gaps=True) for one in turn) for turn in turns]
    except UserError as error:
        raise BadCode(_DAMAGED) from error
    dropped = [tuple(map(public_side, turn)) for turn in gone if turn and all(map(is_public, turn))]
    return code.game, shareable(split(upgraded(code.record))[0]), dropped


def write_code(code: GameCode) -> str:
    """Raises `BadCode` if the game is too large."""
    setup, log = code.record.setup, code.record.log
    asked: list[Question] = []
    others = []
    for index, entry in enumerate(log):
        if isinstance(entry, Question) and questions.fits_digits(entry, setup):
            asked.append(entry)
        else:
            others.append([index, entry_to_json(entry)])
    keys = {key: value for key, value in record_to_json(setup).items() if key not in _IMPLIED}
    head = json.dumps([_folded(keys), others, len(asked)], ensure_ascii=False, separators=(",", ":")).encode()
    if len(head) > _MOST_UNPACKED:
        raise BadCode(NO_ROOM)
    packer = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_DICTIONARY.read_bytes())
    number = questions.as_number(asked, setup)
    digits = number.to_bytes((number.bit_length() + 7) // 8)
    return spelled(bytes.fromhex(code.game) + packer.compress(head) + packer.flush() + digits)


def read_code(pasted: str) -> GameCode:
    """The code may stand in a link, and the link among other words. Raises `BadCode`."""
    content = content_in(pasted)
    unpacker = zlib.decompressobj(_RAW_DEFLATE, zdict=_DICTIONARY.read_bytes())
    try:
        head = unpacker.decompress(content[GAME_BYTES:], _MOST_UNPACKED + 1)
        if len(head) > _MOST_UNPACKED:
            raise BadCode(_TOO_LARGE)
        if not unpacker.eof:
            raise BadCode(_DAMAGED)
        record = _record(decode_json(head.decode()), int.from_bytes(unpacker.unused_data))
    except BadCode:
        raise
    except (zlib.error, ValueError, UserError) as error:
        raise BadCode(_DAMAGED) from error
    return GameCode(content[:GAME_BYTES].hex(), record)


def spelled(content: bytes) -> str:
    if len(content) > MOST_BYTES:
        raise BadCode(NO_ROOM)
    sized = len(content).to_bytes(_LENGTH_BYTES) + content
    letters = base64.b32encode(sized + zlib.crc32(sized).to_bytes(_CHECK_BYTES)).decode().rstrip("=")
    return f"CF{_VERSION}-{letters}"


def content_in(text: str) -> bytes:
    """Of the last code in the text, which in a chat is the latest. Raises `BadCode`."""
    if len(text) > _LONGEST_PASTE:
        raise BadCode(_TOO_MUCH_TEXT)
    text = _FILLER.sub("", unicodedata.normalize("NFKC", text)).upper()
    if not (starts := list(_START.finditer(text))):
        raise BadCode(_FOREIGN)
    if int(starts[-1][1]) > _VERSION:
        raise BadCode(_NEWER)
    rest = text[starts[-1].end() :]
    found = _LETTERS.match(rest)
    letters = found[0] if found else ""
    # The words after the code have run together with it, so only its length says where it ends.
    data = base64.b32decode(letters + "A" * (-len(letters) % 8))[: len(letters) * 5 // 8]
    if (length := int.from_bytes(data[:_LENGTH_BYTES])) > MOST_BYTES:
        raise BadCode(_TOO_LARGE)
    end = _LENGTH_BYTES + length
    if len(data) < end + _CHECK_BYTES:
        raise BadCode(_CUT_SHORT if len(rest) * 5 // 8 < end + _CHECK_BYTES else _DAMAGED)
    if data[end : end + _CHECK_BYTES] != zlib.crc32(data[:end]).to_bytes(_CHECK_BYTES):
        raise BadCode(_DAMAGED)
    return data[_LENGTH_BYTES:end]


def _record(head: Any, number: int) -> Record:
    match head:
        case [dict(keys), list(others), int(count)] if count >= 0:
            data = _unfolded(keys) | _IMPLIED
        case _:
            raise BadCode(_DAMAGED)
    if count + len(others) > MAX_ENTRIES:
        raise BadCode(_TOO_LARGE)
    log = list(map(entry_to_json, questions.from_number(number, count, parse_record(data))))
    for other in others:
        match other:
            case [int(index), entry] if 0 <= index <= len(log):
                log.insert(index, entry)
            case _:
                raise BadCode(_DAMAGED)
    return parse_record(data | {"log": log})


def _id_of(name: str) -> str:
    return name.lower().replace(" ", "_")


def _folded(keys: dict[str, Any]) -> dict[str, Any]:
    """A card whose id follows from its name is written once, as `[name]` in the deck."""
    if not isinstance(own := keys.get("names", {}).get("cards"), dict):
        return keys
    cards = {card for group in keys["deck"].values() for card in group}
    moved = {
        card: [name] for card, name in own.items() if isinstance(name, str) and _id_of(name) == card in cards
    }
    return keys | {
        "deck": {key: [moved.get(card, card) for card in group] for key, group in keys["deck"].items()},
        "names": keys["names"] | {"cards": {card: name for card, name in own.items() if card not in moved}},
    }


def _unfolded(keys: dict[str, Any]) -> dict[str, Any]:
    match keys:
        case {"deck": dict(deck), "names": {"cards": dict(own)}}:
            for group in (group for group in deck.values() if isinstance(group, list)):
                for index, card in enumerate(group):
                    match card:
                        case [str(name)]:
                            group[index], own[_id_of(name)] = _id_of(name), name
    return keys
