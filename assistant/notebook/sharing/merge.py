"""Makes one log of two: mine, and the table's or a code's. A third, which I had seen, tells who changed what.

It reads no clock. What has two readings becomes a `Difference`, and only the player's pick settles that.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Final, Literal, TypeAlias

from assistant.language import Message, UserError
from assistant.notebook.edits import without_passes
from assistant.notebook.sharing.lining_up import (
    LineUp,
    TurnSlot,
    Version,
    leavers_in,
    tidied,
    together,
    told,
    versions,
)
from assistant.notebook.sharing.private import by_key, by_seat
from assistant.notebook.sharing.public import Entries, PublicLog, PublicTurn, TurnId
from assistant.notebook.turns import passes
from assistant.record import Leaves, Question, Record
from assistant.record.departures import departure_faults
from assistant.record.errors import MAX_ENTRIES
from assistant.record.finds import passed_by

Kind: TypeAlias = Literal["new", "only_mine", "gone", "dropped", "changed", "order", "setup"]
Picks: TypeAlias = Mapping[str, str]  # By `Difference.key`.

_UNSETTLED: Final = Message("Choose which is right wherever the two phones differ.")
_NO_FIT: Final = Message(
    "Those turns don't fit together, since the players, the cards or who has left differ. "
    "Take the other version of each, or correct your notebook first."
)
_PAIR: Final = re.compile(r"changed-([0-9]{1,19})-([0-9]{1,19})")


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


class Merge:
    """A turn keeps the table's id. Those of a code have new ones, and there a turn keeps mine."""

    def __init__(
        self, mine: PublicLog, theirs: PublicLog, seen: PublicLog, picks: Picks, is_code: bool = False
    ) -> None:
        self.mine, self.theirs, self.picks, self.is_code = mine, theirs, picks, is_code
        self.differences: list[Difference] = []
        self._seen_at = {turn: at for at, turn in enumerate(seen.ids)}
        self._empty = PublicLog(self._setup(None if is_code else seen.setup))
        pairs = (_PAIR.fullmatch(key) for key, pick in picks.items() if pick == "both")
        two_turns = {(int(pair[1]), int(pair[2])) for pair in pairs if pair}
        was, leavers = {turn.id: told(turn.entries, seen) for turn in seen.turns}, leavers_in(mine, theirs)
        line_up = LineUp(mine, theirs, self._empty.setup, two_turns)
        self._slots = line_up.slots(versions(mine, was, leavers), versions(theirs, was, leavers))
        self._choose(apart={turn for pair in two_turns for turn in pair})
        self._kept = [slot for slot in self._slots if slot.kept]
        for slot in list(self._kept):
            if isinstance(entry := slot.version.told[0], Leaves) and not entry.ignored:
                self._order_round(slot, entry.seat)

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
        return {slot.theirs.turn.id: slot.mine.turn.id for slot in self._slots if slot.mine and slot.theirs}

    def merged(self) -> Merged:
        """Raises `UserError`."""
        if self.is_open:
            raise UserError(_UNSETTLED)
        became = self.pairs if self.is_code else {mine: theirs for theirs, mine in self.pairs.items()}
        turns, gone = [], frozenset[int]()
        for slot in self._kept:
            turn = slot.version.turn
            entries = tuple(without_passes(gone, self._seated(slot.version)))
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
        return (passed_by(question, [seat for seat in due if seat in question.passed]),)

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

    def _choose(self, apart: set[TurnId]) -> None:
        """Which version each slot keeps, if any. Turns that the player has told `apart` both stay."""

        def run_of(numbered: tuple[int, TurnSlot]) -> object:
            slot = numbered[1]
            is_single = (slot.mine and slot.theirs) or slot.version.is_seen or slot.version.turn.id in apart
            return slot if is_single else bool(slot.mine)

        for _, run in [(key, list(run)) for key, run in groupby(enumerate(self._slots, 1), run_of)]:
            (number, first), slots = run[0], [slot for _, slot in run]
            if first.mine and first.theirs:
                first.kept = self._one_of(first.mine, first.theirs, first.is_in_step, number)
            elif (first.version.turn.id in apart and not first.version.is_seen) or self._stays(
                [slot.version for slot in slots], number
            ):
                for slot in slots:
                    slot.kept = slot.version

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
            full = next((one for one in (theirs, mine) if one.gist == tidied(whole, frozenset())), None)
            # If two questions only look alike, no harm comes of keeping the fuller. But one that is pieced
            # together, or moved across a leaving, would say what never happened.
            is_harmless = full is not None and leavers_in(self.mine) == leavers_in(self.theirs)
            are_latest = all(one.turn is one.log.turns[-1] for one in (mine, theirs))
            is_sure = not self.is_code and (is_one or (is_in_step and (is_harmless or are_latest)))
            picks, usual = ("one",), "one"
        may_be_two = not (is_one or isinstance(mine.told[0], Leaves))
        picks += ("both",) * may_be_two
        pick = self._ask(Difference("changed", picks, usual, is_sure, number, (mine,), (theirs,)))
        if pick != "one":
            return mine if pick == "mine" else theirs
        assert whole
        return full or replace(theirs, turn=replace(theirs.turn, entries=by_seat(whole, self.theirs) or ()))

    def _order_round(self, leaving: TurnSlot, leaver: int) -> None:
        """The order of turns changes a deduction only across a leaving, so only there is it asked for."""
        others = [slot for slot in self._kept if slot is not leaving]
        known = {slot: self._is_before(slot, leaving, leaver) for slot in others}
        # One of two like turns may have been on either side, so their neighbours can't rely on them.
        firm = {
            slot: side for slot, side in known.items() if not slot.is_by_likeness or _involves(slot, leaver)
        }
        before = []
        for number, slot in enumerate(others, 1):
            if (is_before := known[slot]) is None:
                usual = None if leaving.mine and leaving.theirs else _by_its_log(slot, known)
                # At a table, my new turns stand as I logged them. Any other order may be a merge's guess.
                is_sure = bool(usual and slot.mine and not self.is_code and _by_its_log(slot, firm))
                asked = Difference("order", ("before", "after"), usual, is_sure, number, (slot.version,))
                is_before = self._ask(replace(asked, leaving=leaving.version)) == "before"
            before.append(is_before)
        sides = list(zip(others, before, strict=True))
        self._kept = [
            *(slot for slot, is_it in sides if is_it),
            leaving,
            *(slot for slot, is_it in sides if not is_it),
        ]

    def _is_before(self, slot: TurnSlot, leaving: TurnSlot, leaver: int) -> bool | None:
        if _involves(slot, leaver):
            return True
        both = ((slot.mine, leaving.mine), (slot.theirs, leaving.theirs))
        sides = {one.at < left.at for one, left in both if one and left}
        was, left = (self._seen_at.get(one.version.turn.id) for one in (slot, leaving))
        if len(sides) > 1 and was is not None and left is not None and not self.is_code:
            sides.remove(was < left)
        return sides.pop() if len(sides) == 1 else None


