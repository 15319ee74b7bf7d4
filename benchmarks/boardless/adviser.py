"""The seat that does what the advice says, and keeps what it was told for checking afterwards."""

import time
from collections.abc import Sequence

from assistant.advice import Advice, advise, card_to_show
from assistant.record import Card, Record, Seat

from .table import Cards


class Adviser:
    def __init__(self) -> None:
        self.told: list[Advice] = []
        self.seconds: list[float] = []

    def accuse(self, record: Record) -> Cards | None:
        start = time.process_time()
        self.told.append(advise(record))
        self.seconds.append(time.process_time() - start)
        verdict = self.told[-1].accuse
        return verdict.cards if verdict.now else None

    def ask(self, record: Record, rooms: Sequence[Card]) -> Cards:
        return next(question.cards for question in self.told[-1].questions if question.room in rooms)

    def show(self, record: Record, asker: Seat, held: Sequence[Card]) -> Card:
        showing = card_to_show(record, asker, held)
        assert showing is not None
        return showing.card
