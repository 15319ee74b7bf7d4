"""Conflicts, repairs and suspects, against the reference positions and against trying every subset."""

from dataclasses import replace
from itertools import combinations, islice

import pytest

from assistant.deduction import Budget, certainties, fits
from assistant.deduction.mistakes import Slip, conflict_and_repairs, provisional
from assistant.deduction.mistakes.inquiry import inquire
from assistant.deduction.why import sentences
from assistant.language import LANGUAGES
from assistant.record import Holds, Lacks, Names, parse_record, record_to_json
from assistant.sheet.findings import findings
from tests.support.brute_force import fitting_deals, small_record
from tests.support.proof_check import check_steps
from tests.support.records import positions, table
from tests.support.simulated import SIXTY_CARDS, game
from tests.support.slips import slipped_games


def only(record, entries):
    return record.with_log(record.log[index] for index in entries)


def without(record, entries):
    return only(record, (index for index in range(len(record.log)) if index not in entries))


def check_sound(record, inquiry):
    """What must hold even past the budget."""
    diagnosis = inquiry.diagnosis
    assert not fits(only(record, diagnosis.conflict))
    assert fits(without(record, diagnosis.suspects))
    for swap in inquiry.swaps:
        parse_record(record_to_json(swap.apply(record)))
    for mend in (*(inquiry.answers if inquiry.mistakes == 1 else ()), *filter(None, [diagnosis.unsure])):
        mended = mend.apply(record)
        assert fits(parse_record(record_to_json(mended)))
        assert [entry.extra for entry in mended.log] == [entry.extra for entry in record.log]


def check_whole(record, inquiry, can_be=fits):
    check_sound(record, inquiry)
    diagnosis = inquiry.diagnosis
    conflict, everything = diagnosis.conflict, range(len(record.log))
    assert diagnosis.complete and (inquiry.answers or diagnosis.unsure)
    assert all(can_be(only(record, rest)) for rest in combinations(conflict, len(conflict) - 1))
    assert diagnosis.repairs == tuple(index for index in everything if can_be(without(record, {index})))
    check_steps(record, diagnosis.steps, None)
    assert {index for step in diagnosis.steps for index in step.entries} == set(conflict)
    for clash in diagnosis.other_clashes:
        check_steps(record, clash.steps, None)
    clashing = {*conflict, *(index for clash in diagnosis.other_clashes for index in clash.entries)}
    explained = {record.turn_numbers[index] for index in clashing}
    for answer in (one for one in inquiry.answers if one.entries):
        assert record.turn_numbers[answer.indexes[0]] in explained or len(diagnosis.arguments) == 4
    for names in (Names(record, language) for language in LANGUAGES):
        assert all(one.text.endswith(".") for one in sentences(diagnosis.steps, names))


@pytest.mark.parametrize("position", positions("mistakes"))
def test_the_reference_mistakes_get_their_repairs_and_a_minimal_conflict(position):
    record = parse_record(position["record"])
    inquiry = inquire(record)
    diagnosis = inquiry.diagnosis
    check_whole(record, inquiry)
    assert list(diagnosis.repairs) == position["expected"]["repairs"]
    assert conflict_and_repairs(record) == (diagnosis.conflict, diagnosis.repairs)
    assert Slip.OVERLOOKED in {answer.slip for answer in inquiry.answers}


