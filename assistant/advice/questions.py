"""What to ask: what may come of each question, and the best in each room, with its score and reason."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.advice import weights
from assistant.advice.accusing import danger
from assistant.advice.belief import Belief
from assistant.advice.position import Floats, Indexes, Masks
from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP, Card, Place

_ANSWER_BITS = 20  # an answer's number is no longer than this
_DEAL_BITS = 32 - _ANSWER_BITS  # an answer and a deal's number share one sort key
_BATCH = 40  # questions at a time, which keeps the arrays in the processor's cache


class Answers:
    """The table's answers. Methods take a row of card indexes for each question, and give a row of deals."""

    def __init__(self, belief: Belief) -> None:
        position = belief.position
        rng = np.random.default_rng(0)
        self._places = belief.places
        self._where = belief.where[:, belief.typical]
        order = position.record.answer_order(position.asker)
        nobody = len(order)
        self.opponents = max(1, nobody)
        self._everyone = position.record.rules.answers == "everyone" and nobody > 1
        turns = [order.index(place) if place in order else nobody for place in belief.places]
        self._turn = turn = np.array(turns, np.uint32)[self._where]  # when each card's holder answers

        # A card's rank packs its holder's turn, their reluctance, and ten bits for what the asker sees.
        cards = np.arange(len(turn), dtype=np.uint32)[:, None]
        sight = turn << 6 | np.where(
            turn < nobody, cards, self._peeked(rng) if position.peeks else np.uint32(0)
        )
        seen = position.shown_to(position.asker)
        is_new = np.array([[not seen & position.bit(card)] for card in position.record.cards], np.uint32)
        reluctance = is_new << 8 | rng.integers(256, size=turn.shape, dtype=np.uint32)
        self._rank = turn << 20 | reluctance << 10 | sight
        self._tag = rng.integers(1 << _ANSWER_BITS, size=1024, dtype=np.uint32)[sight] * (turn < nobody)

        # These masks are sets of seats, in their answering order.
        self._holder = (1 << turn).astype(np.uint16)
        not_yet_passed = np.zeros((len(turn), 1), np.uint16)
        for at, seat in enumerate(order):
            not_yet_passed[[not position.passed_on[seat] >> card & 1 for card in range(len(turn))]] |= 1 << at
        self._news = [not_yet_passed * self._lies_in(place) for place in (CASE_FILE, position.asker)]

    def told(self, questions: Indexes) -> Masks:
        """A number that stands for all that the asker is told. Of a holder's cards, the lowest rank shows."""
        ranks = self._rank[questions.T]
        if not self._everyone:
            first: Masks = ranks.min(axis=0) & 1023
            return first
        turns = self._turn[questions.T]
        told: Masks = np.zeros_like(ranks[0])
        for cards, turn, rank in zip(questions.T, turns, ranks, strict=True):
            withheld = ((turns == turn) & (ranks < rank)).any(axis=0)
            told ^= self._tag[cards] * ~withheld
        return told

    def new_passes(self, questions: Indexes) -> list[Indexes]:
        """How many passes are news to the table: on case-file cards, and on the asker's own."""
        holders = np.bitwise_or.reduce(self._holder[questions.T])
        passers = ~holders if self._everyone else (holders & -holders) - 1
        counts = (np.bitwise_count(news[questions.T] & passers) for news in self._news)
        return [count.sum(axis=0, dtype=np.uint16) for count in counts]

    def _lies_in(self, place: Place) -> Masks:
        found: Masks = self._where == self._places.index(place)
        return found

    def _peeked(self, rng: np.random.Generator) -> Masks:
        """By deal, the face-down card that the asker looks at if nobody answers."""
        face_down = self._lies_in(FACE_DOWN)
        new = face_down & ~face_down.all(axis=1, keepdims=True)
        peeked: Masks = (new * rng.random(new.shape)).argmax(axis=0).astype(np.uint32)
        return peeked


class Outcomes(NamedTuple):
    """Each array has an item for each question: a mean over the answers that it may get."""

    best_guess: Floats  # the cube of the best guess's chance afterwards
    case_file_bits: Floats
    answer_bits: Floats
    telling_passes: Floats  # the share of opponents newly seen to pass on case-file cards
    misleading_passes: Floats  # the same on my own cards


