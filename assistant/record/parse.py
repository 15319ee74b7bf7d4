"""Checks decoded JSON against the record format, and builds the record."""

from typing import Any, assert_never, get_args

from assistant.language import English, Message
from assistant.record import model
from assistant.record.departures import check_departures, dealt_sizes, span, total_of
from assistant.record.errors import MAX_CARDS, MAX_ENTRIES, MAX_PLAYERS, quoted
from assistant.record.fields import Field
from assistant.record.keys import as_fields
from assistant.record.model import (
    FORMAT,
    GAPS_FORMAT,
    Card,
    Entry,
    Handed,
    Player,
    Record,
    Rules,
    Seat,
    Shown,
)

_RECORD_KEYS = ("format", "deck", "players", "me", "hand", "face_up", "face_down", "rules", "log")
_KINDS: dict[str, type[Entry]] = {kind.type: kind for kind in get_args(Entry)}
_WHOLE_KINDS = [name for name in _KINDS if name != model.Leaves.type]


def parse_record(data: Any) -> Record:
    """Raises `MalformedRecord`. A record that no deal fits is well-formed, and is returned."""
    root = Field(data)
    if isinstance(data, list):
        root.refuse(English("expected an object, found a list. Put each record on a line of its own"))
    if not (gaps := root.key("format").value == GAPS_FORMAT):
        check_format(root.key("format"))
    check_limits(root)
    table = Record(parse_deck(root.key("deck")), _players(root.key("players"), gaps), None, ())
    me = None if root.key("me").value is None else _seat(root.key("me"), table)
    hand = _distinct_cards(root.key("hand"), table)
    rules = root.key("rules", {})
    setup = Record(
        table.deck,
        table.players,
        me,
        hand,
        _distinct_cards(root.key("face_up", []), table, taken=hand),
        root.key("face_down", 0).count(),
        Rules(
            rules.key("answers", "first").one_of(("first", "everyone")),
            rules.key("direction", "left").one_of(("left", "right")),
            extra=rules.other_keys("answers", "direction"),
        ),
        **as_fields(Record, root.other_keys(*_RECORD_KEYS)),
    )
    _check_sizes(root, setup)
    record = setup.with_log(_entry(item, setup, gaps) for item in root.key("log").items())
    check_departures(record)
    return record


def check_limits(root: Field) -> None:
    """Quick, so that a file of many records can be refused before any of them is parsed."""
    deck, players, log = root.key("deck", {}), root.key("players", []), root.key("log", [])
    if (count := sum(deck.key(category).length for category in deck.mapping())) > MAX_CARDS:
        deck.refuse(English("%(count)s cards, but the limit is %(limit)s", count=count, limit=MAX_CARDS))
    if (count := players.length) > MAX_PLAYERS:
        players.refuse(
            English("%(count)s players, but the limit is %(limit)s", count=count, limit=MAX_PLAYERS)
        )
    if (count := log.length) > MAX_ENTRIES:
        log.refuse(English("%(count)s entries, but the limit is %(limit)s", count=count, limit=MAX_ENTRIES))


def parse_entry(data: Any, setup: Record, path: str = "entry", gaps: bool = False) -> Entry:
    """One log entry, checked against a record's set-up. A log with leavers needs `check_departures` too."""
    return _entry(Field(data, path), setup, gaps)


def check_format(field: Field, known: str = FORMAT) -> None:
    if field.value == known:
        return
    name, _, version = str(field.value).partition("/")
    if name == known.partition("/")[0] and version.isdecimal() and version.lstrip("0") not in ("", "1"):
        field.refuse(
            Message("%(found)s is from a newer Casefile. Update to open it", found=quoted(field.value))
        )
    field.refuse(
        English("%(found)s is unknown. Expected %(format)s", found=quoted(field.value), format=known)
    )


def parse_deck(field: Field) -> dict[str, tuple[Card, ...]]:
    if not field.mapping():
        field.refuse(English("there are no cards"))
    seen: set[Card] = set()
    for category in field.mapping():
        items = field.key(category).items()
        if not items:
            field.key(category).refuse(English("there are no cards"))
        for item in items:
            if item.text() in seen:
                item.refuse(English("%(card)s is listed twice", card=quoted(item.value)))
            seen.add(item.value)
    return {category: tuple(cards) for category, cards in field.mapping().items()}


def _players(field: Field, gaps: bool) -> tuple[Player, ...]:
    items = field.items()
    if not items:
        field.refuse(English("there are no players"))
    return tuple(_player(item, gaps) for item in items)


def _player(field: Field, gaps: bool) -> Player:
    name, own = field.key("name", None), as_fields(Player, field.other_keys("name", "cards"))
    return Player("" if name.value is None else name.text(), _hand_size(field.key("cards"), gaps), **own)


def _hand_size(field: Field, gaps: bool) -> int | tuple[int, int]:
    if not gaps or not isinstance(field.value, list):
        return field.count()
    ends = [item.count() for item in field.items()]
    if len(ends) != 2 or ends[0] > ends[1]:
        field.refuse(
            English("expected the fewest and the most cards, found %(found)s", found=quoted(field.value))
        )
    return ends[0], ends[1]


