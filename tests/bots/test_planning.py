import pytest

from assistant.bots.planning import NEXT_TURN, Plan, chance_to_accuse
from assistant.engine import CENTRE, DEFAULT_VARIANT


def planned(worth):
    return Plan(worth, DEFAULT_VARIANT, frozenset())


def test_the_chance_to_reach_the_centre_is_that_of_two_dice():
    assert DEFAULT_VARIANT.board.distance("study", CENTRE) == 10
    assert chance_to_accuse(DEFAULT_VARIANT, "study") == 6 / 36
    assert chance_to_accuse(DEFAULT_VARIANT, "g12") == chance_to_accuse(DEFAULT_VARIANT, CENTRE) == 1


def test_a_room_with_a_passage_to_the_goal_is_one_sure_turn_away():
    plan = planned({"kitchen": 1.0})
    assert plan.appeal("garage") == pytest.approx(NEXT_TURN * plan.appeal("kitchen"))
    assert plan.appeal("garage") > plan.appeal("h15")


def test_nothing_follows_reaching_the_centre_to_accuse():
    assert planned({CENTRE: 1.0, "dining_room": 0.5}).appeal(CENTRE) == 1


def test_of_two_equal_rooms_the_one_beside_another_good_room_is_better():
    plan = planned({"bathroom": 1.0, "study": 1.0, "courtyard": 1.0})
    assert plan.appeal("bathroom") > plan.appeal("courtyard")
