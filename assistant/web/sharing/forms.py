"""Reads the form in which a guest taps their name and their cards."""

from flask import request

from assistant.record import Card, Seat
from assistant.sharing.public import PublicLog
from assistant.web.setup.forms import field_key


def chosen_seat(public: PublicLog) -> Seat | None:
    """The form names a player by their key, as the seats may be reordered while it is open."""
    wanted = request.form.get("player")
    return next((seat for seat, key in enumerate(public.keys) if str(key) == wanted), None)


def chosen_cards(public: PublicLog) -> list[Card]:
    return [card for card in public.setup.cards if field_key(card) in request.form.getlist("hand")]
