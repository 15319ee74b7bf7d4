"""How questions would be answered in the typical deals, under the table's rules."""

import numpy as np

from assistant.advice.belief import Belief
from assistant.advice.position import Indexes, Masks
from assistant.record import CASE_FILE, FACE_DOWN, Place

ANSWER_BITS = 20  # an answer's number is no longer than this


class Answers:
    """The methods take a row of card indexes for each question, and give a row of deals for each."""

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
        self._tag = rng.integers(1 << ANSWER_BITS, size=1024, dtype=np.uint32)[sight] * (turn < nobody)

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
