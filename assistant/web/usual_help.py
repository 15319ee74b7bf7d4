"""Keeps each person's level of help in a cookie, as the language is kept."""

from flask import Flask, Response, g, request

from assistant.sheet.usual_help import FIRST_CHOICES, FOR_ME, UsualHelp
from assistant.web.device import set_cookie

COOKIE = "help"


def usual_help() -> UsualHelp:
    changed: UsualHelp | None = g.get("usual_help")
    return changed or UsualHelp.from_text(request.cookies.get(COOKIE, ""))


def keep(usual: UsualHelp) -> None:
    g.usual_help = usual


def remember_level(level: str, name: str = "") -> None:
    keep(usual_help().with_level(level, name))


def is_still_to_ask() -> bool:
    """The form was sent by its plain button, before `level_buttons` had taken that one's place."""
    return request.form.get("help") == "ask" and usual_help().level() is None


def notebook_level(as_before: str | None = None) -> str | None:
    """What `level_buttons` sent, else `as_before`, else the usual. None is a notebook's default."""
    if (chosen := request.form.get("help", "")) in FIRST_CHOICES:
        remember_level(chosen)
        as_before = None
    level = as_before or usual_help().level()
    return None if level == FOR_ME else level


def init_app(app: Flask) -> None:
    app.jinja_env.globals["usual_help"] = usual_help

    @app.after_request
    def save(response: Response) -> Response:
        if "usual_help" in g and response.status_code < 400:
            set_cookie(response, COOKIE, g.usual_help.to_text())
        return response
