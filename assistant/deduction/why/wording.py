"""Puts steps into the reader's language: why something follows, or how something breaks."""

from collections.abc import Iterator, Sequence

from assistant.deduction.clues import Lot
from assistant.deduction.why.phrases import Phrases, Sentence
from assistant.deduction.why.steps import Fact, Need, Rule, Step
from assistant.deduction.why.wording_statements import (
    gap_statement,
    size_found,
    statements,
    sum_of_hands,
    whereabouts,
)
from assistant.language import Message
from assistant.record import CASE_FILE, FACE_UP, Card, Names

_SHORT_CHAIN = 5


def sentences(steps: Sequence[Step], names: Names) -> list[Sentence]:
    """One for each step. It may be a reason and what follows from it."""
    words = Phrases(names)
    found = []
    for step in steps:
        lead, conclusion = ([*map(words.say, part)] for part in _messages(step, steps, words))
        found.append(Sentence(" ".join(lead + conclusion), step.cited, step.depth, " ".join(conclusion)))
    return found


def _messages(step: Step, steps: Sequence[Step], words: Phrases) -> tuple[list[Message], list[Message]]:
    """What leads up to the step's conclusion, and the conclusion."""
    if step.rule is Rule.SUPPOSE:
        return [_supposition(step.facts[0], words)], []
    if step.rule is Rule.NOW and step.facts[0].place == FACE_UP:
        return [], [_pile_conclusion(FACE_UP, [step.facts[0].card], step.facts[0].has, words)]
    if step.rule is Rule.NOW:
        return [], [whereabouts(step.facts[0], words)]
    if gap := gap_statement(step, words):
        return gap, []
    if stated := statements(step, words):
        return stated, [*_conclusions(step, words)] if step.rule is Rule.PASSED and len(steps) == 1 else []
    if step.size:
        return [*reasons(step, words)], [size_found(step.size, words)]
    if not step.facts:
        *lead, broken = breakage(step, steps, words)
        return lead, [broken]
    if step.rule is Rule.ONE_OF and len(step.needs[0].cards) > 1 and len(steps) > _SHORT_CHAIN:
        # In a longer argument, the reader needs telling which answer is meant and what was ruled out.
        (fact,) = step.facts
        return [], words.about(
            [fact.place],
            Message("With %(others)s ruled out, you must have shown %(card)s in %(turns)s."),
            Message("With %(others)s ruled out, %(who)s must have shown %(card)s in %(turns)s."),
            others=words.all_cards(card for card in step.needs[0].cards if card != fact.card),
            card=words.names.phrase(fact.card),
            turns=words.turns(step.cited),
        )
    lead = [*reasons(step, words)]
    if step.rule is Rule.ELSEWHERE and len(steps) > 2:
        lead.append(Message("A card can be in only one place."))
    return lead, [*_conclusions(step, words)]


def _conclusions(step: Step, words: Phrases) -> Iterator[Message]:
    by_place: dict[Lot, list[Card]] = {}
    for fact in step.facts:
        by_place.setdefault(fact.place, []).append(fact.card)
    has = step.facts[0].has
    seats: dict[str, list[Lot]] = {}
    for place, cards in by_place.items():
        if _is_hand(place, words):
            seats.setdefault(words.all_cards(cards) if has else words.no_card(cards), []).append(place)
    for listed, places in seats.items():
        others = [place for place in places if place != words.names.you or not words.is_plain(place)]
        if others != places:
            yield (
                Message("So you have %(cards)s.", cards=listed)
                if has
                else Message("So you can't have %(cards)s.", cards=listed)
            )
        if has:
            yield from (
                Message("So %(who)s has %(cards)s.", who=words.lot(one), cards=listed) for one in others
            )
        elif others:
            yield Message.plural(
                "So %(who)s can't have %(cards)s.",
                "So %(who)s can't have %(cards)s.",
                len(others),
                who=words.lot(*others),
                cards=listed,
            )
    for place, cards in by_place.items():
        if not _is_hand(place, words):
            yield _pile_conclusion(place, cards, has, words)


