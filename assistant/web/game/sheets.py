"""A seat's sheet, and what it says about each card while a move is chosen."""

from dataclasses import dataclass

from flask import abort, url_for

from assistant.advice import Showing, card_to_show
from assistant.engine import CARDS, Show, View, view
from assistant.record import CASE_FILE, Card, Seat
from assistant.table import sight
from assistant.web.device import owner
from assistant.web.game.access import open_table
from assistant.web.game.routing import blueprint
from assistant.web.game.words import table_names
from assistant.web.sheet import SheetSource, add_sheet_routes
from assistant.web.sheet.findings import findings
from assistant.web.workers import Busy


@dataclass(frozen=True)
class Hint:
    """`status` is mine, cleared, guilty or open. `odds` is the chance that an open card is guilty."""

    status: str
    odds: float | None = None


def sheet_source(table_id: str, seen: View) -> SheetSource:
    assert seen.seat is not None
    url = url_for("game.sheet_sheet", table_id=table_id, seat=seen.seat)
    return SheetSource(seen.record, url, table_id, seen.seat, default_help="deduce")


def hints(table_id: str, seen: View) -> dict[Card, Hint]:
    """No more than the sheet shows at the seat's level of help."""
    source = sheet_source(table_id, seen)
    try:
        solution = findings(source.record, source.load_notes().help or "").solution
    except Busy:
        return {card: Hint("mine" if card in seen.hand else "open") for card in CARDS}

    def hint(card: Card) -> Hint:
        if card in seen.hand:
            return Hint("mine")
        if CASE_FILE not in solution.possible[card]:
            return Hint("cleared")
        if solution.place_of(card) == CASE_FILE:
            return Hint("guilty")
        return Hint("open", solution.odds[card][CASE_FILE] if solution.odds else None)

    return {card: hint(card) for card in CARDS}


def best_to_show(table_id: str, seen: View) -> Showing | None:
    """Only where there is a choice, and the seat has asked for advice."""
    cards = [move.card for move in seen.legal if isinstance(move, Show)]
    if len(cards) <= 1 or sheet_source(table_id, seen).load_notes().help != "advice":
        return None
    return card_to_show(seen.record, seen.state.turn.seat, cards)


def _load(table_id: str, seat: Seat) -> SheetSource:
    table = open_table(table_id).table
    person = sight.viewer(table, owner())
    # A passed phone has no cover once the game is over.
    allowed = ([person] if person else []) if table.under_way else table.people_on(owner())
    if table.game is None or seat not in map(table.seat_of, allowed):
        abort(404)
    names = table_names(table)
    return sheet_source(table_id, view(table.game, seat, [names.player(at) for at in table.game.setup.seats]))


add_sheet_routes(blueprint, "/tables/<table_id>/seats/<int:seat>/sheet", _load)
