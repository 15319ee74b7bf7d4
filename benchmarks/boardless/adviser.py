"""The seat that does what the advice says, and keeps what it was told for checking afterwards."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from assistant.advice import Hunch, believe, best_questions, card_to_show, hunches, verdict
from assistant.record import Card, Question, Record, Seat, Shown

from .table import Cards


class Adviser:
    def __init__(self, gaps: float = 0, seed: str = "") -> None:
        """`gaps` is the chance of missing a card of another's question, and again of missing who answered."""
        self._gaps, self._seed = gaps, seed
        self.hunches: list[Hunch] = []

    def accuse(self, record: Record) -> Cards | None:
        """The parts of `advise` that steer a move, without its reasons and the rooms out of reach."""
        self._belief = believe(self._noted(record))
        self.hunches += hunches(self._belief)
        found = verdict(self._belief)
        return found.cards if found.now else None

    def ask(self, record: Record, rooms: Sequence[Card]) -> Cards:
        return best_questions(self._belief, rooms)[0].cards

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
