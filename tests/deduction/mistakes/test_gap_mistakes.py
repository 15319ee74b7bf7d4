"""Conflicts, repairs and mends of impossible records with gaps."""

from assistant.deduction import certainties, fits
from assistant.deduction.mistakes import provisional
from assistant.deduction.mistakes.inquiry import inquire
from assistant.deduction.why import sentences
from assistant.record import MalformedRecord, Names, parse_record, record_to_json
from tests.support.gaps import fitting_histories, gappy_record
from tests.support.proof_check import check_steps


def verdict(record, entries):
    """Of those entries as a log of their own, by brute force."""
    try:
        part = parse_record(record_to_json(record.with_log(record.log[index] for index in sorted(entries))))
    except MalformedRecord:
        return "malformed"
    return "fits" if fitting_histories(part) else "impossible"


def test_conflicts_and_repairs_agree_with_brute_force_and_every_mend_can_be_saved():
    records = [record for seed in range(140) if not fits(record := gappy_record(seed, 0.15, spare_cards=5))]
    departures_blamed = 0
    for record in records:
        inquiry, every, departures = inquire(record), set(range(len(record.log))), set(record.departures)
        found = inquiry.diagnosis
        conflict = set(found.conflict)
        assert found.complete and verdict(record, conflict) == "impossible"
        for spare in conflict:
            kept = conflict if spare in departures else conflict | departures
            assert verdict(record, kept - {spare}) != "impossible"
        assert set(found.repairs) == {index for index in every if verdict(record, every - {index}) == "fits"}
        departures_blamed += bool(conflict & departures)
        for steps in found.arguments[:1]:
            check_steps(record, steps, None)
            assert sentences(steps, Names(record))
        assert certainties(provisional(record, found)).consistent
        assert inquiry.answers or inquiry.swaps or found.unsure
        for mend in (*(inquiry.answers if inquiry.mistakes == 1 else ()), *filter(None, [found.unsure])):
            assert fits(parse_record(record_to_json(mend.apply(record))))
    assert len(records) > 50 and departures_blamed > 5
