"""Lays a code's log beside a notebook's, words the differences, and makes one log of the two.

Nobody keeps order among phones with no server, so neither log counts as the later. A turn that only one
has is kept unless the player says otherwise, and where they contradict each other the player must choose.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby
from typing import Literal, TypeAlias

from assistant.language import Message, UserError
from assistant.notebook.codes.codec import in_order
from assistant.notebook.readback import read_back
from assistant.notebook.sharing.private import by_key, by_seat
from assistant.notebook.sharing.public import Entries, PublicLog, PublicTurn, TurnId, relabelled
from assistant.record import (
    Accusation,
    Entry,
    MalformedRecord,
    Names,
    Question,
    Record,
    Seat,
    parse_record,
    record_to_json,
)
from assistant.record.deck import Deck
from assistant.record.departures import span
from assistant.record.text import plain

Pick: TypeAlias = Literal["code", "mine", "both"]

_UNSETTLED = Message("Choose which is right wherever the two phones differ.")
_NO_FIT = Message(
    "Those turns don't fit together, since the players, the cards or who has left differ. "
    "Take the code's version of each, or correct your notebook first."
)
# So many turns alike are no chance.
_TURNS_THAT_TELL = 4
_MOST_LINES = 6
_IN_CODE, _IN_MINE = Message("In the code"), Message("In your notebook")
_VERSIONS: Mapping[Pick, Message] = {
    "code": Message("The code's"),
    "mine": Message("Mine"),
    "both": Message("They are two turns"),
}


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


@dataclass(frozen=True)
class TurnLine:
    text: str
    head: str = ""


@dataclass(frozen=True)
class WordedDifference:
    key: str
    title: Message
    sides: Sequence[tuple[Message | None, Sequence[TurnLine]]]
    picks: Mapping[Pick, Message]
    usual: Pick | None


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


def outcome(comparison: Comparison) -> Message | None:
    if not comparison.differences:
        return Message("Your notebook is up to date with this code.")
    if not comparison.has_news:
        return Message("This code has nothing new. Show yours to the other phone, so that it catches up.")
    if comparison.is_plain:
        return None
    return Message("The two phones differ. Check what to keep. You can undo it afterwards.")


def worded(one: Difference, comparison: Comparison, language: str) -> WordedDifference:
    mine, theirs = comparison.mine, comparison.theirs
    own, other = _lines(one.mine, mine, language), _lines(one.theirs, theirs, language)
    picks: Mapping[Pick, Message] = {pick: _VERSIONS[pick] for pick in one.picks}
    sides: Sequence[tuple[Message | None, Sequence[TurnLine]]] = [(_IN_CODE, other), (_IN_MINE, own)]
    if one.kind == "new":
        title = Message("New in the code: %(turns)s", turns=_numbers(one, comparison))
        sides, picks = [(None, other)], {"code": Message("Add"), "mine": Message("Leave out")}
    elif one.kind == "only_mine":
        title = Message("Only in your notebook: %(turns)s", turns=_numbers(one, comparison))
        sides, picks = [(None, own)], {"mine": Message("Keep"), "code": Message("Delete")}
    elif one.kind == "changed":
        title = Message("Two versions of %(turns)s", turns=_numbers(one, comparison))
    else:
        title = Message("Two versions of the set-up")
        facts = zip(
            _facts(theirs.setup, mine.setup, language),
            _facts(mine.setup, theirs.setup, language),
            strict=True,
        )
        unlike = [pair for pair in facts if pair[0] != pair[1]]
        sides = [(side, [pair[at] for pair in unlike]) for at, side in enumerate((_IN_CODE, _IN_MINE))]
    return WordedDifference(one.key, title, sides, picks, one.usual)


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


def _seated(turns: Sequence[PublicTurn], empty: PublicLog) -> PublicLog:
    seated = [PublicTurn(turn.id, by_seat(turn.entries, empty) or ()) for turn in turns]
    if not all(turn.entries for turn in seated):
        raise UserError(_NO_FIT)
    log = empty.with_turns(seated)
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


def _numbers(one: Difference, comparison: Comparison) -> Message:
    """As they would be with every turn kept, since each phone's own numbers would clash."""
    sizes = [
        len(part.mine or part.theirs) if isinstance(part, Difference) else 1 for part in comparison.parts
    ]
    at = comparison.parts.index(one)
    first, last = sum(sizes[:at]) + 1, sum(sizes[: at + 1])
    if first == last:
        return Message("turn %(number)s", number=first)
    return Message("turns %(first)s to %(last)s", first=first, last=last)


def _lines(turns: Sequence[PublicTurn], log: PublicLog, language: str) -> list[TurnLine]:
    """The latest, which the player can still remember."""
    names, lines = Names(log.record, language), []
    if len(turns) > _MOST_LINES:
        earlier, turns = turns[: 1 - _MOST_LINES], turns[1 - _MOST_LINES :]
        lines.append(TurnLine(Message("%(count)s turns, and then these:", count=len(earlier)).text(language)))
    for turn in turns:
        indexes = log.record.turns[log.ids.index(turn.id)]
        entries = log.record.log[indexes.start : indexes.stop]
        text = read_back(entries, names)
        if entries[0].ignored:
            text = Message("Ignored: %(turn)s", turn=text).text(language)
        cards = entries[0].cards if isinstance(entries[0], Question | Accusation) else ()
        lines.append(TurnLine(text, " · ".join(map(names.short, cards))))
    return lines


def _facts(setup: Record, other: Record, language: str) -> Iterator[TurnLine]:
    """Each part of a set-up. Of the deck, only the cards that the other lacks."""
    names, deck = Names(setup, language), Deck.of(setup)

    def line(head: Message, *parts: str | Message) -> TurnLine:
        texts = [part if isinstance(part, str) else part.text(language) for part in parts]
        return TurnLine(", ".join(texts) or "–", head.text(language))

    seats = (f"{names.player(seat)} ({span(setup.players[seat].sizes)})" for seat in setup.seats)
    yield line(Message("Players"), *seats)
    yield line(Message("Short names"), *(plain(one.short) for one in setup.players if one.short))
    yield line(Message("Who starts?"), *(names.player(at) for at in setup.seats if at == setup.starter))
    yield line(Message("Not at the table"), *names.players(sorted(setup.absent)))
    yield line(Message("Face up"), *map(names.card, setup.face_up))
    yield line(Message("Face down"), str(setup.face_down))
    is_first, is_left = setup.rules.answers == "first", setup.rules.direction == "left"
    yield line(
        Message("Who shows a card"), Message("The first who can") if is_first else Message("Everyone who can")
    )
    yield line(Message("Answers go"), Message("To the left") if is_left else Message("To the right"))
    elsewhere = set(map(Names(other, language).card, other.cards))
    own = (name for name in map(names.card, setup.cards) if name not in elsewhere)
    yield line(Message("Cards"), deck.title or deck.edition.title(language), *own)
