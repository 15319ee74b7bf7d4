"""The sentences for what the set-up and the entries state, gaps included, and for remarks."""

from assistant.deduction.why.phrases import Phrases
from assistant.deduction.why.steps import Fact, Need, Rule, Size, Step, open_places
from assistant.language import Message
from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP, Leaves, Place, Question
from assistant.record.departures import cards_dealt


def statement(step: Step, words: Phrases) -> Message | None:
    """None for a step that follows from others."""
    cards = step.cards or [fact.card for fact in step.facts]
    places = step.places or [fact.place for fact in step.facts]
    every, either = words.all_cards(cards), words.any_card(cards)
    who = words.who(*places)
    is_plain = all(map(words.is_plain, places))
    turns = words.turns(step.entries)
    # A record that is read by another player calls its owner by name.
    owner = words.who(me) if (me := words.record.me) is not None and words.names.you is None else None
    match step.rule:
        case Rule.IN_MY_HAND if owner:
            return Message("%(who)s holds %(cards)s.", who=owner, cards=every)
        case Rule.NOT_IN_MY_HAND if owner:
            return Message("%(who)s doesn't hold %(cards)s.", who=owner, cards=either)
        case Rule.HOLDS if owner:
            return Message("%(who)s showed %(cards)s in %(turns)s.", who=who, cards=every, turns=turns)
        case Rule.PEEKED if owner:
            return Message(
                "In %(turns)s %(who)s saw %(cards)s among the face-down cards.",
                who=owner,
                cards=every,
                turns=turns,
            )
        case Rule.IN_MY_HAND:
            return Message("You hold %(cards)s.", cards=every)
        case Rule.NOT_IN_MY_HAND if not is_plain:
            return Message("You weren't dealt %(cards)s.", cards=either)
        case Rule.NOT_IN_MY_HAND:
            return Message("You don't hold %(cards)s.", cards=either)
        case Rule.FACE_UP if len(cards) == 1:
            return Message("%(card)s lies face up on the table.", card=every)
        case Rule.FACE_UP:
            return Message("%(cards)s lie face up on the table.", cards=every)
        case Rule.NOT_FACE_UP if not is_plain:
            return Message("%(card)s wasn't laid face up at the deal.", card=every)
        case Rule.NOT_FACE_UP:
            return Message("%(card)s isn't one of the face-up cards.", card=every)
        case Rule.EMPTY if places == [FACE_DOWN] * len(places):
            return Message("No cards lie face down in this game.")
        case Rule.EMPTY if not is_plain:
            return Message("%(who)s got no cards at the deal.", who=who)
        case Rule.EMPTY:
            return Message("%(who)s got no cards in this game.", who=who)
        case Rule.PASSED:
            return Message("%(who)s passed on %(cards)s in %(turns)s.", who=who, cards=every, turns=turns)
        case Rule.SHOWN if _shown_to_me(step, words):
            return Message("%(who)s showed you %(cards)s in %(turns)s.", who=who, cards=every, turns=turns)
        case Rule.SHOWN:
            return Message("%(who)s showed %(cards)s in %(turns)s.", who=who, cards=every, turns=turns)
        case Rule.HOLDS:
            return Message(
                "In %(turns)s you noted that %(who)s had %(cards)s.", who=who, cards=every, turns=turns
            )
        case Rule.LACKS:
            return Message(
                "In %(turns)s you noted that %(who)s didn't have %(cards)s.",
                who=who,
                cards=either,
                turns=turns,
            )
        case Rule.UNCLAIMED:
            return Message("In %(turns)s you noted that no player had %(cards)s.", cards=either, turns=turns)
        case Rule.CLEARED:
            return Message(
                "In %(turns)s you noted that the case file doesn't hold %(cards)s.", cards=either, turns=turns
            )
        case Rule.PEEKED:
            return Message(
                "In %(turns)s you saw %(cards)s among the face-down cards.", cards=every, turns=turns
            )
        case Rule.RIGHT_ACCUSATION:
            return Message("The right accusation in %(turns)s named %(cards)s.", cards=every, turns=turns)
        case Rule.WRONG_ACCUSATION:
            return Message(
                "The accusation in %(turns)s named %(cards)s, and it was wrong.", cards=every, turns=turns
            )
        case Rule.ANSWERED if places == (words.names.you,):
            return Message("You answered in %(turns)s, so you have %(cards)s.", cards=either, turns=turns)
        case Rule.ANSWERED:
            return Message(
                "%(who)s answered in %(turns)s, so they have %(cards)s.", who=who, cards=either, turns=turns
            )
        case Rule.MARKED:
            return _marked(step, words)
        case Rule.STILL_ONE_OF if not places:
            return Message(
                "The card that someone showed in %(turns)s was %(cards)s.", cards=either, turns=turns
            )
        case Rule.STILL_ONE_OF:
            return Message(
                "The card that %(who)s showed in %(turns)s was %(cards)s.", who=who, cards=either, turns=turns
            )
        case Rule.ROOM_LEFT:
            return _room_left(step.needs[0], step.size, words)
        case Rule.TOO_HARD:
            return Message("The reasoning here is too long for the notebook to work out in time.")
    return None


def _marked(step: Step, words: Phrases) -> Message:
    cards, who = [fact.card for fact in step.facts], words.owner(*(fact.place for fact in step.facts))
    if step.facts[0].has:
        return Message("You have found that %(who)s has %(cards)s.", who=who, cards=words.all_cards(cards))
    return Message("You have found that %(who)s can't have %(cards)s.", who=who, cards=words.any_card(cards))


def _shown_to_me(step: Step, words: Phrases) -> bool:
    record = words.record
    entries = [record.log[index] for index in step.entries]
    return all(isinstance(entry, Question) and entry.by == words.names.you for entry in entries)


def _room_left(need: Need, most: Size | None, words: Phrases) -> Message:
    if need.place == CASE_FILE:
        return Message("The case file holds %(cards)s.", cards=words.any_card(need.cards))
    unnamed = open_places(words.record)
    if need.place == words.record.me and need.place in unnamed:
        return Message("Your hand may have been entered wrongly, so this sheet leaves part of it open.")
    if need.place == FACE_UP and need.place in unnamed:
        return Message("A face-up card may have been entered wrongly, so this sheet leaves it open.")
    who, number, choices = words.who(need.place), need.number, len(need.cards)
    if need.place == words.names.you:
        who = Message("your own hand").text(words.names.language)
    if most:
        return Message(
            "%(who)s has between %(least)s and %(most)s cards that aren't known yet, "
            "out of %(choices)s possible.",
            who=who,
            least=number,
            most=most.number,
            choices=choices,
        )
    if number == 1:
        return Message(
            "%(who)s has one card that isn't known yet, out of %(choices)s possible.",
            who=who,
            choices=choices,
        )
    return Message(
        "%(who)s has %(number)s cards that aren't known yet, out of %(choices)s possible.",
        who=who,
        number=number,
        choices=choices,
    )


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
