"""A seat's help: who has yet to choose a level, what is known of each card, and how the advice stands."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from statistics import mean
from typing import Final, Literal, NamedTuple

from assistant.advice import Showing, card_to_show
from assistant.advice.adviser import Outlook
from assistant.engine import DEFAULT_VARIANT, Phase, Show, Spot, Variant, View, Walk
from assistant.engine.legal import rolls
from assistant.game import sight
from assistant.game.model import Table
from assistant.jobs import Busy
from assistant.record import CASE_FILE, Card, Names, Seat
from assistant.rosters import Person
from assistant.sheet.coach.marks import CellAt, MarkedSheet, own_marks
from assistant.sheet.findings import findings
from assistant.sheet.news import Discovery
from assistant.sheet.notes import FOR_ME, HELP_LEVELS, Notes, UsualHelp, shows_deductions
from assistant.sheet.seen import seen_as_doubted
from assistant.sheet.tiles import TileGroup, known_from, tiles_of
from assistant.sheet.whole import sheet_of

_DEFAULT_HELP: Final = "deduce"


@dataclass(frozen=True)
class CardStatus:
    """`status` is mine, cleared, guilty or open. `odds` is the chance that an open card is guilty."""

    status: str
    odds: float | None = None
    is_worked_out: bool = True  # Not while the server is too busy to solve.


class Picking(NamedTuple):
    """The sheet's tiles and the round's news, for a question or an accusation."""

    names: Names
    tiles: list[TileGroup]
    news: list[Discovery]


def picking(names: Names, help_level: str, notes: Notes) -> Picking:
    """A server that is too busy to solve shows what was seen, so that the game goes on."""
    try:
        sheet = sheet_of(names, replace(notes, help=help_level), with_grid=False)
    except Busy:
        return Picking(names, tiles_of(names.record, known_from(seen_as_doubted(names.record)), (), {}), [])
    # With the coach, a headline would state the player's own mark as a fact.
    return Picking(names, sheet.tiles, sheet.this_round if shows_deductions(help_level) else [])


def help_for(table: Table, readers: Iterable[Person]) -> str:
    """The lowest level that any of them has chosen, so that nobody is told more than they asked for."""
    chosen = {table.help_levels.get(person.name, "") for person in readers}
    return next((level for level in HELP_LEVELS if level in chosen), _DEFAULT_HELP)


def statuses(seen: View, help_level: str, notes: Notes) -> dict[Card, CardStatus]:
    """No more than the sheet shows at the seat's level of help."""
    if not shows_deductions(help_level):
        sheet = MarkedSheet(seen.record, own_marks(seen.record, notes))
        return {card: _as_marked(sheet, card) for card in seen.record.cards}
    try:
        solution = findings(seen.record, help_level).solution
    except Busy:
        return {
            card: CardStatus("mine" if card in seen.hand else "open", is_worked_out=False)
            for card in seen.variant.cards
        }

    def status(card: Card) -> CardStatus:
        if card in seen.hand:
            return CardStatus("mine")
        if CASE_FILE not in solution.possible[card]:
            return CardStatus("cleared")
        if solution.place_of(card) == CASE_FILE:
            return CardStatus("guilty")
        return CardStatus("open", solution.odds[card][CASE_FILE] if solution.odds else None)

    return {card: status(card) for card in seen.variant.cards}


def name_the_answer(known: Mapping[Card, CardStatus], variant: Variant) -> bool:
    return sum(card.status == "guilty" for card in known.values()) == len(variant.deck)


def _as_marked(sheet: MarkedSheet, card: Card) -> CardStatus:
    if card in sheet.record.hand:
        return CardStatus("mine")
    if sheet.answer(sheet.record.category_of[card]) == card:
        return CardStatus("guilty")
    return CardStatus("cleared" if sheet.says.get(CellAt(card, CASE_FILE)) is False else "open")


def best_to_show(seen: View, help_level: str) -> Showing | None:
    """Only where there is a choice, and the seat has asked for advice."""
    cards = [move.card for move in seen.legal if isinstance(move, Show)]
    if len(cards) <= 1 or help_level != "advice":
        return None
    return card_to_show(seen.record, seen.state.turn.seat, cards)


def undecided(table: Table, viewer: Person) -> list[Person]:
    """The viewer, and the teammates at the same phone, if they have no level yet."""
    return [person for person in sight.onlookers(table, viewer) if person.name not in table.help_levels]


def with_choice(table: Table, people: list[Person], choice: str) -> Table:
    return table.with_help(people, _DEFAULT_HELP if choice == FOR_ME else choice)


def with_usual_levels(table: Table, owner: str, usual: UsualHelp) -> Table:
    """Each person on this phone gets the level that they chose last, unless they have one here."""
    for person in table.people_on(owner):
        if person.name not in table.help_levels and (level := usual.level(person.name)):
            table = with_choice(table, [person], level)
    return table


def outlook(seen: View) -> Outlook:
    variant, seat = seen.variant, seen.seat
    # With two dice on the 2012 board, most rooms are a roll away.
    is_roomy = (variant.game, variant.dice) == (DEFAULT_VARIANT.game, DEFAULT_VARIANT.dice)
    has_rolled = seen.state.turn.seat == seat and seen.state.phase in (Phase.WALK, Phase.ASK)
    if seat is None or seen.state.over or (is_roomy and not has_rolled):
        return Outlook(in_centre=seen.in_centre)
    turn = _turn(seen) if variant.rules.accuse_anywhere else None
    has_arrived = has_rolled and seen.state.phase is Phase.ASK
    return Outlook(_nearest_rooms(seen, seat), turn, has_arrived, seen.in_centre)


def _nearest_rooms(seen: View, seat: Seat) -> tuple[Spot, ...]:
    """Those in reach. With none, those that the move comes closest to, since the rest may be turns away."""
    variant, spots = seen.variant, _next_spots(seen, seat)
    if not spots:
        return ()
    rooms = [room for room in variant.rooms if room in spots or room != seen.state.spot(seat)]
    left = {room: min(variant.board.distance(room, spot) for spot in spots) for room in rooms}
    return tuple(room for room in rooms if left[room] == min(left.values()))


def _turn(seen: View) -> Literal["waiting", "begun", "ending"]:
    if seen.state.turn.seat != seen.seat:
        return "waiting"
    return "ending" if seen.state.phase is Phase.FINISH else "begun"


def _next_spots(seen: View, seat: Seat) -> set[Spot]:
    """Those of this move, or before the roll those of an average one."""
    state, variant = seen.state, seen.variant
    here, is_my_turn = state.spot(seat), state.turn.seat == seat
    if is_my_turn and state.phase is Phase.ASK:
        return {here}
    if is_my_turn and state.phase is Phase.WALK:
        return {move.to for move in seen.legal if isinstance(move, Walk)}
    if is_my_turn and state.phase in (Phase.JUMP, Phase.ASK_ANYWHERE):
        return set()
    is_starting = is_my_turn and state.phase is Phase.START
    may_stay = state.turn.may_stay if is_starting else seat in state.pulled
    blocked = state.blocked(seat) if is_starting else state.blocked_for_good(seat)
    steps = mean(sum(roll.dice) for roll in rolls(variant.dice))
    walks = (end for end, way in variant.board.paths_from(here, blocked).items() if 0 < len(way) - 1 <= steps)
    return {*walks, *variant.shortcuts(here), *([here] if may_stay else [])}
