"""The cards of the default game."""

from assistant.engine import DEFAULT_VARIANT

DECK, CARDS = DEFAULT_VARIANT.deck, DEFAULT_VARIANT.cards
SUSPECTS, WEAPONS, ROOMS = DECK["suspect"], DECK["weapon"], DECK["room"]
