import pytest

from assistant.engine import IllegalMove, Look, Show, events, legal_moves, view
from assistant.record import Peek, Question, Shown
from tests.support.games import idle, position, then


def in_the_courtyard(seats=4):
    return then(position(seats), "roll, dice 3 3, walk courtyard")


@pytest.mark.parametrize("move", ["end", "roll", "ask plum rope study"])
def test_on_entering_a_room_you_must_ask_about_that_room(move):
    assert len(legal_moves(in_the_courtyard())) == 36
    with pytest.raises(IllegalMove, match="must ask"):
        then(in_the_courtyard(), move)


def test_the_named_suspect_and_weapon_move_into_the_room_and_stay_there():
    game = idle(then(in_the_courtyard(), "ask plum rope courtyard, show rope"), 4)
    assert game.state.tokens["plum"] == game.state.tokens["rope"] == "courtyard"
    pulls = [(e.token, e.origin, e.to) for e in game.events if isinstance(e, events.Pulled)]
    assert pulls == [("plum", "centre", "courtyard"), ("rope", "centre", "courtyard")]


def test_the_question_moves_left_and_stops_at_the_first_card_shown():
    game = then(in_the_courtyard(), "ask white rope courtyard")
    assert game.state.awaited == 2
    game = then(game, "show white")
    cards = ("white", "rope", "courtyard")
    assert view(game, 0).record.log == (Question(0, cards, (1,), (Shown(2, "white"),)),)


def test_the_question_goes_round_past_the_first_seat():
    game = then(idle(position(), 2), "roll, dice 3 3, walk courtyard, ask mustard wrench courtyard")
    assert (game.events[-1].type, game.events[-1].seat, game.state.awaited) == ("passed", 3, 0)


def test_a_card_is_shown_in_private():
    game = then(in_the_courtyard(), "ask white rope courtyard, show white")
    seen = [view(game, seat).record.log[0].shown[0].card for seat in (0, 1, 2, 3, None)]
    assert seen == ["white", None, "white", None, None]


def test_showing_is_a_move_even_with_one_card_to_show():
    assert legal_moves(then(in_the_courtyard(), "ask plum rope courtyard")) == (Show("rope"),)


def test_holding_two_of_the_cards_i_choose_which_to_show():
    game = then(in_the_courtyard(), "ask green rope courtyard")
    assert view(game, 3).legal == (Show("green"), Show("rope"))


@pytest.mark.parametrize(
    ("move", "why"), [("end", "must show"), ("show pistol", "wasn't asked"), ("show courtyard", "don't hold")]
)
def test_i_cannot_pass_or_show_another_card(move, why):
    with pytest.raises(IllegalMove, match=why):
        then(in_the_courtyard(), f"ask green rope courtyard, {move}")


def test_everyone_passes_on_three_cards_that_i_hold():
    game = then(in_the_courtyard(), "ask scarlett candlestick courtyard")
    for seat in range(4):
        assert view(game, seat).record.log == (
            Question(0, ("scarlett", "candlestick", "courtyard"), (1, 2, 3)),
        )


def test_the_player_to_your_left_goes_next_whoever_answered():
    game = then(in_the_courtyard(), "ask plum rope courtyard, show rope")
    assert (game.state.phase, game.state.awaited) == ("start", 1)


def test_two_players_use_no_bonus_cards():
    game = then(position(2, bonus_cards=True), "roll, dice 3 3, walk f9")
    assert (game.setup.bonus_cards, game.state.awaited) == (False, 1)


def test_with_two_players_an_unanswered_question_earns_a_private_look_at_a_face_down_card():
    game = then(in_the_courtyard(2), "ask plum rope courtyard")
    assert legal_moves(game) == tuple(map(Look, range(4)))
    game = then(game, "look 2")
    mine, theirs = view(game, 0), view(game, 1)
    assert (type(mine.record.log[1]), mine.record.log[1].card, len(mine.record.turns)) == (Peek, "kitchen", 1)
    assert len(theirs.record.log) == 1
    assert (theirs.events[-2].position, theirs.events[-2].card) == (2, None)


def test_a_face_down_card_goes_back_in_its_place_and_may_be_looked_at_again():
    game = then(in_the_courtyard(2), "ask plum rope courtyard, look 2")
    game = then(idle(game), "roll, dice 6 6, walk games_room, ask plum rope games_room, look 2")
    assert view(game, 0).record.log[-1].card == "kitchen"


def test_an_answered_question_earns_no_look():
    assert then(in_the_courtyard(2), "ask white rope courtyard, show white").state.phase == "start"
