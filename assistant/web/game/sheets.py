"""A seat's sheet, for the device that may see it."""

from flask import abort, url_for

from assistant.engine import View, view
from assistant.record import Seat
from assistant.stage.words import table_names
from assistant.table import sight
from assistant.web.device import owner
from assistant.web.game.access import open_table
from assistant.web.game.routing import blueprint
from assistant.web.preferences import language
from assistant.web.sheet.source import SheetSource
from assistant.web.sheet.views import add_sheet_routes


def sheet_source(table_id: str, seen: View) -> SheetSource:
    assert seen.seat is not None
    url = url_for("game.sheet_sheet", table_id=table_id, seat=seen.seat)
    return SheetSource(seen.record, url, table_id, seen.seat, default_help="deduce")


def help_at(table_id: str, seen: View) -> str:
    return sheet_source(table_id, seen).notes.help or ""


def _load(table_id: str, seat: Seat) -> SheetSource:
    table = open_table(table_id).table
    person = sight.viewer(table, owner())
    # A passed phone has no cover once the game is over.
    allowed = ([person] if person else []) if table.under_way else table.people_on(owner())
    if table.game is None or seat not in map(table.seat_of, allowed):
        abort(404)
    names = table_names(language(), table)
    return sheet_source(table_id, view(table.game, seat, [names.player(at) for at in table.game.setup.seats]))


add_sheet_routes(blueprint, "/tables/<table_id>/seats/<int:seat>/sheet", _load)
