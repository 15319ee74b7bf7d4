"""Which turns of two logs may be one, and in what order the others stand. `merge.py` decides what stays."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import product
from typing import Final, Literal, TypeAlias

from assistant.notebook.edits import without_passes
from assistant.notebook.sharing.private import by_key
from assistant.notebook.sharing.public import Entries, PublicLog, PublicTurn, TurnId, in_order
from assistant.record import Accusation, Entry, Leaves, Question, Record

# Two runs with more pairs of turns than this are hardly of one game, and are not woven.
_MOST_PAIRS: Final = 20_000
# So many places apart may just be a merge's guess at the order.
_NEAR: Final = 3
# How well two turns fit each other.
_UNRELATED, _SAME_ASKER, _AT_ODDS, _FILLING_IN, _ALIKE = range(5)

_Way: TypeAlias = "tuple[_Way, Version | None, Version | None] | None"


@dataclass(frozen=True, eq=False)
class Version:
    """One log's account of a turn."""

    turn: PublicTurn
    log: PublicLog
    at: int
    told: Entries
    gist: Entries  # Without the passes of leavers, since only one of the logs may know that they had left.
    is_seen: bool
    is_old: bool  # Just as it was seen. So if the other log has it otherwise, or not at all, that is news.


@dataclass(eq=False)
class TurnSlot:
    """A place in the merged log, with what each log has there."""

    mine: Version | None
    theirs: Version | None
    is_in_step: bool = True  # Both logs had come about equally far.
    kept: Version | None = None

    @property
    def version(self) -> Version:
        found = self.kept or self.theirs or self.mine
        assert found
        return found

    @property
    def is_by_likeness(self) -> bool:
        """Two phones logged it, so it may yet be a question that was asked twice."""
        return bool(self.mine and self.theirs and self.mine.turn.id != self.theirs.turn.id)


def told(entries: Entries, log: PublicLog, leavers: frozenset[int] = frozenset()) -> Entries:
    """The same for one turn in two logs, whatever the seating, the order of the taps, and these passes."""
    return tidied(by_key(entries, log), leavers)


def counted(log: PublicLog, more: Iterable[Entries] = ()) -> Counter[Entries]:
    """How often each turn is `told`."""
    return Counter(told(entries, log) for entries in (*(turn.entries for turn in log.turns), *more))


def leavers_in(*logs: PublicLog) -> frozenset[int]:
    return frozenset(log.keys[seat] for log in logs for seat in log.record.gone())


@lru_cache(4096)
def tidied(entries: Entries, leavers: frozenset[int]) -> Entries:
    def undated(entry: Entry) -> Entry:
        """Two phones never log one find at the same moment."""
        if not isinstance(entry, Question):
            return entry
        return replace(entry, shown=tuple(replace(one, found_at=None) for one in entry.shown))

    tidy = (undated(in_order(entry, int, str)) for entry in without_passes(leavers, entries))
    return tuple(sorted(tidy, key=lambda entry: entry.cards))


def likeness(one: Entry, other: Entry, setup: Record) -> Literal["repeat", "close", "asker"] | None:
    """The one rule for whether two entries may tell of the same turn, from the likeliest down.

    A `repeat` has the same cards, a `close` one the player and all but a card, and `asker` only the player.
    """
    if isinstance(one, Leaves) and isinstance(other, Leaves):
        return "close" if one.seat == other.seat else None
    if one.type != other.type or not (
        isinstance(one, Question | Accusation) and isinstance(other, Question | Accusation)
    ):
        return None
    cards, common = {*one.cards, *other.cards}, len(set(one.cards) & set(other.cards))
    is_most = common >= max(1, len(setup.deck) - 1)
    if len({setup.category_of.get(card) for card in cards}) == len(cards) and common:
        return "repeat" if is_most or one.by == other.by else None
    return None if one.by != other.by else "close" if is_most else "asker"


def together(first: Entries, second: Entries, setup: Record) -> Entries | None:
    """One question that says all that both say, if each only fills in what the other missed."""
    one, other = first[0], second[0]
    if not (isinstance(one, Question) and isinstance(other, Question)):
        return None
    if (one.by, one.ignored) != (other.by, other.ignored) or likeness(one, other, setup) != "repeat":
        return None
    cards = tuple(card for card in setup.cards if card in (*one.cards, *other.cards))
    for vague, named in ((one, other), (other, one)):
        some, answerers = ({shown.by for shown in version.shown} for version in (vague, named))
        if set(vague.shown) == set(named.shown) and (None in some or set(vague.passed) == set(named.passed)):
            return (replace(named, cards=cards, passed=tuple(dict.fromkeys((*named.passed, *vague.passed)))),)
        if None in some and some - {None} < answerers - {None} and set(vague.passed) <= set(named.passed):
            return (replace(named, cards=cards),)
    return None


def versions(log: PublicLog, seen: Mapping[TurnId, Entries], leavers: frozenset[int]) -> list[Version]:
    """`seen` has the turns that both logs once had, as they were `told` then."""
    found = []
    for at, turn in enumerate(log.turns):
        said = told(turn.entries, log)
        gist = tidied(said, leavers) if leavers else said
        found.append(Version(turn, log, at, said, gist, turn.id in seen, seen.get(turn.id) == said))
    return found


