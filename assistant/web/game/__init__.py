"""The virtual game. A solo game is a table with one person, so both are served by the same pages."""

from datetime import date
from types import SimpleNamespace

from assistant import rosters
from assistant.advice import describe_showing
from assistant.engine.variant import Variant, game_ids
from assistant.game import lobby, play, solo, variants
from assistant.game.model import own_turns
from assistant.game.stage import account, choices, moments, words
from assistant.sheet.notes import HELP_LEVELS
from assistant.sheet.rows import percent
from assistant.web import links
from assistant.web.game import access, actions, ending, pages, sheets, starting
from assistant.web.game.access import blueprint
from assistant.web.preferences import language

# Importing these modules adds their routes.
__all__ = ["actions", "blueprint", "ending", "pages", "sheets"]

# What the templates in templates/game/ call, as `game.<name>`. None of it takes more than a stage has.
_FOR_TEMPLATES = SimpleNamespace(
    account=account,
    choices=choices,
    moments=moments,
    words=words,
    links=links,
    games=lambda: list(map(Variant, game_ids())),
    cards_options=lambda variant: variants.cards_options(variant, access.own_decks(), language()),
    standing=rosters.standing,
    may_back=rosters.may_back,
    may_shut_out=rosters.may_shut_out,
    wins_at=lobby.wins_at,
    my_tables=starting.my_tables,
    result_totals=ending.totals,
    endings=ending.after,
    date=date.fromordinal,
    next_level=solo.next_level,
    own_turns=own_turns,
    Variant=Variant,
    HELP_LEVELS=HELP_LEVELS,
    describe_showing=describe_showing,
    percent=percent,
    MAX_NAME=lobby.MAX_NAME,
    STAND_IN=play.STAND_IN,
)
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(game=_FOR_TEMPLATES))
