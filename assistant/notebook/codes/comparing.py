"""Lays a code's log beside a notebook's, and makes one log of the two.

Nobody keeps order among phones with no server, so neither log counts as the later. A turn that only one
has is kept unless the player says otherwise, and where they contradict each other the player must choose.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby
from typing import Literal, TypeAlias

from assistant.language import Message, UserError
from assistant.notebook.codes.codec import in_order
from assistant.notebook.sharing.private import by_key, by_seat
from assistant.notebook.sharing.public import Entries, PublicLog, PublicTurn, TurnId, relabelled
from assistant.record import Entry, MalformedRecord, Question, Record, Seat, parse_record, record_to_json

Pick: TypeAlias = Literal["code", "mine", "both"]

_UNSETTLED = Message("Choose which is right wherever the two phones differ.")
_NO_FIT = Message(
    "Those turns don't fit together, since the players, the cards or who has left differ. "
    "Take the code's version of each, or correct your notebook first."
)
# So many turns alike are no chance.
_TURNS_THAT_TELL = 4


@dataclass(frozen=True)
class Difference:
    """A run of turns that only one log has, or one turn that each has in its own way, or the set-up."""

    kind: Literal["new", "only_mine", "changed", "setup"]
    mine: tuple[PublicTurn, ...] = ()
    theirs: tuple[PublicTurn, ...] = ()
    usual: Pick | None = None  # None where only the player can know.

    @property
    def key(self) -> str:
        return "-".join([self.kind, *(str(turn.id) for turn in (self.mine or self.theirs)[:1])])

    @property
    def picks(self) -> tuple[Pick, ...]:
        return ("code", "mine", "both") if self.kind == "changed" else ("code", "mine")


@dataclass(frozen=True)
class Comparison:
    mine: PublicLog
    theirs: PublicLog  # With my ids on the turns that I have too.
    # In the order of play. A turn that both agree on stands as I have it.
    parts: tuple[PublicTurn | Difference, ...]

    @property
    def differences(self) -> list[Difference]:
        return [part for part in self.parts if isinstance(part, Difference)]

    @property
    def has_news(self) -> bool:
        return any(one.usual != "mine" for one in self.differences)

    @property
    def is_plain(self) -> bool:
        """The code only goes on from where my log ends."""
        return [one.kind for one in self.differences] == ["new"] and self.parts[-1] == self.differences[0]

    def merged(self, picks: Mapping[str, str]) -> PublicLog:
        """`picks` is by `Difference.key`. Raises `UserError`."""
        setup, turns = self.mine.setup, []
        spare = count(max((*self.mine.ids, *self.theirs.ids), default=0) + 1)
        for part in self.parts:
            if isinstance(part, PublicTurn):
                turns.append(_keyed(part, self.mine))
                continue
            if (pick := picks.get(part.key, part.usual)) not in part.picks:
                raise UserError(_UNSETTLED)
            if part.kind == "setup" and pick == "code":
                setup = self.theirs.setup
            if pick != "code":
                turns += (_keyed(turn, self.mine) for turn in part.mine)
            for turn in part.theirs if pick != "mine" else ():
                # A correction takes over my turn's id, and with it the cards that I saw.
                key = next(spare) if pick == "both" else part.mine[0].id if part.mine else turn.id
                turns.append(_keyed(replace(turn, id=key), self.theirs))
        return _seated(turns, PublicLog(setup))


def compare(mine: PublicLog, theirs: PublicLog, first_free: TurnId) -> Comparison:
    """Turns that are new to me get ids from `first_free` on."""
    theirs = _with_my_ids(theirs, mine, first_free)
    parts: list[PublicTurn | Difference] = []
    if mine.setup != theirs.setup:
        parts.append(Difference("setup", usual=_fuller_setup(mine.setup, theirs.setup)))
    for (is_mine, is_theirs), run in groupby(_pairs(mine, theirs), lambda pair: tuple(map(bool, pair))):
        pairs = list(run)
        if not is_mine:
            parts.append(Difference("new", (), tuple(turn for _, turn in pairs if turn), "code"))
        elif not is_theirs:
            parts.append(Difference("only_mine", tuple(turn for turn, _ in pairs if turn), (), "mine"))
        else:
            parts += (_one_turn(own, mine, other, theirs) for own, other in pairs if own and other)
    return Comparison(mine, theirs, tuple(parts))


def looks_like_one_game(mine: PublicLog, theirs: PublicLog) -> bool:
    """For a notebook that was typed by itself, or has lost the game's id by moving to another phone."""
    if mine.setup.deck != theirs.setup.deck or set(mine.keys) != set(theirs.keys):
        return False
    own, other = ({_told(turn, log) for turn in log.turns} for log in (mine, theirs))
    return len(own & other) >= max(_TURNS_THAT_TELL, min(len(own), len(other)) / 2)


def _told(turn: PublicTurn, log: PublicLog) -> Entries:
    """The same for one turn in two logs, whatever the seating and the order of the taps."""
    return tuple(_undated(in_order(entry, int, str)) for entry in by_key(turn.entries, log))