def _is_hand(lot: Lot, words: Phrases) -> bool:
    return isinstance(lot, int) or not words.is_plain(lot)


def _pile_conclusion(place: Lot, cards: list[Card], has: bool, words: Phrases) -> Message:
    listed = words.all_cards(cards) if has else words.no_card(cards)
    if place == FACE_UP:
        if has:
            return Message.plural(
                "So %(cards)s must lie face up.", "So %(cards)s must lie face up.", len(cards), cards=listed
            )
        return Message("So the face-up cards can't include %(cards)s.", cards=listed)
    if place != CASE_FILE:
        if has:
            return Message.plural(
                "So %(cards)s must lie face down.",
                "So %(cards)s must lie face down.",
                len(cards),
                cards=listed,
            )
        return Message("So the face-down cards can't include %(cards)s.", cards=listed)
    if has:
        return Message.plural(
            "So %(cards)s is in the case file.",
            "So %(cards)s are in the case file.",
            len(cards),
            cards=listed,
        )
    if len(cards) == 1:
        return Message("So %(card)s isn't in the case file.", card=listed)
    return Message("So the case file can't hold %(cards)s.", cards=listed)


def _supposition(fact: Fact, words: Phrases) -> Message:
    card, who = words.names.phrase(fact.card), words.lot(fact.place)
    if _is_hand(fact.place, words) or fact.place == FACE_UP:
        if fact.has:
            return Message("Suppose %(who)s had %(card)s.", who=who, card=card)
        return Message("Suppose %(who)s didn't have %(card)s.", who=who, card=card)
    if fact.place == CASE_FILE:
        if fact.has:
            return Message("Suppose %(card)s was in the case file.", card=card)
        return Message("Suppose %(card)s wasn't in the case file.", card=card)
    if fact.has:
        return Message("Suppose %(card)s lay face down.", card=card)
    return Message("Suppose %(card)s didn't lie face down.", card=card)


_NO_OTHER = {
    "suspect": Message("No other suspect is left."),
    "weapon": Message("No other weapon is left."),
    "room": Message("No other room is left."),
}
_ONLY_ONE = {
    "suspect": Message("The case file holds only one suspect."),
    "weapon": Message("The case file holds only one weapon."),
    "room": Message("The case file holds only one room."),
}
_NONE_LEFT = {
    "suspect": Message("But then no suspect is left for the case file."),
    "weapon": Message("But then no weapon is left for the case file."),
    "room": Message("But then no room is left for the case file."),
}


