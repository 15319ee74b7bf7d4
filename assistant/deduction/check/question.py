"""The question of my own that would best test an answer."""

import numpy as np

from assistant.deduction.clues import Layout
from assistant.deduction.count.arrays import Floats, Picks
from assistant.record import FACE_UP, Card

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
