"""Replies with htmx or without: a refusal as a page, a toast or a line in its form, and a way on."""

from flask import Flask, make_response, redirect, render_template
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from assistant.jobs import Busy
from assistant.language import Message, UserError
from assistant.store.errors import NO_ROOM, DiskFull, StorageError
from assistant.web.context import request
from assistant.web.guards import size_limit

RETRY_SECONDS = 5

_BY_STATUS = {
    403: Message("That isn't allowed from here."),
    404: Message("There is nothing here for this device. It may be deleted, or belong to someone else."),
    429: Message("Too many tries. Wait a little, then try again."),
    500: Message("Something went wrong in Casefile. Nothing that was saved is lost."),
}
_UNREADABLE = Message("That request couldn't be read. Reload the page and try again.")
_BUSY = Message("The server is busy with a hard game. Try again in a moment.")


def refusal(message: Message, status: int) -> Response:
    if not request.htmx:
        return make_response(render_template("error.html", message=message), status)
    response = make_response(render_template("toast.html", message=message), status)
    response.headers.update({"HX-Retarget": "#toast", "HX-Reswap": "innerHTML", "HX-Reselect": ".toast"})
    return response


def try_later(message: Message) -> Response:
    response = refusal(message, 503)
    response.headers["Retry-After"] = str(RETRY_SECONDS)
    return response


def init_app(app: Flask) -> None:
    @app.errorhandler(UserError)
    def refused(error: UserError) -> Response:
        return refusal(error.message, 422)

    @app.errorhandler(StorageError)
    def not_stored(error: StorageError) -> Response:
        app.logger.error("%s (%s)", error, error.__cause__ or type(error).__name__)
        return try_later(error.message) if error.passing else refusal(error.message, 500)

    @app.errorhandler(Busy)
    def busy(error: Busy) -> Response:
        return try_later(_BUSY)

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> Response:
        status = error.code or 500
        cause = getattr(error, "original_exception", None)
        # A large upload is buffered in a file.
        if getattr(cause, "errno", None) in NO_ROOM:
            return try_later(DiskFull.message)
        message = size_limit()[1] if status == 413 else _BY_STATUS.get(status, _UNREADABLE)
        response = refusal(error.description if isinstance(error.description, Message) else message, status)
        # Such as Retry-After and Allow.
        response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
        return response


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
