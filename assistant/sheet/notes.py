"""What a player keeps beside the record: the level of help and the pencil marks."""

from dataclasses import dataclass, field, replace

from assistant.language import Message
from assistant.record import Card

HELP_LEVELS = {
    "seen": (Message("Pencil and paper"), Message("Only the cards you saw, and your own marks.")),
    "deduce": (Message("Deductions"), Message("Everything that follows for certain.")),
    "odds": (Message("Deductions and odds"), Message("Also how likely the rest is.")),
    "advice": (Message("Advice"), Message("Also what to ask, what to show and when to accuse.")),
}
MARKS = {"yes": Message("Yes"), "maybe": Message("Maybe"), "no": Message("No"), "": Message("No mark")}


@dataclass(frozen=True)
class Notes:
    help: str | None = None
    # By card, then by place as the record format writes it: {"rope": {"2": "maybe"}}.
    marks: dict[str, dict[str, str]] = field(default_factory=dict)

    def with_mark(self, card: Card, key: str, mark: str) -> "Notes":
        row = {**self.marks.get(card, {}), key: mark}
        marks = {**self.marks, card: {place: value for place, value in row.items() if value}}
        return replace(self, marks={marked: row for marked, row in marks.items() if row})
