"""Setting up a notebook, correcting its set-up, decks of one's own, and a blank sheet to print."""

from flask import Blueprint

from assistant.web.setup import decks, forms, games, printing

blueprint = Blueprint("setup", __name__)
blueprint.add_app_template_filter(forms.field_key)

_FORM = ["GET", "POST"]
blueprint.add_url_rule("/notebooks/new", view_func=games.new, methods=_FORM)
blueprint.add_url_rule("/notebooks/<notebook_id>/setup", view_func=games.edit, methods=_FORM)
blueprint.add_url_rule("/print", view_func=printing.print_sheet)
blueprint.add_url_rule("/decks/new", view_func=decks.new_deck, methods=_FORM)
blueprint.add_url_rule("/decks/<deck_id>", view_func=decks.edit_deck, methods=_FORM)
blueprint.add_url_rule("/decks/<deck_id>/delete", view_func=decks.delete_deck, methods=["POST"])
blueprint.add_url_rule("/decks/<deck_id>/restore", view_func=decks.restore_deck, methods=["POST"])
