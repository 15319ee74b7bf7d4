"""Choosing a table's game, house rule and cards."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from assistant import rosters
from assistant.engine import DEFAULT_VARIANT, BadSetup, Variant
from assistant.engine.variant import DICE_COUNTS
from assistant.game import lobby
from assistant.game.model import Table
from assistant.language import Message
from assistant.record import Card
from assistant.record.deck import Deck
from assistant.record.editions import editions
from assistant.rosters import Refused

_Value = TypeVar("_Value")


def with_game(variant: Variant, game: str) -> Variant:
    """The house rule stays. Another board has other rooms, so the cards become its usual ones."""
    return variant if game == variant.game else with_printing(Variant(game, variant.dice), variant.printing)


def with_printing(variant: Variant, printing: str | None) -> Variant:
    """Cards that have no such printing are named in the reader's language."""
    return replace(variant, printing=printing if printing in variant.box.printings else None)


def with_edition(variant: Variant, edition: str) -> Variant:
    return with_printing(Variant(variant.game, variant.dice, edition), variant.printing)


def fits_the_board(variant: Variant, deck: Deck) -> bool:
    return list(map(len, _in_order(variant, deck))) == list(map(len, variant.deck.values()))


def with_own_deck(variant: Variant, deck: Deck, language: str) -> Variant:
    """A family's names on the game's own cards. Those that the game lacks take the places of its others."""
    if not fits_the_board(variant, deck):
        raise Refused(Message("A deck for this game needs six suspects, six weapons and nine rooms."))
    edition = max(variant.rules.editions, key=lambda one: len({*deck.cards} & {*Deck.printed(one).cards}))
    labels = deck.labels(language)
    names: dict[Card, str] = {}
    for printed, own in zip(editions()[edition].deck.values(), _in_order(variant, deck), strict=True):
        names |= {card: deck.card_names[card] for card in printed if card in own and card in deck.card_names}
        spare = (card for card in printed if card not in own)
        names |= {next(spare): labels[card].name for card in own if card not in printed}
    named = Variant(variant.game, variant.dice, edition, names=tuple(names.items()), title=deck.title)
    return with_printing(named, deck.printing)


def _in_order(variant: Variant, deck: Deck) -> list[tuple[Card, ...]]:
    """Suspects, weapons and rooms. Under headings of a family's own, they are taken as they come."""
    keys = variant.deck if set(deck.categories) == set(variant.deck) else deck.categories
    return [deck.categories[key] for key in keys]


def counterpart(variant: Variant, suspect: Card) -> Card:
    """Whoever has that suspect's seat among these cards: Orchid for White, and back."""
    for edition in variant.rules.editions:
        if suspect in (suspects := editions()[edition].deck["suspect"]):
            return variant.suspects[suspects.index(suspect)]
    return suspect


def set_variant(table: Table, owner: str, variant: Variant) -> Table:
    """Everyone keeps their seat. Two teams part, if the game needs more sides."""
    lobby.check_lobby(table)
    rosters.check_host(table, owner)
    if variant.rules.fewest_players > lobby.TEAMS:
        table = lobby.set_teams(table, owner, False)
    seat = dict(zip(table.variant.suspects, variant.suspects, strict=True))

    def reseated(at: Mapping[Card, _Value]) -> dict[Card, _Value]:
        return {seat[suspect]: value for suspect, value in at.items()}

    return replace(
        table,
        variant=variant,
        people=tuple(replace(person, suspect=seat[person.suspect]) for person in table.people),
        computers=reseated(table.computers),
        computers_apart=reseated(table.computers_apart),
        seats_apart={name: seat[suspect] for name, suspect in table.seats_apart.items()},
        computer_winners=tuple(seat[suspect] for suspect in table.computer_winners),
    )


def chosen_variant(
    form: Mapping[str, str], own: Mapping[str, Deck], language: str, variant: Variant = DEFAULT_VARIANT
) -> Variant:
    """What the form leaves out stays as in `variant`."""
    variant = with_game(variant, form.get("game", variant.game))
    counts = {str(count): count for count in DICE_COUNTS}
    variant = replace(variant, dice=counts.get(form.get("dice", str(variant.dice)), -1))
    if "printing" in form:
        variant = with_printing(variant, form["printing"])
    cards = form.get("cards", "")
    if cards in own:
        return with_own_deck(variant, own[cards], language)
    if cards in variant.rules.editions:
        return with_edition(variant, cards)
    # Another game's cards are still ticked in the moment after the game was changed.
    if cards and cards not in editions():
        raise BadSetup(Message("That deck is no longer on this device."))
    return variant


@dataclass(frozen=True)
class CardsOption:
    """`key` is an edition's id or an own deck's. It is empty for a deck that another device brought."""

    key: str
    title: str
    is_chosen: bool


def cards_options(variant: Variant, own: Mapping[str, Deck], language: str) -> list[CardsOption]:
    is_own = bool(variant.names or variant.title)
    options = [
        CardsOption(key, editions()[key].title(language), key == variant.edition and not is_own)
        for key in variant.rules.editions
    ]
    options += [
        CardsOption(key, deck.title, with_own_deck(variant, deck, language) == variant)
        for key, deck in own.items()
        if fits_the_board(variant, deck)
    ]
    is_offered = any(option.is_chosen for option in options)
    return options if is_offered else [*options, CardsOption("", variant.title, True)]
