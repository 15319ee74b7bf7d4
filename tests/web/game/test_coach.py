"""The coach at a virtual table."""

import re
from random import Random

from assistant.engine import Setup, new_game
from tests.support.deck import SUSPECTS
from tests.web.game.test_help_levels import round_to_the_first_seat
from tests.web.game.test_secrets import seat_all


def test_with_the_coach_looking_back_asks_first(room):
    [phone] = room.seat(new_game(Setup(SUSPECTS[:3]), Random(1)), "me", "casual", "casual")
    assert "When could you know" in phone.page("/seats/0/sheet/review")
    phone.post("seats/0/sheet/help", help="coach")
    asked = phone.page("/seats/0/sheet/review")
    assert f"{phone.url}/seats/0/sheet/review?spoil" in asked and "When could you know" not in asked
    assert "When could you know" in phone.page("/seats/0/sheet/review?spoil")


def at_the_centre(room):
    """Plum, the rope and the study can be worked out."""
    phone, *_ = seat_all(room, round_to_the_first_seat("roll", "dice 6 6", "walk centre"))
    phone.post("seats/0/sheet/help", help="coach")
    return phone


def test_the_accusation_form_repeats_my_own_answer_though_it_is_wrong(room):
    phone = at_the_centre(room)
    assert "tile answer" not in phone.page() and "nudge" not in phone.page()
    for card in ("white", "pistol", "garage"):
        phone.post("seats/0/sheet/mark", card=card, place="case_file", mark="yes")
    page = phone.page()
    assert re.findall(r'tile answer \w*"><input[^>]*value="(\w+)"', page) == ["white", "pistol", "garage"]
    assert "You have ticked an answer" in page and "has the answer" not in page


def test_the_sheets_button_carries_the_sign_unless_it_is_turned_off(room):
    phone = at_the_centre(room)
    assert "data-sign" in phone.page()
    phone.post("seats/0/sheet/sign")
    assert "data-sign" not in phone.page()