def _check_sizes(root: Field, setup: Record) -> None:
    sizes = range(1) if setup.me is None else setup.players[setup.me].sizes
    if len(setup.hand) not in sizes:
        size = span(sizes)
        root.key("hand").refuse(
            English("%(count)s cards, but the writer holds %(size)s", count=len(setup.hand), size=size)
        )
    hands = total_of(dealt_sizes(setup))
    leftovers = len(setup.face_up) + setup.face_down
    if len(setup.cards) - leftovers - len(setup.deck) not in hands:
        root.key("players").refuse(
            English(
                "the hands (%(hands)s), leftovers (%(leftovers)s) and case file (%(file)s) "
                "don't add up to the deck's %(deck)s cards",
                hands=span(hands),
                leftovers=leftovers,
                file=len(setup.deck),
                deck=len(setup.cards),
            )
        )


def _seat(field: Field, setup: Record) -> Seat:
    if field.count() not in setup.seats:
        field.refuse(
            English(
                "there is no seat %(seat)s. Seats run from 0 to %(last)s",
                seat=field.value,
                last=setup.seats[-1],
            )
        )
    return field.count()


def _card(field: Field, setup: Record) -> Card:
    if field.text() not in setup.category_of:
        field.refuse(English("%(card)s is not in the deck", card=quoted(field.value)))
    return field.text()


def _cards(field: Field, setup: Record) -> tuple[Card, ...]:
    cards = tuple(item.value for item in field.items())
    for card in cards:
        if not (isinstance(card, str) and card in setup.category_of):
            _card(Field(card, field.path), setup)
    return cards


def _distinct_cards(field: Field, setup: Record, taken: tuple[Card, ...] = ()) -> tuple[Card, ...]:
    cards = _cards(field, setup)
    for index, card in enumerate(cards):
        if card in taken:
            field.refuse(English("%(card)s is in the hand too", card=quoted(card)))
        if card in cards[:index]:
            field.refuse(English("%(card)s is listed twice", card=quoted(card)))
    return cards


def _one_of_each(field: Field, setup: Record, may_miss: bool) -> tuple[Card, ...]:
    cards = _cards(field, setup)
    categories = [setup.category_of[card] for card in cards]
    for category in setup.deck:
        if (count := categories.count(category)) != 1 and (count or not may_miss):
            field.refuse(
                English(
                    "needs exactly one card of %(category)s, but has %(count)s",
                    category=quoted(category),
                    count=count,
                )
            )
    return cards


def _shown(field: Field, asked: tuple[Card, ...], setup: Record, gaps: bool) -> Shown:
    card = field.key("card", None)
    if card.value is not None and _card(card, setup) not in asked:
        card.refuse(English("%(card)s was shown but not asked", card=quoted(card.value)))
    by = None if gaps and field.key("by").value is None else _seat(field.key("by"), setup)
    return Shown(by, card.value, **as_fields(Shown, field.other_keys("by", "card")))


def _handed(field: Field, setup: Record) -> tuple[Handed, ...]:
    if field.length > MAX_CARDS:
        field.refuse(
            English("%(count)s cards, but the limit is %(limit)s", count=len(field.value), limit=MAX_CARDS)
        )
    handed: list[Handed] = []
    for item in field.items():
        seat, card = item.key("seat"), item.key("card", None)
        if card.value is not None and _card(card, setup) in [one.card for one in handed]:
            card.refuse(English("%(card)s is listed twice", card=quoted(card.value)))
        to = None if seat.value is None else _seat(seat, setup)
        handed.append(Handed(to, card.value, extra=item.other_keys("seat", "card")))
    return tuple(handed)


def _position(field: Field, setup: Record) -> int:
    if field.count() >= setup.face_down:
        field.refuse(
            English(
                "there is no position %(position)s among %(count)s face-down cards",
                position=field.value,
                count=setup.face_down,
            )
        )
    return field.count()


def _entry(field: Field, setup: Record, gaps: bool) -> Entry:
    kind = _KINDS[field.key("type").one_of(_KINDS if gaps else _WHOLE_KINDS)]
    common = as_fields(kind, field.other_keys("type", "ignored", *kind.__match_args__))
    common["ignored"] = field.key("ignored", False).flag()
    if issubclass(kind, model.Leaves):
        return kind(_seat(field.key("seat"), setup), _handed(field.key("to"), setup), **common)
    if issubclass(kind, (model.Question, model.Accusation)):
        by = _seat(field.key("by"), setup)
        cards = _one_of_each(field.key("cards"), setup, gaps and kind is model.Question)
        if issubclass(kind, model.Accusation):
            return kind(by, cards, field.key("correct").flag(), **common)
        passed = tuple(_seat(item, setup) for item in field.key("passed").items())
        for item in field.key("passed_before_find").items() if common["passed_before_find"] else ():
            _seat(item, setup)
        shown = tuple(_shown(item, cards, setup, gaps) for item in field.key("shown").items())
        return kind(by, cards, passed, shown, **common)
    card = _card(field.key("card"), setup)
    if issubclass(kind, (model.Holds, model.Lacks)):
        return kind(_seat(field.key("seat"), setup), card, **common)
    if issubclass(kind, model.Peek):
        return kind(_position(field.key("position"), setup), card, **common)
    if issubclass(kind, (model.Unclaimed, model.Cleared)):
        return kind(card, **common)
    assert_never(kind)
