"""For a log that can't be true: what to say at the table, and which cards are in doubt."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from assistant.deduction.mistakes import Correction, Slip
from assistant.deduction.why.phrases import Phrases
from assistant.language import Message
from assistant.record import Card, Names, Place, Question, Record
from assistant.sheet.findings import Findings, clashing_entries
from assistant.sheet.rows import Row
from assistant.sheet.seen import seen_only

_MOST_TURNS = 4


class Clash(NamedTuple):
    trouble: Message
    step: Message  # What to say or do about it.


def clash_of(found: Findings, names: Names, may_deduce: bool) -> Clash | None:
    """It follows the likeliest mend. For the coach it says only what the player has seen."""
    if found.has_old_find:
        return Clash(Message("A card was found."), Message("Other passes on it may be wrong too."))
    if not (diagnosis := found.diagnosis):
        return None
    record = names.record
    if diagnosis.blames_setup and may_deduce:
        if set(record.hand).isdisjoint(diagnosis.doubtful_cards):
            return Clash(Message("A face-up card may be wrong."), Message("Look at the table again."))
        return Clash(Message("Your hand may be entered wrongly."), Message("Look at your cards again."))
    mend = found.mend
    told = _leading_to(mend, names) if mend and (may_deduce or _is_in_plain_sight(mend, record)) else None
    return told or Clash(Message("Something doesn't add up."), _where_to_look(names))


def in_doubt(found: Findings, record: Record) -> dict[Card, Place]:
    """The cards that I saw, in a part of the record that may be wrong. Nothing is deduced from them."""
    if not found.diagnosis:
        return {}
    places = zip(record.cards, map(seen_only(record).place_of, record.cards), strict=True)
    return {
        card: place for card, place in places if place is not None and place != found.solution.place_of(card)
    }


def with_doubts(rows: dict[Card, Row], doubted: Mapping[Card, Place]) -> dict[Card, Row]:
    def marked(row: Row) -> Row:
        cells = (one._replace(is_doubted=one.place == doubted[row.card]) for one in row.cells)
        return replace(row, cells=tuple(cells))

    return {card: marked(row) if card in doubted else row for card, row in rows.items()}


def _is_in_plain_sight(mend: Correction, record: Record) -> bool:
    """Whether it is a pass on a card that I saw in that very hand."""
    if mend.slip is not Slip.OVERLOOKED:
        return False
    return mend.wrong in set(map(seen_only(record).place_of, record.log[mend.indexes[0]].cards))


def _leading_to(mend: Correction, names: Names) -> Clash | None:
    turn = Phrases(names).turns(mend.indexes[:1])
    match mend.slip, mend.wrong:
        case Slip.HAND_SIZE, _:
            return Clash(
                Message("The hand sizes may be wrong."), Message("Ask everyone to count their cards.")
            )
        case Slip.OVERLOOKED, int(seat) if seat == names.you:
            return Clash(Message("You may have missed a card."), Message("Look at your cards again."))
        case Slip.OVERLOOKED, int(seat):
            who = names.brief(seat)
            return Clash(
                Message("%(who)s may have missed a card.", who=who),
                Message("Ask %(who)s to look again.", who=who),
            )
        case Slip.LEFT_EARLIER, int(seat):
            trouble = Message("%(who)s may have left earlier.", who=names.brief(seat))
            return Clash(trouble, Message("Ask the table when it was."))
        case Slip.ANSWERER, _:
            step = Message("Ask the table who showed a card.")
        case Slip.ASKER, _:
            step = Message("Ask the table whose turn it was.")
        case Slip.SHOWN_CARD, _:
            step = Message("Check which card was shown.")
        case Slip.NAMED_CARD, _ if isinstance(mend.entries[0][1], Question):
            step = Message("Ask the table which cards were named.")
        case _:
            return None
    return Clash(Message("%(turn.cap)s may be wrong.", turn=turn), step)


def _where_to_look(names: Names) -> Message:
    if not (clashing := clashing_entries(names.record)):
        return Message("Check the set-up.")
    if len({names.record.turn_numbers[entry] for entry in clashing}) > _MOST_TURNS:
        return Message("Go over the log with the table.")
    return Message("Check %(turns)s.", turns=Phrases(names).turns(clashing))
