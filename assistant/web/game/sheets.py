"""A seat's sheet, for the device that may see it: in play, and for each person once the game is over."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from flask import Blueprint, abort, url_for

from assistant.advice import Showing
from assistant.engine import View, view
from assistant.game import play, sight
from assistant.game.model import Saved
from assistant.game.stage.help import best_to_show, help_for, outlook
from assistant.game.stage.words import table_names
from assistant.record import Seat
from assistant.rosters import Person
from assistant.sheet.notes import Notes
from assistant.store import notes, tables
from assistant.web.context import database
from assistant.web.device import owner
from assistant.web.game.access import blueprint, change_table, finished_game, open_table
from assistant.web.preferences import language, remember_level
from assistant.web.sheet import add_sheet_routes, add_winner_routes
from assistant.web.sheet.source import SheetSource


@dataclass(frozen=True, kw_only=True)
class TableSheet(SheetSource):
    """The pencil marks are the seat's, and the level of help is its readers' own."""

    saved: Saved
    readers: list[Person]
    seen: View

    def best_to_show(self) -> Showing | None:
        return best_to_show(self.seen, "advice")

    @cached_property
    def notes(self) -> Notes:
        with database().read() as db:
            kept = notes.load(db, self.game, self.seat)
        return replace(kept, help=help_for(self.saved.table, self.readers))

    @cached_property
    def winner(self) -> SheetSource | None:
        game = self.saved.table.game
        if game is None or (seat := game.state.winner) is None:
            return None
        names = [player.name for player in self.record.players]
        record = view(game, seat, names, play.computer_seats(self.saved.table)).record
        is_stood_in_for = self.saved.table.is_stood_in_for(game.setup.suspects[seat])
        return SheetSource(
            record, f"{self.url}/winner", self.game, seat, is_winners=True, is_stood_in_for=is_stood_in_for
        )

    def change_notes(self, change: Callable[[Notes], Notes]) -> None:
        if level := change(Notes()).help:
            change_table(self.saved.id, lambda table: table.with_help(self.readers, level))
            for reader in self.readers:
                remember_level(level, reader.name)
        else:
            super().change_notes(change)


def _in_play(table_id: str, seat: Seat) -> SheetSource:
    saved = open_table(table_id)
    readers = sight.readers(saved.table, owner(), seat)
    return _source(saved, readers, url_for("game.sheet_sheet", table_id=table_id, seat=seat), table_id)


def _afterwards(table_id: str, game: int, person: int) -> SheetSource:
    """Its address names the game, so it stays the same sheet when someone starts the next."""
    saved = open_table(table_id)
    finished = finished_game(saved, game) or abort(404)
    readers = [one for one in finished.table.people_on(owner()) if one.id == person]
    url = url_for("game.ended.sheet_sheet", table_id=table_id, game=game, person=person)
    return _source(finished, readers, url, table_id if finished == saved else tables.finished_key(table_id))


def _source(saved: Saved, readers: list[Person], url: str, marks_key: str) -> TableSheet:
    table = saved.table
    if table.game is None or not readers:
        abort(404)
    seat, names = table.seat_of(readers[0]), table_names(language(), table)
    seen = view(
        table.game, seat, list(map(names.in_full, table.game.setup.seats)), play.computer_seats(table)
    )
    return TableSheet(
        seen.record,
        url,
        marks_key,
        seat,
        outlook=outlook(seen),
        is_stood_in_for=table.is_stood_in_for(readers[0].suspect) or readers[0].suspect in table.accused_for,
        saved=saved,
        readers=readers,
        seen=seen,
    )


_ended = Blueprint("ended", __name__)
for add_routes in (add_sheet_routes, add_winner_routes):
    add_routes(blueprint, "/tables/<table_id>/seats/<int:seat>/sheet", _in_play)
    add_routes(_ended, "/tables/<table_id>/games/<int:game>/people/<int:person>/sheet", _afterwards)
blueprint.register_blueprint(_ended)
