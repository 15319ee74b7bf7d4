"""Where a turn belongs that was logged without seeing the latest ones, and whether it is one of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Final

from assistant.notebook.sharing.game import SharedGame
from assistant.notebook.sharing.public import Entries, PublicTurn, TurnId
from assistant.record import Accusation, Leaves, Question, Record

# No table gets round in less, so within this a turn that was typed late is no repeat.
_ROUND_SECONDS: Final = 60
# A sender that doesn't say what it had seen is taken to have missed what is this fresh.
_UNSEEN_SECONDS: Final = 10


@dataclass(frozen=True)
class Unseen:
    """The turns from `start` on were news to the phone. By the clock, its own came just before `slot`."""

    start: int
    slot: int
    when: float


@dataclass(frozen=True)
class Twin:
    turn: PublicTurn
    agreed: Entries | None  # What the two versions say together, or None if they differ.


def unseen_by(game: SharedGame, member: str, saw: TurnId | None, when: float) -> Unseen:
    def is_known(turn: TurnId) -> bool:
        logged = game.logged.get(turn)
        if logged is None or member in logged.by:
            return True
        return logged.when < when - _UNSEEN_SECONDS if saw is None else turn <= saw

    ids = game.public.ids
    start = next((at + 1 for at in reversed(range(len(ids))) if is_known(ids[at])), 0)
    return Unseen(
        start, next((at for at in range(start, len(ids)) if game.logged[ids[at]].when > when), len(ids)), when
    )


def twin_of(game: SharedGame, entries: Entries, gap: Unseen) -> Twin | None:
    """The unseen turn that this one is another account of. One that the phone had seen never is."""
    turns, setup = game.public.turns, game.public.setup

    def between(at: int) -> int:
        others = turns[at + 1 : gap.slot] if at < gap.slot else turns[gap.slot : at]
        return sum(isinstance(other.entries[0], Question | Accusation) for other in others)

    unseen = sorted(range(gap.start, len(turns)), key=between)
    for at in unseen:
        is_late = at == gap.start < gap.slot and gap.when - game.logged[turns[at].id].when < _ROUND_SECONDS
        is_this_round = between(at) < max(1, len(setup.players) - 1)
        if (is_this_round or is_late) and (agreed := together(turns[at].entries, entries, setup)):
            return Twin(turns[at], agreed)
    rivals = (turns[at] for at in unseen if not between(at) and _could_be_one(turns[at].entries, entries))
    return next((Twin(turn, None) for turn in rivals), None)


def version_of(game: SharedGame, entries: Entries, against: PublicTurn) -> PublicTurn:
    """Another version of that turn. Phones that differ from it in the same way have one between them."""
    for rival in game.rivals:
        if rival.against == against and (agreed := together(rival.turn.entries, entries, game.public.setup)):
            return replace(rival.turn, entries=agreed)
    return PublicTurn(game.last_id + 1, entries)


def place_for(game: SharedGame, entries: Entries, gap: Unseen) -> int:
    """By the clock, unless it was typed a little early or late, and the seating has room for it nearby."""
    turns, count, entry = game.public.turns, len(game.public.setup.players), entries[0]
    if not isinstance(entry, Question | Accusation):
        return gap.slot
    actors = [one.by if isinstance(one := turn.entries[0], Question | Accusation) else None for turn in turns]

    def fits(slot: int) -> bool:
        before = next((seat for seat in reversed(actors[:slot]) if seat is not None), count - 1)
        after = next((seat for seat in actors[slot:] if seat is not None), before + 2)
        return 0 < (entry.by - before) % count < ((after - before) % count or count)

    def is_near(slot: int) -> bool:
        crossed = turns[min(slot, gap.slot) : max(slot, gap.slot)]
        return all(
            abs(game.logged[turn.id].when - gap.when) < _ROUND_SECONDS
            and not isinstance(turn.entries[0], Leaves)
            for turn in crossed
        )

    slots = sorted(range(gap.start, len(turns) + 1), key=lambda slot: abs(slot - gap.slot))
    return next((slot for slot in slots if fits(slot) and is_near(slot)), gap.slot)


def echoes(game: SharedGame, member: str) -> Iterator[TurnId]:
    """Their turns that repeat the cards of another phone's just before, which may have come unnoticed."""
    for before, turn in pairwise(game.public.turns):
        theirs, mine = game.logged.get(before.id), game.logged.get(turn.id)
        if not (theirs and mine and mine.by == (member,) and member not in theirs.by):
            continue
        first, second = before.entries[0], turn.entries[0]
        if (
            isinstance(first, Question)
            and isinstance(second, Question)
            and not (first.ignored or second.ignored)
            and set(first.cards) == set(second.cards)
            and mine.when - theirs.when < _ROUND_SECONDS
        ):
            yield turn.id


def together(first: Entries, second: Entries, setup: Record) -> Entries | None:
    """One turn that says all that both say, if neither contradicts the other."""
    one, other = first[0], replace(second[0], ignored=first[0].ignored)
    if isinstance(one, Question) and isinstance(other, Question):
        question = _one_question(one, other, setup)
        return None if question is None else (question,)
    if isinstance(one, Accusation) and isinstance(other, Accusation):
        return (
            first if replace(other, cards=one.cards) == one and set(one.cards) == set(other.cards) else None
        )
    if isinstance(one, Leaves) and isinstance(other, Leaves):
        return (
            first
            if one.seat == other.seat and sorted(one.to, key=repr) == sorted(other.to, key=repr)
            else None
        )
    return first if set(first) == set(second) else None


def _one_question(one: Question, other: Question, setup: Record) -> Question | None:
    cards = tuple(card for card in setup.cards if card in (*one.cards, *other.cards))
    if one.by != other.by or len({setup.category_of[card] for card in cards}) < len(cards):
        return None
    if set(cards) != set(one.cards):
        one = replace(one, cards=cards)
    if set(one.shown) == set(other.shown):
        if any(shown.by is None for shown in one.shown):
            return replace(one, passed=tuple(dict.fromkeys((*one.passed, *other.passed))))
        return one if set(one.passed) == set(other.passed) else None
    for vague, named in ((one, other), (other, one)):
        answerers, some = ({shown.by for shown in version.shown} for version in (named, vague))
        if None in some and some - {None} < answerers - {None} and set(vague.passed) <= set(named.passed):
            return replace(one, passed=named.passed, shown=named.shown)
    return None


def _could_be_one(first: Entries, second: Entries) -> bool:
    """Nobody asks twice running, and the same cards from the next player may be a wrong asker."""
    one, other = first[0], second[0]
    if isinstance(one, Leaves) and isinstance(other, Leaves):
        return one.seat == other.seat
    if isinstance(one, Question | Accusation) and isinstance(other, Question | Accusation):
        return one.type == other.type and (one.by == other.by or set(one.cards) == set(other.cards))
    return False
