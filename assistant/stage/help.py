"""What a seat's sheet says about each card while a move is chosen."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from assistant.advice import Showing, card_to_show
from assistant.engine import Show, View
from assistant.jobs import Busy
from assistant.record import CASE_FILE, Card
from assistant.sheet.coach.marks import CellAt, MarkedSheet, own_marks
from assistant.sheet.findings import findings
from assistant.sheet.notes import HELP_LEVELS, Notes, shows_deductions
from assistant.table.model import Person, Table

DEFAULT_HELP: Final = "deduce"


@dataclass(frozen=True)
class CardStatus:
    """`status` is mine, cleared, guilty or open. `odds` is the chance that an open card is guilty."""

    status: str
    odds: float | None = None
    is_worked_out: bool = True  # Not while the server is too busy to solve.


def help_for(table: Table, readers: Iterable[Person]) -> str:
    """The lowest level that any of them has chosen, so that nobody is told more than they asked for."""
    chosen = {table.help_levels.get(person.name, "") for person in readers}
    return next((level for level in HELP_LEVELS if level in chosen), DEFAULT_HELP)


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
