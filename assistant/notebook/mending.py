"""Carries out the mend that a player picked."""

from assistant.language import Message, UserError
from assistant.record import Record
from assistant.record.fields import Field
from assistant.sheet.findings import findings


def mended(record: Record, change: Field) -> Record:
    index, diagnosis = change.key("mend").count(), findings(record, "seen", patient=True).diagnosis
    if diagnosis is None or index >= len(diagnosis.choices):
        raise UserError(Message("The notebook had changed in the meantime, so this was not done."))
    return diagnosis.choices[index].apply(record)
