"""Writes a game as a code, and reads one. docs/maintainers/codes.md has the format."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assistant.language import UserError
from assistant.record import Question, Record, entry_to_json, parse_record, record_to_json
from assistant.record.files import decode_json
from assistant.record.limits import MAX_ENTRIES
from assistant.record.model import GAPS_FORMAT
from assistant.sharing.codes import questions, text
from assistant.sharing.codes.text import BadCode

GAME_BYTES = 5
MOST_UNPACKED = 256_000

# Words that most games have. One changed byte would make every code that is out there unreadable.
_DICTIONARY = Path(__file__).with_name("dictionary.txt")
_RAW_DEFLATE = -15
_IMPLIED: dict[str, Any] = {"format": GAPS_FORMAT, "me": None, "hand": [], "log": []}


@dataclass(frozen=True)
class GameCode:
    game: str  # In hex. The same on every phone at the table.
    record: Record  # As somebody who only watches would have it.


def write_code(code: GameCode) -> str:
    """Raises `BadCode` if the game is too large."""
    setup, log = code.record.with_log(()), code.record.log
    asked: list[Question] = []
    others = []
    for index, entry in enumerate(log):
        if isinstance(entry, Question) and questions.fits_digits(entry, setup):
            asked.append(entry)
        else:
            others.append([index, entry_to_json(entry)])
    keys = {key: value for key, value in record_to_json(setup).items() if key not in _IMPLIED}
    head = json.dumps([_folded(keys), others, len(asked)], ensure_ascii=False, separators=(",", ":")).encode()
    if len(head) > MOST_UNPACKED:
        raise BadCode(text.NO_ROOM)
    packer = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_DICTIONARY.read_bytes())
    number = questions.as_number(asked, setup)
    digits = number.to_bytes((number.bit_length() + 7) // 8)
    return text.spelled(bytes.fromhex(code.game) + packer.compress(head) + packer.flush() + digits)


def read_code(pasted: str) -> GameCode:
    """The code may stand in a link, and the link among other words. Raises `BadCode`."""
    content = text.content_in(pasted)
    unpacker = zlib.decompressobj(_RAW_DEFLATE, zdict=_DICTIONARY.read_bytes())
    try:
        head = unpacker.decompress(content[GAME_BYTES:], MOST_UNPACKED + 1)
        if len(head) > MOST_UNPACKED:
            raise BadCode(text.TOO_LARGE)
        if not unpacker.eof:
            raise BadCode(text.DAMAGED)
        record = _record(decode_json(head.decode()), int.from_bytes(unpacker.unused_data))
    except BadCode:
        raise
    except (zlib.error, ValueError, UserError) as error:
        raise BadCode(text.DAMAGED) from error
    return GameCode(content[:GAME_BYTES].hex(), record)


def _record(head: Any, number: int) -> Record:
    match head:
        case [dict(keys), list(others), int(count)] if count >= 0:
            data = _unfolded(keys) | _IMPLIED
        case _:
            raise BadCode(text.DAMAGED)
    if count + len(others) > MAX_ENTRIES:
        raise BadCode(text.TOO_LARGE)
    log = list(map(entry_to_json, questions.from_number(number, count, parse_record(data))))
    for other in others:
        match other:
            case [int(index), entry] if 0 <= index <= len(log):
                log.insert(index, entry)
            case _:
                raise BadCode(text.DAMAGED)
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
