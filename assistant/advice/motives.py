"""How likely a player is to name a card, given what they know, for each style of play.

A motive is a list of tiers, each a set of cards. The player takes a card at random from the first tier
that has one within reach. A style is a mix of motives.
"""

from collections.abc import Sequence
from functools import cache
from math import comb

import numpy as np

from assistant.advice import weights
from assistant.advice.minds import Mind
from assistant.advice.table import Floats, Masks, Table
from assistant.record import Card, Question


def naming_chance(table: Table, mind: Mind, card: Card, earlier: Sequence[Question]) -> Floats:
    """By style and deal, as a multiple of blind chance. `earlier` is the asker's questions so far."""
    name = table.record.category_of[card]
    category = table.categories[name]
    size = reach = category.bit_count()
    stray = 0.0
    if name == "room":
        reach = min(size, weights.ROOMS_IN_REACH_ON_A_BOARD if table.on_board else weights.ROOMS_IN_REACH)
        stray = weights.STRAY_ROOMS_ON_A_BOARD if table.on_board else 0.0
    motives = _motives(table, mind, category, earlier)
    chances = np.empty((len(motives), len(mind.hand)), np.float32)
    for row, tiers in zip(chances, motives.values(), strict=True):
        _pick_chances(size, reach).take(_standing(tiers, table.bit(card), size), out=row, mode="clip")
    mix = np.array([[getattr(style, motive) for motive in motives] for style in weights.STYLES.values()])
    blind = np.array([[style.stray] for style in weights.STYLES.values()]) * (1 - stray) + stray
    result: Floats = (mix * (1 - stray)).astype(np.float32) @ chances
    result += blind.astype(np.float32)
    return result


def _motives(table: Table, mind: Mind, category: int, earlier: Sequence[Question]) -> dict[str, list[Masks]]:
    """Each motive's tiers. Every tier includes those before it."""
    own, open_cards = mind.hand & category, mind.open & category
    safe = own | open_cards
    # With the category solved, a careful player names any card that nobody can show.
    unsolved = open_cards * (np.bitwise_count(open_cards) > 1)
    last = table.mask(earlier[-1].cards if earlier else ())
    unasked = table.deck & ~table.mask(card for question in earlier for card in question.cards)
    return {
        "own": [own, safe],
        "settled": [open_cards ^ category],
        "unseen": [mind.unseen & category],
        "open": [open_cards],
        "press": [*(unsolved & ~crowded for crowded in mind.crowded[1:]), unsolved, safe],
        "repeat": [unsolved & last, unsolved, safe],
        "fresh": [unsolved & unasked, unsolved, safe],
    }


def _standing(tiers: list[Masks], bit: int, size: int) -> Masks:
    """How many cards are preferred to this one, and how many are no worse, as a cell of `_pick_chances`."""
    better = np.zeros(len(tiers[0]), np.uint8)
    worse = np.zeros_like(better)
    for tier in tiers:
        count = np.bitwise_count(tier)
        inside = ((tier & bit) != 0).view(np.uint8)
        np.maximum(better, count * (inside ^ 1), out=better)
        np.maximum(worse, (size - count) * inside, out=worse)
    cell: Masks = better * np.uint16(size) + worse
    return cell


@cache
def _pick_chances(size: int, reach: int) -> Floats:
    """A card's chance, by the numbers of better and worse cards, when `reach` random cards can be chosen."""

    def none_in_reach(count: int) -> float:
        return comb(size - count, reach) / comb(size, reach)

    chances = np.zeros((size, size), np.float32)
    for better in range(size):
        for worse in range(size - better):
            equals = size - better - worse
            chances[better, worse] = size * (none_in_reach(better) - none_in_reach(better + equals)) / equals
    return chances.ravel()
