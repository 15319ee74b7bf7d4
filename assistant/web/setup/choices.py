"""The decks that a set-up can choose between."""

from dataclasses import replace

from assistant.language import Message
from assistant.record import Record
from assistant.record.deck import Deck
from assistant.record.editions import editions
from assistant.store import decks
from assistant.store.decks import KeptDeck
from assistant.web.context import database
from assistant.web.device import owner
from assistant.web.preferences import language, say

AS_BEFORE = "as_before"


def deck_choices() -> dict[str, KeptDeck]:
    """The editions and this device's own decks, by id."""
    printed = {key: KeptDeck(box.title(language()), Deck.printed(key)) for key, box in editions().items()}
    with database().read() as db:
        return printed | decks.kept(db, owner())


def choices_with(record: Record) -> tuple[dict[str, KeptDeck], str]:
    """The same, and which of them is the record's deck. One that is none of them is added."""
    choices, deck = deck_choices(), Deck.of(record)
    for key, choice in choices.items():
        if replace(choice.deck, printing=deck.printing) == deck:
            return choices | {key: replace(choice, deck=deck)}, key
    return choices | {AS_BEFORE: KeptDeck(say(Message("As before")), deck)}, AS_BEFORE
