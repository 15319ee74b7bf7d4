"""The rules for players who leave, which span the log, and the hand sizes that they give away."""

from collections.abc import Iterator, Sequence

from assistant.language import English, Message
from assistant.record.errors import malformed
from assistant.record.model import Leaves, Question, Record, Seat


def dealt_sizes(record: Record) -> list[range]:
    """What each seat can have been dealt, by its own numbers. Empty for a leaver whose numbers disagree."""
    sizes = [player.sizes for player in record.players]
    if record.me is not None and len(sizes[record.me]) > 1:
        sizes[record.me] = _only(len(record.hand), sizes[record.me])
    for entry in record.departures.values():
        sizes[entry.seat] = _only(len(entry.to) - len(record.received(entry.seat)), sizes[entry.seat])
    return sizes


def some_sizes(record: Record) -> list[int]:
    """One way in which the hands add up, with the extra cards at the first seats that may have them."""
    sizes, chosen = dealt_sizes(record), []
    extra = cards_dealt(record) - total_of(sizes).start
    for own in sizes:
        chosen.append(own.start + max(min(extra, len(own) - 1), 0))
        extra -= chosen[-1] - own.start
    return chosen


def adding_up(sizes: Sequence[range], total: int) -> list[range]:
    """Each hand without the sizes that the others leave no room for."""
    sums = total_of(sizes)
    short, over = total - sums.start, sums.stop - 1 - total
    return [range(max(own.start, own.stop - 1 - over), min(own.stop, own.start + short + 1)) for own in sizes]


def total_of(sizes: Sequence[range]) -> range:
    return range(sum(own.start for own in sizes), sum(own.stop - 1 for own in sizes) + 1)


def cards_dealt(record: Record) -> int:
    """How many cards the hands got between them."""
    leftovers = len(record.face_up) + record.unnamed_face_up + record.face_down
    return len(record.cards) - len(record.deck) - leftovers


def span(sizes: range) -> str:
    return str(sizes.start) if len(sizes) == 1 else f"{sizes.start}-{sizes.stop - 1}"


def check_departures(record: Record) -> None:
    """Raises `MalformedRecord`. Call it on a log that was changed, before that is saved."""
    for place, cause in departure_faults(record):
        raise malformed(place, cause)


def departure_faults(record: Record) -> Iterator[tuple[str, Message]]:
    """Each with its place in the record."""
    if not record.departures:
        return
    gone: dict[Seat, int] = {}
    for index, entry in enumerate(record.log):
        named: list[tuple[str, Seat | None]] = []
        if isinstance(entry, Question):
            named = [("by", entry.by), *((f"passed[{n}]", seat) for n, seat in enumerate(entry.passed))]
            named += [(f"shown[{n}].by", shown.by) for n, shown in enumerate(entry.shown)]
        elif isinstance(entry, Leaves) and not entry.ignored:
            if entry.seat == record.me:
                yield f"log[{index}].seat", English("the writer can't leave")
            named = [("seat", entry.seat)] if entry.seat in gone else []
            named += [(f"to[{n}].seat", handed.seat) for n, handed in enumerate(entry.to)]
            gone.setdefault(entry.seat, index)
        for key, seat in named:
            if seat is not None and seat in gone and not entry.ignored:
                cause = English("seat %(seat)s left in entry %(entry)s", seat=seat, entry=gone[seat])
                yield f"log[{index}].{key}", cause
    for index in record.departures:
        yield from _leaver_faults(record.with_log(record.log[: index + 1]), index)


def _leaver_faults(record: Record, index: int) -> Iterator[tuple[str, Message]]:
    """Of a log that ends with this departure."""
    entry, sizes, place = record.departures[index], dealt_sizes(record), f"log[{index}].to"
    first = next((at for at, other in record.departures.items() if other.unseen), index)
    if entry.unseen and first != index:
        cause = English(
            "only one player may hand on cards unseen, and one did in entry %(entry)s", entry=first
        )
        yield place, cause
    if not sizes[entry.seat]:
        own, more = record.players[entry.seat].sizes, len(record.received(entry.seat))
        held = span(range(own.start + more, own.stop + more))
        yield place, English("%(count)s cards, but the leaver holds %(size)s", count=len(entry.to), size=held)
    elif cards_dealt(record) not in total_of(sizes):
        cause = English("%(count)s cards, but then the hands can't add up to the deck", count=len(entry.to))
        yield place, cause


def _only(size: int, sizes: range) -> range:
    return range(size, size + (size in sizes))
