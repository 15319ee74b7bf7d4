"""How well a deal explains what the others chose to ask and to show."""

import numpy as np

from assistant.deduction.check.passes import Flags
from assistant.deduction.clues import Layout
from assistant.deduction.count.arrays import Floats, Picks
from assistant.record import Question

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
