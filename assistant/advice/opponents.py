"""Who is close: what each opponent can know by now, and the danger that they win first."""

from dataclasses import dataclass
from math import prod

import numpy as np

from assistant.advice import weights
from assistant.advice.belief import Belief
from assistant.advice.showing import can_place
from assistant.record import Card, Seat


@dataclass(frozen=True)
class Rival:
    seat: Seat
    danger: float  # the chance that they have solved the case by the end of their next turn
    about_to_win: bool
    case_files: int  # how many they are typically left to choose between
    solved: tuple[str, ...]  # the categories that they can probably name
    knows: tuple[Card, ...]  # my cards that the log proves they can know of
    may_know: tuple[Card, ...]  # my further cards that they can probably work out


def dangers(belief: Belief) -> dict[Seat, float]:
    """For each opponent still in the game, the chance of having solved the case after their next turn."""
    return {seat: float(chance.mean()) for seat, chance in belief.finishing.items()}


def danger(belief: Belief) -> float:
    """The chance that any opponent has solved the case before my next turn."""
    return 1 - float(np.mean(prod(1 - chance for chance in belief.finishing.values())))


def rivals(belief: Belief) -> tuple[Rival, ...]:
    """The opponents still in the game, the closest first."""
    found = [_rival(belief, seat, chance) for seat, chance in dangers(belief).items()]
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
