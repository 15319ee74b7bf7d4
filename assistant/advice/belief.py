"""The adviser's belief: deals that fit the record, weighed by the table reads."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from assistant.advice import weights
from assistant.advice.position import Floats, Indexes, Masks, Position
from assistant.advice.reads import Reads, read_players
from assistant.deduction import Budget, Solution, solve, solve_and_draw
from assistant.language import Message, UserError
from assistant.record import CASE_FILE, FACE_DOWN, Accusation, Card, Place, Record, Seat


class NoAdvice(UserError):
    """The record is impossible, or too hard."""


@dataclass(frozen=True, eq=False)
class Belief:
    position: Position
    solution: Solution
    places: tuple[Place, ...]
    where: Indexes  # by card and deal, where it lies now, as an index into `places`
    case_file: Masks  # by deal
    weight: Floats  # by deal, adding up to 1
    reads: Reads

    def chance(self, card: Card, place: Place = CASE_FILE) -> float:
        return float(self.chances[self.position.index[card], self.places.index(place)])

    @cached_property
    def chances(self) -> Floats:
        """By card and place."""
        return np.array([np.bincount(row, self.weight, len(self.places)) for row in self.where])

    @cached_property
    def guess(self) -> tuple[tuple[Card, ...], float]:
        """The likeliest case file, and its chance."""
        files, inverse = np.unique(self.case_file, return_inverse=True)
        chances = np.bincount(inverse, self.weight)
        return self.position.cards(int(files[chances.argmax()])), float(chances.max())

    @cached_property
    def is_proven(self) -> bool:
        return all(self.solution.place_of(card) == CASE_FILE for card in self.guess[0])

    @cached_property
    def odds(self) -> tuple[float, bool]:
        """The share of the deals that fit in which the guess is right, and whether they were counted."""
        record, solution, cards = self.position.record, self.solution, self.guess[0]
        unsure = [card for card in cards if solution.place_of(card) is None]
        if not unsure:
            return 1.0, True
        if solution.deals and solution.odds:
            if len(unsure) == 1:
                return solution.odds[unsure[0]][CASE_FILE], True
            if right := solve(record.with_log([*record.log, Accusation(0, cards, True)])).deals:
                return right / solution.deals, True
        drawn = float((self.case_file == self.position.mask(cards)).mean())
        return min(drawn, weights.SUREST_HUNCH), False

    @property
    def may_accuse(self) -> bool:
        """People are too easily misread for a hunch to stand in for the odds."""
        return not self.position.people or (self.odds[1] and self.odds[0] >= weights.LEAST_ODDS_WITH_PEOPLE)

    @cached_property
    def typical(self) -> Indexes:
        """A few deals, each picked in proportion to its weight, in the order of their case files."""
        count = min(weights.SCORING_DEALS, len(self.weight))
        order = np.argsort(self.case_file, kind="stable")
        return order[np.searchsorted(np.cumsum(self.weight[order]), (np.arange(count) + 0.5) / count)]

    @cached_property
    def finishing(self) -> dict[Seat, Floats]:
        """By rival and typical deal, the chance of having solved the case after one more turn."""
        return {seat: self._finishing(seat) for seat in self.position.rivals}

    def _finishing(self, seat: Seat) -> Floats:
        """In games of programs, this is about the chance that the player's best guess is right."""
        mind, case_file = self.reads.minds[seat].in_deals(self.typical), self.case_file[self.typical]
        categories = self.position.categories.values()
        by_logic = np.prod([mind.suspicion(case_file, category) for category in categories], axis=0)
        by_sight = np.prod([1 / np.bitwise_count(mind.unseen & category) for category in categories], axis=0)
        deduces = self.reads.deduces[seat]
        chance: Floats = deduces * by_logic + (1 - deduces) * by_sight
        return chance.clip(0, 1)


def believe(record: Record, deals: int | None = None, budget: Budget | None = None) -> Belief:
    """Raises `NoAdvice`. More deals give a steadier belief, and take longer in proportion."""
    position = Position(record)
    if deals is None:
        affordable = weights.READING_WORK // (max(1, len(position.log)) * len(record.players))
        deals = max(weights.FEWEST_DEALS, min(weights.DEALS, affordable))
    rng = np.random.default_rng(0)
    solution, drawn = solve_and_draw(record, deals, rng, budget)
    if solution.consistent is False:
        raise NoAdvice(Message("The log can't be true, so fix it first."))
    if drawn is None:
        raise NoAdvice(Message("This position is too hard to advise on. Try again after another turn."))
    stages = [np.ascontiguousarray(where.T) for where in (*drawn.earlier, drawn.where)]
    where = stages[-1]
    bits = np.array([[position.bit(card)] for card in record.cards], position.dtype)

    def cards_in(place: Place, stage: Indexes) -> Masks:
        cards: Masks = np.bitwise_or.reduce((stage == drawn.places.index(place)) * bits)
        return cards

    holders: list[Place] = [*record.seats, FACE_DOWN] if record.face_down else [*record.seats]
    case_file = cards_in(CASE_FILE, where)
    hands = [[cards_in(place, stage) for place in holders] for stage in stages]
    reads = read_players(position, hands, case_file, rng)
    return Belief(position, solution, drawn.places, where, case_file, _with_doubt(reads.likelihood), reads)


def _with_doubt(likelihood: Floats) -> Floats:
    """When a few deals carry all the weight, they may be luck, so lean back towards the exact odds."""
    weight: Floats = likelihood / likelihood.sum()
    effective_deals = 1 / float(np.square(weight).sum())
    doubt = weights.DOUBT / (weights.DOUBT + effective_deals)
    return weight * (1 - doubt) + doubt / len(weight)
