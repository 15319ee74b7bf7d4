"""A collection: a device's decks, notebooks and games as one file, and back. A file is untrusted."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, Final, Literal

from assistant.bots import LEVELS
from assistant.engine import game_from_json, game_to_json
from assistant.engine.variant import DICE_COUNTS, game_ids
from assistant.game.lobby import MAX_NAME
from assistant.game.model import Table
from assistant.game.results import GameResult
from assistant.game.solo import may_arrive
from assistant.language import English, Message, UserError
from assistant.notebook.exchange import read_notes
from assistant.record import Record, parse_record, record_to_json
from assistant.record.deck import Deck
from assistant.record.errors import MAX_BYTES, MAX_DEPTH, malformed
from assistant.record.fields import Field, compact
from assistant.record.files import COLLECTION_MARK, decode_json, text_of
from assistant.record.older import upgraded
from assistant.record.parse import check_format, check_limits, parse_deck
from assistant.record.text import plain
from assistant.sheet.notes import HELP_LEVELS, Notes
from assistant.store.decks import KeptDeck
from assistant.store.notes import NOTEBOOK_SEAT
from assistant.store.packing import pack
from assistant.store.tables import read_table, seating_text

FORMAT: Final = "casefile-collection/2"
MOST_BYTES: Final = 8 * MAX_BYTES
MOST_ITEMS: Final = 5000
MOST_MOVES: Final = 20_000
MOST_VALUES: Final = 2_000_000
_LISTS: Final = ("decks", "notebooks", "games")
# Room for all but the items and the results.
_FRAME_BYTES: Final = 1000
# A first gap or sharing a notebook changes these keys, though the game stays the same.
_INCIDENTAL: Final = ("format", "table_game", "group", "private")


@dataclass(frozen=True)
class Item:
    """A notebook or a virtual game."""

    content: Record | Table
    notes: Mapping[int, Notes]  # By seat.
    updated: float = 0
    origin: str = ""  # Its id in files. A single record has none.
    is_example: bool = False
    is_copy: bool = False
    is_shared: bool = False  # A shared notebook has the table's log, which no file takes the place of.
    packed: bytes = b""  # A record as it is stored. It is packed before the write lock is taken.

    @cached_property
    def written(self) -> dict[str, Any]:
        if isinstance(self.content, Record):
            return record_to_json(self.content)
        assert self.content.game
        return game_to_json(self.content.game)

    @cached_property
    def steps(self) -> list[str]:
        """A hash of the set-up, and of the game up to each entry or move."""
        setup = dict(self.written)
        log = setup.pop("log" if isinstance(self.content, Record) else "moves")
        return list(
            accumulate(log, lambda before, one: digest(before + _gist(one)), initial=digest(_gist(setup)))
        )


@dataclass(frozen=True)
class LeftOut:
    cause: Literal["unfinished", "with_others", "damaged", "no_room"]
    title: str = ""


@dataclass(frozen=True)
class Collection:
    items: Sequence[Item]
    decks: Sequence[KeptDeck] = ()
    results: Sequence[GameResult] = ()


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def write(
    things: Iterable[KeptDeck | Item | LeftOut], results: Sequence[GameResult]
) -> tuple[bytes, list[LeftOut]]:
    """A thing a line, and what isn't in the file. Whatever wouldn't read back is left out."""
    lines: dict[str, list[bytes]] = {name: [] for name in _LISTS}
    played = [f"\n    {compact(result)}".encode() for result in results[:MOST_ITEMS]]
    left_out, room = [], MOST_BYTES - _FRAME_BYTES - len(b",".join(played))
    for thing in things:
        if isinstance(thing, LeftOut):
            left_out.append(thing)
            continue
        name, line = _line(thing)
        if line and len(line) < room and sum(map(len, lines.values())) < MOST_ITEMS:
            lines[name].append(line)
            room -= len(line) + 1
        else:
            title = thing.title if isinstance(thing, KeptDeck) else names_in(thing.content)
            left_out.append(LeftOut("no_room" if line else "damaged", title))
    lists = {**lines, "results": played}
    parts = (b'  "%s": [%s\n  ]' % (name.encode(), b",".join(found)) for name, found in lists.items())
    return b'{\n  "format": "%s",\n%s\n}\n' % (FORMAT.encode(), b",\n".join(parts)), left_out


def names_in(content: Record | Table) -> str:
    people = content.players if isinstance(content, Record) else content.people
    return ", ".join(dict.fromkeys(one.name for one in people if one.name))


def decode(content: bytes) -> Field | None:
    """The file's JSON, or None if it isn't a collection. This much is quick, and checks every limit."""
    if not COLLECTION_MARK.search(text := text_of(content)) or "\0" in text[:100]:
        return None
    if sum(map(text.count, ",[{")) > MOST_VALUES:
        raise UserError(Message("The file has more than two million values, which is the limit."))
    # A record lies three levels down.
    root = Field(decode_json(content.rstrip(b"\x1a"), most_bytes=2 * MOST_BYTES, most_depth=MAX_DEPTH + 3))
    if root.key("format").value != FORMAT:
        check_format(root.key("format"), "casefile-collection/1")
    if (count := item_count(root)) > MOST_ITEMS:
        cause = English(
            "The file has %(count)s notebooks, decks and games, but the limit is %(limit)s.",
            count=count,
            limit=MOST_ITEMS,
        )
        raise UserError(cause)
    if (count := (results := root.key("results", [])).length) > MOST_ITEMS:
        results.refuse(
            English("%(count)s results, but the limit is %(limit)s", count=count, limit=MOST_ITEMS)
        )
    for name in _LISTS:
        for found in root.key(name).items():
            _check_limits(found)
    return root


def item_count(root: Field) -> int:
    return sum(root.key(name).length for name in _LISTS)


def read(root: Field, owner: str) -> Collection:
    """Every game is replayed, and seats `owner`. Raises `UserError` at the first fault."""
    decks, notebooks, games = (root.key(name).items() for name in _LISTS)
    return Collection(
        [*map(_notebook, notebooks), *(_game(found, owner) for found in games)],
        list(map(_deck, decks)),
        list(map(_result, root.key("results", []).items())),
    )


def _line(thing: KeptDeck | Item) -> tuple[str, bytes]:
    """Its list, and its text unless that wouldn't read back."""
    if isinstance(thing, KeptDeck):
        name, data = "decks", {"title": thing.title, "deck": thing.deck.categories, **thing.deck.to_keys()}
    else:
        flags = {"example": thing.is_example, "copy": thing.is_copy}
        data = {"id": thing.origin, "updated": thing.updated, **{key: True for key in flags if flags[key]}}
        if isinstance(thing.content, Record):
            name = "notebooks"
            data |= {"notes": thing.notes[NOTEBOOK_SEAT], "record": thing.written}
        else:
            name, seating = "games", json.loads(seating_text(thing.content))
            data |= {"seating": seating, "sheets": thing.notes, "game": thing.written}
    try:
        text = compact(data)
        _check_limits(found := Field(json.loads(text)))
        read(Field({key: [found.value] * (key == name) for key in _LISTS}), "anyone")
        return name, f"\n    {text}".encode()
    except (UserError, ValueError):
        return name, b""


