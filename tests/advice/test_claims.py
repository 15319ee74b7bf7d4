"""Every sentence of the advice, checked against its record."""

from random import Random

import pytest

from assistant import advice
from assistant.bots.arena import play_match
from assistant.engine import view
from assistant.record import Lacks, Names, parse_record
from tests.support import games
from tests.support.advice import asks, computers, fault, four
from tests.support.claims import Facts, PlainNames
from tests.support.records import positions
from tests.support.simulated import game, game_with_gaps


def check_advice(record):
    facts, names, given = Facts(record), PlainNames(record), advice.advise(record)
    facts.check(advice.describe_guess(given.accuse, names), given.accuse.cards)
    if given.playing:
        facts.check(advice.describe_timing(given.accuse, names), given.accuse.cards)
        for question in (*given.questions, *(one.instead for one in given.questions if one.instead)):
            text = advice.describe_question(question, names)
            facts.check(text, question.cards)
            assert "bluff" in text or not set(question.cards) <= facts.hand
    assert {one.seat for one in given.rivals} == set(record.seats) - facts.idle - {record.me}
    for hunch in given.hunches:
        facts.check(f"{advice.describe_hunch(hunch, names)} {advice.describe_tell(hunch, names)}", hunch.card)
    for rival in given.rivals:
        facts.check(" ".join(advice.describe_rival(rival, names)), rival.seat)
        for showing in advice.showing_order(record, rival.seat):
            facts.check(advice.describe_showing(showing, names), rival.seat)


@pytest.mark.parametrize("seed", range(40))
def test_the_advice_is_true_in_simulated_games(seed):
    rng = Random(seed)
    sizes, players = rng.choice([(4, 4, 5), (6, 6, 9)]), rng.randint(2, 5)
    answers, face_down = rng.choice(["first", "first", "everyone"]), rng.choice([0, 0, 3])
    record = game(sizes, players, rng.randint(1, sum(sizes)), seed, answers, face_down=face_down)
    check_advice(computers(record) if seed % 2 else record)


@pytest.mark.parametrize("seed", range(30))
def test_the_advice_is_true_in_simulated_games_with_gaps(seed):
    rng = Random(seed)
    sizes = rng.choice([(4, 4, 5), (4, 4, 5), (6, 6, 9)])
    record = game_with_gaps(sizes, rng.randint(3, 5), rng.randint(2, sum(sizes) + 4), seed)[-1]
    check_advice(computers(record) if seed % 2 else record)


@pytest.mark.parametrize("line", [*positions("gaps"), *positions("standard"), *positions("wide")[::5]])
def test_the_advice_is_true_in_the_reference_positions(line):
    check_advice(parse_record(line["record"]))


@pytest.mark.parametrize(
    "name", ["almost-surely", "false-reason", "out-of-turn", "own-cards", "ten-players", "two-guesses"]
)
def test_the_advice_is_true_where_it_once_misled(name):
    check_advice(fault(name))
    check_advice(computers(fault(name)))


@pytest.mark.parametrize(
    ("name", "sentence", "about"),
    [
        ("almost-surely", "Any answer settles the case.", "peacock lead_pipe dining_room"),
        ("two-guesses", "The odds that it settles the case are at least 56%.", "peacock dagger garage"),
        ("false-reason", "Follows up on <dining_room>, which someone else has passed on.", "dining_room"),
        ("out-of-turn", "Accuse if it is still your turn.", "mustard pistol dining_room"),
        ("own-cards", "A sentence that nobody checks.", ""),
    ],
)
def test_the_checker_catches_a_false_sentence(name, sentence, about):
    with pytest.raises(AssertionError):
        Facts(fault(name)).check(sentence, tuple(about.split()))


@pytest.mark.parametrize(("name", "odds"), [("almost-surely", 1 / 6), ("two-guesses", 0.1)])
def test_the_odds_of_settling_the_case_are_not_the_hunch(name, odds):
    questions = advice.advise(computers(fault(name))).questions
    assert max(one.reason.chance for one in questions[:2]) == pytest.approx(odds)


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
    record = four(mine, Lacks(2, "green", asked_by=1, answered_by=(3,)))
    assert (
        advice.describe_timing(advice.advise(record).accuse, Names(record)) == "Accuse when it is your turn."
    )


def test_a_bluff_has_an_honest_question_beside_it_and_the_best_one_is_shown_first():
    given = advice.advise(fault("own-cards"))
    first = given.leading[0]
    assert first.reason.is_bluff and first.instead.reason.seeks and first.instead.room == first.room
    assert given.honest is given.leading[1].honest
    assert given.honest.score == max(one.score for one in given.questions if one.reason.seeks)
