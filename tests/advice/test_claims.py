"""Every reason in the advice, checked against its record."""

from dataclasses import replace
from random import Random

import pytest

from assistant import advice
from assistant.advice.wording import describe_question
from assistant.bots.arena import play_match
from assistant.engine import view
from assistant.record import Names, Question, Shown, parse_record
from tests.support import claims, games
from tests.support.advice import asks, computers, fault, four
from tests.support.records import positions
from tests.support.simulated import game, game_with_gaps


def check_advice(record):
    facts, given = claims.Facts(record), advice.advise(record)
    claims.check_verdict(facts, given.accuse)
    if given.playing:
        claims.check_timing(facts, given.accuse)
        for question in (*given.questions, *(one.instead for one in given.questions if one.instead)):
            claims.check_question(facts, question.cards, question.reason)
    assert {one.seat for one in given.rivals} == set(record.seats) - facts.idle - {record.me}
    for hunch in given.hunches:
        claims.check_hunch(facts, hunch)
    for rival in given.rivals:
        claims.check_rival(facts, rival)
        for showing in advice.showing_order(record, rival.seat):
            claims.check_showing(facts, showing)


@pytest.mark.parametrize("seed", range(20))
def test_the_advice_is_true_in_simulated_games(seed):
    rng = Random(seed)
    sizes, players = rng.choice([(4, 4, 5), (6, 6, 9)]), rng.randint(2, 5)
    answers, face_down = rng.choice(["first", "first", "everyone"]), rng.choice([0, 0, 3])
    record = game(sizes, players, rng.randint(1, sum(sizes)), seed, answers, face_down=face_down)
    check_advice(computers(record) if seed % 2 else record)


@pytest.mark.parametrize("seed", range(16))
def test_the_advice_is_true_in_simulated_games_with_gaps(seed):
    rng = Random(seed)
    sizes = rng.choice([(4, 4, 5), (4, 4, 5), (6, 6, 9)])
    record = game_with_gaps(sizes, rng.randint(3, 5), rng.randint(2, sum(sizes) + 4), seed)[-1]
    check_advice(computers(record) if seed % 2 else record)


@pytest.mark.parametrize(
    "line", [*positions("gaps")[::4], *positions("standard")[::4], *positions("wide")[::10]]
)
def test_the_advice_is_true_in_the_reference_positions(line):
    check_advice(parse_record(line["record"]))


@pytest.mark.parametrize(
    "name", ["almost-surely", "false-reason", "out-of-turn", "own-cards", "ten-players", "two-guesses"]
)
def test_the_advice_is_true_where_it_once_misled(name):
    check_advice(fault(name))
    check_advice(computers(fault(name)))


@pytest.mark.parametrize(
    ("name", "cards", "kind", "about", "chance"),
    [
        ("almost-surely", "peacock lead_pipe dining_room", "unpromising", (), 1),
        ("two-guesses", "peacock dagger garage", "unpromising", (), 0.56),
        ("false-reason", "dining_room", "presses", ("dining_room",), 0),
        ("own-cards", "peacock dagger garage", "unknown here", (), 0),
    ],
)
def test_the_checker_catches_a_false_reason(name, cards, kind, about, chance):
    purpose = replace(advice.advise(fault(name)).questions[0].reason, kind=kind, cards=about, chance=chance)
    with pytest.raises((AssertionError, KeyError)):
        claims.check_question(claims.Facts(fault(name)), tuple(cards.split()), purpose)


def test_the_checker_catches_a_call_to_accuse_out_of_turn():
    verdict = replace(advice.advise(fault("out-of-turn")).accuse, turn="perhaps_mine")
    with pytest.raises(AssertionError):
        claims.check_timing(claims.Facts(fault("out-of-turn")), verdict)


@pytest.mark.parametrize(("name", "odds"), [("almost-surely", 1 / 6), ("two-guesses", 0.1)])
def test_the_odds_of_settling_the_case_are_not_the_hunch(name, odds):
    questions = advice.advise(computers(fault(name))).questions
    assert max(one.reason.chance for one in questions[:2]) == pytest.approx(odds)


@pytest.mark.parametrize(("chance", "said"), [(2 / 3, "66%"), (1 / 6, "16%"), (0.1, "10%"), (0.004, None)])
def test_the_least_odds_of_settling_the_case_are_never_rounded_up(chance, said):
    record = fault("almost-surely")
    best = advice.advise(record).questions[0]
    text = describe_question(replace(best, reason=replace(best.reason, chance=chance)), Names(record))
    assert text.endswith(f"at least {said}.") if said else "at least" not in text


@pytest.mark.parametrize("seats", [2, 4])
def test_the_advice_is_true_for_every_seat_of_a_virtual_game(seats):
    played = games.then(games.position(seats, False), games.BLUNDER)
    for seat in range(seats):
        check_advice(view(played, seat).record)


@pytest.mark.parametrize("seats", [2, 3, 4, 6])
def test_every_seat_of_a_played_game_is_told_the_truth(seats):
    played = play_match(["casual", "sharp"] * (seats // 2) + ["casual"] * (seats % 2), 1, 0).game
    for seat in range(seats):
        record = view(played, seat, computers=range(seats)).record
        check_advice(record.with_log(record.log[:-2]))


def test_another_players_question_with_a_card_missed_ends_my_turn():
    mine = asks(0, "plum rope garage", passed=[1, 2, 3])
    record = four(mine, Question(1, ("green",), (2,), (Shown(3),)))
    assert (
        advice.describe_timing(advice.advise(record).accuse, Names(record)) == "Accuse when it is your turn."
    )


def test_a_bluff_has_an_honest_question_beside_it_and_the_best_one_is_shown_first():
    given = advice.advise(fault("own-cards"))
    first = given.questions[0]
    assert first.reason.is_bluff and first.instead.reason.seeks and first.instead.room == first.room
    assert given.honest.score == max(one.score for one in given.questions if one.reason.seeks)