def _check_limits(found: Field) -> None:
    for key, value in found.mapping().items():
        if len(compact(value).encode(errors="replace")) > MAX_BYTES:
            found.key(key).refuse(English("this is larger than the limit of 1 MB"))
    check_limits(found.key("record") if "record" in found.value else found)
    if (count := (moves := found.key("game", {}).key("moves", [])).length) > MOST_MOVES:
        moves.refuse(English("%(count)s moves, but the limit is %(limit)s", count=count, limit=MOST_MOVES))


def _deck(found: Field) -> KeptDeck:
    if not (title := plain(found.key("title").text())):
        found.key("title").refuse(English("the deck has no name"))
    return KeptDeck(title, Deck.from_keys(parse_deck(found.key("deck")), found.mapping()))


def _notebook(found: Field) -> Item:
    with _placed(found.key("record")):
        record = upgraded(parse_record(found.value["record"]))
        packed = pack(record)
    notes = {NOTEBOOK_SEAT: read_notes(found.key("notes", {}))}
    return replace(_item(found, record, notes), packed=packed)


def _game(found: Field, owner: str) -> Item:
    game, seating = found.key("game"), found.key("seating")
    with _placed(found):
        replayed = game_from_json(game.value)
    table = read_table(seating, {0: owner}, replayed)
    if not may_arrive(table, owner):
        seating.refuse(
            English("this is neither a game against the computer nor a finished game on one phone")
        )
    seats, sheets = set(map(table.seat_of, table.people)), found.key("sheets", {})
    # The first format has one player, whose `notes` hold their level of help too.
    old = found.key("notes", {})
    if level := read_notes(old).help:
        table = table.with_help(table.people, level)
    notes = {seat: replace(read_notes(sheets.key(str(seat), old.value)), help=None) for seat in seats}
    return _item(found, table, notes)


def _item(found: Field, content: Record | Table, notes: Mapping[int, Notes]) -> Item:
    # The first format lists an item's versions instead, from the first to the present one.
    versions = found.key("history", []).items()
    origin = versions[0].key("copy") if versions else found.key("id")
    updated = (versions[-1] if versions else found).key("updated").number()
    is_example, is_copy = (found.key(key, False).flag() for key in ("example", "copy"))
    return Item(content, notes, updated, origin.text()[:16], is_example, is_copy)


def _result(found: Field) -> GameResult:
    result = found.read(GameResult)
    for key, known in (("game", game_ids()), ("level", LEVELS), ("help", HELP_LEVELS)):
        if found.key(key, "").value:
            found.key(key).one_of(known)
    found.key("day", 0).count()
    if result.dice not in DICE_COUNTS:
        found.key("dice").refuse(Message("Choose two dice, one die or no dice."))
    if result.solved_in is not None and not 0 < result.solved_in <= MOST_MOVES:
        found.key("solved_in").refuse(English("no game is solved in %(count)s turns", count=result.solved_in))
    return replace(result, deal=plain(result.deal)[:16], name=plain(result.name)[:MAX_NAME])


@contextmanager
def _placed(found: Field) -> Iterator[None]:
    """For a reader that doesn't know where in the file it is."""
    try:
        yield
    except UserError as error:
        raise malformed(found.path, error.message) from error


def _gist(value: object) -> str:
    if isinstance(value, dict):
        value = {key: own for key, own in value.items() if key not in _INCIDENTAL}
    return json.dumps(value, sort_keys=True)
