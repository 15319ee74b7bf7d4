"""How likely a player is to name a card, given what they know, for each style of play.

A motive is a list of tiers, each a set of cards that includes the tiers before it. The player takes a card
at random from the first tier that has one within reach. A style is a mix of motives.
"""

from collections.abc import Sequence
from functools import cache
from math import comb

import numpy as np

from assistant.advice import weights
from assistant.advice.minds import Mind
from assistant.advice.position import Floats, Masks, Position
from assistant.record import Card

_MOTIVES = ("stray", "own", "settled", "unseen", "open", "lean", "press", "repeat", "blank_room")
_SHARES = np.array(
    [[getattr(style, motive) for motive in _MOTIVES] for style in weights.STYLES.values()], np.float32
)
# By style and motive. The last motive is only for rooms, where it takes its share from the others.
_MIX = _SHARES[:, :-1]
_ROOM_MIX = np.hstack([_MIX * (1 - _SHARES[:, -1:]), _SHARES[:, -1:]])


def naming_chance(position: Position, mind: Mind, card: Card, last_asked: int) -> Floats:
    """By style and deal, as a multiple of blind chance. `last_asked` is the player's previous question."""
    name = position.record.category_of[card]
    category, bit = position.categories[name], position.bit(card)
    size = category.bit_count()
    reach = weights.ROOMS_IN_REACH_ON_A_BOARD if position.on_board else weights.ROOMS_IN_REACH

    def pick(*tiers: Masks) -> Floats:
        limited = name == "room" and reach < size
        return _chance_within_reach(tiers, bit, size, reach) if limited else _free_chance(tiers, bit, size)

    own, open_cards = mind.hand & category, mind.open & category
    solved = np.bitwise_count(open_cards) == 1
    unsolved = open_cards * ~solved
    # With the category solved, a careful player names any card that nobody can show.
    safe = own | open_cards
    blanks = own | position.face_up & category | open_cards * solved
    blank = pick(blanks, blanks | open_cards)
    chances = {
        "stray": np.ones_like(blank),
        "own": pick(own, safe),
        "settled": pick(open_cards ^ category),
        "unseen": pick(mind.unseen & category),
        "open": pick(open_cards),
        "lean": np.where(solved, blank, size * mind.suspicion(bit, category)),
        "press": pick(*(unsolved & ~crowded for crowded in mind.crowded[1:]), unsolved, safe),
        "repeat": pick(unsolved & last_asked, unsolved, safe),
        "blank_room": blank,
    }
    mix = _ROOM_MIX if name == "room" else _MIX
    chance: Floats = mix @ np.array([chances[motive] for motive in _MOTIVES[: mix.shape[1]]])
    if name == "room" and position.on_board:
        chance += weights.STRAY_ROOMS_ON_A_BOARD * (1 - chance)
    return chance


def _free_chance(tiers: Sequence[Masks], bit: int, size: int) -> Floats:
    choices = tiers[0]
    for tier in tiers[1:]:
        choices = choices | tier * (choices == 0)
    hits = ((choices & bit) != 0) * np.float32(size)
    chance: Floats = hits / np.maximum(np.bitwise_count(choices), 1)
    return chance


def _chance_within_reach(tiers: Sequence[Masks], bit: int, size: int, reach: int) -> Floats:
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
