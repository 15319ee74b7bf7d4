"""Every mark has an explanation whose steps hold, and which cites just the entries that force it."""

from dataclasses import replace

import pytest

from assistant.deduction import Budget, certainties
from assistant.deduction.why import Fact, Rule, explain, explain_each, sentences
from assistant.language import LANGUAGES
from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP, Names, parse_record
from tests.support.brute_force import fitting_deals, small_record
from tests.support.proof_check import check_steps
from tests.support.records import positions
from tests.support.simulated import SIXTY_CARDS, game, without_passes


def every_fact(record):
    places = (*record.seats, CASE_FILE, FACE_DOWN, FACE_UP)
    return [Fact(card, place, has) for card in record.cards for place in places for has in (True, False)]


def follows(possible, fact):
    return possible[fact.card] == {fact.place} if fact.has else fact.place not in possible[fact.card]


def by_brute_force(record):
    deals = fitting_deals(record)
    return {card: {deal[card] for deal in deals} for card in record.cards}


def by_solver(record):
    return certainties(record).possible


def check_every_mark(record, possible_in, facts=None):
    """Returns the explanations."""
    results = {}

    def possible(entries):
        if entries not in results:
            results[entries] = possible_in(record.with_log(record.log[index] for index in entries))
        return results[entries]

    facts = facts or every_fact(record)
    explanations = explain_each(record, facts, Budget(10**9))
    for fact, explanation in zip(facts, explanations, strict=True):
        assert (explanation is not None) == follows(possible(tuple(range(len(record.log)))), fact)
        if explanation:
            entries = explanation.entries
            assert explanation.complete
            check_steps(record, explanation.steps, fact)
            assert {index for step in explanation.steps for index in step.entries} == set(entries)
            assert follows(possible(entries), fact)
            for spare in range(len(entries)):
                assert not follows(possible(entries[:spare] + entries[spare + 1 :]), fact)
    return list(filter(None, explanations))


@pytest.mark.parametrize("name", ["standard", "wide", "large"])
def test_every_mark_of_a_sixth_of_the_reference_positions_is_explained(name):
    for position in positions(name)[::6]:
        record = parse_record(position["record"])
        possible = by_solver(record)
        check_every_mark(record, by_solver, [fact for fact in every_fact(record) if follows(possible, fact)])


def test_on_small_tables_of_every_shape_explanations_agree_with_brute_force():
    rules = set()
    for seed in range(40):
        record = small_record(seed, lies=0, spare_cards=6)
        explanations = {one.steps for one in check_every_mark(record, by_brute_force)}
        languages = [Names(record, language) for language in LANGUAGES]
        for steps in explanations:
            rules |= {step.rule for step in steps}
            for names in languages:
                assert all(one.text.endswith(".") for one in sentences(steps, names))
    assert {Rule.SUPPOSE, Rule.SHARED_OUT, Rule.NOT_ALL, Rule.EMPTY, Rule.CLEARED, Rule.PEEKED} <= rules


def test_where_only_answers_were_logged_cases_within_cases_hold_too():
    depths = set()
    for seed in range(3):
        record = without_passes(game((4, 4, 4), 3, 36, seed, spectator=True))
        found = check_every_mark(record, by_solver)
        depths |= {step.depth for explanation in found for step in explanation.steps}
    assert {0, 1, 2} <= depths


def test_the_checker_refuses_a_proof_with_any_step_left_out_or_changed():
    record = parse_record(positions("standard")[71]["record"])
    fact = Fact("rope", 1, True)
    steps = explain(record, *fact).steps
    assert len(steps) > 10
    for index, step in enumerate(steps):
        spoilt = [()]
        if step.facts:
            spoilt.append((replace(step, facts=tuple(one._replace(has=not one.has) for one in step.facts)),))
        for instead in spoilt:
            with pytest.raises(AssertionError):
                check_steps(record, steps[:index] + instead + steps[index + 1 :], fact)


def test_with_any_budget_what_is_given_is_sound_and_says_whether_it_is_whole():
    record = parse_record(positions("standard")[21]["record"])
    fact = Fact("candlestick", CASE_FILE, False)
    found = [
        explain_each(record, [fact], Budget(units))[0] for units in (0, *(2**power for power in range(6, 20)))
    ]
    assert found[-1].complete and not found[0].complete
    for explanation in found:
        assert follows(by_solver(record.with_log(record.log[index] for index in explanation.entries)), fact)
        if explanation.steps[0].rule is Rule.TOO_HARD:
            assert not explanation.complete
        else:
            check_steps(record, explanation.steps, fact)


def test_the_largest_record_is_explained_for_every_card_within_the_usual_budget():
    record = game(SIXTY_CARDS, 12, 2000, 0, "everyone")
    solution = certainties(record)
    facts = [Fact(card, solution.place_of(card), True) for card in record.cards]
    for fact, explanation in zip(facts, explain_each(record, facts), strict=True):
        assert explanation.complete
        check_steps(record, explanation.steps, fact)
