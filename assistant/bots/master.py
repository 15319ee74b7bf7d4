"""A reader of the table: it weighs the others' questions, holds rivals back, and accuses on a hunch."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import product
from math import prod

import numpy as np

from assistant.advice import Belief, believe
from assistant.advice.outcomes import foresee
from assistant.advice.table import Floats
from assistant.bots import weights
from assistant.bots.planner import Planner
from assistant.bots.planning import chance_to_reach_centre
from assistant.engine import CARDS, DECK, ROOMS, SUSPECTS, WEAPONS, Phase, Spot
from assistant.record import Card, Place, Record, Seat

_QUESTIONS = np.array([[CARDS.index(card) for card in cards] for cards in product(*DECK.values())])
_SHAPE = (len(SUSPECTS), len(WEAPONS), len(ROOMS))


@lru_cache(maxsize=8)
def _believed(record: Record) -> Belief:
    """The moves of one turn share a record."""
    return believe(record, weights.DEALS)


@lru_cache(maxsize=8)
def _foreseen(belief: Belief) -> tuple[Floats, Floats]:
    """By suspect, weapon and room: the question's score, and its chance of settling the case."""
    outcomes = foresee(belief, _QUESTIONS)
    own = np.array([card in belief.table.record.hand for card in CARDS])
    open_room = np.array([card in ROOMS and belief.chance(card) > 0 for card in CARDS])
    scores = (
        weights.BEST_GUESS * (outcomes.best_guess - belief.guess[1] ** 3)
        + weights.CASE_FILE_BIT * outcomes.case_file_bits
        + weights.ANSWER_BIT * outcomes.answer_bits
        + weights.TELLING_PASS * outcomes.telling_passes
        + (weights.OWN_CARD * own + weights.OPEN_ROOM * open_room)[_QUESTIONS].sum(axis=1)
    )
    return scores.reshape(_SHAPE), outcomes.best_guess.reshape(_SHAPE)


class Master(Planner):
    @cached_property
    def belief(self) -> Belief:
        return _believed(self.view.record)

    def chance(self, card: Card, place: Place) -> float:
        return self.belief.chance(card, place)

    def accusation(self) -> tuple[Card, ...] | None:
        cards, chance = self.belief.guess
        return cards if chance >= self._bar else None

    def worth_of_rooms(self) -> Mapping[Spot, float]:
        scores = self._scores(pulls=True).max(axis=(0, 1)).clip(1e-3)
        if self.accusation():
            scores = scores / scores.max() * weights.QUESTION_ON_THE_WAY * (1 - self.belief.guess[1])
        else:
            near = np.array([chance_to_reach_centre(room) for room in ROOMS])
            scores = scores + weights.NEAR_CENTRE * near * _foreseen(self.belief)[1].max(axis=(0, 1))
        return dict(zip(ROOMS, scores.tolist(), strict=True))

    def question(self, rooms: Sequence[Card]) -> tuple[Card, ...]:
        scores = self._scores(pulls=self.view.state.phase is Phase.ASK)
        best = np.where(np.isin(ROOMS, rooms), scores, -np.inf).argmax()
        return tuple(CARDS[index] for index in _QUESTIONS[best])

    def _scores(self, pulls: bool) -> Floats:
        setbacks = np.zeros((len(SUSPECTS), 1, len(ROOMS)))
        state = self.view.state
        for seat, knows in self._knowing.items() if pulls else ():
            before = chance_to_reach_centre(state.spot(seat))
            falls = [knows * (before - chance_to_reach_centre(room)) for room in ROOMS]
            setbacks[SUSPECTS.index(state.setup.suspects[seat])] = falls
        return _foreseen(self.belief)[0] + weights.SETBACK * setbacks

    @cached_property
    def _knowing(self) -> Mapping[Seat, float]:
        """For each rival, the chance that they have solved the case."""
        belief = self.belief
        return {
            seat: float(belief.weight @ (np.bitwise_count(belief.reads.minds[seat].open) == len(DECK)))
            for seat in belief.table.rivals
        }

    @cached_property
    def _bar(self) -> float:
        state = self.view.state
        safe = prod(
            1 - knows * chance_to_reach_centre(state.spot(seat)) for seat, knows in self._knowing.items()
        )
        risk = 1 - safe * (1 - weights.BASE_RISK)
        gain = (1 - risk) * weights.NEXT_TURN_GAIN
        return max(weights.LOWEST_BAR, gain / (gain + risk))
