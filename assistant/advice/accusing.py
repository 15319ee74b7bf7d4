"""When to accuse: the best guess, its exact odds, and whether waiting is the greater risk."""

from dataclasses import dataclass, replace

from assistant.advice import weights
from assistant.advice.belief import Belief
from assistant.advice.opponents import danger
from assistant.deduction import solve
from assistant.record import CASE_FILE, Accusation, Card


@dataclass(frozen=True)
class Verdict:
    cards: tuple[Card, ...]  # the best guess, in deck order
    odds: float  # the share of the deals that fit in which it is right
    exact: bool  # False if the deals were too many to count, and `odds` is an estimate
    chance: float  # the adviser's own belief, with the table reads; 1 only when it is proven
    danger: float  # the chance that an opponent has solved the case before my next turn
    bar: float  # the chance from which accusing beats waiting
    ready: bool  # the chance has reached the bar
    now: bool  # accuse at once if the rules allow it; not while a free question comes first
    set_off: bool | None  # head for the centre; None in a game without that walk
    in_turn: bool = False  # the log ends in my turn
    arrived: bool = False  # I stand in the centre, which only a virtual table knows

    @property
    def proven(self) -> bool:
        return self.chance == 1

    @property
    def goes(self) -> bool:
        """Whether the next step is the accusation, or the walk to it, and not a question."""
        return bool(self.set_off) or (self.now and (self.proven or self.in_turn or self.arrived))

    def standing(self, in_centre: bool) -> "Verdict":
        """The verdict for a token that stands in the centre, and has no walk ahead, or elsewhere."""
        return replace(self, set_off=None, arrived=True) if in_centre else self

    @property
    def is_hunch(self) -> bool:
        """Whether the chance is worth a figure of its own."""
        return not self.proven and (self.goes or self.chance >= weights.HUNCH_CHANCE)


def verdict(belief: Belief) -> Verdict:
    position = belief.position
    cards, chance = belief.guess
    proven = all(belief.solution.place_of(card) == CASE_FILE for card in cards)
    chance = 1.0 if proven else min(chance, weights.SUREST_HUNCH)
    odds, exact = (1.0, True) if proven else _odds(belief, cards)
    risk = danger(belief)
    bar = accusing_bar(risk)
    ready = position.playing and chance >= bar
    return Verdict(
        cards,
        odds,
        exact,
        chance,
        risk,
        bar,
        ready,
        now=ready and (proven or position.just_asked or position.walks_to_accuse),
        set_off=position.playing and chance >= bar - weights.HEAD_START if position.walks_to_accuse else None,
        in_turn=position.in_turn,
    )


def accusing_bar(risk: float) -> float:
    """Where the chance of being right now equals that of getting another turn and being right then."""
    gain = (1 - risk) * weights.NEXT_TURN_GAIN
    return max(weights.LOWEST_BAR, gain / (gain + risk))


def _odds(belief: Belief, cards: tuple[Card, ...]) -> tuple[float, bool]:
    record = belief.position.record
    if belief.solution.deals and belief.solution.odds:
        unsure = [card for card in cards if belief.solution.place_of(card) is None]
        if len(unsure) == 1:
            return belief.solution.odds[unsure[0]][CASE_FILE], True
        right = solve(record.with_log([*record.log, Accusation(0, cards, True)])).deals
        if right:
            return right / belief.solution.deals, True
    return float((belief.case_file == belief.position.mask(cards)).mean()), False
