"""Puts a mend into the reader's language."""

from assistant.deduction.mistakes.corrections import Correction, Mend, Slip
from assistant.deduction.why.phrases import Phrases, Sentence
from assistant.language import Message
from assistant.record import Card, Names, Question, Seat


def describe_mend(mend: Mend, names: Names) -> list[Sentence]:
    """One short sentence for each correction. `names` is of the record before the mend."""
    words = Phrases(names)
    return [
        Sentence(words.say(_message(correction, words)), tuple(index for index, _ in correction.entries))
        for correction in mend.corrections
    ]


def _message(correction: Correction, words: Phrases) -> Message:
    wrong, right = _name(correction.wrong, words), _name(correction.right, words)
    turns = words.turns(index for index, _ in correction.entries)
    match correction.slip:
        case Slip.OVERLOOKED if correction.is_gap:
            return Message("Someone overlooked a card in %(turns)s.", turns=turns)
        case Slip.OVERLOOKED:
            return Message(
                "%(who)s overlooked a card in %(turns)s: %(cards)s.",
                who=wrong,
                turns=turns,
                cards=words.any_card(correction.overlooked),
            )
        case Slip.ANSWERER:
            return _answerer(correction, words, turns)
        case Slip.ASKER:
            return Message(
                "%(right)s asked in %(turns)s, not %(wrong)s.", right=right, wrong=wrong, turns=turns
            )
        case Slip.SHOWN_CARD if right:
            return Message(
                "The card shown in %(turns)s was %(right)s, not %(wrong)s.",
                right=right,
                wrong=wrong,
                turns=turns,
            )
        case Slip.SHOWN_CARD:
            return Message("The card shown in %(turns)s wasn't %(card)s.", card=wrong, turns=turns)
        case Slip.NAMED_CARD if right:
            return Message(
                "In %(turns)s it was %(right)s, not %(wrong)s.", right=right, wrong=wrong, turns=turns
            )
        case Slip.NAMED_CARD:
            return Message("In %(turns)s it wasn't %(card)s.", card=wrong, turns=turns)
        case Slip.LEFT_EARLIER:
            return Message(
                "%(who)s left before %(turns)s.", who=wrong, turns=words.turns(correction.indexes[:1])
            )
        case Slip.HAND:
            return Message("You hold %(right)s, not %(wrong)s.", right=right, wrong=wrong)
        case Slip.FACE_UP:
            return Message("%(right)s lies face up, not %(wrong)s.", right=right, wrong=wrong)
        case Slip.UNSURE:
            return Message("Not sure: ignore %(turns)s.", turns=turns)
        case _:
            return _ignore(correction, words, turns)


def _name(thing: Seat | Card | None, words: Phrases) -> str:
    if thing is None:
        return ""
    return words.who(thing) if isinstance(thing, int) else words.names.phrase(thing)


def _answerer(correction: Correction, words: Phrases, turns: Message) -> Message:
    question = words.record.log[correction.entries[0][0]]
    assert isinstance(question, Question)
    wrong, right = _name(correction.wrong, words), _name(correction.right, words)
    if right and correction.right != question.by:
        if wrong:
            return Message(
                "%(right)s showed the card in %(turns)s, not %(wrong)s.",
                right=right,
                wrong=wrong,
                turns=turns,
            )
        return Message("%(who)s did show a card in %(turns)s.", who=right, turns=turns)
    if wrong and correction.is_gap:
        return Message("Someone else showed the card in %(turns)s.", turns=turns)
    if wrong:
        return Message("%(who)s didn't show a card in %(turns)s.", who=wrong, turns=turns)
    if right:
        return Message("Nobody showed a card in %(turns)s.", turns=turns)
    return Message("Someone did show a card in %(turns)s.", turns=turns)


def _ignore(correction: Correction, words: Phrases, turns: Message) -> Message:
    index, entry = correction.entries[0]
    record = words.record
    if len(correction.entries) == len(record.turn_of(index)):
        return Message("Ignore %(turns)s.", turns=turns)
    cards = words.all_cards(entry.cards)
    return Message("Ignore the note about %(cards)s in %(turns)s.", cards=cards, turns=turns)
