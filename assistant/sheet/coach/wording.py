"""The rungs of a hint, in words that a child can read. The last rung is the proof, which `why/` words."""

from assistant.deduction.why import Rule, Step
from assistant.deduction.why.phrases import Phrases
from assistant.language import Message
from assistant.record import CASE_FILE, Names
from assistant.sheet.coach.hints import Hint

_HARD = (Rule.SHARED_OUT, Rule.CROWDED, Rule.OTHERWISE)
_ONE_PLACE = Message("A card can be in only one place. Where is this one?")
# The rules whose question needs no names.
_QUESTIONS = {
    Rule.IN_MY_HAND: _ONE_PLACE,
    Rule.ELSEWHERE: _ONE_PLACE,
    Rule.SHOWN: _ONE_PLACE,
    Rule.NOT_IN_MY_HAND: Message("Look at your own cards. Is it one of them?"),
    Rule.PASSED: Message("A player who passes has none of the cards. Who passed on this one?"),
    Rule.ONLY_PLACE: Message("Every card is somewhere. Which places are crossed out, and which is left?"),
    Rule.LAST_OF_CATEGORY: Message("The case file holds one card of each kind. Which others can't it be?"),
    Rule.ONE_PER_CATEGORY: Message("The case file holds one card of each kind. Do you know which already?"),
    Rule.NOT_ALL: Message("That accusation was wrong. Can all of its cards be in the case file?"),
    Rule.LAST_ANSWER: Message("Somebody showed a card. Which cards can't it have been?"),
    Rule.SHARED_OUT: Message("A few cards must be shared out. Who needs them, and are any left over?"),
    Rule.CROWDED: Message("Some cards fit in only a few places. Is there room for this card too?"),
}


def where_to_look(hint: Hint, names: Names) -> Message:
    card = names.phrase(hint.cell.card)
    if hint.mends_mark:
        return Message("One of your marks is wrong. Look at %(card)s.", card=card)
    if hint.crux is None or hint.crux.rule in _HARD:
        return Message("This is a hard one. Look at %(card)s.", card=card)
    return Message("Look at %(card)s.", card=card)


def which_turns(hint: Hint, names: Names) -> Message:
    if not hint.entries:
        return Message("You don't need the log for this. It is all on your sheet.")
    # Translators: %(turns)s is "turn 3" or "turns 3 and 5".
    return Message("Read %(turns)s again.", turns=Phrases(names).turns(hint.entries))


def rule_as_question(hint: Hint, names: Names) -> Message:
    asked = hint.crux and _question(hint.crux, Phrases(names))
    if asked:
        return asked
    if hint.mends_mark:
        return Message("Pretend that your mark is right. What goes wrong?")
    return Message("This one takes a few steps. Where could the card be, and where can't it?")


def _question(step: Step, words: Phrases) -> Message | None:
    place = step.places[0] if step.places else step.needs[0].place if step.needs else None
    is_player = isinstance(place, int) and place != words.record.me and words.is_plain(place)
    who = words.who(place) if place is not None and is_player else None
    match step.rule:
        case Rule.ONE_OF if who and len(step.needs[0].cards) == 3:
            return Message("%(who)s showed one of three cards. Which two can't it be?", who=who)
        case Rule.ONE_OF if who:
            return Message("%(who)s showed a card. Which cards can't it have been?", who=who)
        case Rule.ONE_OF:
            return _QUESTIONS[Rule.LAST_ANSWER]
        case Rule.FULL if who and step.needs:
            return Message(
                "Count the cards that %(who)s has or has shown. Is there room for any more?", who=who
            )
        case Rule.FULL if who:
            return Message("How many cards does %(who)s have? Have you found them all?", who=who)
        case Rule.FULL:
            return Message("Count the cards that you know in one place. Is there room for any more?")
        case Rule.ONLY_CARDS_LEFT if who:
            return Message("How many cards does %(who)s have? How many aren't crossed out?", who=who)
        case Rule.ONLY_CARDS_LEFT:
            return Message("One place must have more cards than you have ticked. Which are left for it?")
        case Rule.OTHERWISE if step.facts:
            return _pretence(step, words)
    return _QUESTIONS.get(step.rule)


def _pretence(step: Step, words: Phrases) -> Message | None:
    card, place, has = step.facts[0]
    phrase = words.names.phrase(card)
    if place == CASE_FILE and has:
        return Message("Pretend that %(card)s isn't in the case file. What goes wrong?", card=phrase)
    if place == CASE_FILE:
        return Message("Pretend that %(card)s is in the case file. What goes wrong?", card=phrase)
    if not isinstance(place, int) or place == words.record.me or not words.is_plain(place):
        return None
    who = words.who(place)
    if has:
        return Message("Pretend that %(who)s doesn't have %(card)s. What goes wrong?", who=who, card=phrase)
    return Message("Pretend that %(who)s has %(card)s. What goes wrong?", who=who, card=phrase)
