"""Names a mend for the phone, and carries out the one that it sends back."""

from collections.abc import Iterator
from typing import Any, Final

from assistant.deduction.mistakes import Correction, Slip
from assistant.deduction.mistakes.corrections import is_well_formed
from assistant.deduction.mistakes.slips import findable, finding, ignoring, size_corrections, turn_corrections
from assistant.language import Message, UserError
from assistant.record import Record
from assistant.record.fields import Field
from assistant.record.finds import with_old_finds

OLD_FINDS: Final = {"slip": "old_finds"}


def mend_name(correction: Correction) -> dict[str, Any]:
    """Says what it does, so that it means the same however the mends are ranked."""
    name = {
        "slip": correction.slip.name.lower(),
        "entries": list(correction.indexes) or None,
        "by": correction.by,
        "wrong": correction.wrong,
        "right": correction.right,
        "sizes": [[seat, *(size if isinstance(size, tuple) else [size])] for seat, size in correction.sizes]
        or None,
    }
    return {key: value for key, value in name.items() if value is not None}


def seen_finds(record: Record, one: Correction, now: int = 0) -> list[Correction]:
    """For an overlooked card, the same find with each card that I could have seen."""
    if one.slip is not Slip.OVERLOOKED or not isinstance(one.wrong, int) or one.only_ignores:
        return []
    index, seat = one.indexes[0], one.wrong
    return [finding(record, index, seat, card, now) for card in findable(record, index, seat)]


def mended(record: Record, change: Field, now: int) -> Record:
    name = change.key("mend")
    if not isinstance(name.value, dict):
        # An older page sends a place in a list, which is no longer in that order.
        raise UserError(
            Message("That mend was picked before an update, so it was not done. Reload, and open Mend again.")
        )
    if name.value == OLD_FINDS:
        return with_old_finds(record)
    for correction in _like(record, name, now):
        if mend_name(correction) == name.value and is_well_formed(after := correction.apply(record)):
            return after
    raise UserError(Message("That mend doesn't go with this log, so it was not done."))


def _like(record: Record, name: Field, now: int) -> Iterator[Correction]:
    """The corrections that the name could be of."""
    indexes = [item.count() for item in name.key("entries", []).items()]
    if not indexes:
        yield from size_corrections(record)
        for slip, cards in ((Slip.HAND, record.hand), (Slip.FACE_UP, record.face_up)):
            yield from (
                Correction(slip, (), wrong, right)
                for wrong in cards
                for right in record.cards
                if right not in cards
            )
    elif max(indexes) < len(record.log):
        yield ignoring(record, indexes, Slip.UNSURE)
        for turn in dict.fromkeys(map(record.turn_of, (indexes[0], indexes[-1]))):
            for one in turn_corrections(record, turn, now):
                yield from (one, *seen_finds(record, one, now))