def foresee(belief: Belief, questions: Indexes) -> Outcomes:
    """`questions` has a row of card indexes for each question."""
    answers = Answers(belief)
    case_file = belief.case_file[belief.typical]
    shares = np.unique(case_file, return_counts=True)[1] / len(case_file)
    bits = float(-shares @ np.log2(shares))
    batches = [
        _foresee_batch(answers, case_file, bits, questions[start : start + _BATCH])
        for start in range(0, len(questions), _BATCH)
    ]
    return Outcomes(*np.concatenate(batches, axis=1))


def _foresee_batch(answers: Answers, case_file: Masks, bits_before: float, questions: Indexes) -> Outcomes:
    count = len(case_file)
    # Sorting puts equal answers together and, within them, equal case files. Call such a run a case.
    keys = answers.told(questions) << _DEAL_BITS | np.arange(count, dtype=np.uint32)
    keys.sort(axis=1)
    deal = keys & (1 << _DEAL_BITS) - 1
    starts_answer = _changes(keys >> _DEAL_BITS)
    cases = np.flatnonzero(starts_answer | _changes(case_file.take(deal)))
    case_chance = np.diff(cases, append=keys.size).astype(np.float32) / count
    first_case = np.flatnonzero(starts_answer.take(cases))  # of each answer
    first_answer = np.flatnonzero(cases[first_case] % count == 0)  # of each question
    answer_chance = np.add.reduceat(case_chance, first_case)
    best = np.maximum.reduceat(case_chance, first_case) / answer_chance

    def over_answers(values: Floats) -> Floats:
        return np.add.reduceat(answer_chance * values, first_answer)

    def given_answer(values: Floats | Indexes) -> Floats:
        return np.add.reduceat(case_chance * values, first_case) / answer_chance

    answer_bits = over_answers(-np.log2(answer_chance))
    bits_left = over_answers(given_answer(-np.log2(case_chance))) - answer_bits
    example = cases // count * count + deal.take(cases)  # one (question, deal) of each case
    # What the others learn matters only as far as the game goes on.
    telling, misleading = (
        over_answers(given_answer(passes.take(example)) * (1 - best)) / answers.opponents
        for passes in answers.new_passes(questions)
    )
    return Outcomes(
        best_guess=over_answers(best**3),
        case_file_bits=bits_before - bits_left,
        answer_bits=answer_bits,
        telling_passes=telling,
        misleading_passes=misleading,
    )


def _changes(rows: Masks) -> NDArray[np.bool]:
    """Where each run of equal values starts."""
    changed = np.ones(rows.shape, bool)
    np.not_equal(rows[:, 1:], rows[:, :-1], out=changed[:, 1:])
    return changed


@dataclass(frozen=True)
class Purpose:
    """Why a question is worth asking. Every kind but `unpromising` holds in all the deals that fit."""

    kind: Literal["bluffs", "peeks", "waits", "unpromising", "locates", "isolates", "presses", "tests"]
    cards: tuple[Card, ...] = ()  # the cards that it is about
    chance: float = 0.0  # the odds that it proves the case are at least this; 0 if not worked out

    @property
    def is_bluff(self) -> bool:
        return self.kind in ("bluffs", "peeks")

    @property
    def seeks(self) -> bool:
        """Whether it asks for a card in earnest."""
        return bool(self.cards)


def purpose(belief: Belief, cards: tuple[Card, ...], answer_bits: float) -> Purpose:
    position, solution = belief.position, belief.solution
    hand = position.record.current_hand
    unplaced = tuple(card for card in cards if solution.place_of(card) is None)
    if not unplaced:
        answerers = position.record.answer_order(position.asker)
        if any(solution.place_of(card) in answerers for card in cards):
            return Purpose("waits")
        if any(card in hand for card in cards):
            return Purpose("peeks" if position.peeks else "bluffs")
        return Purpose("waits")
    if answer_bits < weights.LEAST_BITS:
        return Purpose("unpromising")
    suspected = tuple(card for card in unplaced if CASE_FILE in solution.possible[card])
    if not suspected:
        return Purpose("locates", unplaced)
    if len(unplaced) < len(cards) and all(card in unplaced or card in hand for card in cards):
        return Purpose("isolates", unplaced)
    passed_on = {
        card for asked in position.questions if set(asked.passed) - {position.asker} for card in asked.cards
    }
    pressed = tuple(card for card in suspected if card in passed_on)
    return Purpose("presses", pressed) if pressed else Purpose("tests", suspected)


