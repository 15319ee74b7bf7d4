"""A collection: a device's decks, notebooks and solo games as one file, and back. A file is untrusted."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Final, get_args

from assistant.engine import game_from_json, game_to_json
from assistant.engine.variant import DICE_COUNTS, game_ids
from assistant.language import Message, UserError
from assistant.record import Record, parse_record, record_to_json
from assistant.record.deck import Deck
from assistant.record.errors import malformed, quoted
from assistant.record.fields import Field
from assistant.record.files import COLLECTION_MARK, decode_json, text_of
from assistant.record.limits import MAX_BYTES, MAX_DEPTH
from assistant.record.parse import check_format, check_limits, parse_deck
from assistant.record.text import plain
from assistant.service.lineage import MOST_VERSIONS, History, Version, digest
from assistant.sheet.notes import MARKS, STORED_LEVELS, Notes, are_turn_counts
from assistant.store.arrivals import Kind
from assistant.store.decks import KeptDeck
from assistant.store.packing import pack
from assistant.store.tables_format import read_table, seating_text
from assistant.table.lobby import MAX_NAME
from assistant.table.model import Table
from assistant.table.results import GameResult
from assistant.table.solo import is_sound_solo

FORMAT: Final = "casefile-collection/1"
MOST_BYTES: Final = 8 * MAX_BYTES
MOST_ITEMS: Final = 5000
MOST_MOVES: Final = 20_000
MOST_VALUES: Final = 2_000_000
KINDS: Final[tuple[Kind, ...]] = get_args(Kind)
# Why something stayed behind.
CAUSES: Final = ("with_others", "damaged", "no_room")
# Room for all but the items.
_FRAME_BYTES: Final = 1000


@dataclass(frozen=True)
class Item:
    content: KeptDeck | Record | Table
    notes: Notes = field(default_factory=Notes)
    is_example: bool = False
    history: History = ()
    # A record that was read, as it is stored. It is packed before the write lock is taken.
    packed: bytes = b""

    @property
    def kind(self) -> Kind:
        if isinstance(self.content, KeptDeck):
            return "deck"
        return "notebook" if isinstance(self.content, Record) else "game"

    @property
    def substance(self) -> dict[str, Any]:
        """The keys by which two copies are the same."""
        content, notes = self.content, self.notes.to_json()
        if isinstance(content, KeptDeck):
            return {"title": content.title, "deck": dict(content.deck.categories), **content.deck.to_keys()}
        if isinstance(content, Record):
            return {"notes": notes, "record": record_to_json(content)}
        assert content.game
        return {"notes": notes, "game": game_to_json(content.game)}

    @property
    def fingerprint(self) -> str:
        return digest(json.dumps(self.substance, sort_keys=True))


@dataclass(frozen=True)
class Collection:
    items: list[Item]
    left_out: Mapping[str, int]
    results: Sequence[GameResult] = ()


def write(items: Iterable[Item | str], results: Sequence[GameResult] = ()) -> bytes:
    """An item a line. A text among the items is why one is missing. What wouldn't read back is left out."""
    lines: dict[Kind, list[bytes]] = {kind: [] for kind in KINDS}
    played = ",".join(f"\n    {_compact(asdict(result))}" for result in results[:MOST_ITEMS]).encode()
    left_out, room = dict.fromkeys(CAUSES, 0), MOST_BYTES - _FRAME_BYTES - len(played)
    for item in items:
        if isinstance(item, str):
            left_out[item] += 1
        elif not (line := _line(item)):
            left_out["damaged"] += 1
        elif len(line) >= room or sum(map(len, lines.values())) >= MOST_ITEMS:
            left_out["no_room"] += 1
        else:
            lines[item.kind].append(line)
            room -= len(line) + 1
    head = f'{{\n  "format": "{FORMAT}",\n  "left_out": {json.dumps(left_out)}'.encode()
    lists = (b'  "%ss": [%s\n  ]' % (kind.encode(), b",".join(lines[kind])) for kind in KINDS)
    return b",\n".join((head, *lists, *([b'  "results": [%s\n  ]' % played] if played else []))) + b"\n}\n"


def decode(content: bytes) -> Field | None:
    """The file's JSON, or None if it isn't a collection. This much is quick."""
    if not COLLECTION_MARK.search(text := text_of(content)) or "\0" in text[:100]:
        return None
    if sum(map(text.count, ",[{")) > MOST_VALUES:
        raise UserError(Message("The file has more than two million values, which is the limit."))
    # A record lies three levels down.
    root = Field(decode_json(content.rstrip(b"\x1a"), most_bytes=2 * MOST_BYTES, most_depth=MAX_DEPTH + 3))
    check_format(root.key("format"), FORMAT)
    if (count := item_count(root)) > MOST_ITEMS:
        cause = Message(
            "The file has %(count)s notebooks, decks and games, but the limit is %(limit)s.",
            count=count,
            limit=MOST_ITEMS,
        )
        raise UserError(cause)
    return root


def item_count(root: Field) -> int:
    lists = (root.key(f"{kind}s").value for kind in KINDS)
    return sum(len(found) for found in lists if isinstance(found, list))


