"""What a sheet is drawn from, at a physical table or a virtual one."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from urllib.parse import urlencode

from flask import render_template, request
from flask.typing import ResponseReturnValue

from assistant.advice import Showing
from assistant.advice.adviser import Outlook
from assistant.record import Accusation, Names, Place, Record
from assistant.sheet.notes import NOTEBOOK_HELP, Notes, mark_key, shows_deductions
from assistant.sheet.story import closing, is_over
from assistant.store import notes
from assistant.web.context import database
from assistant.web.preferences import language, remember_level


@dataclass(frozen=True)
class SheetSource:
    record: Record
    # The path under which `add_sheet_routes` serves this sheet, with no closing slash.
    url: str
    # Where its level of help and pencil marks are kept.
    game: str
    seat: int = notes.NOTEBOOK_SEAT
    # Only a virtual table knows where the tokens stand.
    outlook: Outlook = field(default_factory=Outlook)
    # The reader is shown another seat's clues, after the game.
    is_winners: bool = False
    # The computer has taken this seat over from a person.
    is_stood_in_for: bool = False

    @property
    def is_editable(self) -> bool:
        """A virtual game writes its own log."""
        return self.seat == notes.NOTEBOOK_SEAT

    @property
    def is_over(self) -> bool:
        return self.winner is not None or is_over(self.record)

    @property
    def closing(self) -> Accusation | None:
        return closing(self.record)

    @property
    def is_out(self) -> bool:
        """The reader accused wrongly, and knows the case file from looking in it."""
        return self.record.me in self.record.out

    @property
    def may_accuse(self) -> bool:
        record = self.record
        return record.me is not None and not (record.solved or self.is_out or record.me in record.gone())

    @property
    def winner(self) -> "SheetSource | None":
        """The game as its winner saw it. Only a virtual game that is over has one."""
        return None

    def best_to_show(self) -> Showing | None:
        """Only a virtual table knows that I am choosing a card to show."""
        return None

    @cached_property
    def names(self) -> Names:
        names = Names(self.record, language(), is_brief=self.is_editable)
        if self.is_winners:
            names.you = None
        return names

    @cached_property
    def notes(self) -> Notes:
        with database().connection() as db:
            kept = notes.load(db, self.game, self.seat)
        return replace(kept, help=kept.help or NOTEBOOK_HELP)

    def change_notes(self, change: Callable[[Notes], Notes]) -> None:
        notes.change(database(), change, self.game, self.seat)
        if level := change(Notes()).help:
            remember_level(level)

    def use_help(self, level: str | None) -> None:
        """The game's result then counts with at least this level, unless my part in it is over."""
        if not (self.is_over or self.is_out) and self.notes.having_used(level) != self.notes:
            notes.change(database(), lambda kept: kept.having_used(level), self.game, self.seat)

    def mark_key(self, place: Place) -> str:
        return mark_key(self.record, place)


View = Callable[[SheetSource], ResponseReturnValue]


def asking_first(view: View) -> View:
    def guarded(source: SheetSource) -> ResponseReturnValue:
        if not shows_deductions(source.notes.help) and "spoil" not in request.args:
            query = "&".join(filter(None, ("spoil", urlencode(request.args))))
            agreed = f"{request.root_path}{request.path}?{query}"
            return render_template("sheet/spoiler.html", source=source, agreed=agreed)
        source.use_help("deduce")
        return view(source)

    return guarded
