"""A guest's name and cards, for a game that came as a code."""

from flask import render_template, url_for
from flask.typing import ResponseReturnValue

from assistant.language import Message, UserError
from assistant.service import codes
from assistant.sharing import seats
from assistant.sharing.public import PublicLog
from assistant.web.context import database
from assistant.web.device import owner
from assistant.web.limits import limit_new_games
from assistant.web.preferences import names_of
from assistant.web.setup.replies import go_to
from assistant.web.sharing.forms import chosen_cards, chosen_seat
from assistant.web.usual_help import notebook_level


def page(theirs: PublicLog, action: str, refusal: Message | None = None) -> str:
    return render_template(
        "codes/join.html",
        public=theirs,
        names=names_of(theirs.setup),
        action=action,
        free=_free(theirs),
        sizes=seats.hand_sizes(theirs.setup),
        chosen=chosen_seat(theirs),
        picked=chosen_cards(theirs),
        refusal=refusal,
    )


def join(game: str, theirs: PublicLog, action: str) -> ResponseReturnValue:
    try:
        if (seat := chosen_seat(theirs)) is None or seat not in _free(theirs):
            raise UserError(Message("Tap your name."))
        hand = seats.checked_hand(theirs.setup, seat, chosen_cards(theirs))
    except UserError as error:
        return page(theirs, action, error.message), 422
    limit_new_games()
    notebook_id = codes.start(database(), owner(), game, theirs, seat, hand, notebook_level())
    return go_to(url_for("notebook.page", notebook_id=notebook_id))


def _free(theirs: PublicLog) -> list[int]:
    """A code doesn't say whose phone showed it, so only those who have left are ruled out."""
    return [seat for seat in theirs.setup.seats if seat not in theirs.record.gone()]
