"""Conflicts, repairs and suspects, against the reference positions and against trying every subset."""

from dataclasses import replace
from itertools import combinations, islice

import pytest

from assistant.deduction import Budget, certainties, fits
from assistant.deduction.mistakes import (
    Diagnosis,
    Slip,
    conflict_and_repairs,
    describe_mend,
    diagnose,
    provisional,
    solve_open,
)
from assistant.deduction.why import sentences
from assistant.language import LANGUAGES
from assistant.record import Holds, Lacks, Names, parse_record, record_to_json
from tests.support.brute_force import fitting_deals, small_record
from tests.support.proof_check import check_steps
from tests.support.records import positions
from tests.support.simulated import SIXTY_CARDS, game
from tests.support.slips import slipped_games


def only(record, entries):
    return record.with_log(record.log[index] for index in entries)


def without(record, entries):
    return only(record, (index for index in range(len(record.log)) if index not in entries))


def check_sound(record, diagnosis):
    """What must hold even past the budget."""
    assert not fits(only(record, diagnosis.conflict))
    assert fits(without(record, diagnosis.suspects))
    mended = [mend.apply(record) for mend in diagnosis.mends]
    assert len(set(mended)) == len(mended) <= 6
    for swap in diagnosis.swaps:
        parse_record(record_to_json(swap.apply(record)))
    for one in mended + [mend.apply(record) for mend in filter(None, [diagnosis.unsure])]:
        assert fits(parse_record(record_to_json(one)))
        assert [entry.extra for entry in one.log] == [entry.extra for entry in record.log]


def check_whole(record, diagnosis, can_be=fits):
    check_sound(record, diagnosis)
    conflict, everything = diagnosis.conflict, range(len(record.log))
    assert diagnosis.complete and (diagnosis.mends or diagnosis.unsure)
    assert all(can_be(only(record, rest)) for rest in combinations(conflict, len(conflict) - 1))
    assert diagnosis.repairs == tuple(index for index in everything if can_be(without(record, {index})))
    check_steps(record, diagnosis.steps, None)
    assert {index for step in diagnosis.steps for index in step.entries} == set(conflict)
    for clash in diagnosis.other_clashes:
        check_steps(record, clash.steps, None)
    clashing = {*conflict, *(index for clash in diagnosis.other_clashes for index in clash.entries)}
    explained = {record.turn_numbers[index] for index in clashing}
    for correction in (one for mend in diagnosis.mends for one in mend.corrections):
        assert record.turn_numbers[correction.entries[0][0]] in explained or len(diagnosis.arguments) == 4
        assert bool(correction.overlooked) == (correction.slip is Slip.OVERLOOKED and not correction.is_gap)
    for names in (Names(record, language) for language in LANGUAGES):
        assert all(one.text.endswith(".") for one in sentences(diagnosis.steps, names))
        assert all(len(describe_mend(mend, names)) == len(mend.corrections) for mend in diagnosis.mends)


@pytest.mark.parametrize("position", positions("mistakes"))
def test_the_reference_mistakes_get_their_repairs_and_a_minimal_conflict(position):
    record = parse_record(position["record"])
    diagnosis = diagnose(record)
    check_whole(record, diagnosis)
    assert list(diagnosis.repairs) == position["expected"]["repairs"]
    assert conflict_and_repairs(record) == (diagnosis.conflict, diagnosis.repairs)
    assert Slip.OVERLOOKED in {mend.corrections[0].slip for mend in diagnosis.mends}


def small_impossible_records():
    for seed in range(200):
        record = small_record(seed, lies=0.3, spare_cards=6)
        log = record.log[:10]
        if seed % 3 == 0:
            log = (replace(entry, extra={"group": index // 2}) for index, entry in enumerate(log))
        if not fitting_deals(record := record.with_log(log)):
            yield record


def test_on_small_tables_the_suspects_cover_every_smallest_repair():
    sizes = set()
    for record in small_impossible_records():
        diagnosis = diagnose(record)
        check_whole(record, diagnosis, fitting_deals)
        for size in range(1, len(record.log) + 1):
            subsets = combinations(range(len(record.log)), size)
            if smallest := [entries for entries in subsets if fits(without(record, entries))]:
                break
        sizes.add(size)
        assert set().union(*smallest) <= diagnosis.suspects
        assert len(diagnosis.choices[0].corrections) <= size
    assert {1, 2, 3} <= sizes


@pytest.mark.parametrize(
    "slip", [Slip.OVERLOOKED, Slip.ANSWERER, Slip.ASKER, Slip.SHOWN_CARD, Slip.NAMED_CARD]
)
def test_after_one_slip_the_provisional_sheet_is_true(slip):
    for slipped in islice(slipped_games([slip]), 8):
        record, diagnosis = slipped.record, diagnose(slipped.record)
        check_whole(record, diagnosis)
        assert slipped.wrong_entries <= diagnosis.suspects
        possible = certainties(without(record, diagnosis.suspects)).possible
        assert all(place in possible[card] for card, place in slipped.deal.items())


@pytest.mark.parametrize("slip", [Slip.HAND, Slip.FACE_UP])
def test_a_wrong_card_in_the_set_up_can_be_swapped_for_the_right_one_and_misleads_no_mark(slip):
    for slipped in islice(slipped_games([slip]), 10):
        record, truth = slipped.record, slipped.truth
        (wrong,) = {*record.hand, *record.face_up} - {*truth.hand, *truth.face_up}
        diagnosis = diagnose(record)
        check_whole(record, diagnosis)
        assert wrong in diagnosis.doubtful_cards
        swapped = [swap.apply(record) for swap in diagnosis.swaps]
        assert truth in swapped
        possible = solve_open(certainties, provisional(record, diagnosis)).possible
        assert all(place in possible[card] for card, place in slipped.deal.items())


def test_a_record_that_fits_has_nothing_to_diagnose():
    record = game((6, 6, 9), 4, 10, 0)
    assert diagnose(record) == Diagnosis()
    assert conflict_and_repairs(record) == ((), ())


def test_with_any_budget_the_diagnosis_is_sound_and_says_whether_it_is_whole():
    record = next(slipped_games([Slip.OVERLOOKED, Slip.ASKER])).record
    found = [diagnose(record, Budget(units)) for units in (0, *(int(1.5**power) for power in range(12, 35)))]
    assert found[-1].complete and not found[0].complete
    for diagnosis in found:
        check_sound(record, diagnosis)
        assert diagnosis.suspects >= found[-1].suspects


def test_the_largest_record_with_dozens_of_mistakes_stays_within_the_budget():
    record = game(SIXTY_CARDS, 12, 1900, 0, "everyone")
    lies = [entry for card in record.cards[:50] for entry in (Holds(1, card), Lacks(1, card))]
    record = record.with_log([*record.log, *lies])
    diagnosis = diagnose(record)
    check_sound(record, diagnosis)
    assert not diagnosis.complete
    assert len(diagnosis.conflict) <= 2
