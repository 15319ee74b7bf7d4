from random import Random

import pytest

from assistant.engine import parse_move
from assistant.game import lobby, play, sight
from assistant.rosters import Refused
from tests.support.table_games import asking, scripted, seated


def moved(table, owner, *texts, now=0):
    for text in texts:
        table = play.make_move(table, owner, parse_move(text), table.number, Random(0), now)
    return table


def answered(table, card):
    return play.computer_move(table, parse_move(f"show {card}"), Random(0), 0)


def test_a_computer_takes_as_long_to_answer_with_one_card_as_with_three():
    questions = [asking("mustard", "rope", "study"), asking("mustard", "lead_pipe", "garage")]
    dues = {play.computer_due(seated(scripted(3, *moves), "anna", "sharp", "sharp")) for moves in questions}
    assert len(dues) == 1
    assert dues.pop() > 0


def test_a_person_with_one_card_to_show_is_still_waited_for():
    table = seated(scripted(3, *asking("mustard", "rope", "study")), "anna", "bo", "sharp")
    assert play.computer_due(table) is None
    assert sight.is_awaited(table, table.people[1])


def test_faster_shortens_the_pause_and_skipping_drops_it():
    table = seated(scripted(3, *asking("mustard", "rope", "study")), "anna", "sharp", "sharp", moved=100)
    dues = [
        play.computer_due(t) for t in (play.skip(table, "anna"), play.set_fast(table, "anna", True), table)
    ]
    assert 100 == dues[0] < dues[1] < dues[2]


def test_skipping_ends_when_a_persons_turn_comes():
    table = seated(scripted(2, "roll", "dice 1 1", "walk k7", "roll", "dice 1 1"), "anna", "sharp")
    skipping = play.skip(table, "anna")
    assert skipping.skipping
    assert not play.computer_move(skipping, parse_move("walk k7"), Random(0), 0).skipping


def test_computers_wait_while_a_lone_player_reads_the_opening():
    tables = (lobby.solo_table("anna", "plum", ["casual"] * 3, True, Random(seed)) for seed in range(9))
    started = (lobby.start(table, "anna", Random(seed), 0) for seed, table in enumerate(tables))
    table = next(table for table in started if play.computer_to_move(table))
    assert play.computer_due(table) is None
    assert play.computer_due(play.put_away(table, "anna", table.number, 50)) > 50


def test_computers_wait_for_a_lone_reader_of_a_card_but_not_for_one_among_friends():
    game = scripted(3, *asking("mustard", "rope", "study"))
    alone = answered(seated(game, "anna", "sharp", "sharp"), "mustard")
    assert sight.news(alone, alone.people[0]).card == "mustard"
    assert play.computer_due(alone) is None
    assert play.computer_due(play.put_away(alone, "anna", alone.number, 0)) is not None
    assert play.computer_due(answered(seated(game, "anna", "sharp", "cleo"), "mustard")) is not None


def test_a_passed_phone_goes_to_the_answerer_back_to_the_asker_and_on():
    table = sight.uncover(seated(scripted(3, "roll", "dice 6 6"), "phone", "phone", "sharp"), "phone", 1)
    table = moved(table, "phone", "walk study")
    assert sight.viewer(table, "phone").name == "Anna"

    table = moved(table, "phone", "ask mustard rope study")
    assert (sight.viewer(table, "phone"), sight.wanted(table, "phone").name) == (None, "Bo")
    with pytest.raises(Refused, match="covered"):
        moved(table, "phone", "show mustard")

    table = moved(sight.uncover(table, "phone", 2), "phone", "show mustard")
    assert (sight.viewer(table, "phone"), sight.wanted(table, "phone").name) == (None, "Anna")

    table = play.put_away(sight.uncover(table, "phone", 1), "phone", table.number, 0)
    assert (sight.viewer(table, "phone"), sight.wanted(table, "phone").name) == (None, "Bo")


def test_a_phone_uncovers_only_its_own_seats():
    with pytest.raises(Refused, match="another phone"):
        sight.uncover(seated(scripted(3), "phone", "phone", "cleo"), "phone", 3)