def _involves(slot: TurnSlot, leaver: int) -> bool:
    """A pass tells nothing, since the seating wrote it."""
    entry = slot.version.told[0]
    named = [one.seat for one in entry.to] if isinstance(entry, Leaves) else [getattr(entry, "by", None)]
    named += [one.by for one in entry.shown] if isinstance(entry, Question) else []
    return leaver in named and not entry.ignored


def _by_its_log(slot: TurnSlot, known: Mapping[TurnSlot, bool | None]) -> str | None:
    """The side of a leaving that follows from its neighbours, in the log that lacks the leaving."""
    sides = set()
    for other, is_before in known.items():
        for own, near in ((slot.mine, other.mine), (slot.theirs, other.theirs)):
            if own and near and is_before == (own.at < near.at):
                sides.add("before" if is_before else "after")
    return sides.pop() if len(sides) == 1 else None


def _settles(one: Record, other: Record) -> bool:
    """Whether this set-up has only settled who got the extra cards."""
    pairs = list(zip(one.players, other.players, strict=False))
    loosened = tuple(replace(own, cards=open_.cards) for own, open_ in pairs)
    is_within = all(set(own.sizes) <= set(open_.sizes) for own, open_ in pairs)
    return len(pairs) == len(one.players) and is_within and replace(one, players=loosened) == other
