"""The sentences for what an entry with a gap states, and for the rules that only gaps call for."""

from assistant.deduction.why.phrases import Phrases
from assistant.deduction.why.steps import Fact, Rule, Size, Step
from assistant.language import Message
from assistant.record import FACE_UP, Leaves, Place, Question
from assistant.record.departures import cards_dealt

_ANY = {
    "suspect": Message("one of the suspects"),
    "weapon": Message("one of the weapons"),
    "room": Message("one of the rooms"),
}


def gap_statement(step: Step, words: Phrases) -> list[Message]:
    """Empty for a step that quotes no gap."""
    record, turns = words.record, words.turns(step.entries)
    entry = record.log[step.entries[0]] if step.entries else None
    if isinstance(entry, Leaves):
        return _departure(entry, turns, words)
    if not isinstance(entry, Question) or step.rule in (Rule.PASSED, Rule.SHOWN, Rule.STILL_ONE_OF):
        return []
    seats = [seat for seat in step.places if seat not in record.gone(step.entries[0])]
    who = words.names.one_of(words.who(seat) for seat in seats)
    if not seats:
        return [Message("Someone answered in %(turns)s, but there was nobody who could.", turns=turns)]
    if step.rule is Rule.SOMEONE_SHOWED:
        cards = words.all_cards(fact.card for fact in step.facts)
        return [
            Message(
                "Someone showed %(cards)s in %(turns)s, and it can only have been %(who)s.",
                cards=cards,
                turns=turns,
                who=who,
            )
        ]
    other = Message("a card of the kind that you missed")
    missed = dict.fromkeys(_ANY.get(kind, other).text(words.names.language) for kind in record.missed(entry))
    cards = words.names.one_of([*words.each_card(entry.cards), *missed])
    lead = [Message("You didn't catch all of the question in %(turns)s.", turns=turns)] if missed else []
    if step.rule is Rule.SOMEONE_ANSWERED:
        return [
            *lead,
            Message(
                "Someone answered in %(turns)s, so %(who)s had %(cards)s.", turns=turns, who=who, cards=cards
            ),
        ]
    if not missed and words.is_plain(seats[0]):
        return []
    return [
        *lead,
        Message("%(who)s answered in %(turns)s, and so had %(cards)s.", who=who, turns=turns, cards=cards),
    ]


def sum_of_hands(size: Size, words: Phrases) -> Message:
    total = cards_dealt(words.record)
    values = {"total": words.count(total), "number": total - size.number}
    if size.is_most:
        return Message(
            "The players were dealt %(total)s in all, and the others got at least %(number)s.", **values
        )
    return Message(
        "The players were dealt %(total)s in all, and the others got at most %(number)s.", **values
    )


def size_found(size: Size, words: Phrases) -> Message:
    who, count = words.owner(size.place), words.count(size.number)
    if size.is_most:
        return Message("So %(who)s has at most %(count)s.", who=who, count=count)
    return Message("So %(who)s has at least %(count)s.", who=who, count=count)


def whereabouts(fact: Fact, words: Phrases) -> Message:
    who, card = words.who(fact.place), words.names.phrase(fact.card)
    if fact.has:
        return Message("So %(who)s must have %(card)s now.", who=who, card=card)
    return Message("So %(who)s can't have %(card)s now.", who=who, card=card)


def _departure(entry: Leaves, turns: Message, words: Phrases) -> list[Message]:
    """One sentence for each receiver, so that no two lists have to be paired up."""
    told = [
        Message(
            "%(who)s left in %(turns)s, holding %(count)s.",
            who=words.who(entry.seat),
            turns=turns,
            count=words.count(len(entry.to)),
        )
    ]
    for place in dict.fromkeys(one.place for one in entry.to):
        cards = handed_to(place, entry, words)
        if place == FACE_UP:
            told.append(Message("%(cards)s went face up.", cards=cards))
        else:
            told.append(Message("%(who)s got %(cards)s.", who=words.who(place), cards=cards))
    return told


def handed_to(place: Place, entry: Leaves, words: Phrases) -> str:
    cards = words.each_card(one.card for one in entry.to if one.place == place and one.card is not None)
    if unseen := entry.unseen.count(place):
        cards.append(
            Message("%(count)s that you didn't see", count=words.count(unseen)).text(words.names.language)
        )
    return words.names.all_of(cards)
