"""A provisional record may name fewer cards of my hand, or face up, than there are."""

from assistant.deduction.clues import Layout
from assistant.record import FACE_UP, Place, Record


def size_of(record: Record, place: Place) -> int:
    """How many cards a hand or a pile of leftovers holds, named or not."""
    if isinstance(place, int):
        return record.players[place].cards
    if place != FACE_UP:
        return record.face_down
    hands = sum(player.cards for player in record.players)
    return len(record.cards) - hands - record.face_down - len(record.deck)


def open_places(record: Record) -> dict[Place, int]:
    """My seat and the face-up pile, where the set-up leaves cards unnamed, with how many."""
    named: dict[Place, int] = {FACE_UP: len(record.face_up)}
    if record.me is not None:
        named[record.me] = len(record.hand)
    return {place: room for place, count in named.items() if (room := size_of(record, place) - count) > 0}


def layout_of(record: Record) -> Layout:
    layout = Layout(record)
    layout.sizes = (*layout.sizes[:-1], size_of(record, FACE_UP))
    return layout
