"""A reader of the table: it weighs the others' questions, holds rivals back, and accuses on a hunch."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from math import prod

import numpy as np

from assistant.advice import Belief, Suggestion, accusing_bar, believe, best_questions, danger
from assistant.advice.weights import BEST_GUESS
from assistant.bots.planning import Strategist, chance_to_accuse
from assistant.bots.sharp import Sharp
from assistant.engine import Move, Phase, Spot
from assistant.record import Card, Place, Record, Seat

DEALS = 3000  # behind its belief
LEAST_GAIN = 0.01  # any question beats none
NEAR_CENTRE = 0.4  # a room's extra worth, times the chance of reaching the centre from it in one roll
SETBACK = 0.3  # it pulls a rival whose chance of winning next turn then falls by this much
BASE_RISK = 0.3  # of losing the race by waiting a turn, although no rival seems to know
HEEDED_DANGER = 0.8  # with no walk; all of it wins a point more, and is wrong much more often
QUESTION_ON_THE_WAY = 0.3  # times its doubt, as a share of reaching the centre


@lru_cache(maxsize=8)
def _believed(record: Record) -> Belief:
    """The moves of one turn share a record."""
    return believe(record, DEALS)


@lru_cache(maxsize=8)
def _suggestions(belief: Belief) -> tuple[Suggestion, ...]:
    return best_questions(belief)


class Master(Strategist):
    @cached_property
    def belief(self) -> Belief:
        return _believed(self.view.record)

    def move(self) -> Move:
        state = self.view.state
        # With nobody left to race, a hunch can only lose.
        if state.out.issuperset(state.others(self.seat)):
            return Sharp(self.view, self.rng).move()
        return super().move()

    def chance(self, card: Card, place: Place) -> float:
        return self.belief.chance(card, place)

    def accusation(self) -> tuple[Card, ...] | None:
        cards, chance = self.belief.guess
        if not self.variant.rules.accuse_anywhere:
            safe = prod(1 - self._threat(seat, self.view.state.spot(seat)) for seat in self._knowing)
            risk = 1 - safe * (1 - BASE_RISK)
        elif self.view.state.phase is Phase.START and not self.belief.is_proven:
            return None  # A hunch loses nothing by waiting for the end of the turn.
        else:
            risk = HEEDED_DANGER * danger(self.belief)
        is_worth_it = self.belief.is_proven or chance >= accusing_bar(risk)
        return cards if is_worth_it and self.belief.may_accuse else None

    def worth_of_rooms(self) -> Mapping[Spot, float]:
        chance = self.belief.guess[1]
        # A score includes the best guess as it stands, which no question earns.
        unearned = BEST_GUESS * chance**3
        gains = {best.room: max(best.score - unearned, LEAST_GAIN) for best in _suggestions(self.belief)}
        if self.heads_for_centre:
            scale = QUESTION_ON_THE_WAY * (1 - chance) / max(gains.values())
            return {room: gain * scale for room, gain in gains.items()}
        return {
            room: gain * (1 + NEAR_CENTRE * chance_to_accuse(self.variant, room))
            for room, gain in gains.items()
        }

    def question(self, rooms: Sequence[Card]) -> tuple[Card, ...]:
        suspect, weapon, room = next(best.cards for best in _suggestions(self.belief) if best.room in rooms)
        pulls = self.view.state.phase is Phase.ASK
        return ((pulls and self._rival_to_pull(room)) or suspect, weapon, room)

    def _rival_to_pull(self, room: Spot) -> Card | None:
        """The suspect of a rival who would be much less likely to win from this room."""
        state = self.view.state
        setbacks = {
            seat: self._threat(seat, state.spot(seat)) - self._threat(seat, room) for seat in self._knowing
        }
        seat = max(setbacks, key=setbacks.__getitem__)
        return state.setup.suspects[seat] if setbacks[seat] >= SETBACK else None

    def _threat(self, seat: Seat, spot: Spot) -> float:
        """The chance that the rival wins on their next turn, starting from the spot."""
        return self._knowing[seat] * chance_to_accuse(self.variant, spot)

    @cached_property
    def _knowing(self) -> Mapping[Seat, float]:
        """For each rival still in the game, the chance that they have solved the case."""
        belief, solved = self.belief, len(self.variant.deck)
        return {
            seat: float(belief.weight @ (np.bitwise_count(belief.reads.minds[seat].open) == solved))
            for seat in belief.position.rivals
        }
