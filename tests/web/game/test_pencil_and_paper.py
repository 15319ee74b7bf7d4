"""A game's sheet asks before a spoiler, as a notebook's does."""

from random import Random

from assistant.engine import SUSPECTS, Setup, new_game


def test_with_pencil_and_paper_looking_back_asks_first(room):
    [phone] = room.seat(new_game(Setup(SUSPECTS[:3]), Random(1)), "me", "casual", "casual")
    assert "When could you know" in phone.page("/seats/0/sheet/review")
    phone.post("seats/0/sheet/help", help="seen")
    asked = phone.page("/seats/0/sheet/review")
    assert f"{phone.url}/seats/0/sheet/review?spoil" in asked and "When could you know" not in asked
    assert "When could you know" in phone.page("/seats/0/sheet/review?spoil")
