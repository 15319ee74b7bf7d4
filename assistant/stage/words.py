"""What levels, bonus cards and seats are called."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Final

from assistant.engine import CENTRE, DECK, Bonus, Spot
from assistant.engine.cards import EDITION
from assistant.language import Message
from assistant.record import Card, Names, Player, Record
from assistant.table.lobby import MAX_NAME
from assistant.table.model import Table

LEVEL_NAMES: Final[Mapping[str, Message]] = {
    "casual": Message("Casual"),
    "sharp": Message("Sharp"),
    "master": Message("Master"),
}

LEVEL_LINES: Final[Mapping[str, Message]] = {
    "casual": Message("Crosses off the cards it sees, and asks about the rest."),
    "sharp": Message("Follows every answer, and misses no deduction."),
    "master": Message("Also reads your questions, and dares to guess."),
}

BONUS_NAMES: Final[Mapping[Bonus, Message]] = {
    Bonus.ANOTHER_TURN: Message("Another turn"),
    Bonus.ADD_SIX: Message("Add 6"),
    Bonus.ANY_ROOM: Message("Any room"),
    Bonus.ASK_ANYWHERE: Message("Ask from afar"),
    Bonus.REVEAL: Message("Cards on the table"),
    Bonus.SPY: Message("Eavesdrop"),
}

BONUS_EFFECTS: Final[Mapping[Bonus, Message]] = {
    Bonus.ANOTHER_TURN: Message("Take another turn, now or later."),
    Bonus.ADD_SIX: Message("Walk up to six more steps now, or add them to a later roll."),
    Bonus.ANY_ROOM: Message("Go straight to any room, and ask there."),
    Bonus.ASK_ANYWHERE: Message("Ask about any room, from where you stand."),
    Bonus.REVEAL: Message("A player of your choice shows everyone a card."),
    Bonus.SPY: Message("See the next card that passes between two other players."),
}


def table_names(language: str, table: Table | None = None) -> Names:
    """The cards' names, and each seat's: its people, or else its suspect."""
    cards = _names((), language)
    if table is None:
        return cards
    return _names(tuple(_seat_name(cards, at, table.names_at(at)) for at in table.suspects), language)


def _seat_name(cards: Names, suspect: Card, people: list[str]) -> str:
    """With a slash, a team reads as one player in a sentence. One too long for that goes by its suspect."""
    joined = "/".join(people)
    if len(joined) > MAX_NAME:
        return Message("Team %(suspect)s", suspect=cards.short(suspect)).text(cards.language)
    return joined or cards.short(suspect)


def listed(names: Names, cards: Iterable[Card]) -> str:
    return names.all_of(map(names.phrase, cards))


def spot_name(names: Names, spot: Spot) -> str:
    return Message("Centre").text(names.language) if spot == CENTRE else names.card(spot)


def spot_phrase(names: Names, spot: Spot) -> str:
    return Message("the centre").text(names.language) if spot == CENTRE else names.phrase(spot)


@lru_cache(maxsize=512)
def _names(players: tuple[str, ...], code: str) -> Names:
    seats = tuple(Player(name, 0) for name in players)
    return Names(Record(DECK, seats, None, (), edition=EDITION), code)
