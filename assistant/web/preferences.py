"""What a device keeps in cookies: its language, its theme, and each person's level of help."""

import re
from functools import cache

from flask import Flask, g, redirect, request, url_for
from markupsafe import Markup
from werkzeug import Response

from assistant.language import DEFAULT_LANGUAGE, LANGUAGES, Message, Values, translations
from assistant.record import Names, Record
from assistant.record.editions import DEFAULT_EDITION, editions
from assistant.sheet.notes import FIRST_CHOICES, FOR_ME, UsualHelp
from assistant.web.device import set_cookie

THEMES = {"auto": Message("Automatic"), "light": Message("Light"), "dark": Message("Dark")}
_LOCAL_PATH = re.compile(r"/(?![/\\])[!-~]*")
_HELP_COOKIE = "help"


def language() -> str:
    # Every string asks, and each use of `g` is slow.
    current: str | None = getattr(g, "language", None)
    if current is None:
        accepted = (tag for tag, quality in request.accept_languages if quality)
        wanted = [request.cookies.get("language", ""), *accepted]
        codes = (tag.replace("_", "-").partition("-")[0].lower() for tag in wanted)
        current = g.language = next((code for code in codes if code in LANGUAGES), DEFAULT_LANGUAGE)
    return current


def theme() -> str:
    chosen = request.cookies.get("theme", "")
    return chosen if chosen in THEMES else "auto"


def say(message: Message) -> str:
    return message.text(language())


def names_of(record: Record) -> Names:
    return Names(record, language())


def _translated(text: str, /, **values: object) -> Markup:
    code = language()
    return _template(text, code) % Values(values, code) if values else _sentence(text, code)


def _counted(one: str, many: str, count: int, /, **values: object) -> Markup:
    code = language()
    return Markup(translations(code).ngettext(one, many, count)) % Values({"num": count} | values, code)


def _within(context: str, text: str, /, **values: object) -> Markup:
    code = language()
    return Markup(translations(code).pgettext(context, text)) % Values(values, code)


def _plurals(one: str, many: str) -> list[str]:
    """For `fill` in a script: the sentence for each count up to five, which shows every plural form."""
    return [translations(language()).ngettext(one, many, count) for count in range(6)]


@cache
def _template(text: str, code: str) -> Markup:
    return Markup(translations(code).gettext(text))


@cache
def _sentence(text: str, code: str) -> Markup:
    return _template(text, code) % {}


def usual_help() -> UsualHelp:
    changed: UsualHelp | None = g.get("usual_help")
    return changed or UsualHelp.from_text(request.cookies.get(_HELP_COOKIE, ""))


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
    jinja = app.jinja_env
    jinja.add_extension("jinja2.ext.i18n")
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.newstyle_gettext = True  # type: ignore[attr-defined]
    # Jinja's own know no forms, and copy the template's variables at each call: a tenth of a page's time.
    jinja.globals.update(_=_translated, gettext=_translated, ngettext=_counted, pgettext=_within)
    jinja.globals.update(plurals=_plurals, usual_help=usual_help)
    jinja.filters["say"] = say
    # Named after their printings, so that the menu loads no catalogue.
    printings = editions()[DEFAULT_EDITION].printings
    languages = {code: printings[code].title.partition(" (")[0] for code in LANGUAGES}
    jinja.globals.update(each=map, language=language, theme=theme, LANGUAGES=languages, THEMES=THEMES)

    @app.post("/preferences")
    def preferences() -> Response:
        back = request.form.get("back", "")
        back = back if _LOCAL_PATH.fullmatch(back) else url_for("home.page")
        response = app.make_response(redirect(back, 303))
        for name, choices in (("language", LANGUAGES), ("theme", THEMES)):
            if request.form.get(name) in choices:
                set_cookie(response, name, request.form[name])
        return response

    @app.after_request
    def save_usual_help(response: Response) -> Response:
        if "usual_help" in g and response.status_code < 400:
            set_cookie(response, _HELP_COOKIE, g.usual_help.to_text())
        return response
