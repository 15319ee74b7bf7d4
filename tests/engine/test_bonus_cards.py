from dataclasses import replace

import pytest

from assistant.engine import Bonus, Draw, EndTurn, IllegalMove, Play, Stay, Walk, legal_moves, view
from assistant.record import Holds
from tests.support.deck import ROOMS
from tests.support.games import BLUNDER, idle, position, then

TO_BONUS_SQUARE = "roll, dice 3 3, walk f9"
ASK_WHITE = "roll, dice 6 6, walk garage, ask plum wrench garage, show garage"


def drawing(card, **other):
    return then(position(**other), f"{TO_BONUS_SQUARE}, draw, drawn {card}")


def test_stopping_on_a_bonus_square_you_may_draw_but_need_not():
    assert legal_moves(then(position(), TO_BONUS_SQUARE)) == (EndTurn(), Draw())


def test_walking_past_a_bonus_square_draws_nothing():
    game = then(position(scarlett="f10"), "roll, dice 1 1, walk f8")
    assert (game.events[-2].path, game.state.awaited) == (("f10", "f9", "f8"), 1)


def test_without_bonus_cards_a_bonus_square_is_like_any_other():
    assert then(position(bonus_cards=False), TO_BONUS_SQUARE).state.awaited == 1


def test_a_used_card_is_discarded():
    bonus = drawing("any_room").state.bonus
    assert (bonus.pile.count("any_room"), bonus.discards) == (2, ("any_room",))


def test_an_empty_pile_is_reshuffled_from_the_discards():
    game = position()
    bonus = replace(game.state.bonus, pile=(), discards=(Bonus.REVEAL, Bonus.SPY))
    game = then(replace(game, state=replace(game.state, bonus=bonus)), f"{TO_BONUS_SQUARE}, draw")
    assert [move.bonus for move in legal_moves(game)] == ["reveal", "spy"]
    assert game.state.bonus.discards == ()


def test_there_is_one_draw_a_turn():
    game = then(drawing("add_six", kept=[Bonus.ADD_SIX]), "play add_six, play add_six, walk i14")
    assert (game.state.spot(0), game.state.awaited) == ("i14", 1)


def test_drawn_and_kept_cards_are_public():
    seen = view(then(drawing("add_six"), "keep"), None)
    assert seen.state.bonus.kept[0] == ("add_six",)
    assert [event.bonus for event in seen.events if event.type in ("drew", "kept")] == ["add_six"] * 2


def test_another_turn_may_be_taken_at_once():
    game = then(drawing("another_turn"), "play another_turn")
    assert (game.state.phase, game.state.awaited) == ("start", 0)


def test_another_turn_may_be_kept_for_the_end_of_a_later_turn():
    game = then(idle(then(drawing("another_turn"), "keep"), 3), ASK_WHITE)
    assert legal_moves(game) == (EndTurn(), Play(Bonus.ANOTHER_TURN))
    game = then(game, "play another_turn")
    assert (game.state.phase, game.state.awaited, game.state.bonus.kept[0]) == ("start", 0, ())


def test_being_pulled_lets_you_stay_for_one_turn_but_not_for_the_extra_one():
    game = then(idle(position(kept=[Bonus.ANOTHER_TURN])), "roll, dice 6 6, walk garage")
    game = idle(then(game, "ask scarlett wrench garage, show garage"), 2)
    game = then(game, "stay, ask plum wrench garage, show garage, play another_turn")
    assert Stay() not in legal_moves(game)


def test_add_six_played_on_drawing_walks_up_to_six_more_steps():
    moves = legal_moves(then(drawing("add_six"), "play add_six"))
    assert {Walk("f10"), Walk("f15"), Walk("bedroom")} <= set(moves)
    assert Walk("g15") not in moves


def test_add_six_does_not_lead_back_to_where_the_move_began():
    with pytest.raises(IllegalMove, match="where it began"):
        then(drawing("add_six", scarlett="bedroom"), "play add_six, walk bedroom")


def test_a_kept_add_six_adds_to_a_later_roll():
    game = then(position(kept=[Bonus.ADD_SIX]), "roll, dice 2 2")
    assert Walk("study") not in legal_moves(game)
    assert then(game, "play add_six, walk study").state.phase == "ask"


def test_any_room_is_not_the_centre_and_a_question_follows():
    game = drawing("any_room")
    assert [move.to for move in legal_moves(game)] == list(ROOMS)
    game = then(game, "jump study")
    assert (game.state.spot(0), game.state.phase) == ("study", "ask")


def test_a_question_about_any_room_moves_no_tokens():
    before = drawing("ask_anywhere")
    after = then(before, "ask mustard rope kitchen, show mustard")
    assert after.state.tokens == before.state.tokens
    assert view(after, 0).record.log[0].shown[0].card == "mustard"
    assert Stay() not in legal_moves(after)


def test_a_player_of_your_choice_shows_everyone_a_card_of_their_choice():
    game = drawing("reveal")
    assert [move.seat for move in legal_moves(game)] == [1, 2, 3]
    game = then(game, "pick 2")
    assert tuple(move.card for move in view(game, 2).legal) == game.deal.hands[2]
    game = then(game, "show garage")
    for seat in (0, 3, None):
        assert view(game, seat).record.log == (Holds(2, "garage", public=True),)
    assert game.state.awaited == 1


def test_see_the_card_shows_you_the_next_card_that_passes_between_two_others():
    game = then(drawing("spy"), f"play spy, {ASK_WHITE}")
    assert [view(game, seat).record.log[0].shown[0].card for seat in (0, 3)] == ["garage", None]
    game = then(game, "roll, dice 6 6, walk kitchen, ask plum wrench kitchen, show kitchen")
    assert view(game, 0).record.log[1].shown[0].card is None


def test_see_the_card_is_not_spent_on_a_card_that_you_show_or_are_shown():
    game = then(position(kept=[Bonus.SPY]), f"play spy, {ASK_WHITE}")
    game = then(game, "roll, dice 3 3, walk courtyard, ask plum wrench courtyard, show courtyard")
    assert game.state.bonus.spies == {0}


def test_see_the_card_does_nothing_until_it_is_played_on_your_own_turn():
    game = then(drawing("spy"), "end")
    with pytest.raises(IllegalMove, match="can't play"):
        then(game, "play spy")
    assert view(then(game, ASK_WHITE), 0).record.log[0].shown[0].card is None


def test_a_second_see_the_card_waits_until_the_first_is_spent():
    assert Play(Bonus.SPY) not in legal_moves(then(position(kept=[Bonus.SPY] * 2), "play spy"))


def test_a_wrong_accusers_kept_cards_are_discarded():
    bonus = then(position(kept=[Bonus.SPY, Bonus.ADD_SIX]), f"play spy, {BLUNDER}").state.bonus
    assert (bonus.kept[0], bonus.discards, bonus.spies) == ((), ("spy", "add_six"), set())
