"""The sheet in two halves side by side, so that a whole game fits a phone together with the pad."""

from typing import NamedTuple

from assistant.record import Record

_SMALL_TABLE = 6
# The rows that the pad's askers take under the second half, at a small table and at a large one.
_ASKER_ROWS = (3, 5)


class Halves(NamedTuple):
    categories: tuple[list[str], list[str]]  # No category is split. The second half may have none.
    rows: int  # Of the taller half.


def halves(record: Record) -> Halves:
    categories, sizes = list(record.deck), [len(cards) for cards in record.deck.values()]
    askers = _ASKER_ROWS[len(record.players) > _SMALL_TABLE]
    cuts = range(1, len(sizes) + 1)
    rows, cut = min((max(sum(sizes[:cut]), sum(sizes[cut:]) + askers), cut) for cut in cuts)
    return Halves((categories[:cut], categories[cut:]), rows)