def reasons(step: Step, words: Phrases) -> Iterator[Message]:
    """What is said before a step's conclusion. Some rules need no words."""
    every, who = words.all_cards(step.cards), words.lot(*step.places)
    match step.rule:
        case Rule.NOT_ALL:
            yield Message("The cards of a wrong accusation can't all be in the case file.")
        case Rule.LAST_ANSWER:
            turns = words.turns(step.cited)
            yield Message("That leaves only %(card)s for the answer in %(turns)s.", card=every, turns=turns)
        case Rule.AT_LEAST:
            yield from _kept_apart(step, words)
            yield Message("%(who)s has %(cards)s.", who=who, cards=_held(step, words))
        case Rule.AT_MOST if step.cards:
            yield Message("%(who)s can't have anything but %(cards)s.", who=who, cards=every)
        case Rule.ADD_UP if step.size:
            yield sum_of_hands(step.size, words)
        case Rule.FULL if not step.cards and not step.needs:
            yield Message("%(who)s has no cards.", who=who)
        case Rule.FULL if len(words.sizes(step.places[0])) > 1:
            yield from _kept_apart(step, words)
            yield Message.plural(
                "%(who)s can't have more than one card: %(cards)s.",
                "%(who)s can't have more than %(num)s cards: %(cards)s.",
                len(step.cards) + len(step.needs),
                who=who,
                cards=_held(step, words),
            )
        case Rule.FULL:
            yield from _kept_apart(step, words)
            yield Message.plural(
                "%(who)s has just one card: %(cards)s.",
                "%(who)s has just %(num)s cards: %(cards)s.",
                len(step.cards) + len(step.needs),
                who=who,
                cards=_held(step, words),
            )
        case Rule.ONLY_CARDS_LEFT if len(words.sizes(step.places[0])) > 1:
            yield Message.plural(
                "%(who)s has at least one card, and can't have anything but %(cards)s.",
                "%(who)s has at least %(num)s cards, and can't have anything but %(cards)s.",
                len(step.cards),
                who=who,
                cards=every,
            )
        case Rule.ONLY_CARDS_LEFT:
            yield Message.plural(
                "%(who)s has one card, and only %(cards)s is still possible.",
                "%(who)s has %(num)s cards, and only %(num)s are still possible: %(cards)s.",
                len(step.cards),
                who=who,
                cards=every,
            )
        case Rule.ONLY_PLACE:
            yield Message("That leaves just one place for %(card)s.", card=every)
        case Rule.ONE_PER_CATEGORY:
            yield _ONLY_ONE.get(
                _category(step, words), Message("The case file holds only one card of each kind.")
            )
        case Rule.LAST_OF_CATEGORY:
            yield _NO_OTHER.get(_category(step, words), Message("No other card of that kind is left."))
        case Rule.SHARED_OUT:
            yield from (_needed(need, words) for need in step.needs)
            yield Message.plural(
                "That takes one card, so this is used up: %(cards)s.",
                "That takes %(num)s different cards, so these are all used up: %(cards)s.",
                len(step.cards),
                cards=every,
            )
        case Rule.CROWDED:
            yield _confined(step, words)
            yield Message("That leaves no space there for another such card.")
        case Rule.OTHERWISE:
            # Translators: What was supposed has led to a contradiction.
            yield Message("That doesn't work.")


def breakage(step: Step, steps: Sequence[Step], words: Phrases) -> Iterator[Message]:
    every, who, turns = words.all_cards(step.cards), words.lot(*step.places), words.turns(step.cited)
    match step.rule:
        case Rule.ONE_OF:
            yield from words.about(
                [step.needs[0].place],
                Message("But then you had no card to show in %(turns)s."),
                Message("But then %(who)s had no card to show in %(turns)s."),
                turns=turns,
            )
        case Rule.NOT_ALL:
            yield Message("But then the accusation in %(turns)s was right.", turns=turns)
        case Rule.LAST_ANSWER:
            yield Message("But then no card is left for the answer in %(turns)s.", turns=turns)
        case Rule.ADD_UP:
            yield Message("But then the hands can't add up to the cards that were dealt.")
        case Rule.FULL if len(words.sizes(step.places[0])) > 1:
            yield from _kept_apart(step, words)
            yield Message(
                "But then %(who)s would have too many cards: %(cards)s.", who=who, cards=_held(step, words)
            )
        case Rule.FULL:
            yield from _kept_apart(step, words)
            yield Message.plural(
                "But then %(who)s would have at least one card instead of %(size)s: %(cards)s.",
                "But then %(who)s would have at least %(num)s cards instead of %(size)s: %(cards)s.",
                len(step.cards) + len(step.needs),
                who=who,
                size=words.sizes(step.places[0]).start,
                cards=_held(step, words),
            )
        case Rule.ONLY_CARDS_LEFT:
            yield Message("But then %(who)s can't get enough cards from those that are left.", who=who)
        case Rule.ONLY_PLACE:
            yield Message("But then there is no place left for %(card)s.", card=every)
        case Rule.ONE_PER_CATEGORY:
            yield Message("But the case file has room for only one of %(cards)s.", cards=every)
        case Rule.LAST_OF_CATEGORY:
            other = Message("But then no card of that kind is left for the case file.")
            yield _NONE_LEFT.get(_category(step, words), other)
        case Rule.SHARED_OUT:
            yield from (_needed(need, words) for need in step.needs)
            yield Message.plural(
                "But that takes one card, with only %(left)s to share.",
                "But that takes %(num)s different cards, with only %(left)s to share.",
                sum(need.number for need in step.needs),
                left=len(step.cards),
            )
        case Rule.CROWDED:
            yield _confined(step, words)
            yield Message.plural(
                "But that is one card, and there is room for only %(room)s.",
                "But that is %(num)s cards, and there is room for only %(room)s of them.",
                len(step.cards),
                room=sum(need.number for need in step.needs),
            )
        case Rule.TWO_PLACES:
            yield Message("But %(card)s can't be in two places.", card=every)
        case Rule.PEEKS_DIFFER:
            yield Message("But the face-down cards never move, so those two looks don't agree.")
        case _:
            yield _clash(step, steps, words)


