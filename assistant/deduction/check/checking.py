"""Weighs the deals in which the answer is right against those in which it is wrong, and picks the passes."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.check.passes import Passes, likelihoods
from assistant.deduction.clues import Layout
from assistant.deduction.count.arrays import Floats, Picks
from assistant.deduction.count.weighted import weigh
from assistant.deduction.search.choices import find_deal
from assistant.deduction.search.grid import Grid
from assistant.deduction.solution import Solution
from assistant.deduction.solver import certainties, solve, solve_and_draw
from assistant.record import CASE_FILE, FACE_UP, Accusation, Card, Record, Seat

_ENOUGH = 0.9  # Of what the whole answer would find. The rest is the price of not saying it aloud.


def confirming_question(
    layout: Layout, answer: tuple[Card, ...], lots: Picks, wrong: Floats
) -> tuple[Card, ...]:
    """Given weighted deals in which the answer is wrong. Empty if I can't ask, or nobody could refute it.

    It names only cards of the answer and cards that nobody can show, so any card shown refutes the answer.
    """
    record, now = layout.record, layout.stage()
    if record.me is None or record.me in record.out:
        return ()
    is_held = {}
    for card in answer:
        cells = sum(now[seat] for seat in record.answer_order(record.me)) & layout.cells(layout.bit[card])
        is_held[card] = np.array(list(map(bool, layout.by_lot(cells)))).take(lots[record.cards.index(card)])

    def found(cards: list[Card]) -> float:
        return float(wrong[np.any([is_held[card] for card in cards], axis=0)].sum()) if cards else 0.0

    if not (best := found(list(answer))):
        return ()
    laid_down = [one.card for left in record.departures.values() for one in left.to if one.place == FACE_UP]
    blanks = [card for card in (*record.current_hand, *record.face_up, *laid_down) if card is not None]
    asked = {card: card for card in answer}
    for card in sorted(answer, key=lambda card: found([card])):
        others = [other for other in answer if asked[other] == other != card]
        if found(others) >= _ENOUGH * best:
            category = record.category_of[card]
            asked[card] = next((blank for blank in blanks if record.category_of[blank] == category), card)
    return tuple(asked.values())


_SEED = 0  # The same record always gets the same answer.
_DEALS = 4000
_NEARLY_SURE = math.nextafter(1, 0)
_RIVALS = 4  # Case files whose deals are counted, when the drawn ones are too close to call.
_RIVALS_UNITS = 150_000


class DoubtedPass(NamedTuple):
    entry: int
    seat: Seat
    chance: float  # That it was a slip and the answer is wrong, where no earlier doubt was a slip.


@dataclass(frozen=True)
class Check:
    solution: Solution  # What the log proves as it stands.
    cards: tuple[Card, ...] = ()  # The likeliest case file. Empty if no deal fits, or none was counted.
    trust: float | None = None  # None if no deal fits, or the budget ran out.
    ask: tuple[DoubtedPass, ...] = ()  # Best first.
    question: tuple[Card, ...] = ()  # What I could ask to test the answer, if anything.

    @property
    def is_certain(self) -> bool:
        """Whether the cards follow from the log, if it has no slip."""
        return bool(self.cards) and all(self.solution.place_of(card) == CASE_FILE for card in self.cards)


def double_check(record: Record, budget: Budget | None = None) -> Check:
    budget, rng = budget or Budget(), np.random.default_rng(_SEED)
    solution = certainties(record, budget)
    if not (cards := solution.consistent and _likeliest(record, solution, rng, budget)):
        return Check(solution)
    passes = Passes(Layout(record))
    try:
        _, right = _deals(passes, cards, True, rng, budget)
        lots, wrong = _deals(passes, cards, False, rng, budget)
    except OutOfBudget:
        return Check(solution, cards)
    if not len(wrong):
        return Check(solution, cards, 1.0)
    doubt = float(wrong.sum() / (right.sum() + wrong.sum()))
    # Habits differ between tables, so they only share the doubt out, and never change its size.
    wrong *= likelihoods(passes.layout, lots, rng)
    wrong *= doubt / wrong.sum()
    question = confirming_question(passes.layout, cards, lots, wrong)
    return Check(solution, cards, min(1 - doubt, _NEARLY_SURE), _doubts(passes, lots, wrong), question)


def _likeliest(
    record: Record, solution: Solution, rng: np.random.Generator, budget: Budget
) -> tuple[Card, ...]:
    """By the log as it stands, so that the check is of the answer on the sheet."""
    certain = tuple(card for card in record.cards if solution.place_of(card) == CASE_FILE)
    if len(certain) == len(record.deck):
        return certain
    if (deals := solve_and_draw(record, _DEALS, rng, budget)[1]) is None:
        return ()
    files = np.nonzero(deals.where == deals.places.index(CASE_FILE))[1].reshape(_DEALS, -1)
    drawn = Counter(map(tuple, files.tolist())).most_common(_RIVALS)
    least = drawn[0][1] - 4 * drawn[0][1] ** 0.5
    close = [tuple(record.cards[card] for card in file) for file, times in drawn if times >= least]
    if len(close) > 1:
        with budget.attempt(_RIVALS_UNITS) as part:
            supposed = (record.with_log([*record.log, Accusation(0, cards, True)]) for cards in close)
            if all(counts := [solve(one, part).deals or 0 for one in supposed]):
                return close[counts.index(max(counts))]
    return close[0]


def _deals(
    passes: Passes, cards: tuple[Card, ...], is_right: bool, rng: np.random.Generator, budget: Budget
) -> tuple[Picks, Floats]:
    """Drawn deals and their weights. Wrong ones are drawn apart, so they are many however rare they are."""
    layout = passes.layout
    grid = Grid.of(layout, [*passes.sure, layout.clues(Accusation(0, cards, is_right))], budget)
    if grid is None or not find_deal(grid, None, budget):
        return np.zeros((layout.width, 0), np.int8), np.zeros(0)
    count = _DEALS // 4 if is_right else _DEALS
    budget.spend(len(passes.doubtful) * (30 + count // 40) + len(passes.sure) * (30 + count // 40))
    total, lots = weigh(grid, passes.weights, count, rng, budget)
    return lots, passes.corrections(lots) * (total / count)


def _doubts(passes: Passes, lots: Picks, wrong: Floats) -> tuple[DoubtedPass, ...]:
    """Each in turn settles the most of the doubt that is left. A player who has left can't be asked."""
    gone = passes.layout.record.gone()
    # Of passes that would settle the same, the latest is best remembered.
    order = [at for at, one in enumerate(passes.doubtful) if one.seat not in gone][::-1]
    slips = passes.slips(lots)[order]
    doubts = []
    while slips.any():
        chances = np.einsum("pd,d->p", slips, wrong)
        best = int((chances >= chances.max() * (1 - 1e-9)).argmax())
        doubts.append(DoubtedPass(*passes.doubtful[order[best]], float(chances[best])))
        slips, wrong = slips[:, ~slips[best]], wrong[~slips[best]]
    return tuple(doubts)
