from dataclasses import replace

from assistant.game.results import GameResult, results_of, track_records
from tests.support.table_games import scripted, seated


def played(*turns, game="2012"):
    return [GameResult(f"{game}{time}", "", game, 2, solved_in, time) for time, solved_in in enumerate(turns)]


def test_turns_are_compared_among_the_wins_of_one_kind_of_game():
    usual, classic = track_records(played(9, None, 8, 4) + played(3, game="classic"))
    assert (len(usual.results), usual.solves, usual.usual_turns, usual.streak) == (4, [4, 8, 9], 7, 2)
    assert [usual.is_best(result) for result in usual.results] == [True, False, False, False]
    assert not classic.is_best(classic.results[0])


def test_a_game_that_the_computer_wins_in_my_place_is_no_win_of_mine():
    game = scripted(3, "accuse plum rope study")
    table = seated(game, "anna", "sharp", "sharp")
    stood_in = replace(table, computers={**table.computers, "scarlett": "sharp"})
    assert [result.solved_in for one in (table, stood_in) for _, result in results_of(one, game)] == [1, None]
