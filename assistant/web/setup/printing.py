"""The page that prints a blank sheet, for a notebook's table or any other."""

from itertools import chain, islice, repeat

from flask import render_template

from assistant.record.editions import DEFAULT_EDITION
from assistant.record.errors import MAX_PLAYERS
from assistant.record.setup_draft import USUAL_PLAYERS
from assistant.sheet.blank import blank_sheet
from assistant.web.context import request
from assistant.web.notebook.access import read_notebook
from assistant.web.preferences import language
from assistant.web.setup import forms
from assistant.web.setup.forms import choices_with, deck_choices


def print_sheet() -> str:
    """Nothing is stored. With `like`, the form starts from that notebook's deck and names."""
    if like := request.args.get("like"):
        record = read_notebook(like).record
        (choices, choice), players = choices_with(record), [player.name for player in record.players]
    else:
        choices, choice, players = deck_choices(), DEFAULT_EDITION, [""] * USUAL_PLAYERS
    if request.args.get("deck") in choices:
        choice = request.args["deck"]
    deck = forms.with_printing(choices[choice].deck, request.args)
    count = max(1, min(request.args.get("count", len(players), int), MAX_PLAYERS))
    typed = list(islice(chain(request.args.getlist("name") or players, repeat("")), MAX_PLAYERS))
    return render_template(
        "setup/print_form.html" if request.htmx else "setup/print.html",
        like=like,
        choices=choices,
        choice=choice,
        deck=deck,
        typed=typed,
        sheet=blank_sheet(deck, typed[:count], language()),
    )
