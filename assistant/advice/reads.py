"""Table reads: weigh each deal by how well it explains the other players' choices."""

from dataclasses import dataclass

import numpy as np

from assistant.advice import weights
from assistant.advice.minds import Mind, Minds
from assistant.advice.motives import naming_chance
from assistant.advice.position import Floats, Masks, Position
from assistant.record import Accusation, Question, Seat


@dataclass(frozen=True)
class Reads:
    likelihood: Floats  # by deal, the largest being 1
    minds: dict[Seat, Mind]  # as they are now
    deduces: dict[Seat, float]  # the chance that each player works things out


def read_table(
    position: Position, hands: list[list[Masks]], case_file: Masks, rng: np.random.Generator
) -> Reads:
    minds = Minds(position, hands, case_file, rng)
    count = len(case_file)
    # Logarithms, since a long game's product would underflow.
    by_deal = np.zeros(count, np.float32)
    by_style = {seat: np.zeros((len(weights.STYLES), count), np.float32) for seat in position.others}
    asked = dict.fromkeys(position.others, 0)  # each player's previous question
    theirs = [i for i, entry in enumerate(position.log) if isinstance(entry, Question) and entry.by in asked]
    read = set(theirs[-weights.MOST_READS :])
    latest = {entry.by: index for index, entry in enumerate(position.log) if isinstance(entry, Question)}
    for index, entry in enumerate(position.log):
        if isinstance(entry, Question) and index in read:
            mind = minds.of(entry.by)
            by_style[entry.by] += np.log(_asking_chance(position, mind, entry, asked[entry.by]))
            asked[entry.by] = position.mask(entry.cards)
            by_deal += np.log(minds.hear(entry))
            if index == latest[entry.by]:
                let_it_go = _could_have_accused(position, is_last=index == max(latest.values()))
                by_style[entry.by] += _playing_on(position, minds.of(entry.by) if let_it_go else mind)
        elif isinstance(entry, Accusation) and entry.by in asked:
            ruled_out = ~minds.unseen(entry.by) & position.mask(entry.cards)
            by_deal += np.bitwise_count(ruled_out) * np.float32(np.log(weights.ACCUSES_BLINDLY))
        else:
            by_deal += np.log(minds.hear(entry))
    likelihood, deduces = _over_styles(by_deal, by_style)
    return Reads(likelihood, {seat: minds.of(seat) for seat in position.rivals}, deduces)


def _asking_chance(position: Position, mind: Mind, question: Question, last_asked: int) -> Floats:
    chance = np.ones((len(weights.STYLES), len(mind.hand)), np.float32)
    for card in sorted(question.cards, key=position.index.__getitem__):
        # On a board, asking in the same room again often means only that the player is still near it.
        stayed = (
            position.on_board
            and position.record.category_of[card] == "room"
            and position.bit(card) & last_asked
        )
        if not stayed:
            chance *= naming_chance(position, mind, card, last_asked)
    return np.maximum(chance, np.finfo(np.float32).tiny, out=chance)


def _could_have_accused(position: Position, is_last: bool) -> bool:
    """After a question. Not with a walk ahead, and at a real table the last turn may not be over."""
    return not (position.walks_to_accuse or position.record.solved or (position.on_board and is_last))


def _playing_on(position: Position, mind: Mind) -> Floats:
    """The logarithm, by style and deal, of the chance that a player who knows this much doesn't accuse."""
    knows = [
        np.bitwise_count(mind.open if style.deduces else mind.unseen) == len(position.categories)
        for style in weights.STYLES.values()
    ]
    penalty: Floats = np.array(knows) * np.float32(np.log(weights.DAWDLES))
    return penalty


def _over_styles(by_deal: Floats, by_style: dict[Seat, Floats]) -> tuple[Floats, dict[Seat, float]]:
    """Sum over the styles that the players may have: each their own, or all the same."""
    styles = weights.STYLES.values()
    shares = np.array([[style.share] for style in styles], np.float32)
    deducing = np.array([style.deduces for style in styles])
    fits = {}
    for seat, logarithm in by_style.items():
        best = logarithm.max(axis=0)
        by_deal = by_deal + best
        fits[seat] = np.exp(np.maximum(logarithm - best, -60))
    alike = shares * np.float32(weights.ALIKE)
    apart = np.full_like(by_deal, 1 - weights.ALIKE)
    own = {}
    for seat, fit in fits.items():
        alike = alike * fit
        own[seat] = (shares * fit).sum(axis=0)
        apart *= own[seat]
    total = apart + alike.sum(axis=0) + np.finfo(np.float32).tiny
    logarithm = (by_deal + np.log(total)).astype(np.float64) * weights.TEMPER
    likelihood = np.exp(logarithm - logarithm.max())
    all_deduce = alike[deducing].sum(axis=0) if fits else 0
    deduces = {
        seat: float(
            np.average(
                (all_deduce + apart * (shares * fit)[deducing].sum(axis=0) / own[seat]) / total,
                weights=likelihood,
            )
        )
        for seat, fit in fits.items()
    }
    return likelihood, deduces