@dataclass(frozen=True)
class LineUp:
    mine: PublicLog
    theirs: PublicLog
    setup: Record
    two_turns: Collection[tuple[TurnId, TurnId]]  # Pairs that the player has told apart.

    def slots(self, mine: list[Version], theirs: list[Version]) -> list[TurnSlot]:
        """Turns with one id, or told alike, hold the two logs together. The runs between them are woven."""
        shared, marks = set(self.mine.ids) & set(self.theirs.ids), dict[object, int]()
        own, other = (
            [marks.setdefault(one.turn.id if one.turn.id in shared else one.gist, len(marks)) for one in log]
            for log in (mine, theirs)
        )
        slots: list[TurnSlot] = []
        last: int | None = (self.theirs.setup.starter or 0) - 1
        for tag, a, a_stop, b, b_stop in SequenceMatcher(None, own, other, autojunk=False).get_opcodes():
            if tag == "equal":
                slots += map(TurnSlot, mine[a:a_stop], theirs[b:b_stop])
                last = self._last_actor(theirs[b:b_stop], last)
            else:
                following = self._last_actor(theirs[b_stop:][::-1], None)
                slots += self._woven(mine[a:a_stop], theirs[b:b_stop], last, following)
        return self._with_far_pairs(slots)

    def _with_far_pairs(self, slots: list[TurnSlot]) -> list[TurnSlot]:
        """A turn that each log has in another place is still one turn, and stands where they have it."""
        own = [(at, slot.version) for at, slot in enumerate(slots) if not slot.theirs]
        other = [(at, slot.version) for at, slot in enumerate(slots) if not slot.mine]
        pairs, moved = [], set()
        for (here, mine), (there, theirs) in (
            product(own, other) if len(own) * len(other) <= _MOST_PAIRS else ()
        ):
            is_alike = mine.turn.id == theirs.turn.id or mine.gist == theirs.gist
            far, fit = abs(here - there), _ALIKE if is_alike else self._fit(mine, theirs)
            if self._may_pair(mine, theirs) and fit >= (_AT_ODDS if far <= _NEAR else _FILLING_IN):
                pairs.append((-fit, far, here, there))
        for _, far, here, there in sorted(pairs):
            if here not in moved and not slots[there].mine:
                moved.add(here)
                slots[there] = TurnSlot(slots[here].mine, slots[there].theirs, far <= _NEAR)
        return [slot for at, slot in enumerate(slots) if at not in moved]

    def _fit(self, mine: Version, theirs: Version) -> int:
        kind = likeness(mine.gist[0], theirs.gist[0], self.setup)
        if kind == "repeat" and together(mine.gist, theirs.gist, self.setup):
            return _FILLING_IN
        return _UNRELATED if kind is None else _SAME_ASKER if kind == "asker" else _AT_ODDS

    def _may_pair(self, mine: Version, theirs: Version) -> bool:
        if mine.turn.id in self.theirs.ids or theirs.turn.id in self.mine.ids:
            return mine.turn.id == theirs.turn.id
        return (mine.turn.id, theirs.turn.id) not in self.two_turns

    def _last_actor(self, versions: Sequence[Version], otherwise: int | None) -> int | None:
        """As a seat of their log."""
        keys = self.theirs.keys
        actors = (getattr(one.told[0], "by", None) for one in reversed(versions))
        return next((keys.index(key) for key in actors if key in keys), otherwise)

    def _woven(
        self, mine: list[Version], theirs: list[Version], last: int | None, following: int | None
    ) -> Iterator[TurnSlot]:
        """In the order that skips the fewest seats, with the likeliest pairs. In a tie, theirs come first."""
        if not 0 < len(mine) * len(theirs) <= _MOST_PAIRS:
            yield from (*(TurnSlot(None, one) for one in theirs), *(TurnSlot(one, None) for one in mine))
            return
        count = len(self.theirs.keys)
        actors = {one: self._last_actor([one], None) for one in (*mine, *theirs)}

        def skips(before: int | None, seat: int | None) -> int:
            return 0 if seat is None or before is None else (seat - before - 1) % count

        def moves(i: int, j: int) -> Iterator[tuple[Version | None, Version | None, float]]:
            if j < len(theirs):
                yield None, theirs[j], 0
            if i < len(mine):
                yield mine[i], None, (len(theirs) - j) / _MOST_PAIRS / 4
            is_free = i < len(mine) and j < len(theirs) and self._may_pair(mine[i], theirs[j])
            if is_free and (fit := self._fit(mine[i], theirs[j])):
                # Turns that share only their asker are a pair just where half a round would else be skipped.
                yield mine[i], theirs[j], count / 2 - 0.25 if fit == _SAME_ASKER else -fit * count

        # For each point in the two runs, and who asked last: the least cost, and the way there.
        best: dict[tuple[int, int], dict[int | None, tuple[float, _Way]]] = {(0, 0): {last: (0, None)}}
        for i, j in product(range(len(mine) + 1), range(len(theirs) + 1)):
            for own, other, price in moves(i, j):
                seat = actors[other or mine[i]]
                reached = best.setdefault((i + bool(own), j + bool(other)), {})
                for before, (cost, way) in best[i, j].items():
                    after, total = before if seat is None else seat, cost + price + skips(before, seat)
                    if after not in reached or total < reached[after][0]:
                        reached[after] = total, (way, own, other)
        ends = best[len(mine), len(theirs)]
        way, slots, lead = ends[min(ends, key=lambda seat: ends[seat][0] + skips(seat, following))][1], [], 0
        while way:
            way, own, other = way
            slots.append(TurnSlot(own, other))
        for slot in reversed(slots):
            slot.is_in_step = abs(lead) <= 1
            lead = 0 if slot.mine and slot.theirs else lead + (1 if slot.mine else -1)
            yield slot
