"""What a form chooses for a table: the game, house rule and cards, and who works it out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from flask import abort

from assistant.engine import DEFAULT_VARIANT, BadSetup, Variant
from assistant.engine.variant import DICE_COUNTS, game_ids
from assistant.game import sight, variants
from assistant.game.model import Table
from assistant.game.stage.help import undecided, with_choice, with_usual_levels
from assistant.game.stage.staging import Stage
from assistant.language import Message
from assistant.record.deck import Deck
from assistant.record.editions import editions
from assistant.sheet.notes import FIRST_CHOICES
from assistant.store import decks
from assistant.web.context import database
from assistant.web.device import owner
from assistant.web.game.access import blueprint
from assistant.web.preferences import keep, language, remember_level, usual_help


@dataclass(frozen=True)
class CardsOption:
    """`key` is an edition's id or an own deck's. It is empty for a deck that another device brought."""

    key: str
    title: str
    is_chosen: bool


def own_decks() -> dict[str, Deck]:
    with database().read() as db:
        return {key: replace(kept.deck, title=kept.title) for key, kept in decks.kept(db, owner()).items()}


def chosen_variant(
    form: Mapping[str, str], own: Mapping[str, Deck], variant: Variant = DEFAULT_VARIANT
) -> Variant:
    """What the form leaves out stays as in `variant`."""
    variant = variants.with_game(variant, form.get("game", variant.game))
    counts = {str(count): count for count in DICE_COUNTS}
    variant = replace(variant, dice=counts.get(form.get("dice", str(variant.dice)), -1))
    if "printing" in form:
        variant = variants.with_printing(variant, form["printing"])
    cards = form.get("cards", "")
    if cards in own:
        return variants.with_own_deck(variant, own[cards], language())
    if cards in variant.rules.editions:
        return variants.with_edition(variant, cards)
    # Another game's cards are still ticked in the moment after the game was changed.
    if cards and cards not in editions():
        raise BadSetup(Message("That deck is no longer on this device."))
    return variant


def games() -> list[Variant]:
    return list(map(Variant, game_ids()))


def cards_options(variant: Variant) -> list[CardsOption]:
    is_own = bool(variant.names or variant.title)
    options = [
        CardsOption(key, editions()[key].title(language()), key == variant.edition and not is_own)
        for key in variant.rules.editions
    ]
    options += [
        CardsOption(key, deck.title, variants.with_own_deck(variant, deck, language()) == variant)
        for key, deck in own_decks().items()
        if variants.fits_the_board(variant, deck)
    ]
    is_offered = any(option.is_chosen for option in options)
    return options if is_offered else [*options, CardsOption("", variant.title, True)]


@blueprint.app_template_global()
def must_choose(stage: Stage) -> bool:
    return stage.me is not None and stage.is_opening and bool(undecided(stage.seating, stage.me))


def choose(table: Table, choice: str) -> Table:
    """A second tap changes nothing."""
    if choice not in FIRST_CHOICES:
        abort(400)
    table.member(owner())
    viewer = sight.viewer(table, owner())
    people = undecided(table, viewer) if viewer else []
    for person in people:
        remember_level(choice, person.name)
    return with_choice(table, people, choice)


def with_usual_help(table: Table) -> Table:
    """For a table at which someone on this phone has just sat down."""
    usual = usual_help().owned_by(table.member(owner()).name)
    keep(usual)
    return with_usual_levels(table, owner(), usual)
