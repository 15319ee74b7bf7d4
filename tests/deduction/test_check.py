"""The double-check, against a brute force that tries every deal with every choice of hidden cards."""

import json
from dataclasses import replace
from itertools import product
from math import prod
from pathlib import Path

import pytest

from assistant.deduction import Budget, solve
from assistant.deduction.check import double_check
from assistant.deduction.count import layers
from assistant.record import CASE_FILE, Accusation, Handed, Leaves, Question, Shown, parse_record
from tests.support.brute_force import fitting_deals, small_record
from tests.support.records import positions, table

LINES = (Path(__file__).parents[1] / "positions" / "slips.jsonl").read_text("utf-8").splitlines()
GAMES = [json.loads(line) for line in LINES]
ANSWER = ("plum", "wrench", "bedroom")
UNANSWERED = Question(0, ANSWER, (1, 2, 3, 4, 5))


def six(*log):
    return table([3] * 6, "scarlett rope garage", *log)


def with_passes(record, change):
    return record.with_log(change(one) if isinstance(one, Question) else one for one in record.log)


def chance_of_answers(record, deal, seat):
    """Of all that seat's passes and shows."""
    hand = [card for card in record.cards if deal[card] == seat]
    total = 0
    for hiding in product((False, True), repeat=len(hand)):
        chance = prod(0.01 if hides else 0.99 for hides in hiding)
        in_view = {card for card, hides in zip(hand, hiding, strict=True) if not hides}
        for entry in record.log:
            if isinstance(entry, Question) and not entry.ignored:
                chance *= 0.03 ** len(in_view & set(entry.cards)) if seat in entry.passed else 1
                for shown in (shown for shown in entry.shown if shown.by == seat):
                    chance *= bool(in_view & ({shown.card} if shown.card else set(entry.cards)))
        total += chance
    return total


@pytest.mark.parametrize("seed", range(25))
def test_the_answer_is_the_likeliest_and_its_trust_is_that_of_a_brute_force(seed):
    record = small_record(seed, lies=0)
    check = double_check(record)
    files = [{card for card in deal if deal[card] == CASE_FILE} for deal in fitting_deals(record)]
    assert files.count(set(check.cards)) == max(map(files.count, files))
    only_mine = with_passes(record, lambda one: replace(one, passed=tuple({record.me} & set(one.passed))))
    right = total = 0
    for deal in fitting_deals(only_mine):
        weight = prod(chance_of_answers(record, deal, seat) for seat in record.seats if seat != record.me)
        total += weight
        right += weight * all(deal[card] == CASE_FILE for card in check.cards)
    assert check.trust == pytest.approx(right / total, abs=0.01)


def test_the_first_three_passes_hold_the_slip_in_the_reference_games():
    found = []
    for game in (game for game in GAMES if game["slips"]):
        check = double_check(parse_record(game["record"]))
        chances = [doubt.chance for doubt in check.ask]
        assert chances == pytest.approx(sorted(chances, reverse=True))
        assert sum(chances) == pytest.approx(1 - check.trust)
        if list(check.cards) != game["case_file"]:
            found.append(any([doubt.entry, doubt.seat] in game["slips"] for doubt in check.ask[:3]))
    assert len(found) == 22 and sum(found) >= 20


def test_thinning_the_states_changes_the_trust_only_a_little(monkeypatch):
    records = [parse_record(position["record"]) for position in positions("wide")[::3]]
    whole = [double_check(record).trust for record in records]
    monkeypatch.setattr(layers, "_MOST_STATES", 300)
    thinned = [double_check(record).trust for record in records]
    assert thinned != whole and thinned == pytest.approx(whole, abs=0.02)


def test_a_record_always_gets_the_same_check():
    record = parse_record(GAMES[0]["record"])
    assert double_check(record) == double_check(record)


def test_a_confirmed_pass_is_sure_and_is_not_asked_about_again():
    checks = [
        double_check(six(replace(UNANSWERED, confirmed=(1, 2, 3, 4, 5)[:count]))) for count in (0, 2, 5)
    ]
    assert checks[0].trust < checks[1].trust < checks[2].trust == 1
    assert [{doubt.seat for doubt in check.ask} for check in checks] == [{1, 2, 3, 4, 5}, {3, 4, 5}, set()]


@pytest.mark.parametrize("name", ["gaps", "wide"])
def test_with_gaps_spectators_and_everyone_answering_only_passes_are_in_doubt(name):
    for position in positions(name)[::8]:
        record = parse_record(position["record"])
        check = double_check(record)
        assert 0 < check.trust <= 1
        for doubt in check.ask:
            assert doubt.seat in set(record.log[doubt.entry].passed) - record.gone() - {record.me}
        sure = double_check(with_passes(record, lambda one: replace(one, confirmed=one.passed)))
        right = solve(record.with_log([*record.log, Accusation(0, sure.cards, True)])).deals
        assert sure.ask == () and sure.trust == pytest.approx(right / solve(record).deals, abs=0.01)


def test_a_player_who_left_is_not_asked_but_their_pass_stays_in_doubt():
    left = Leaves(5, (Handed(1), Handed(2), Handed(3)))
    check = double_check(six(replace(UNANSWERED, confirmed=(1, 2, 3, 4)), left))
    assert check.ask == () and check.trust < 1 and check.question == ANSWER


def test_the_question_names_my_own_card_where_the_answer_is_not_in_doubt():
    weapons = ("candlestick", "dagger", "lead_pipe", "pistol")
    shows = [
        Question(0, ("scarlett", card, "garage"), (), (Shown(1 + at // 2, card),))
        for at, card in enumerate(weapons)
    ]
    assert double_check(six(*shows, UNANSWERED)).question == ("plum", "rope", "bedroom")


def test_a_spectator_or_a_wrong_accuser_is_offered_no_question():
    assert double_check(replace(six(UNANSWERED), me=None, hand=())).question == ()
    assert double_check(six(UNANSWERED, Accusation(0, ("green", "dagger", "study"), False))).question == ()


def test_past_the_budget_there_is_no_trust_but_what_was_proven_stays():
    check = double_check(six(UNANSWERED), Budget(5000))
    assert (check.cards, check.trust, check.ask) == (ANSWER, None, ())
    assert check.solution.place_of("plum") == CASE_FILE
