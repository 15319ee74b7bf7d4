"""The panel "Fix the log": its questions and answers in words, and carrying out the chosen one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Final

from assistant.deduction.mistakes import Correction, Slip
from assistant.deduction.mistakes.corrections import is_well_formed
from assistant.deduction.mistakes.inquiry import Query
from assistant.deduction.mistakes.slips import findable, finding, ignoring, size_corrections, turn_corrections
from assistant.deduction.why.phrases import Phrases
from assistant.language import Message, UserError
from assistant.notebook.readback import read_back_briefly
from assistant.notebook.turns import entries_in
from assistant.record import Card, Entry, Names, Question, Record
from assistant.record.fields import Field
from assistant.record.finds import passes_in_doubt, with_old_finds

OLD_FINDS: Final = {"slip": "old_finds"}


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
    with_card, language = Message("%(who)s: %(card)s"), names.language
    return WordedQuery(
        words.say(_question(query, words)),
        words.say(Message("Logged: %(what)s.", what=logged)) if logged else "",
        tuple(dict.fromkeys(card for entry in entries for card in entry.cards)),
        [(_answer(one, words), one) for one in query.answers],
        (words.say(_unknown(query, query.unknown, words)), query.unknown) if query.unknown else None,
        [
            (
                with_card.filled(who=_answer(one, words), card=names.short(str(find.right))).text(language),
                find,
            )
            for one in query.answers
            for find in seen_finds(names.record, one)
        ],
    )


def not_sure(correction: Correction, names: Names) -> str:
    words = Phrases(names)
    return words.say(Message("Not sure: ignore %(turns)s.", turns=words.turns(correction.indexes)))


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


def mend_name(correction: Correction) -> dict[str, Any]:
    """Says what it does, so that it means the same however the mends are ranked."""
    name = {
        "slip": correction.slip.name.lower(),
        "entries": list(correction.indexes) or None,
        "by": correction.by,
        "wrong": correction.wrong,
        "right": correction.right,
        "sizes": [[seat, *(size if isinstance(size, tuple) else [size])] for seat, size in correction.sizes]
        or None,
    }
    return {key: value for key, value in name.items() if value is not None}


def mended(record: Record, change: Field, now: int) -> Record:
    name = change.key("mend")
    if not isinstance(name.value, dict):
        # An older page sends a place in a list, which is no longer in that order.
        raise UserError(
            Message("That fix was picked before an update, so it was not done. Reload, and pick it again.")
        )
    if name.value == OLD_FINDS:
        return with_old_finds(record)
    for correction in _like(record, name, now):
        if mend_name(correction) == name.value and is_well_formed(after := correction.apply(record)):
            return after
    raise UserError(Message("That fix doesn't go with this log, so it was not done."))


def seen_finds(record: Record, one: Correction, now: int = 0) -> list[Correction]:
    """For an overlooked card, the same find with each card that I could have seen."""
    if one.slip is not Slip.OVERLOOKED or not isinstance(one.wrong, int) or one.only_ignores:
        return []
    index, seat = one.indexes[0], one.wrong
    return [finding(record, index, seat, card, now) for card in findable(record, index, seat)]


def _like(record: Record, name: Field, now: int) -> Iterator[Correction]:
    """The corrections that the name could be of."""
    indexes = [item.count() for item in name.key("entries", []).items()]
    if not indexes:
        yield from size_corrections(record)
        for slip, cards in ((Slip.HAND, record.hand), (Slip.FACE_UP, record.face_up)):
            yield from (
                Correction(slip, (), wrong, right)
                for wrong in cards
                for right in record.cards
                if right not in cards
            )
    elif max(indexes) < len(record.log):
        yield ignoring(record, indexes, Slip.UNSURE)
        for turn in dict.fromkeys(map(record.turn_of, (indexes[0], indexes[-1]))):
            for one in turn_corrections(record, turn, now):
                yield from (one, *seen_finds(record, one, now))


def _question(query: Query, words: Phrases) -> Message:
    if query.turn is None:
        return Message("How many cards was each player dealt?")
    turns = words.turns(query.turn)
    match query.slip, query.logged:
        case Slip.OVERLOOKED, _:
            return Message("Who missed a card in %(turns)s?", turns=turns)
        case Slip.ANSWERER, _:
            return Message("Who showed a card in %(turns)s?", turns=turns)
        case Slip.ASKER, _:
            return Message("Who asked in %(turns)s?", turns=turns)
        case Slip.SHOWN_CARD, _ if query.by is not None and query.by == words.names.you:
            return Message("Which card did you show in %(turns)s?", turns=turns)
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
            return Message("Me") if seat == names.you else names.brief(seat)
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
            return words.say(Message("Me")) if seat == record.me else names.brief(seat)
        case _, _, str(card):
            return names.short(card)
        case Slip.LEFT_EARLIER, _, _:
            return words.say(Message("Before %(turns)s", turns=words.turns(correction.indexes[:1])))
        case _:
            return words.say(_ignore(correction, words))


def _no_answer(correction: Correction, words: Phrases) -> Message:
    turns = words.turns(correction.indexes)
    if correction.wrong is not None and correction.wrong == words.names.you:
        return Message("You didn't show a card in %(turns)s.", turns=turns)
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
    hand = Message("%(who)s:\N{NO-BREAK SPACE}%(count)s", who=names.player(seat), count=count)
    return hand.text(names.language)
