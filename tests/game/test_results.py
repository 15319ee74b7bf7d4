from dataclasses import replace

from assistant.game.results import GameResult, results_of, run_of_days, track_records, wins_in_a_row
from assistant.sheet.notes import Notes
from tests.support.table_games import scripted, seated


def played(*turns, game="2012"):
    return [GameResult(f"{game}{time}", "", game, 2, solved_in, time) for time, solved_in in enumerate(turns)]


def test_turns_are_compared_among_the_wins_of_one_kind_of_game():
    usual, classic = track_records(played(9, None, 8, 4) + played(3, game="classic"))
    assert (len(usual.results), usual.solves, usual.usual_turns) == (4, [4, 8, 9], 7)
    assert [usual.is_best(result) for result in usual.results] == [True, False, False, False]
    assert not classic.is_best(classic.results[0])


def test_a_game_that_the_computer_wins_in_my_place_is_no_win_of_mine():
    game = scripted(3, "accuse plum rope study")
    table = seated(game, "anna", "sharp", "sharp")
    stood_in = replace(table, computers={**table.computers, "scarlett": "sharp"})
    counted = [result for one in (table, stood_in) for _, result in results_of(one, lambda seat: Notes())]
    assert [result.solved_in for result in counted] == [1, None]


def test_a_win_with_more_help_or_weaker_opponents_sets_no_record_but_adds_to_the_wins_in_a_row():
    lost, *won = (replace(one, level="sharp", help="coach") for one in played(None, 9, 3, 4))
    results = [replace(won[2], level="casual"), replace(won[1], help="deduce"), won[0], lost]
    assert [record.solves for record in track_records(results)] == [[4], [3], [9]]
    assert [wins_in_a_row(results, one) for one in results] == [3, 2, 1, 0]


def test_a_run_of_days_waits_for_today_and_outlasts_a_wrong_clock():
    results = [GameResult(str(day), "", "2012", 2, 5, 0, day=day) for day in (7, 10, 11, 12, 900)]
    runs = {today: run_of_days(results, today) for today in (1, 8, 11, 12, 13, 14, 900)}
    assert runs == {1: 0, 8: 1, 11: 3, 12: 3, 13: 3, 14: 0, 900: 1}