def _clash(step: Step, steps: Sequence[Step], words: Phrases) -> Message:
    (card,), (place,) = step.cards, step.places
    phrase, who = words.names.phrase(card), words.lot(place)
    steps = steps if words.is_plain(place) else ()  # A lot neither passes nor shows.
    if any(other.rule is Rule.PASSED and Fact(card, place, False) in other.facts for other in steps):
        yours = Message("But you can't pass while holding %(card)s.")
        return words.about(
            [place], yours, Message("But %(who)s can't pass while holding %(card)s."), card=phrase
        )[0]
    if any(other.rule is Rule.SHOWN and Fact(card, place, True) in other.facts for other in steps):
        yours = Message("But you can't show %(card)s without holding that card.")
        theirs = Message("But %(who)s can't show %(card)s without holding that card.")
        return words.about([place], yours, theirs, card=phrase)[0]
    return Message("But %(who)s can't both have and not have %(card)s.", who=who, card=phrase)


def _category(step: Step, words: Phrases) -> str:
    return words.record.category_of[step.cards[0]]


def _kept_apart(step: Step, words: Phrases) -> Iterator[Message]:
    who, turns = words.who(*step.places), words.turns(step.cited)
    if len(step.needs) == 2:
        yield Message(
            "The questions in %(turns)s have no possible card in common, "
            "so %(who)s showed two different cards.",
            who=who,
            turns=turns,
        )
    elif len(step.needs) > 2:
        yield Message(
            "No two of the questions in %(turns)s have a possible card in common, "
            "so %(who)s showed a different card each time.",
            who=who,
            turns=turns,
        )


def _held(step: Step, words: Phrases) -> str:
    """The cards that are known to be in a hand, by name or by the turns in which they were shown."""
    held = words.each_card(step.cards)
    if step.needs:
        turns = words.turns(step.cited)
        # Translators: A card that ends a list: "Anna has just 2 cards: Plum and the one shown in turn 3."
        shown = Message.plural(
            "the one shown in %(turns)s", "the ones shown in %(turns)s", len(step.needs), turns=turns
        )
        held.append(shown.text(words.names.language))
    return words.names.all_of(held)


def _needed(need: Need, words: Phrases) -> Message:
    if need.place == CASE_FILE:
        return Message("The case file holds %(cards)s.", cards=words.any_card(need.cards))
    who = words.lot(need.place)
    if need.number == 1:
        return Message("%(who)s has %(cards)s.", who=who, cards=words.any_card(need.cards))
    values = {"who": who, "number": need.number, "cards": words.all_cards(need.cards)}
    if len(words.sizes(need.place)) > 1:
        return Message("%(who)s has at least %(number)s of these: %(cards)s.", **values)
    return Message("%(who)s has %(number)s of these: %(cards)s.", **values)


def _confined(step: Step, words: Phrases) -> Message:
    holders = words.names.one_of(words.lot(place) for place in step.places)
    # Translators: %(who)s may be a choice, such as "Anna or the case file".
    return Message("Only %(who)s can have %(cards)s.", who=holders, cards=words.all_cards(step.cards))
