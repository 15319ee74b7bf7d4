"""The double-check: how far the likeliest case file can be trusted, if a pass may have been a slip.

It weighs the deals in which the answer is right against those in which it is wrong, and picks the passes.
"""

import math
from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.clues import CellSet, Clues, Layout
from assistant.deduction.count.hands import Flags, Floats, Indexes, Picks, cell_table
from assistant.deduction.count.layers import weigh
from assistant.deduction.search import Grid, find_deal
from assistant.deduction.solver import Solution, certainties, solve, solve_and_draw
from assistant.record import CASE_FILE, FACE_UP, Accusation, Card, Question, Record, Seat
from assistant.record.statements import statements

# Both rates are assumed. Nobody has measured them at real tables.
OVERLOOKED = 0.03  # A held card is missed in one answer.
HIDDEN = 0.01  # A card stays behind another all game.


class Pass(NamedTuple):
    entry: int
    seat: Seat


class _Cells(NamedTuple):
    cards: Indexes
    inside: Flags  # (one of those cards, lot)

    def used(self, lots: Picks) -> Flags:
        """(one of the cards, deal)"""
        return np.take_along_axis(self.inside, lots[self.cards], axis=1)


class Passes:
    """Splits a log into the clues that are sure, and the others' passes that nobody has confirmed."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.sure: list[Clues] = []
        self.doubtful: list[Pass] = []
        self._passed: list[_Cells] = []
        self._answered: list[_Cells] = []
        # By card and lot: how often the card would have been passed on, and whether it was seen shown.
        self._times = np.zeros((layout.width, len(layout.lots)))
        self._is_shown = np.zeros(self._times.shape, bool)
        for index, entry in enumerate(layout.record.log):
            if isinstance(entry, Question) and not entry.ignored:
                entry = self._sure_part(index, entry)
            self.sure.append(layout.clues(entry, index))

    @property
    def weights(self) -> Floats:
        """By card and lot, the chance of all the passes on a card that lies there."""
        return _chance_of_passing(self._times, ~self._is_shown)

    def corrections(self, lots: Picks) -> Floats:
        """For each deal, what `weights` can't know: a card that must have been shown wasn't hidden."""
        is_noticed = np.zeros(lots.shape, bool)
        for cells in self._answered:
            held = cells.used(lots)
            is_noticed[cells.cards] |= held & (held.sum(axis=0) == 1)
        times, supposed = (np.take_along_axis(table, lots, axis=1) for table in (self._times, self.weights))
        ratios: Floats = np.where(is_noticed, _chance_of_passing(times, False) / supposed, 1).prod(axis=0)
        return ratios

    def slips(self, lots: Picks) -> Flags:
        """(doubtful pass, deal): whether the seat held one of the cards."""
        held = [cells.used(lots).any(axis=0) for cells in self._passed]
        return np.array(held, bool).reshape(len(held), lots.shape[1])

    def _sure_part(self, index: int, question: Question) -> Question:
        layout, record = self.layout, self.layout.record
        sure = tuple(seat for seat in question.passed if seat == record.me or seat in question.confirmed)
        for seat in dict.fromkeys(question.passed):
            if seat not in sure and question.cards:
                cells = self._array(layout.cells(layout.card_set(question.cards)) & layout.stage(index)[seat])
                self.doubtful.append(Pass(index, seat))
                self._passed.append(cells)
                self._times[cells.cards] += cells.inside
        for shown in question.shown:
            (stated,) = statements(replace(question, passed=(), shown=(shown,)), record)
            cells = self._array(layout.cells(layout.card_set(stated.cards)) & layout.inside(stated, index))
            if shown.overlooked:
                self._times[cells.cards] += cells.inside
            elif stated.claim == "all":
                self._is_shown[cells.cards] |= cells.inside
            else:
                self._answered.append(cells)
        return replace(question, passed=sure)

    def _array(self, cells: CellSet) -> _Cells:
        table = cell_table(self.layout, cells)
        cards = np.flatnonzero(table.any(axis=1))
        return _Cells(cards, table[cards])


def _chance_of_passing(times: Floats, may_hide: Flags | bool) -> Floats:
    # The floor keeps a product of many such chances from vanishing.
    chance: Floats = ((1 - HIDDEN) * OVERLOOKED**times + HIDDEN * may_hide).clip(1e-12)
    return chance


# How readily a player names a card, where one that they haven't seen counts 1.
_SEEN = 0.1
_OWN = (0.4, 1.5)  # A table either shuns its own cards or favours them, and its questions tell which.
_LATEST = 80  # Entries. It bounds the work.


def likelihoods(layout: Layout, lots: Picks, rng: np.random.Generator) -> Floats:
    """Of the play up to the first departure, since hands change there. Only their ratios mean anything."""
    record = layout.record
    number = {card: index for index, card in enumerate(record.cards)}
    rows = {name: slice(number[cards[0]], number[cards[-1]] + 1) for name, cards in record.deck.items()}
    held = _as_dealt(layout, lots)
    is_seen = np.zeros(held.shape, bool)
    is_seen[:, [number[card] for card in record.face_up]] = True
    own_liking = np.array(_OWN, np.float32)[:, None] - 1
    result = np.ones((len(_OWN), lots.shape[1]))

    def liking(own: Flags, seen: Flags) -> Floats:
        """The mean over these cards, by habit and deal."""
        owned, known = (flags.sum(axis=0, dtype=np.int8) for flags in (own, seen))
        mean: Floats = 1 + (own_liking * owned + np.float32(_SEEN - 1) * known) / len(own)
        return mean

    for entry in record.log[: min(record.departures, default=None)][-_LATEST:]:
        if not isinstance(entry, Question) or entry.ignored:
            continue
        asked, own, seen = [number[card] for card in entry.cards], held[entry.by], is_seen[entry.by]
        for card in entry.cards if entry.by != record.me else ():
            one, all_of_kind = slice(number[card], number[card] + 1), rows[record.category_of[card]]
            result *= liking(own[one], seen[one]) / liking(own[all_of_kind], seen[all_of_kind])
        for shown in entry.shown:
            if shown.by is None or shown.overlooked or record.missed(entry):
                continue
            choices = held[shown.by, asked]
            if shown.card is None:
                # Each deal gets one guess at the card that was shown.
                luck = choices * (1 + rng.random(choices.shape, np.float32))
                seen[asked] |= choices & (luck == luck.max(axis=0)) & ~own[asked]
            else:
                result /= choices.sum(axis=0).clip(1)
                seen[number[shown.card]] = ~own[number[shown.card]]
        result /= result.max()
    either: Floats = result.sum(axis=0)
    return either


def _as_dealt(layout: Layout, lots: Picks) -> Flags:
    """(seat, card, deal): whether the seat was dealt the card."""
    cards = len(layout.bit)
    cells = lots[:cards] + np.arange(cards)[:, None] * len(layout.lots)
    return np.array([cell_table(layout, layout.stages[0][seat]).take(cells) for seat in layout.record.seats])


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
    in_hands = cell_table(layout, sum(now[seat] for seat in record.answer_order(record.me)))
    is_held = {card: in_hands[at].take(lots[at]) for at, card in enumerate(record.cards) if card in answer}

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
