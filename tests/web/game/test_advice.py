"""The advice at a virtual table knows where the token stands."""

import html

import pytest

from tests.support.table_games import asking, scripted, then


def advice(room, game):
    anna, _, _ = room.seat(game, "anna", "bo", "cleo")
    anna.post("seats/0/sheet/help", help="advice")
    return [
        html.unescape(anna.page(f"/seats/0/sheet{path}")) for path in ("?patient", "/advice")
    ], anna.page()


@pytest.mark.parametrize("has_arrived", [False, True])
def test_only_a_player_outside_the_centre_is_told_to_set_off(room, has_arrived):
    game = scripted(3, *asking("plum", "rope", "study"))
    if has_arrived:
        others = [move for seat in ("mustard", "white") for move in asking(seat, "rope", "study")]
        game = then(game, *others, "roll", "dice 6 6", "walk centre")
    texts, page = advice(room, game)
    for text in texts:
        assert ("Set off for the centre, and accuse." in text) != has_arrived
        assert ("You are in the centre. Accuse on your turn." in text) == has_arrived
    assert ("data-in-centre" in page) == has_arrived
