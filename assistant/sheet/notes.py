"""What a player keeps beside the record: the level of help and the pencil marks."""

from dataclasses import dataclass, field, replace

from assistant.language import Message
from assistant.record import Card

COACH = "coach"
HELP_LEVELS = {
    COACH: (Message("Coach"), Message("You work it out, with hints when you ask.")),
    "deduce": (Message("Deductions"), Message("Everything that follows for certain.")),
    "odds": (Message("Deductions and odds"), Message("Also how likely the rest is.")),
    "advice": (Message("Advice"), Message("Also what to ask, what to show and when to accuse.")),
}
# "seen" was the lowest level in earlier releases. It opens as the coach.
STORED_LEVELS = (*HELP_LEVELS, "seen")
MARKS = {"yes": Message("Yes"), "maybe": Message("Maybe"), "no": Message("No"), "": Message("No mark")}


def level_of(stored: str) -> str:
    return COACH if stored == "seen" else stored


def shows_deductions(level: str | None) -> bool:
    """Otherwise nothing on the screen may depend on what can be worked out, unless the player asks."""
    return level_of(level or "") != COACH


@dataclass(frozen=True)
class Notes:
    help: str | None = None
    # By card, then by place as the record format writes it: {"rope": {"2": "maybe"}}.
    marks: dict[str, dict[str, str]] = field(default_factory=dict)

    def with_mark(self, card: Card, key: str, mark: str) -> "Notes":
        row = {**self.marks.get(card, {}), key: mark}
        marks = {**self.marks, card: {place: value for place, value in row.items() if value}}
        return replace(self, marks={marked: row for marked, row in marks.items() if row})
