"""What I missed of a question, the others caught. This fills it in, in a way that fits each deal."""

from collections.abc import Iterable, Sequence

import numpy as np

from assistant.advice import weights
from assistant.advice.position import Floats, Masks, Position
from assistant.record import Question, Seat, Shown


def one_of(cards: Masks, rng: np.random.Generator) -> Masks:
    """By deal, one of the cards by lot, or none if there are none."""
    counts = np.bitwise_count(cards)
    skips = rng.random(len(cards)) * counts
    for skipped in range(1, int(counts.max())):
        cards = cards ^ (cards & -cards) * (skips >= skipped)
    return cards & -cards


def answerers(position: Position, question: Question, shown: Shown) -> list[Seat]:
    """Who may have given the answer, in the table's order. One who had left has no cards to be picked for."""
    if shown.by is not None:
        return [shown.by]
    record = position.record
    order = record.with_log(()).answer_order(question.by)
    return [seat for seat in order if seat != record.me and seat not in question.passed]


def missed_cards(
    position: Position, question: Question, hands: Sequence[Masks], rng: np.random.Generator
) -> tuple[list[Masks], Floats]:
    """A card for each category that I missed, and the chance that a blind pick would fit the deal."""

    def held_by(seats: Iterable[Seat]) -> Masks:
        return sum((hands[seat] for seat in set(seats)), np.zeros_like(hands[0]))

    categories = [position.categories[name] for name in position.record.missed(question)]
    free = ~held_by(question.passed) & sum(categories)
    asked = np.full_like(free, position.mask(question.cards))
    chance = np.ones(len(free), np.float32)

    def pick(cards: Masks, among: int) -> None:
        nonlocal asked, free, chance
        asked |= one_of(cards, rng)
        chance *= np.where(cards != 0, np.bitwise_count(cards) / np.float32(among), 1)
        for category in categories:
            free ^= (free & category) * ((asked & category) != 0)

    # First what an answer needs, and then the rest.
    for shown in question.shown:
        hand = held_by(answerers(position, question, shown))
        pick((free & hand) * ((hand & asked) == 0), max(map(int.bit_count, categories)))
        chance *= np.where(hand & asked, 1, weights.ANSWERS_AT_ODDS)
    for category in categories:
        pick(free & category, category.bit_count())
    return [asked & category for category in categories], chance