def small_impossible_records():
    for seed in range(100):
        record = small_record(seed, lies=0.3, spare_cards=6)
        log = record.log[:10]
        if seed % 3 == 0:
            log = (replace(entry, extra={"group": index // 2}) for index, entry in enumerate(log))
        if not fitting_deals(record := record.with_log(log)):
            yield record


def test_on_small_tables_the_suspects_cover_every_smallest_repair():
    sizes = set()
    for record in small_impossible_records():
        inquiry = inquire(record)
        diagnosis = inquiry.diagnosis
        check_whole(record, inquiry, fitting_deals)
        for size in range(1, len(record.log) + 1):
            subsets = combinations(range(len(record.log)), size)
            if smallest := [entries for entries in subsets if fits(without(record, entries))]:
                break
        sizes.add(size)
        assert set().union(*smallest) <= diagnosis.suspects
        assert inquiry.mistakes <= size
    assert {1, 2, 3} <= sizes


@pytest.mark.parametrize(
    "slip", [Slip.OVERLOOKED, Slip.ANSWERER, Slip.ASKER, Slip.SHOWN_CARD, Slip.NAMED_CARD]
)
def test_after_one_slip_the_provisional_sheet_is_true(slip):
    for slipped in islice(slipped_games([slip]), 4):
        record, inquiry = slipped.record, inquire(slipped.record)
        diagnosis = inquiry.diagnosis
        check_whole(record, inquiry)
        assert slipped.wrong_entries <= diagnosis.suspects
        possible = certainties(without(record, diagnosis.suspects)).possible
        assert all(place in possible[card] for card, place in slipped.deal.items())


@pytest.mark.parametrize("slip", [Slip.HAND, Slip.FACE_UP])
def test_a_wrong_card_in_the_set_up_can_be_swapped_for_the_right_one_and_misleads_no_mark(slip):
    for slipped in islice(slipped_games([slip]), 5):
        record, truth = slipped.record, slipped.truth
        (wrong,) = {*record.hand, *record.face_up} - {*truth.hand, *truth.face_up}
        inquiry = inquire(record)
        diagnosis = inquiry.diagnosis
        check_whole(record, inquiry)
        assert wrong in diagnosis.doubtful_cards
        swapped = [swap.apply(record) for swap in inquiry.swaps]
        assert truth in swapped
        possible = certainties(provisional(record, diagnosis)).possible
        assert all(place in possible[card] for card, place in slipped.deal.items())


def test_with_two_hand_sizes_mixed_up_the_provisional_sheet_is_true():
    for slipped in islice(slipped_games([Slip.HAND_SIZE]), 12):
        possible = findings(slipped.record, "deduce", patient=True).solution.possible
        assert all(place in possible[card] for card, place in slipped.deal.items())


def test_hand_sizes_are_doubted_beside_a_second_mistake_but_not_where_they_explain_nothing():
    four = [Holds(4, card) for card in ("plum", "dagger", "study", "garage")]
    other = [Holds(1, "green"), Lacks(1, "green")]
    record = table([4, 4, 4, 3, 3], "scarlett white rope kitchen", *four, *other)
    assert provisional(record, inquire(record).diagnosis).players[4].sizes == range(2, 6)
    record = record.with_log(other)
    assert provisional(record, inquire(record).diagnosis).players == record.players


def test_a_record_that_fits_has_nothing_to_diagnose():
    record = game((6, 6, 9), 4, 10, 0)
    assert inquire(record) is None
    assert conflict_and_repairs(record) == ((), ())


def test_with_any_budget_the_diagnosis_is_sound_and_says_whether_it_is_whole():
    record = next(slipped_games([Slip.OVERLOOKED, Slip.ASKER])).record
    found = [inquire(record, Budget(units)) for units in (0, *(int(1.5**power) for power in range(12, 35)))]
    assert found[-1].diagnosis.complete and not found[0].diagnosis.complete
    for inquiry in found:
        check_sound(record, inquiry)
        assert inquiry.diagnosis.suspects >= found[-1].diagnosis.suspects


def test_the_largest_record_with_dozens_of_mistakes_stays_within_the_budget():
    record = game(SIXTY_CARDS, 12, 1900, 0, "everyone")
    lies = [entry for card in record.cards[:50] for entry in (Holds(1, card), Lacks(1, card))]
    record = record.with_log([*record.log, *lies])
    inquiry = inquire(record)
    diagnosis = inquiry.diagnosis
    check_sound(record, inquiry)
    assert not diagnosis.complete
    assert len(diagnosis.conflict) <= 2
