"""The sentences for what the set-up and the entries state, gaps included, and for remarks."""

from collections import Counter
from collections.abc import Sequence

from assistant.deduction.why.phrases import Phrases
from assistant.deduction.why.steps import Fact, Need, Rule, Size, Step, open_places
from assistant.language import Message
from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP, Card, Leaves, Place, Question
from assistant.record.departures import cards_dealt


def statements(step: Step, words: Phrases) -> list[Message]:
    """Empty for a step that follows from others."""
    cards = step.cards or [fact.card for fact in step.facts]
    places = step.places or [fact.place for fact in step.facts]
    every, turns = words.all_cards(cards), words.turns(step.entries)
    is_read_by_another = words.record.me is not None and words.names.you is None
    match step.rule:
        case Rule.EMPTY if places == [FACE_DOWN] * len(places):
            return [Message("No cards lie face down in this game.")]
        case Rule.EMPTY:
            return [Message("%(who)s has no cards.", who=words.lot(one)) for one in dict.fromkeys(places)]
        case Rule.PASSED:
            yours = Message("You passed on %(cards)s in %(turns)s.")
            # Translators: To pass is to have no card to show. The plural is for several players.
            theirs = Message.plural(
                "%(who)s passed on %(cards)s in %(turns)s.", "%(who)s passed on %(cards)s in %(turns)s.", 1
            )
        case Rule.SHOWN | Rule.HOLDS if step.rule is Rule.SHOWN or is_read_by_another:
            yours = Message("You showed %(cards)s in %(turns)s.")
            theirs = Message("%(who)s showed %(cards)s in %(turns)s.")
            if _shown_to_me(step, words):
                theirs = Message("%(who)s showed you %(cards)s in %(turns)s.")
        case Rule.HOLDS:
            yours = Message("In %(turns)s you noted that you had %(cards)s.")
            theirs = Message("In %(turns)s you noted that %(who)s had %(cards)s.")
        case Rule.LACKS:
            every, yours = (
                words.no_card(cards),
                Message("In %(turns)s you noted that you didn't have %(cards)s."),
            )
            theirs = Message("In %(turns)s you noted that %(who)s didn't have %(cards)s.")
        case Rule.ANSWERED:
            every, yours = words.any_card(cards), Message("You answered in %(turns)s, so you have %(cards)s.")
            # Translators: "They" is that one player. Use no word that depends on a player's gender.
            theirs = Message("%(who)s answered in %(turns)s, so they have %(cards)s.")
        case Rule.STILL_ONE_OF if places:
            every, yours = (
                words.any_card(cards),
                Message("The card that you showed in %(turns)s was %(cards)s."),
            )
            theirs = Message("The card that %(who)s showed in %(turns)s was %(cards)s.")
        case _:
            stated = _statement(step, cards, all(map(words.is_plain, places)), turns, words)
            return [stated] if stated else []
    return words.about(places, yours, theirs, cards=every, turns=turns)


