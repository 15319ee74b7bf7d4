"""Replies to a form that works both with htmx and without."""

from flask import make_response, redirect, render_template
from werkzeug import Response

from assistant.language import Message
from assistant.web.context import request
from assistant.web.errors import refusal


def is_submit() -> bool:
    """A live form also posts itself at each change, only to be drawn again."""
    return request.method == "POST" and "preview" not in request.form


def go_to(url: str) -> Response:
    return Response(headers={"HX-Redirect": url}) if request.htmx else redirect(url, 303)


def refusal_in_form(message: Message) -> Response:
    """Unlike a toast, it stays for as long as it takes to mend the cause."""
    if not request.htmx:
        return refusal(message, 422)
    return make_response(render_template("setup/refusal.html", message=message), 422)
