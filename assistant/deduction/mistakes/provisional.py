"""The record behind the provisional sheet: without the suspect entries, cards and hand sizes."""

from dataclasses import replace

from assistant.deduction.mistakes.diagnosis import Diagnosis
from assistant.deduction.mistakes.slips import without_entries
from assistant.record import Record


def provisional(record: Record, diagnosis: Diagnosis) -> Record:
    """It may name too few cards to be saved."""
    players = list((diagnosis.open_sizes.apply(record) if diagnosis.open_sizes else record).players)
    if record.me is not None and not isinstance(players[record.me].cards, int):
        players[record.me] = replace(players[record.me], cards=len(record.hand))
    return replace(
        without_entries(record, diagnosis.suspects),
        players=tuple(players),
        unnamed_face_up=sum(card in diagnosis.doubtful_cards for card in record.face_up),
        hand=tuple(card for card in record.hand if card not in diagnosis.doubtful_cards),
        face_up=tuple(card for card in record.face_up if card not in diagnosis.doubtful_cards),
    )
