"""How likely a player is to name a card, given what they know, for each style of play.

A motive is a list of tiers, each a set of cards that includes the tiers before it. The player takes a card
at random from the first tier that has one within reach. A style is a mix of motives.
"""

from functools import cache
from math import comb

import numpy as np

from assistant.advice import weights
from assistant.advice.minds import Mind
from assistant.advice.table import Floats, Masks, Table
from assistant.record import Card

_MOTIVES = ("stray", "own", "settled", "unseen", "open", "press", "repeat")
_MIX = np.array(
    [[getattr(style, name) for name in _MOTIVES] for style in weights.STYLES.values()], np.float32
)


def naming_chance(table: Table, mind: Mind, card: Card, last_asked: int) -> Floats:
    """By style and deal, as a multiple of blind chance. `last_asked` is the player's previous question."""
    name = table.record.category_of[card]
    category, bit = table.categories[name], table.bit(card)
    size = category.bit_count()
    reach = weights.ROOMS_IN_REACH_ON_A_BOARD if table.on_board else weights.ROOMS_IN_REACH
    chances = np.ones((len(_MOTIVES), len(mind.hand)), np.float32)
    for motive, tiers in _tiers(mind, category, last_asked).items():
        limited = name == "room" and reach < size
        chance = _chance_within_reach(tiers, bit, size, reach) if limited else _free_chance(tiers, bit, size)
        chances[_MOTIVES.index(motive)] = chance
    if name == "room" and table.on_board:
        chances += weights.STRAY_ROOMS_ON_A_BOARD * (1 - chances)
    return _MIX @ chances


def _tiers(mind: Mind, category: int, last_asked: int) -> dict[str, list[Masks]]:
    own, open_cards = mind.hand & category, mind.open & category
    # With the category solved, a careful player names any card that nobody can show.
    unsolved = open_cards * (np.bitwise_count(open_cards) > 1)
    safe = own | open_cards
    return {
        "own": [own, safe],
        "settled": [open_cards ^ category],
        "unseen": [mind.unseen & category],
        "open": [open_cards],
        "press": [*(unsolved & ~crowded for crowded in mind.crowded[1:]), unsolved, safe],
        "repeat": [unsolved & last_asked, unsolved, safe],
    }


def _free_chance(tiers: list[Masks], bit: int, size: int) -> Floats:
    choices = tiers[0]
    for tier in tiers[1:]:
        choices = choices | tier * (choices == 0)
    hits = ((choices & bit) != 0) * np.float32(size)
    chance: Floats = hits / np.maximum(np.bitwise_count(choices), 1)
    return chance


def _chance_within_reach(tiers: list[Masks], bit: int, size: int, reach: int) -> Floats:
    better = np.zeros(len(tiers[0]), np.uint8)
    worse = np.zeros_like(better)
    for tier in tiers:
        count = np.bitwise_count(tier)
        inside = (tier & bit) != 0
        np.maximum(better, count * ~inside, out=better)
        np.maximum(worse, (size - count) * inside, out=worse)
    return _by_standing(size, reach).take(better * np.intp(size) + worse)


@cache
def _by_standing(size: int, reach: int) -> Floats:
    """A card's chance, by the numbers of better and worse cards, when `reach` random cards can be chosen."""

    def none_in_reach(count: int) -> float:
        return comb(size - count, reach) / comb(size, reach)

    chances = np.zeros((size, size), np.float32)
    for better in range(size):
        for worse in range(size - better):
            equals = size - better - worse
            chances[better, worse] = size * (none_in_reach(better) - none_in_reach(better + equals)) / equals
    return chances
