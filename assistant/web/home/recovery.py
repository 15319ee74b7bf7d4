"""Showing this device's recovery code, and entering one from another."""

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.language import Message
from assistant.service import moving
from assistant.store import recovery
from assistant.web.context import database
from assistant.web.device import device_id, owner
from assistant.web.limits import guessed_right, limit_guesses, limit_new_games
from assistant.web.setup.replies import go_to, refusal_in_form


def show_code() -> str:
    """The code is in no page until it is asked for. With `replace`, it is a new one."""
    replacing = "replace" in request.form
    with database().read() as db:
        code = None if replacing else recovery.current_code(db, owner())
    if code is None:
        limit_new_games()
        if replacing:
            code = recovery.replace_code(database(), owner(), device_id())
        else:
            code = recovery.ensure_code(database(), owner())
    return render_template("home/code.html", code=recovery.grouped(code), replaced=replacing)


def recover() -> ResponseReturnValue:
    code = recovery.cleaned(request.form.get("code", ""))
    if len(code) != recovery.LENGTH:
        return refusal_in_form(
            Message(
                "A recovery code has %(length)s letters and digits, but this has %(count)s.",
                length=recovery.LENGTH,
                count=len(code),
            )
        )
    limit_guesses("recovery")
    if not moving.recover(database(), owner(), device_id(), code):
        return refusal_in_form(Message("This server doesn't know that code. Check it and try again."))
    guessed_right()
    return go_to(url_for("home.page", done="recovered"))
