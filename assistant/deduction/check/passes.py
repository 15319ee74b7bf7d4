"""How well a deal explains the passes, which may have been slips, and what the others asked and showed."""

from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from assistant.deduction.clues import Clues, Layout
from assistant.deduction.count.arrays import Floats, Indexes, Picks
from assistant.deduction.lots import CellSet, singles
from assistant.record import Question, Seat
from assistant.record.statements import statements

# Both rates are assumed. Nobody has measured them at real tables.
OVERLOOKED = 0.03  # A held card is missed in one answer.
HIDDEN = 0.01  # A card stays behind another all game.

Flags: TypeAlias = NDArray[np.bool]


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
                cells = self._table(layout.cells(layout.card_set(question.cards)) & layout.stage(index)[seat])
                self.doubtful.append(Pass(index, seat))
                self._passed.append(cells)
                self._times[cells.cards] += cells.inside
        for shown in question.shown:
            (stated,) = statements(replace(question, passed=(), shown=(shown,)), record)
            cells = self._table(layout.cells(layout.card_set(stated.cards)) & layout.inside(stated, index))
            if shown.overlooked:
                self._times[cells.cards] += cells.inside
            elif stated.claim == "all":
                self._is_shown[cells.cards] |= cells.inside
            else:
                self._answered.append(cells)
        return replace(question, passed=sure)

    def _table(self, cells: CellSet) -> _Cells:
        table = np.zeros(self._times.shape, bool)
        for cell in singles(cells):
            lot, card = divmod(cell.bit_length() - 1, self.layout.width)
            table[card, lot] = True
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
    by_lot = (layout.by_lot(layout.stages[0][seat]) for seat in layout.record.seats)
    tables = ([[bool(own >> card & 1) for own in lots_of] for card in range(cards)] for lots_of in by_lot)
    cells = lots[:cards] + np.arange(cards)[:, None] * len(layout.lots)
    return np.array([np.array(table).take(cells) for table in tables])
