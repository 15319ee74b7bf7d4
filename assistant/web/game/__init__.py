"""The virtual game. A solo game is a table with one person, so both are served by the same pages."""

from types import SimpleNamespace

from assistant import rosters
from assistant.advice import describe_showing
from assistant.game import lobby, play
from assistant.game.stage import account, choices, moments, words
from assistant.game.stage.choices import Going
from assistant.sheet.rows import percent
from assistant.web import links
from assistant.web.game import actions, ending, pages, sheets, starting
from assistant.web.game.access import blueprint

# Importing these modules adds their routes.
__all__ = ["actions", "blueprint", "ending", "pages", "sheets"]

# What the templates in templates/game/ call, as `game.<name>`. None of it takes more than a stage has.
_FOR_TEMPLATES = SimpleNamespace(
    account=account.lines,
    recap=account.recap,
    cues=moments.cues,
    unveiling=moments.unveiling,
    sentence=account.sentence,
    Going=Going,
    actions=choices.actions,
    looked_at=choices.looked_at,
    may_accuse=choices.may_accuse,
    shown_before=choices.shown_before,
    is_unanswered=moments.is_unanswered,
    latest_flourish=moments.latest_flourish,
    motions=moments.motions,
    question_before=moments.question_before,
    standing=rosters.standing,
    may_back=rosters.may_back,
    may_shut_out=rosters.may_shut_out,
    wins_at=lobby.wins_at,
    my_tables=starting.my_tables,
    result_totals=ending.totals,
    results_after=ending.after,
    listed=words.listed,
    describe_showing=describe_showing,
    percent=percent,
    qr_svg=links.qr_svg,
    shareable=links.shareable,
    BONUS_EFFECTS=words.BONUS_EFFECTS,
    BONUS_NAMES=words.BONUS_NAMES,
    LEVEL_LINES=words.LEVEL_LINES,
    LEVEL_NAMES=words.LEVEL_NAMES,
    MAX_NAME=lobby.MAX_NAME,
    STAND_IN=play.STAND_IN,
)
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(game=_FOR_TEMPLATES))