def _undated(entry: Entry) -> Entry:
    """Two phones never log one find at the same moment."""
    if not isinstance(entry, Question):
        return entry
    return replace(entry, shown=tuple(replace(one, found_at=None) for one in entry.shown))


def _keyed(turn: PublicTurn, log: PublicLog) -> PublicTurn:
    return replace(turn, entries=by_key(turn.entries, log))


def _seated(turns: Sequence[PublicTurn], table: PublicLog) -> PublicLog:
    seated = [PublicTurn(turn.id, by_seat(turn.entries, table) or ()) for turn in turns]
    if not all(turn.entries for turn in seated):
        raise UserError(_NO_FIT)
    log = table.with_turns(seated)
    try:
        parse_record(record_to_json(log.record))
    except MalformedRecord as error:
        raise UserError(_NO_FIT) from error
    return log


def _with_my_ids(theirs: PublicLog, mine: PublicLog, first_free: TurnId) -> PublicLog:
    turns = list(relabelled(theirs, like=mine, first_free=first_free).turns)
    own, taken = set(mine.ids), {turn.id for turn in turns}
    left = {turn.id: _told(turn, mine) for turn in mine.turns if turn.id not in taken}
    # A turn that each phone logged in another place is still one turn.
    for at, turn in enumerate(turns):
        if turn.id not in own:
            told = _told(turn, theirs)
            if (same := next((key for key in left if left[key] == told), None)) is not None:
                turns[at] = replace(turn, id=same)
                del left[same]
    return theirs.with_turns(turns)


def _same_go(own: PublicTurn, mine: PublicLog, other: PublicTurn, theirs: PublicLog) -> bool:
    first, second = _told(own, mine)[0], _told(other, theirs)[0]
    return isinstance(first, Question) and isinstance(second, Question) and first.by == second.by


def _pairs(mine: PublicLog, theirs: PublicLog) -> Iterator[tuple[PublicTurn | None, PublicTurn | None]]:
    """In the code's order. Where each has turns of its own, the seating says whose comes first."""
    own, shared = {turn.id: turn for turn in mine.turns}, set(mine.ids) & set(theirs.ids)
    after: dict[TurnId | None, list[PublicTurn]] = {}
    anchor = None
    for turn in mine.turns:
        if turn.id in shared:
            anchor = turn.id
        else:
            after.setdefault(anchor, []).append(turn)
    waiting, last = after.get(None, []), -1

    def wait(turn: PublicTurn) -> int:
        return (_actor(turn, last + 1) - last - 1) % len(theirs.keys)

    for other in theirs.turns:
        match = own.get(other.id)
        while waiting and (other.id in shared or wait(waiting[0]) <= wait(other)):
            turn = waiting.pop(0)
            # One player's question at one point is one turn, whatever the two phones made of it.
            if not match and _same_go(turn, mine, other, theirs):
                match = turn
                break
            last = _actor(turn, last)
            yield turn, None
        last = _actor(other, last)
        yield match, other
        waiting = after.get(other.id, waiting)
    yield from ((turn, None) for turn in waiting)


def _actor(turn: PublicTurn, otherwise: Seat) -> Seat:
    return getattr(turn.entries[0], "by", otherwise)


def _one_turn(
    own: PublicTurn, mine: PublicLog, other: PublicTurn, theirs: PublicLog
) -> PublicTurn | Difference:
    first, second = _told(own, mine), _told(other, theirs)
    if first == second:
        return own
    usual: Pick | None = "mine" if _fills_in(first, second) else "code" if _fills_in(second, first) else None
    return Difference("changed", (own,), (other,), usual)


def _fills_in(full: Entries, sparse: Entries) -> bool:
    """Whether it only adds what the other missed: a card of the question, or who showed."""
    whole, part = full[0], sparse[0]
    if not (isinstance(whole, Question) and isinstance(part, Question)):
        return False
    if (whole.by, whole.ignored) != (part.by, part.ignored) or not set(part.cards) <= set(whole.cards):
        return False
    named, known = ({one.by for one in question.shown} for question in (whole, part))
    if None not in known:
        return (whole.passed, whole.shown) == (part.passed, part.shown)
    return len(named) >= len(known) and known - {None} <= named and set(part.passed) <= set(whole.passed)


def _fuller_setup(mine: Record, theirs: Record) -> Pick | None:
    """The one that has only settled who got the extra cards."""

    def settles(one: Record, other: Record) -> bool:
        pairs = list(zip(one.players, other.players, strict=False))
        loosened = tuple(replace(own, cards=open_.cards) for own, open_ in pairs)
        is_within = all(set(own.sizes) <= set(open_.sizes) for own, open_ in pairs)
        return len(pairs) == len(one.players) and is_within and replace(one, players=loosened) == other

    return "mine" if settles(mine, theirs) else "code" if settles(theirs, mine) else None