def read(root: Field, owner: str) -> Collection:
    """Every game is replayed, and seats `owner`. Raises `UserError` at the first fault."""
    items = [_item(kind, found, owner) for kind in KINDS for found in root.key(f"{kind}s").items()]
    left_out = {cause: root.key("left_out", {}).key(cause, 0).count() for cause in CAUSES}
    return Collection(items, left_out, _results(root.key("results", [])))


def read_history(found: Field) -> History:
    return tuple(
        Version(
            version.key("copy").text()[:16],
            version.key("content").text()[:16],
            _time(version.key("updated")),
            _time(version.key("exported")),
        )
        for version in found.items()[-MOST_VERSIONS:]
    )


def _line(item: Item) -> bytes | None:
    data = {
        **({"example": True} if item.is_example else {}),
        **({"seating": _seating(item.content)} if isinstance(item.content, Table) else {}),
        **item.substance,
        "history": list(map(asdict, item.history)),
    }
    try:
        text = _compact(data)
        _item(item.kind, Field(json.loads(text)), "anyone")
        return f"\n    {text}".encode()
    except (UserError, ValueError):
        return None


def _seating(table: Table) -> dict[str, Any]:
    """The level of help travels in the notes, as a notebook's does."""
    return Field(json.loads(seating_text(table))).other_keys("help_levels")


def _item(kind: Kind, found: Field, owner: str) -> Item:
    for key, value in found.other_keys("record").items():
        if len(_compact(value).encode()) > MAX_BYTES:
            found.key(key).refuse(Message("this is larger than the limit of 1 MB"))
    content = (
        _table(found, owner)
        if kind == "game"
        else _deck(found)
        if kind == "deck"
        else _record(found.key("record"))
    )
    if not (history := read_history(found.key("history"))):
        found.key("history").refuse(Message("the list is empty"))
    item = Item(content, read_notes(found.key("notes", {})), found.key("example", False).flag())
    if item.fingerprint != history[-1].content:
        # It was edited in the file, so it is a copy of its own, and takes no other's place.
        history = (replace(history[-1], copy=item.fingerprint, content=item.fingerprint),)
    with _placed(found):
        return replace(item, history=history, packed=pack(content) if isinstance(content, Record) else b"")


def _deck(found: Field) -> KeptDeck:
    with _placed(found):
        check_limits(Field(found.value))
    if not (title := plain(found.key("title").text())):
        found.key("title").refuse(Message("the deck has no name"))
    return KeptDeck(title, Deck.from_keys(parse_deck(found.key("deck")), found.mapping()))


def _record(found: Field) -> Record:
    with _placed(found):
        return parse_record(found.value)


def _table(found: Field, owner: str) -> Table:
    moves, seating = found.key("game").key("moves"), found.key("seating")
    if (count := len(moves.items())) > MOST_MOVES:
        moves.refuse(Message("%(count)s moves, but the limit is %(limit)s", count=count, limit=MOST_MOVES))
    with _placed(found):
        game = game_from_json(found.value["game"])
    try:
        table = read_table(json.dumps(seating.mapping()), {0: owner}, game)
    except (ValueError, TypeError, KeyError, AttributeError):
        seating.refuse(Message("the seats can't be read, or don't fit the game"))
    if not is_sound_solo(table, owner):
        seating.refuse(Message("this isn't a game that one person can play against the computer"))
    return table


def _results(found: Field) -> list[GameResult]:
    if (count := len(found.items())) > MOST_ITEMS:
        found.refuse(Message("%(count)s results, but the limit is %(limit)s", count=count, limit=MOST_ITEMS))
    return list(map(_result, found.items()))


def _result(found: Field) -> GameResult:
    dice, turns = found.key("dice"), found.key("solved_in")
    if dice.count() not in DICE_COUNTS:
        dice.refuse(Message("Choose two dice, one die or no dice."))
    if turns.value is not None and not 0 < turns.count() <= MOST_MOVES:
        turns.refuse(Message("no game is solved in %(count)s turns", count=turns.count()))
    return GameResult(
        plain(found.key("deal").text())[:16],
        plain(found.key("name").text())[:MAX_NAME],
        found.key("game").one_of(game_ids()),
        dice.count(),
        None if turns.value is None else turns.count(),
        _time(found.key("ended")),
    )


def read_notes(found: Field) -> Notes:
    level, marks = found.key("help", None), found.key("marks", {})
    for card in marks.mapping():
        for place in marks.key(card).mapping():
            marks.key(card).key(place).one_of(MARKS)
    marked_at = found.key("marked_at", {}).value
    return Notes(
        None if level.value is None else level.one_of(STORED_LEVELS),
        marks.value,
        marked_at if are_turn_counts(marked_at) else {},
    )


def _time(found: Field) -> float:
    if type(found.value) not in (int, float) or not 0 <= found.value < 2**53:
        found.refuse(Message("expected a time in seconds, found %(found)s", found=quoted(found.value)))
    return float(found.value)


@contextmanager
def _placed(found: Field) -> Iterator[None]:
    """For a reader that doesn't know where in the file it is."""
    try:
        yield
    except UserError as error:
        raise malformed(found.path, error.message) from error


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
