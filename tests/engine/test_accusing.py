import pytest

from assistant.deduction import certainties
from assistant.engine import Accuse, IllegalMove, MalformedMove, apply, legal_moves, parse_move, view
from assistant.record import Accusation
from tests.support.games import BLUNDER, CASE_FILE, SOLVE, idle, position, then


@pytest.mark.parametrize("spot", ["study", "g12"])
def test_you_may_accuse_only_in_the_centre(spot):
    with pytest.raises(IllegalMove, match="only accuse in the centre"):
        then(position(scarlett=spot), SOLVE)


def test_you_may_accuse_on_arriving_in_the_centre():
    assert then(position(scarlett="g12"), f"roll, dice 1 1, walk centre, {SOLVE}").state.winner == 0


def test_you_need_not_accuse_and_may_do_so_at_the_start_of_your_next_turn():
    game = idle(then(position(scarlett="g12"), "roll, dice 1 1, walk centre, end"), 3)
    assert then(game, SOLVE).state.winner == 0


def test_after_rolling_to_leave_the_centre_it_is_too_late_to_accuse():
    with pytest.raises(IllegalMove):
        then(position(), f"roll, dice 1 1, {SOLVE}")


def test_with_all_three_cards_right_you_win_and_everything_is_revealed():
    game = then(position(), SOLVE)
    assert (game.state.over, game.state.awaited, legal_moves(game)) == (True, None, ())
    for seat in (1, None):
        seen = view(game, seat)
        assert (seen.deal, seen.events[-1].case_file) == (game.deal, CASE_FILE)
        assert seen.record.log == (Accusation(0, CASE_FILE, True),)


def test_a_wrong_accuser_takes_no_more_turns():
    game = then(position(), BLUNDER)
    assert [idle(game, turns).state.awaited for turns in range(4)] == [1, 2, 3, 1]


def test_a_wrong_accusation_is_said_aloud_but_not_what_was_wrong():
    seen = view(then(position(), BLUNDER), 1)
    assert seen.record.log == (Accusation(0, ("plum", "wrench", "study"), False),)
    assert (seen.events[-2].case_file, seen.deal) == (None, None)


@pytest.mark.parametrize("seats", [2, 4])
def test_a_wrong_accuser_has_seen_the_case_file(seats):
    seen = view(then(position(seats), BLUNDER), 0)
    assert seen.events[-2].case_file == CASE_FILE
    assert [certainties(seen.record).place_of(card) for card in CASE_FILE] == ["case_file"] * 3
    assert len(seen.record.turns) == 1


def test_when_one_of_two_accuses_wrongly_the_other_plays_on_and_still_gets_answers():
    game = then(position(2), f"{BLUNDER}, roll, dice 3 3, walk courtyard, ask plum rope courtyard")
    assert game.state.awaited == 0
    game = then(game, "show courtyard")
    assert (game.state.phase, game.state.awaited) == ("start", 1)


def test_if_everyone_accuses_wrongly_the_case_is_unsolved_and_the_file_is_shown():
    game = then(position(), ", ".join([BLUNDER] * 3))
    assert game.state.awaited == 3
    game = then(game, BLUNDER)
    assert (game.state.over, game.state.winner) == (True, None)
    assert view(game, None).events[-1].case_file == CASE_FILE


@pytest.mark.parametrize("text", ["accuse", "accuse plum", "accuse plum  study", "accuse plum plum study"])
def test_an_untouched_or_partly_filled_accusation_is_refused(text):
    with pytest.raises(MalformedMove, match="one suspect, one weapon and one room"):
        parse_move(text)
    with pytest.raises(IllegalMove, match="one suspect, one weapon and one room"):
        apply(position(), Accuse(tuple(text.split()[1:])))
