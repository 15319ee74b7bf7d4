"""Table reads: weigh each deal by how well it explains the other players' choices.

A motive is a list of tiers, each a set of cards that includes the tiers before it. The player takes a card
at random from the first tier that has one within reach. A style is a mix of motives.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from math import comb
from operator import or_

import numpy as np

from assistant.advice import weights
from assistant.advice.minds import Mind, Minds
from assistant.advice.position import Floats, Masks, Position
from assistant.record import Accusation, Card, Question, Seat

_MOTIVES = ("stray", "own", "settled", "unseen", "open", "lean", "press", "again", "pet")


@dataclass(frozen=True)
class Reads:
    likelihood: Floats  # by deal, the largest being 1
    minds: dict[Seat, Mind]  # as they are now
    deduces: dict[Seat, float]  # the chance that each player works things out


def read_players(
    position: Position, hands: list[list[Masks]], case_file: Masks, rng: np.random.Generator
) -> Reads:
    minds = Minds(position, hands, case_file, rng)
    count = len(case_file)
    # Logarithms, since a long game's product would underflow.
    by_deal = np.zeros(count, np.float32)
    by_style = {seat: np.zeros((len(position.styles(seat)), count), np.float32) for seat in position.others}
    asked: dict[Seat, list[int]] = {seat: [] for seat in position.others}
    theirs = [i for i, entry in enumerate(position.log) if isinstance(entry, Question) and entry.by in asked]
    read = set(theirs[-weights.MOST_READS :])
    latest = {entry.by: index for index, entry in enumerate(position.log) if isinstance(entry, Question)}
    for index, entry in enumerate(position.log):
        if isinstance(entry, Question) and index in read:
            mind = minds.of(entry.by)
            by_style[entry.by] += np.log(_asking_chance(position, mind, entry, asked[entry.by]))
            asked[entry.by].append(position.mask(entry.cards))
            by_deal += np.log(minds.hear(entry))
            if index == latest[entry.by]:
                let_it_go = _could_have_accused(position, is_last=index == max(latest.values()))
                by_style[entry.by] += _playing_on(
                    position, entry.by, minds.of(entry.by) if let_it_go else mind
                )
        elif isinstance(entry, Accusation) and entry.by in asked:
            ruled_out = ~minds.unseen(entry.by) & position.mask(entry.cards)
            by_deal += np.bitwise_count(ruled_out) * np.float32(np.log(weights.ACCUSES_BLINDLY))
        else:
            by_deal += np.log(minds.hear(entry))
    likelihood, deduces = _over_styles(position, by_deal, by_style)
    return Reads(likelihood, {seat: minds.of(seat) for seat in position.rivals}, deduces)


def _asking_chance(position: Position, mind: Mind, question: Question, before: list[int]) -> Floats:
    chance = np.ones((len(position.styles(question.by)), len(mind.hand)), np.float32)
    # On a board, asking in the same room again often means only that the player is still near it.
    stayed = before[-1] & position.categories.get("room", 0) if before and position.on_board else 0
    for card in sorted(question.cards, key=position.index.__getitem__):
        if not position.bit(card) & stayed:
            chance *= naming_chance(position, question.by, mind, card, before)
    return np.maximum(chance, np.finfo(np.float32).tiny, out=chance)


def _could_have_accused(position: Position, is_last: bool) -> bool:
    """After a question. Not with a walk ahead, and at a real table the last turn may not be over."""
    return not (position.walks_to_accuse or position.record.solved or (position.on_board and is_last))


def _playing_on(position: Position, seat: Seat, mind: Mind) -> Floats:
    """The logarithm, by style and deal, of the chance that a player who knows this much doesn't accuse."""
    knows = [
        np.bitwise_count(mind.open if style.deduces else mind.unseen) == len(position.categories)
        for style in position.styles(seat)
    ]
    penalty: Floats = np.array(knows) * np.float32(np.log(weights.DAWDLES))
    return penalty


def _over_styles(
    position: Position, by_deal: Floats, by_style: dict[Seat, Floats]
) -> tuple[Floats, dict[Seat, float]]:
    """Sum over the styles that the players may have. Only computers may all have the same."""
    computers = [seat for seat in by_style if seat not in position.people]
    own: dict[Seat, Floats] = {}  # by style and deal, its chance if the seat's style is its own
    alike, apart = _shares(weights.COMPUTERS) * weights.ALIKE, np.full_like(by_deal, 1 - weights.ALIKE)
    for seat, logarithm in by_style.items():
        best = logarithm.max(axis=0)
        fit = np.exp(np.maximum(logarithm - best, -60))
        weighed = _shares(position.styles(seat)) * fit
        total = weighed.sum(axis=0)
        own[seat], by_deal = weighed / total, by_deal + best
        if seat in computers:
            alike, apart = alike * fit, apart * total
        else:
            by_deal += np.log(total)
    total = apart + alike.sum(axis=0) + np.finfo(np.float32).tiny
    temper = weights.TEMPER_WITH_PEOPLE if position.people else weights.TEMPER
    logarithm = (by_deal + np.log(total)).astype(np.float64) * temper
    likelihood = np.exp(logarithm - logarithm.max())

    def deduces(seat: Seat) -> float:
        chances = (alike + apart * own[seat]) / total if seat in computers else own[seat]
        deducing = [style.deduces for style in position.styles(seat)]
        return float(np.average(chances[deducing].sum(axis=0), weights=likelihood))

    return likelihood, {seat: deduces(seat) for seat in by_style}


def _shares(styles: tuple[weights.Style, ...]) -> Floats:
    return np.array([[style.share] for style in styles], np.float32)


@cache
def _mix(styles: tuple[weights.Style, ...], is_room: bool) -> tuple[list[str], Floats]:
    """The motives in use, and their shares by style."""
    blank = np.array([style.blank_room * is_room for style in styles])
    shares = {motive: [getattr(style, motive) for style in styles] * (1 - blank) for motive in _MOTIVES}
    used = {motive: share for motive, share in {**shares, "blank_room": blank}.items() if share.any()}
    return list(used), np.array(list(used.values()), np.float32).T


def naming_chance(position: Position, seat: Seat, mind: Mind, card: Card, before: Sequence[int]) -> Floats:
    """By style and deal, as a multiple of blind chance. `before` has the player's earlier questions."""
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
    blank = cache(lambda: pick(blanks, blanks | open_cards))
    unseen, last = mind.unseen & category, before[-1] & category if before else 0
    chances: dict[str, Callable[[], Floats]] = {
        "stray": lambda: np.ones(len(own), np.float32),
        "own": lambda: pick(own, safe),
        "settled": lambda: pick(open_cards ^ category),
        "unseen": lambda: pick(unseen),
        "open": lambda: pick(open_cards),
        "lean": lambda: np.where(solved, blank(), size * mind.suspicion(bit, category)),
        "press": lambda: pick(*(unsolved & ~crowded for crowded in mind.crowded[1:]), unsolved, safe),
        # A habit finds its way back to a room, whatever is in reach.
        "again": lambda: _free_chance([np.full_like(own, last), unseen], bit, size),
        "pet": lambda: _free_chance([own & reduce(or_, before, 0), unseen], bit, size),
        "blank_room": blank,
    }
    motives, mix = _mix(position.styles(seat), name == "room")
    chance: Floats = mix @ np.array([chances[motive]() for motive in motives])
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
