"""Makes one log of two: mine, and the table's or a code's. A third, which I had seen, tells who changed what.

It reads no clock. What has two readings becomes a `Difference`, and only the player's pick settles that.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby, product
from math import prod
from typing import Final, Literal, TypeAlias

from assistant.language import Message, UserError
from assistant.notebook.edits import without_passes
from assistant.notebook.sharing.private import by_key, by_seat
from assistant.notebook.sharing.public import Entries, PublicLog, PublicTurn, TurnId, in_order
from assistant.notebook.turns import passes, with_passes
from assistant.record import Accusation, Entry, Leaves, Question, Record
from assistant.record.departures import departure_faults
from assistant.record.errors import MAX_ENTRIES

Kind: TypeAlias = Literal["new", "only_mine", "gone", "dropped", "changed", "order", "setup"]
Picks: TypeAlias = Mapping[str, str]  # By `Difference.key`.

_UNSETTLED: Final = Message("Choose which is right wherever the two phones differ.")
_NO_FIT: Final = Message(
    "Those turns don't fit together, since the players, the cards or who has left differ. "
    "Take the other version of each, or correct your notebook first."
)
# Two runs with more pairs of turns than this are hardly of one game, and are not woven.
_MOST_PAIRS: Final = 20_000
# So many places apart may just be a merge's guess at the order.
_NEAR: Final = 3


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
class _Row:
    mine: Version | None
    theirs: Version | None
    is_in_step: bool = True  # Both logs had come about equally far.
    kept: Version | None = None

    @property
    def version(self) -> Version:
        found = self.kept or self.theirs or self.mine
        assert found
        return found


@dataclass(frozen=True)
class Difference:
    """`gone` is a turn of mine that they have deleted, and `dropped` one of theirs that I have."""

    kind: Kind
    picks: tuple[str, ...]
    usual: str | None  # None where only the player can know.
    is_sure: bool  # The usual pick is the one reading.
    number: int = 0
    mine: tuple[Version, ...] = ()
    theirs: tuple[Version, ...] = ()
    leaving: Version | None = None

    @property
    def key(self) -> str:
        ends = (*self.mine[:1], *self.theirs[:1], *(self.mine or self.theirs)[1:][-1:], self.leaving)
        return "-".join([self.kind, *(str(one.turn.id) for one in ends if one)])


@dataclass(frozen=True)
class Merged:
    log: PublicLog
    became: Mapping[TurnId, TurnId] = field(default_factory=dict)  # The id of a twin, and the one that stays.


def told(entries: Entries, log: PublicLog, leavers: frozenset[int] = frozenset()) -> Entries:
    """The same for one turn in two logs, whatever the seating, the order of the taps, and these passes."""
    return _tidied(by_key(entries, log), leavers)


def leavers_in(*logs: PublicLog) -> frozenset[int]:
    return frozenset(log.keys[seat] for log in logs for seat in log.record.gone())


@lru_cache(4096)
def _tidied(entries: Entries, leavers: frozenset[int]) -> Entries:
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


class Merge:
    """A turn keeps the table's id. Those of a code have new ones, and there a turn keeps mine."""

    def __init__(
        self, mine: PublicLog, theirs: PublicLog, seen: PublicLog, picks: Picks, is_code: bool = False
    ) -> None:
        self.mine, self.theirs, self.picks, self.is_code = mine, theirs, picks, is_code
        self.differences: list[Difference] = []
        self._seen = {turn.id: (at, told(turn.entries, seen)) for at, turn in enumerate(seen.turns)}
        self._leavers = leavers_in(mine, theirs)
        self._empty = PublicLog(self._setup(None if is_code else seen.setup))
        self._rows = self._lined_up(self._versions(mine), self._versions(theirs))
        self._choose()
        self._kept = [row for row in self._rows if row.kept]
        for row in list(self._kept):
            if isinstance(entry := row.version.told[0], Leaves) and not entry.ignored:
                self._order_round(row, entry.seat)

    @property
    def is_open(self) -> bool:
        """Something has two readings and no pick, or a pick to leave turns out no longer fits them."""
        keys = {one.key for one in self.differences}
        refusing = (("new", "mine"), ("only_mine", "theirs"))
        if any(
            (key.partition("-")[0], pick) in refusing for key, pick in self.picks.items() if key not in keys
        ):
            return True
        return any(not one.is_sure and self.picks.get(one.key) not in one.picks for one in self.differences)

    @property
    def pairs(self) -> dict[TurnId, TurnId]:
        """For each of their turns that I have too, my id."""
        return {row.theirs.turn.id: row.mine.turn.id for row in self._rows if row.mine and row.theirs}

    def merged(self) -> Merged:
        """Raises `UserError`."""
        if self.is_open:
            raise UserError(_UNSETTLED)
        became = self.pairs if self.is_code else {mine: theirs for theirs, mine in self.pairs.items()}
        turns, gone = [], frozenset[int]()
        for row in self._kept:
            turn = row.version.turn
            entries = tuple(without_passes(gone, self._seated(row.version)))
            if isinstance(entries[0], Leaves) and not entries[0].ignored:
                gone |= {entries[0].seat}
            turns.append(PublicTurn(became.get(turn.id, turn.id), entries))
        log = self._empty.with_turns(turns)
        if any(departure_faults(log.record)) or len(log.record.log) > MAX_ENTRIES:
            raise UserError(_NO_FIT)
        return Merged(log, {old: new for old, new in became.items() if old != new})

    def _seated(self, version: Version) -> Entries:
        """A pass that came of another seating than the one that stays is dropped."""
        own, empty = version.log, self._empty
        if (own.keys, own.setup.deck, own.setup.rules) == (empty.keys, empty.setup.deck, empty.setup.rules):
            return version.turn.entries
        if not (entries := by_seat(by_key(version.turn.entries, own), empty)):
            raise UserError(_NO_FIT)
        if not isinstance(question := entries[0], Question) or own.keys == empty.keys:
            return entries
        due = passes(empty.setup, question.by, [one.by for one in question.shown if one.by is not None])
        return (with_passes(question, [seat for seat in due if seat in question.passed]),)

    def _ask(self, difference: Difference) -> str | None:
        self.differences.append(difference)
        pick = self.picks.get(difference.key)
        return pick if pick in difference.picks else difference.usual

    def _setup(self, seen: Record | None) -> Record:
        mine, theirs = self.mine.setup, self.theirs.setup
        if theirs in (mine, seen) or mine == seen:
            return theirs if mine == seen else mine
        usual = "mine" if _settles(mine, theirs) else "theirs" if _settles(theirs, mine) else None
        pick = self._ask(Difference("setup", ("theirs", "mine"), usual, usual is not None))
        return mine if pick == "mine" else theirs

    def _versions(self, log: PublicLog) -> list[Version]:
        versions = []
        for at, turn in enumerate(log.turns):
            said, seen = told(turn.entries, log), self._seen.get(turn.id)
            gist = _tidied(said, self._leavers) if self._leavers else said
            versions.append(Version(turn, log, at, said, gist, bool(seen), bool(seen and seen[1] == said)))
        return versions

    def _lined_up(self, mine: list[Version], theirs: list[Version]) -> list[_Row]:
        """Turns with one id, or told alike, hold the two logs together. The runs between them are woven."""
        shared, marks = set(self.mine.ids) & set(self.theirs.ids), dict[object, int]()
        own, other = (
            [marks.setdefault(one.turn.id if one.turn.id in shared else one.gist, len(marks)) for one in log]
            for log in (mine, theirs)
        )
        rows: list[_Row] = []
        last: int | None = (self.theirs.setup.starter or 0) - 1
        for tag, a, a_stop, b, b_stop in SequenceMatcher(None, own, other, autojunk=False).get_opcodes():
            if tag == "equal":
                rows += map(_Row, mine[a:a_stop], theirs[b:b_stop])
                last = self._last_actor(theirs[b:b_stop], last)
            else:
                following = self._last_actor(theirs[: b_stop - 1 if b_stop else None : -1], None)
                rows += self._woven(mine[a:a_stop], theirs[b:b_stop], last, following)
        # A turn that each log has in another place is still one turn, and stands where they have it.
        alone = [[(at, row) for at, row in enumerate(rows) if not (row.mine, row.theirs)[n]] for n in (1, 0)]
        crossing = []
        for (here, first), (there, second) in product(*alone) if prod(map(len, alone)) <= _MOST_PAIRS else ():
            assert first.mine and second.theirs
            far, is_alike = abs(here - there), own[first.mine.at] == other[second.theirs.at]
            fit = 4 if is_alike else self._fit(first.mine, second.theirs)
            if self._may_pair(first.mine, second.theirs) and fit > (1 if far <= _NEAR else 2):
                crossing.append((-fit, far, here, there))
        for _, far, here, there in sorted(crossing):
            if rows[here].mine and not rows[there].mine:
                rows[here], rows[there] = (
                    _Row(None, None),
                    _Row(rows[here].mine, rows[there].theirs, far <= _NEAR),
                )
        return [row for row in rows if row.mine or row.theirs]

    def _fit(self, mine: Version, theirs: Version) -> int:
        """From 0, for unrelated turns, to 3, for two that fill each other in."""
        kind = likeness(mine.gist[0], theirs.gist[0], self._empty.setup)
        if kind == "repeat" and together(mine.gist, theirs.gist, self._empty.setup):
            return 3
        return 0 if kind is None else 1 if kind == "asker" else 2

    def _may_pair(self, mine: Version, theirs: Version) -> bool:
        if mine.turn.id in self.theirs.ids or theirs.turn.id in self.mine.ids:
            return mine.turn.id == theirs.turn.id
        return self.picks.get(f"changed-{mine.turn.id}-{theirs.turn.id}") != "both"

    def _last_actor(self, versions: Sequence[Version], otherwise: int | None) -> int | None:
        """As a seat of their log."""
        keys = self.theirs.keys
        actors = (getattr(one.told[0], "by", None) for one in reversed(versions))
        return next((keys.index(key) for key in actors if key in keys), otherwise)

    def _woven(
        self, mine: list[Version], theirs: list[Version], last: int | None, following: int | None
    ) -> Iterator[_Row]:
        """In the order that skips the fewest seats, with the likeliest pairs. In a tie, theirs come first."""
        if not 0 < len(mine) * len(theirs) <= _MOST_PAIRS:
            yield from (*(_Row(None, one) for one in theirs), *(_Row(one, None) for one in mine))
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
                yield mine[i], theirs[j], count / 2 - 0.25 if fit == 1 else -fit * count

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
        way, rows, lead = ends[min(ends, key=lambda seat: ends[seat][0] + skips(seat, following))][1], [], 0
        while way:
            way, own, other = way
            rows.append(_Row(own, other))
        for row in reversed(rows):
            row.is_in_step = abs(lead) <= 1
            lead = 0 if row.mine and row.theirs else lead + (1 if row.mine else -1)
            yield row

    def _choose(self) -> None:
        """Which version each row keeps, if any."""
        apart = {
            int(key)
            for pair, pick in self.picks.items()
            if pick == "both"
            for key in pair.split("-")[1:]
            if key.isdecimal() and len(key) < 20
        }

        def run_of(numbered: tuple[int, _Row]) -> object:
            row = numbered[1]
            is_single = (row.mine and row.theirs) or row.version.is_seen or row.version.turn.id in apart
            return row if is_single else bool(row.mine)

        for _, run in [(key, list(run)) for key, run in groupby(enumerate(self._rows, 1), run_of)]:
            (number, first), rows = run[0], [row for _, row in run]
            if first.mine and first.theirs:
                first.kept = self._one_of(first.mine, first.theirs, first.is_in_step, number)
            elif (first.version.turn.id in apart and not first.version.is_seen) or self._stays(
                [row.version for row in rows], number
            ):
                for row in rows:
                    row.kept = row.version

    def _stays(self, run: list[Version], number: int) -> bool:
        first, is_mine = run[0], run[0].log is self.mine
        own, other = ("mine", "theirs") if is_mine else ("theirs", "mine")
        kind: Kind = "only_mine" if is_mine else "new"
        difference = Difference(kind, (own, other) if is_mine or self.is_code else (own,), own, True, number)
        if first.is_seen:
            kind, usual = "gone" if is_mine else "dropped", other if first.is_old else None
            difference = Difference(kind, (own, other), usual, first.is_old, number)
        sided = replace(difference, mine=tuple(run)) if is_mine else replace(difference, theirs=tuple(run))
        return self._ask(sided) == own

    def _one_of(self, mine: Version, theirs: Version, is_in_step: bool, number: int) -> Version:
        is_one, is_news = mine.turn.id == theirs.turn.id, mine.is_old != theirs.is_old
        if mine.told == theirs.told or (mine.gist == theirs.gist and not is_news):
            return mine if self.is_code else theirs
        picks: tuple[str, ...] = ("theirs", "mine")
        usual, is_sure = None, False
        if is_news:
            usual, is_sure = "theirs" if mine.is_old else "mine", not self.is_code
        elif whole := together(mine.gist, theirs.gist, self._empty.setup):
            picks, usual, is_sure = ("one",), "one", not self.is_code and (is_one or is_in_step)
        may_be_two = not (is_one or isinstance(mine.told[0], Leaves))
        picks += ("both",) * may_be_two
        pick = self._ask(Difference("changed", picks, usual, is_sure, number, (mine,), (theirs,)))
        if pick != "one":
            return mine if pick == "mine" else theirs
        assert whole
        full = next((one for one in (theirs, mine) if one.gist == _tidied(whole, frozenset())), None)
        return full or replace(theirs, turn=replace(theirs.turn, entries=by_seat(whole, self.theirs) or ()))

    def _order_round(self, leaving: _Row, leaver: int) -> None:
        """The order of turns changes a deduction only across a leaving, so only there is it asked for."""
        others = [row for row in self._kept if row is not leaving]
        known = {row: self._is_before(row, leaving, leaver) for row in others}
        before = []
        for number, row in enumerate(others, 1):
            if (is_before := known[row]) is None:
                usual = None if leaving.mine and leaving.theirs else _by_its_log(row, known)
                # At a table, my new turns stand as I logged them. Any other order may be a merge's guess.
                is_sure = bool(usual and row.mine and not self.is_code)
                asked = Difference("order", ("before", "after"), usual, is_sure, number, (row.version,))
                is_before = self._ask(replace(asked, leaving=leaving.version)) == "before"
            before.append(is_before)
        sides = list(zip(others, before, strict=True))
        self._kept = [
            *(row for row, is_it in sides if is_it),
            leaving,
            *(row for row, is_it in sides if not is_it),
        ]

    def _is_before(self, row: _Row, leaving: _Row, leaver: int) -> bool | None:
        entry = row.version.told[0]
        named = [one.seat for one in entry.to] if isinstance(entry, Leaves) else [getattr(entry, "by", None)]
        named += [one.by for one in entry.shown] if isinstance(entry, Question) else []
        if leaver in named and not entry.ignored:
            return True
        both = ((row.mine, leaving.mine), (row.theirs, leaving.theirs))
        sides = {one.at < left.at for one, left in both if one and left}
        was, left = (self._seen.get(one.version.turn.id) for one in (row, leaving))
        if len(sides) > 1 and was and left and not self.is_code:
            sides.remove(was[0] < left[0])
        return sides.pop() if len(sides) == 1 else None


_Way: TypeAlias = "tuple[_Way, Version | None, Version | None] | None"


def _by_its_log(row: _Row, known: Mapping[_Row, bool | None]) -> str | None:
    """The side of a leaving that follows from its neighbours, in the log that lacks the leaving."""
    sides = set()
    for other, is_before in known.items():
        for own, near in ((row.mine, other.mine), (row.theirs, other.theirs)):
            if own and near and is_before == (own.at < near.at):
                sides.add("before" if is_before else "after")
    return sides.pop() if len(sides) == 1 else None


def _settles(one: Record, other: Record) -> bool:
    """Whether this set-up has only settled who got the extra cards."""
    pairs = list(zip(one.players, other.players, strict=False))
    loosened = tuple(replace(own, cards=open_.cards) for own, open_ in pairs)
    is_within = all(set(own.sizes) <= set(open_.sizes) for own, open_ in pairs)
    return len(pairs) == len(one.players) and is_within and replace(one, players=loosened) == other
