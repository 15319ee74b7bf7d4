"""Mend's questions and their answers, in words."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.deduction.mistakes import Correction, Slip
from assistant.deduction.mistakes.inquiry import Query
from assistant.deduction.why.phrases import Phrases
from assistant.language import Message
from assistant.notebook.mending import seen_finds
from assistant.notebook.readback import read_back_briefly
from assistant.notebook.turns import entries_in
from assistant.record import Card, Entry, Names, Question
from assistant.record.finds import passes_in_doubt


@dataclass(frozen=True)
class WordedQuery:
    text: str
    logged: str  # What the log has now, so that the table can tell whether it is wrong at all.
    cards: tuple[Card, ...]  # All of the turn's: naming only the doubted one aloud would give it away.
    answers: list[tuple[str, Correction]]
    unknown: tuple[str, Correction] | None
    seen: list[tuple[str, Correction]]  # For an overlooked card that I was shown.


def worded(query: Query, names: Names) -> WordedQuery:
    words = Phrases(names)
    entries = entries_in(names.record, query.turn) if query.turn else ()
    logged = _logged(query, words)
    return WordedQuery(
        words.say(_question(query, words)),
        words.say(Message("Logged: %(what)s.", what=logged)) if logged else "",
        tuple(dict.fromkeys(card for entry in entries for card in entry.cards)),
        [(_answer(one, words), one) for one in query.answers],
        (words.say(_unknown(query, query.unknown, words)), query.unknown) if query.unknown else None,
        [
            (f"{_answer(one, words)}: {names.short(str(find.right))}", find)
            for one in query.answers
            for find in seen_finds(names.record, one)
        ],
    )


def _question(query: Query, words: Phrases) -> Message:
    if query.turn is None:
        return Message("How many cards was each player dealt?")
    turns = words.turns(query.turn)
    match query.slip, query.logged:
        case Slip.OVERLOOKED, _:
            return Message("Who overlooked a card in %(turns)s?", turns=turns)
        case Slip.ANSWERER, _:
            return Message("Who showed a card in %(turns)s?", turns=turns)
        case Slip.ASKER, _:
            return Message("Who asked in %(turns)s?", turns=turns)
        case Slip.SHOWN_CARD, _ if query.by is not None:
            return Message("Which card did %(who)s show in %(turns)s?", who=words.who(query.by), turns=turns)
        case Slip.SHOWN_CARD, _:
            return Message("Which card was shown in %(turns)s?", turns=turns)
        case Slip.NAMED_CARD, str(card):
            return Message(
                "Was it another card than %(card)s in %(turns)s?", card=words.names.phrase(card), turns=turns
            )
        case Slip.LEFT_EARLIER, int(seat):
            return Message("When did %(who)s leave?", who=words.who(seat))
        case _:
            return Message("Is %(turns)s wrong?", turns=turns)


def _logged(query: Query, words: Phrases) -> str | Message:
    names, record = words.names, words.record
    if query.turn is None:
        seats = (seat for seat in record.seats if seat != record.me)
        return ", ".join(_hand(seat, record.players[seat].cards, names) for seat in seats)
    entries = entries_in(record, query.turn)
    match query.slip, query.logged:
        case Slip.ANSWERER | Slip.ASKER, int(seat):
            return words.who(seat)
        case Slip.ANSWERER, _:
            return Message("someone") if _answers_given(entries) else Message("nobody")
        case Slip.SHOWN_CARD, str(card):
            return names.phrase(card)
        case Slip.LEFT_EARLIER, _:
            return words.turns(query.turn)
        case Slip.UNKNOWN, _:
            return read_back_briefly(entries, names)
        case _:
            return ""


def _answer(correction: Correction, words: Phrases) -> str:
    names, record = words.names, words.record
    if correction.slip is Slip.HAND_SIZE:
        return ", ".join(_hand(seat, size, names) for seat, size in correction.sizes)
    entry = record.log[correction.indexes[0]]
    match correction.slip, correction.wrong, correction.right:
        case Slip.ANSWERER, _, seat if isinstance(entry, Question) and seat == entry.by:
            if record.rules.answers == "everyone" or _answers_given([entry]) > 1:
                return words.say(_no_answer(correction, words))
            return words.say(Message("Nobody"))
        case (Slip.OVERLOOKED, int(seat), _) | (_, _, int(seat)):
            return words.say(Message("you")) if seat == record.me else names.player(seat)
        case _, _, str(card):
            return names.short(card)
        case Slip.LEFT_EARLIER, _, _:
            return words.say(Message("Before %(turns)s", turns=words.turns(correction.indexes[:1])))
        case _:
            return words.say(_ignore(correction, words))


def _no_answer(correction: Correction, words: Phrases) -> Message:
    turns = words.turns(correction.indexes)
    if isinstance(correction.wrong, int):
        return Message(
            "%(who)s didn't show a card in %(turns)s.", who=words.who(correction.wrong), turns=turns
        )
    return Message("Nobody showed a card in %(turns)s.", turns=turns)


def _ignore(correction: Correction, words: Phrases) -> Message:
    (index, entry), turns = correction.entries[0], words.turns(correction.indexes)
    if len(correction.entries) == len(words.record.turn_of(index)):
        return Message("Ignore %(turns)s.", turns=turns)
    cards = words.all_cards(entry.cards)
    return Message("Ignore the note about %(cards)s in %(turns)s.", cards=cards, turns=turns)


def old_finds(names: Names) -> list[str]:
    """For each player whose find has left passes standing, which those are."""
    words, doubted = Phrases(names), passes_in_doubt(names.record)
    return [
        words.say(
            Message(
                "%(who)s found a card after passing, and may have missed it in %(turns)s too.",
                who=names.player(seat),
                turns=words.turns(index for index, passer in doubted if passer == seat),
            )
        )
        for seat in sorted({seat for _, seat in doubted})
    ]


def not_sure(correction: Correction, names: Names) -> str:
    words = Phrases(names)
    return words.say(Message("Not sure: ignore %(turns)s.", turns=words.turns(correction.indexes)))


def _unknown(query: Query, correction: Correction, words: Phrases) -> Message:
    """Each says that the log is wrong here. Mere forgetting would leave the real mistake in the log."""
    if correction.only_ignores:
        return Message("Wrong, but I don't know how: ignore %(turns)s", turns=words.turns(correction.indexes))
    match query.slip:
        case Slip.ANSWERER if query.logged is not None:
            return Message("Someone else, I don't know who")
        case Slip.ANSWERER | Slip.OVERLOOKED:
            return Message("Someone, I don't know who")
        case Slip.HAND_SIZE:
            return Message("Not as logged, I don't know how many")
        case _:
            return Message("Another card, I don't know which")


def _answers_given(entries: Iterable[Entry]) -> int:
    return sum(
        not shown.overlooked for entry in entries if isinstance(entry, Question) for shown in entry.shown
    )


def _hand(seat: int, size: int | tuple[int, int], names: Names) -> str:
    count = size if isinstance(size, int) else f"{size[0]}\N{EN DASH}{size[1]}"
    return f"{names.player(seat)}:\N{NO-BREAK SPACE}{count}"
