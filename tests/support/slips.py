"""Simulated games in which something was entered wrongly, with the truth kept beside them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from assistant.deduction import fits
from assistant.deduction.mistakes import Correction, Slip
from assistant.deduction.mistakes.slips import finding
from assistant.record import FACE_DOWN, FACE_UP, Card, Entry, Place, Question, Record, Seat, Shown
from assistant.record.finds import log_as_played
from tests.support.simulated import dealt, game

_DECK = (6, 6, 9)
_TURNS = 30


@dataclass(frozen=True)
class Slipped:
    record: Record  # As it was entered, up to the first turn at which the slips can all be noticed.
    truth: Record  # As it should have been entered. An overlooked card is found afterwards.
    deal: dict[Card, Place]

    @property
    def wrong_entries(self) -> set[int]:
        return {
            index for index, entry in enumerate(self.record.log) if not _same(entry, self.truth.log[index])
        }

    def is_mended(self, record: Record) -> bool:
        """Whether it is just as it should have been entered, but for the other passes that a find takes."""
        return record.with_log(log_as_played(record.log)) == self.truth

    def is_exact(self, correction: Correction) -> bool:
        """Whether it puts back just what happened, where that was entered wrongly."""
        if correction.entries:
            return all(
                _same(self.truth.log[at], entry) and entry != self.record.log[at]
                for at, entry in correction.entries
            )
        return correction.apply(self.record).with_log(()) == self.truth.with_log(())


def _same(one: Entry, other: Entry) -> bool:
    return log_as_played([one]) == log_as_played([other])


def slipped_games(slips: Sequence[Slip], first_seed: int = 0) -> Iterator[Slipped]:
    """Games of three to six players, without end, in which each slip alone makes the log impossible."""
    for seed in count(first_seed):
        rng, players = random.Random(seed), 3 + seed % 4
        leftovers = 0 if Slip.HAND_SIZE in slips else 18 % players
        _, deal = dealt(_DECK, players, random.Random(seed), face_down=leftovers)
        deal = {card: FACE_UP if place == FACE_DOWN else place for card, place in deal.items()}
        face_up = tuple(card for card in deal if deal[card] == FACE_UP)
        truth = replace(game(_DECK, players, _TURNS, seed, face_down=leftovers), face_up=face_up, face_down=0)
        record, noticed = truth, []
        for slip, index in zip(slips, rng.sample(range(_TURNS // 2), len(slips)), strict=True):
            if slip is Slip.HAND_SIZE:
                alone = _miscounted(truth, rng)
                record = replace(record, players=alone.players)
            elif slip in (Slip.HAND, Slip.FACE_UP):
                alone = _misread(truth, slip, rng)
                record = replace(record, hand=alone.hand, face_up=alone.face_up)
            else:
                question = truth.log[index]
                assert isinstance(question, Question)
                wrong = _mistaken(truth, deal, question, slip, rng)
                if slip is Slip.OVERLOOKED and question.shown:
                    [(_, found)] = finding(_with(truth, index, wrong), index, question.shown[0].by).entries
                    truth = _with(truth, index, found)
                alone, record = _with(truth, index, wrong), _with(record, index, wrong)
            lengths = range(index + 1, _TURNS + 1)
            noticed.append(next((n for n in lengths if not fits(alone.with_log(alone.log[:n]))), 0))
        if all(noticed):
            end = max(noticed)
            yield Slipped(record.with_log(record.log[:end]), truth.with_log(truth.log[:end]), deal)


def _with(record: Record, index: int, question: Question) -> Record:
    return record.with_log((*record.log[:index], question, *record.log[index + 1 :]))


def _miscounted(record: Record, rng: random.Random) -> Record:
    """Two other players' hand sizes trade places."""
    one, other = rng.sample([seat for seat in record.seats if seat != record.me], 2)
    players = list(record.players)
    players[one], players[other] = players[other], players[one]
    return replace(record, players=tuple(players))


def _misread(record: Record, slip: Slip, rng: random.Random) -> Record:
    own = record.hand if slip is Slip.HAND else record.face_up
    if not own:
        return record
    wrong = rng.choice([card for card in record.cards if card not in record.hand + record.face_up])
    cards = (wrong, *own[1:])
    return replace(record, hand=cards) if slip is Slip.HAND else replace(record, face_up=cards)


def _mistaken(
    record: Record, deal: dict[Card, Place], true: Question, slip: Slip, rng: random.Random
) -> Question:
    """The question unchanged, where this slip can't happen to it."""
    order = record.answer_order(true.by)
    answer = true.shown[0] if true.shown else None
    if slip is Slip.NAMED_CARD:
        old = rng.choice(true.cards)
        new = rng.choice(record.deck[record.category_of[old]])
        shown = tuple(Shown(one.by, new if one.card == old else one.card) for one in true.shown)
        return replace(true, cards=tuple(new if card == old else card for card in true.cards), shown=shown)
    if answer is None:
        return true
    if slip is Slip.SHOWN_CARD:
        return replace(true, shown=(Shown(answer.by, rng.choice(true.cards)),)) if answer.card else true
    if slip is Slip.ASKER:
        askers = [seat for seat in order if seat not in (answer.by, record.me)]
        if true.by == record.me or not askers:
            return true
        return _seated(record, true, rng.choice(askers), answer)
    if slip is Slip.ANSWERER:
        seat = rng.choice(order)
        return (
            true
            if record.me in (seat, answer.by)
            else _seated(record, true, true.by, replace(answer, by=seat))
        )
    later = [
        (seat, card)
        for seat in order[order.index(answer.by) + 1 :]
        for card in true.cards
        if deal[card] == seat
    ]
    if not later:
        return _seated(record, true, true.by, None)
    seat, card = later[0]
    return _seated(record, true, true.by, Shown(seat, card if record.me in (true.by, seat) else None))


def _seated(record: Record, question: Question, asker: Seat, answer: Shown | None) -> Question:
    order = record.answer_order(asker)
    passed = order[: order.index(answer.by)] if answer else order
    return Question(asker, question.cards, passed, (answer,) if answer else ())
