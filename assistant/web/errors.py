"""Turns a refusal into a page, or into a toast for a page that is already open."""

from flask import Flask, Response, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from assistant.language import Message, UserError

_BY_STATUS = {
    403: Message("That isn't allowed from here."),
    404: Message("There is nothing here for this device. It may be deleted, or belong to someone else."),
    413: Message("That is too large. A record may be 1 MB at most."),
    429: Message("Too many tries. Wait a little, then try again."),
    500: Message("Something went wrong on the server. Nothing that was saved is lost."),
}
_UNREADABLE = Message("That request couldn't be read. Reload the page and try again.")


def refusal(message: Message, status: int) -> Response:
    if "HX-Request" not in request.headers:
        return make_response(render_template("error.html", message=message), status)
    response = make_response(render_template("toast.html", message=message), status)
    response.headers.update({"HX-Retarget": "#toast", "HX-Reswap": "innerHTML", "HX-Reselect": ".toast"})
    return response


def init_app(app: Flask) -> None:
    @app.errorhandler(UserError)
    def refused(error: UserError) -> Response:
        return refusal(error.message, 422)

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> Response:
        status = error.code or 500
        return refusal(_BY_STATUS.get(status, _UNREADABLE), status)
