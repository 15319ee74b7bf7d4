"""What levels, bonus cards and seats are called."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Final

from assistant.engine import CENTRE, DEFAULT_VARIANT, Bonus, Spot, Variant
from assistant.game.model import Table
from assistant.language import Message
from assistant.record import Card, Names, Player
from assistant.record.text import folded

# Of a name in a title or a sentence.
_MOST_LETTERS: Final = 20
# By suspect. They are short, and read alike in every language.
_COMPUTERS: Final = ("Ada", "Hugo", "Iris", "Otto", "Vera", "Theo")

LEVEL_NAMES: Final[Mapping[str, Message]] = {
    # Translators: This, "Sharp" and "Master" are the computer's levels.
    "casual": Message("Casual"),
    "sharp": Message("Sharp"),
    "master": Message("Master"),
}

LEVEL_LINES: Final[Mapping[str, Message]] = {
    "casual": Message("Crosses off the cards it sees, and asks about the rest."),
    "sharp": Message("Follows every answer, and misses no deduction."),
    "master": Message("Also reads your questions, and dares to guess."),
}

DICE_NAMES: Final[Mapping[int, Message]] = {
    2: Message("Two dice"),
    1: Message("One die"),
    0: Message("No dice"),
}

DICE_LINES: Final[Mapping[int, Message]] = {
    2: Message("As the rules are printed."),
    1: Message("A house rule for a longer game, where the passages matter."),
    0: Message("A house rule for a short game: go to the next room either way, or by a passage."),
}

BONUS_NAMES: Final[Mapping[Bonus, Message]] = {
    # Translators: These six are the names of bonus cards.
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


def table_names(language: str, table: Table) -> Names:
    """The cards' names, and each seat's. No seat goes by its suspect, since that is a card too."""
    cards = card_names(language, table.variant)
    seats = tuple(_seat_name(cards, table, at) for at in table.suspects)
    return _names(seats, language, table.variant, has_long_names(table))


def has_long_names(table: Table) -> bool:
    """Then everybody goes by a short name, as in a notebook. A team goes by a number instead."""
    return not table.teams and any(len(person.name) > _MOST_LETTERS for person in table.people)


def card_names(language: str, variant: Variant = DEFAULT_VARIANT) -> Names:
    return _names((), language, variant)


def variant_tags(variant: Variant, language: str) -> list[str]:
    """The game's name, then whatever else is unusual."""
    usual = Variant(variant.game)
    dice = [] if variant.dice == usual.dice else [DICE_NAMES[variant.dice].text(language)]
    return [usual.box.title(language), *dice, *cards_tags(variant, language)]


def cards_tags(variant: Variant, language: str) -> list[str]:
    if variant.title:
        return [variant.title]
    edition = [] if variant.edition == variant.rules.editions[0] else [variant.box.title(language)]
    return [*edition, *([variant.box.printings[variant.printing].title] if variant.printing else [])]


def computer_name(cards: Names, suspect: Card, people: Iterable[str] = ()) -> str:
    name = _COMPUTERS[cards.record.deck["suspect"].index(suspect)]
    is_taken = _names_a_card(name, cards) or any(folded(name) in folded(one).split() for one in people)
    return f"Robo-{name}" if is_taken else name


def _seat_name(cards: Names, table: Table, suspect: Card) -> str:
    """With a slash, a team reads as one player in a sentence. One too long for that goes by a number."""
    if not table.people_at(suspect):
        return computer_name(cards, suspect, (person.name for person in table.people))
    people = table.names_at(suspect)
    if len("/".join(people)) > _MOST_LETTERS and not has_long_names(table):
        return Message("Team %(number)s", number=table.suspects.index(suspect) + 1).text(cards.language)
    # Translators: The name of somebody who plays alone, and has given none.
    people = people or [Message("Detective").text(cards.language)]
    # Translators: A title for a player of any gender who is named like a card. It must come first.
    titled = Message("Detective %(name)s")
    return "/".join(
        titled.filled(name=name).text(cards.language) if _names_a_card(name, cards) else name
        for name in people
    )


@lru_cache(maxsize=1024)
def _names_a_card(name: str, cards: Names) -> bool:
    """By how it begins, since a button has only the first name."""
    labels = (label for card in cards.record.cards for label in (cards.card(card), cards.short(card)))
    return any(f"{folded(name)} ".startswith(f"{folded(label)} ") for label in labels)


def listed(names: Names, cards: Iterable[Card]) -> str:
    return names.all_of(map(names.phrase, cards))


def spot_name(names: Names, spot: Spot) -> str:
    return Message("Centre").text(names.language) if spot == CENTRE else names.card(spot)


def spot_phrase(names: Names, spot: Spot) -> str:
    # Translators: Like a room's phrase, it fills %(room)s and takes its forms.
    return Message("the centre").text(names.language) if spot == CENTRE else names.phrase(spot)


@lru_cache(maxsize=512)
def _names(players: tuple[str, ...], language: str, variant: Variant, is_brief: bool = False) -> Names:
    seats = tuple(Player(name, 0) for name in players)
    return Names(variant.record(seats), language, is_brief)