def _statement(
    step: Step, cards: Sequence[Card], is_plain: bool, turns: str, words: Phrases
) -> Message | None:
    every, neither = words.all_cards(cards), words.no_card(cards)
    # A record that is read by another player calls its owner by name.
    owner = words.who(me) if (me := words.record.me) is not None and words.names.you is None else None
    match step.rule:
        case Rule.IN_MY_HAND if owner:
            return Message("%(who)s has %(cards)s.", who=owner, cards=every)
        case Rule.NOT_IN_MY_HAND if owner:
            return Message("%(who)s doesn't hold %(cards)s.", who=owner, cards=neither)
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
            return Message("You weren't dealt %(cards)s.", cards=neither)
        case Rule.NOT_IN_MY_HAND:
            return Message("You don't hold %(cards)s.", cards=neither)
        case Rule.FACE_UP:
            return Message.plural(
                "%(cards)s lies face up on the table.",
                "%(cards)s lie face up on the table.",
                len(set(cards)),
                cards=every,
            )
        case Rule.NOT_FACE_UP if not is_plain:
            return Message("The cards laid face up at the deal didn't include %(cards)s.", cards=neither)
        case Rule.NOT_FACE_UP:
            return Message.plural(
                "%(cards)s isn't one of the face-up cards.",
                "%(cards)s aren't among the face-up cards.",
                len(set(cards)),
                cards=every,
            )
        case Rule.UNCLAIMED:
            return Message("In %(turns)s you noted that no player had %(cards)s.", cards=neither, turns=turns)
        case Rule.CLEARED:
            return Message(
                "In %(turns)s you noted that the case file doesn't hold %(cards)s.",
                cards=neither,
                turns=turns,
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
        case Rule.MARKED:
            return _marked(step, words)
        case Rule.STILL_ONE_OF:
            return Message(
                "The card that someone showed in %(turns)s was %(cards)s.",
                cards=words.any_card(cards),
                turns=turns,
            )
        case Rule.ROOM_LEFT:
            return _room_left(step.needs[0], step.size, words)
        case Rule.TOO_HARD:
            return Message("The reasoning here is too long for the notebook to work out in time.")
    return None


def _marked(step: Step, words: Phrases) -> Message:
    cards, places = [fact.card for fact in step.facts], {fact.place for fact in step.facts}
    who = words.lot(*places)
    if step.facts[0].has:
        return Message("You have found that %(who)s has %(cards)s.", who=who, cards=words.all_cards(cards))
    return Message.plural(
        "You have found that %(who)s can't have %(cards)s.",
        "You have found that %(who)s can't have %(cards)s.",
        len(places),
        who=who,
        cards=words.no_card(cards),
    )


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
    who, choices = words.who(need.place), len(need.cards)
    if most:
        return Message.plural(
            "%(who)s has %(least)s or 1 card that isn't known yet, out of %(choices)s possible.",
            "%(who)s has between %(least)s and %(num)s cards that aren't known yet, "
            "out of %(choices)s possible.",
            most.number,
            who=who,
            least=need.number,
            choices=choices,
        )
    return Message.plural(
        "%(who)s has one card that isn't known yet, out of %(choices)s possible.",
        "%(who)s has %(num)s cards that aren't known yet, out of %(choices)s possible.",
        need.number,
        who=who,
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
            # Translators: %(who)s may be a choice, such as "Anna or Bo".
            Message(
                "Someone showed %(cards)s in %(turns)s, so %(who)s had %(cards)s.",
                cards=cards,
                turns=turns,
                who=who,
            )
        ]
    # Translators: This and "one of the rooms" end the list in "Anna answered, and so had %(cards)s".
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
    yours = Message("You answered in %(turns)s, and so had %(cards)s.")
    theirs = Message("%(who)s answered in %(turns)s, and so had %(cards)s.")
    return lead + words.about(seats, yours, theirs, turns=turns, cards=cards)


def sum_of_hands(size: Size, words: Phrases) -> Message:
    total = cards_dealt(words.record)
    if size.is_most:
        return Message.plural(
            "The players were dealt one card in all, and the others got at least %(rest)s.",
            "The players were dealt %(num)s cards in all, and the others got at least %(rest)s.",
            total,
            rest=total - size.number,
        )
    return Message.plural(
        "The players were dealt one card in all, and the others got at most %(rest)s.",
        "The players were dealt %(num)s cards in all, and the others got at most %(rest)s.",
        total,
        rest=total - size.number,
    )


def size_found(size: Size, words: Phrases) -> Message:
    who = words.lot(size.place)
    if size.is_most:
        return Message.plural(
            "So %(who)s has at most %(num)s card.",
            "So %(who)s has at most %(num)s cards.",
            size.number,
            who=who,
        )
    return Message.plural(
        "So %(who)s has at least %(num)s card.",
        "So %(who)s has at least %(num)s cards.",
        size.number,
        who=who,
    )


def whereabouts(fact: Fact, words: Phrases) -> Message:
    if fact.has:
        yours, theirs = Message("So you have %(cards)s."), Message("So %(who)s must have %(cards)s now.")
    else:
        yours, theirs = (
            Message("So you can't have %(cards)s."),
            Message("So %(who)s can't have %(cards)s now."),
        )
    return words.about([fact.place], yours, theirs, cards=words.names.phrase(fact.card))[0]


def _departure(entry: Leaves, turns: str, words: Phrases) -> list[Message]:
    """One sentence for each receiver, so that no two lists have to be paired up."""
    told = [
        Message.plural(
            "%(who)s left in %(turns)s, holding %(num)s card.",
            "%(who)s left in %(turns)s, holding %(num)s cards.",
            len(entry.to),
            who=words.who(entry.seat),
            turns=turns,
        )
    ]
    for place, count in Counter(one.place for one in entry.to).items():
        cards = handed_to(place, entry, words)
        if place == FACE_UP:
            told.append(
                Message.plural("%(cards)s went face up.", "%(cards)s went face up.", count, cards=cards)
            )
        else:
            told += words.about(
                [place], Message("You got %(cards)s."), Message("%(who)s got %(cards)s."), cards=cards
            )
    return told


def handed_to(place: Place, entry: Leaves, words: Phrases) -> str:
    cards = words.each_card(one.card for one in entry.to if one.place == place and one.card is not None)
    if unseen := entry.unseen.count(place):
        # Translators: It ends the list of cards in "Anna got %(cards)s" and "%(cards)s went face up".
        rest = Message.plural("one card that you didn't see", "%(num)s cards that you didn't see", unseen)
        cards.append(rest.text(words.names.language))
    return words.names.all_of(cards)
