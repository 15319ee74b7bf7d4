"""A provisional record may name fewer cards of my hand, or face up, than there are."""

from assistant.record import FACE_UP, Place, Record


def open_places(record: Record) -> dict[Place, int]:
    """My seat and the face-up pile, where the set-up leaves cards unnamed, with how many."""
    unnamed: dict[Place, int] = {FACE_UP: record.unnamed_face_up}
    if record.me is not None:
        unnamed[record.me] = record.players[record.me].sizes.start - len(record.hand)
    return {place: room for place, room in unnamed.items() if room > 0}
