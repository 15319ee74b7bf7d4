"""The virtual game. A solo game is a table with one person, so both are served by the same pages."""

from types import SimpleNamespace

from assistant.advice import describe_showing
from assistant.sheet.chances import percent
from assistant.stage import account, choices, discovery, recap, scene, words
from assistant.stage.going import Going
from assistant.table import lobby, play
from assistant.web import links
from assistant.web.game import actions, pages, replay, results, sheets, starting
from assistant.web.game.routing import blueprint

# Importing these modules adds their routes.
__all__ = ["actions", "blueprint", "pages", "replay", "sheets"]

# What the templates in templates/game/ call, as `game.<name>`. None of it takes more than a view.
_FOR_TEMPLATES = SimpleNamespace(
    account=account.lines,
    recap=recap.recap,
    cues=discovery.cues,
    unveiling=discovery.unveiling,
    sentence=account.sentence,
    Going=Going,
    actions=choices.actions,
    looked_at=choices.looked_at,
    may_accuse=choices.may_accuse,
    shown_before=choices.shown_before,
    is_unanswered=scene.is_unanswered,
    latest_flourish=scene.latest_flourish,
    motions=scene.motions,
    question_before=scene.question_before,
    my_tables=starting.my_tables,
    result_totals=results.totals,
    results_after=results.after,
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
