"""What a sheet is drawn from, at a physical table or a virtual one."""

from dataclasses import dataclass, replace

from assistant.notebook.drafts import player_key
from assistant.record import Place, Record
from assistant.store import notes
from assistant.web.context import database


@dataclass(frozen=True)
class SheetSource:
    record: Record
    # The path under which `add_sheet_routes` serves this sheet, with no closing slash.
    url: str
    # Where its level of help and pencil marks are kept.
    game: str
    seat: int = notes.NOTEBOOK_SEAT
    default_help: str = "odds"

    @property
    def is_editable(self) -> bool:
        """A virtual game writes its own log."""
        return self.seat == notes.NOTEBOOK_SEAT

    def load_notes(self) -> notes.Notes:
        with database().read() as db:
            kept = notes.load(db, self.game, self.seat)
        return replace(kept, help=kept.help or self.default_help)

    def mark_key(self, place: Place) -> str:
        return player_key(self.record, place) if isinstance(place, int) else place
