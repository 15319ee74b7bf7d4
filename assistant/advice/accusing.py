"""When to accuse: the best guess, its exact odds, who is close, and whether waiting is the greater risk."""

from dataclasses import dataclass
from math import prod
from typing import Literal

import numpy as np

from assistant.advice import weights
from assistant.advice.belief import Belief
from assistant.advice.showing import can_place
from assistant.record import Card, Seat


@dataclass(frozen=True)
class Verdict:
    cards: tuple[Card, ...]  # the best guess, in deck order
    odds: float  # the share of the deals that fit in which it is right
    exact: bool  # False if the deals were too many to count, and `odds` is an estimate
    chance: float  # with the table reads, or with a person at the table the odds; 1 only when it is proven
    ready: bool  # the belief has reached `accusing_bar`, and with people the odds allow a gamble
    now: bool  # accuse at once if the rules allow it; not while a free question comes first
    set_off: bool | None  # head for the centre; None in a game without that walk
    is_read: bool  # `chance` is a hunch
    turn: Literal["mine", "perhaps_mine", "theirs"]  # a log that ends in my turn can't tell if that is over
    arrived: bool = False  # I stand in the centre, which only a virtual table knows

    @property
    def proven(self) -> bool:
        return self.chance == 1

    @property
    def goes(self) -> bool:
        """Whether the next step is the accusation, or the walk to it, and not a question."""
        return bool(self.set_off) or (self.now and (self.proven or self.turn != "theirs" or self.arrived))

    @property
    def is_hunch(self) -> bool:
        """Whether the chance is worth a figure of its own."""
        return self.is_read and (self.goes or self.chance >= weights.HUNCH_CHANCE)


def verdict(belief: Belief) -> Verdict:
    position, (odds, exact) = belief.position, belief.odds
    cards, hunch = belief.guess
    hunch = 1.0 if belief.is_proven else min(hunch, weights.SUREST_HUNCH)
    # No hunch on the whole case file is known to beat the odds in people's games, so there it gets no figure.
    is_read = not (position.people or belief.is_proven)
    bar = accusing_bar(danger(belief))
    may_go = position.playing and belief.may_accuse
    ready = may_go and hunch >= bar
    return Verdict(
        cards,
        odds,
        exact,
        hunch if is_read else odds,
        ready,
        now=ready and (belief.is_proven or position.just_asked or position.walks_to_accuse),
        set_off=may_go and hunch >= bar - weights.HEAD_START if position.walks_to_accuse else None,
        is_read=is_read,
        turn="perhaps_mine" if position.in_turn else "theirs",
    )


def accusing_bar(risk: float) -> float:
    """Where the chance of being right now equals that of getting another turn and being right then."""
    gain = (1 - risk) * weights.NEXT_TURN_GAIN
    return max(weights.LOWEST_BAR, gain / (gain + risk))


@dataclass(frozen=True)
class Rival:
    seat: Seat
    danger: float  # the chance that they have solved the case by the end of their next turn
    about_to_win: bool
    case_files: int  # how many they are typically left to choose between
    solved: tuple[str, ...]  # the categories that they can probably work out
    knows: tuple[Card, ...]  # my cards that the log proves they can know of
    may_know: tuple[Card, ...]  # my further cards that they can probably work out


def danger(belief: Belief) -> float:
    """The chance that any opponent has solved the case before my next turn."""
    paces = dict.fromkeys(belief.position.people, weights.PERSON_FINISHES)
    waits = (1 - paces.get(seat, 1) * chance for seat, chance in belief.finishing.items())
    return 1 - float(np.mean(prod(waits)))


def rivals(belief: Belief) -> tuple[Rival, ...]:
    """The opponents still in the game, the closest first."""
    found = [_rival(belief, seat, float(chance.mean())) for seat, chance in belief.finishing.items()]
    return tuple(sorted(found, key=lambda rival: -rival.danger))


def _rival(belief: Belief, seat: Seat, chance: float) -> Rival:
    position, mind = belief.position, belief.reads.minds[seat]
    open_cards, placed = mind.open[belief.typical], mind.placed[belief.typical]
    left = {name: np.bitwise_count(open_cards & cards) for name, cards in position.categories.items()}
    case_files = np.sort(np.prod(list(left.values()), axis=0, dtype=np.int64))
    always = position.mask(card for card in position.record.current_hand if can_place(position, card, seat))
    return Rival(
        seat,
        danger=chance,
        about_to_win=chance >= weights.WARNING and not position.record.solved,
        case_files=int(case_files[len(case_files) // 2]),
        solved=tuple(name for name, count in left.items() if (count == 1).mean() >= weights.LIKELY_KNOWN),
        knows=position.cards(always),
        may_know=tuple(
            card
            for card in position.cards(position.hand & ~always)
            if ((placed & position.bit(card)) != 0).mean() >= weights.LIKELY_KNOWN
        ),
    )
