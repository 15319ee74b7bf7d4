"""The seat that does what the advice says, and keeps what it was told for checking afterwards."""

import time
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from assistant.advice import Advice, advise, card_to_show
from assistant.record import Card, Question, Record, Seat, Shown

from .table import Cards


class Adviser:
    def __init__(self, gaps: float = 0, seed: str = "") -> None:
        """`gaps` is the chance of missing a card of another's question, and again of missing who answered."""
        self._gaps, self._seed = gaps, seed
        self.told: list[Advice] = []
        self.seconds: list[float] = []

    def accuse(self, record: Record) -> Cards | None:
        record = self._noted(record)
        start = time.process_time()
        self.told.append(advise(record))
        self.seconds.append(time.process_time() - start)
        verdict = self.told[-1].accuse
        return verdict.cards if verdict.now else None

    def ask(self, record: Record, rooms: Sequence[Card]) -> Cards:
        return next(question.cards for question in self.told[-1].questions if question.room in rooms)

    def show(self, record: Record, asker: Seat, held: Sequence[Card]) -> Card:
        showing = card_to_show(self._noted(record), asker, held)
        assert showing is not None
        return showing.card

    def _noted(self, record: Record) -> Record:
        """An entry has the same gaps each time. My own questions and answers have none."""
        rng, log = Random(self._seed), list(record.log)
        for index, entry in enumerate(log):
            if isinstance(entry, Question) and record.me not in (entry.by, *(one.by for one in entry.shown)):
                if rng.random() < self._gaps:
                    missed = rng.choice(entry.cards)
                    entry = replace(entry, cards=tuple(card for card in entry.cards if card != missed))
                if entry.shown and rng.random() < self._gaps:
                    # The passes would give the answerer away, so only those up to my own are kept.
                    kept = entry.passed.index(record.me) + 1 if record.me in entry.passed else 0
                    entry = replace(entry, passed=entry.passed[:kept], shown=(Shown(None),))
                log[index] = entry
        return record.with_log(log)