@dataclass(frozen=True)
class Suggestion:
    room: Card
    cards: tuple[Card, ...]  # one of each category, in deck order
    score: float
    reason: Purpose
    instead: "Suggestion | None" = None  # the room's best honest question, if this one seeks no card

    @property
    def honest(self) -> "Suggestion | None":
        return self if self.reason.seeks else self.instead


def best_questions(belief: Belief, rooms: Iterable[Card] | None = None) -> tuple[Suggestion, ...]:
    """The best question in each of these rooms, or in every room, best first."""
    position = belief.position
    wanted = set(position.rooms if rooms is None else rooms)
    rooms = [room for room in position.rooms if room in wanted]
    if not rooms:
        return ()
    questions = np.array(list(product(*_shortlists(belief, rooms))))
    room_asked = questions[:, list(position.categories).index(position.room_category)]
    outcomes = foresee(belief, questions)
    in_file = belief.chances[:, belief.places.index(CASE_FILE)]
    own = [position.index[card] for card in position.record.current_hand]
    misleading = weights.MISLEADING_PASS + weights.MISLEADING_PASS_IN_DANGER * danger(belief)
    scores = (
        weights.BEST_GUESS * outcomes.best_guess
        + weights.CASE_FILE_BIT * outcomes.case_file_bits
        + weights.ANSWER_BIT * outcomes.answer_bits
        + weights.TELLING_PASS * outcomes.telling_passes
        + misleading * outcomes.misleading_passes
        + weights.OWN_CARD * np.isin(questions, own).sum(axis=1)
        + weights.OPEN_ROOM * (in_file[room_asked] > 0)
    )
    unplaced = np.array([belief.solution.place_of(card) is None for card in position.record.cards])
    is_honest = unplaced[questions].any(axis=1) & (outcomes.answer_bits >= weights.LEAST_BITS)

    def best_of(room: Card, allowed: Floats) -> Suggestion:
        best = allowed.argmax()
        cards = tuple(position.record.cards[index] for index in questions[best])
        reason = purpose(belief, cards, float(outcomes.answer_bits[best]))
        return Suggestion(room, cards, round(float(scores[best]), 2), reason)

    suggestions = []
    for room in rooms:
        here = room_asked == position.index[room]
        found = best_of(room, np.where(here, scores, -np.inf))
        if not found.reason.seeks and (here & is_honest).any():
            found = replace(found, instead=best_of(room, np.where(here & is_honest, scores, -np.inf)))
        suggestions.append(found)
    return tuple(sorted(suggestions, key=lambda suggestion: -suggestion.score))


def _shortlists(belief: Belief, rooms: list[Card]) -> list[list[int]]:
    """The cards to try in each category: all of them, unless that makes too many questions."""
    position = belief.position
    lists = {}
    for name, cards in position.record.deck.items():
        hidden = [card for card in cards if belief.solution.place_of(card) != FACE_UP]
        likeliest = sorted(hidden, key=lambda card: -belief.chance(card))
        # One card that nobody can show stays on any list. A face-up card does nothing that my own doesn't.
        own = [card for card in cards if card in position.record.current_hand]
        blanks = own or [card for card in cards if card not in hidden]
        lists[name] = list(dict.fromkeys([likeliest[0], *blanks[:1], *likeliest]))
    lists[position.room_category] = rooms
    free = [cards for name, cards in lists.items() if name != position.room_category]
    while prod(map(len, lists.values())) > weights.MOST_QUESTIONS:
        max(free, key=len).pop()
    return [[position.index[card] for card in cards] for cards in lists.values()]
