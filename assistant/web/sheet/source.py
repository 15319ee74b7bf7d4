"""What a sheet is drawn from, at a physical table or a virtual one."""

from dataclasses import dataclass

from assistant.record import Record
from assistant.store.notes import NOTEBOOK_SEAT


@dataclass(frozen=True)
class SheetSource:
    record: Record
    # The path under which `add_sheet_routes` serves this sheet, with no closing slash.
    url: str
    # Where its level of help and pencil marks are kept.
    game: str
    seat: int = NOTEBOOK_SEAT
    default_help: str = "odds"
