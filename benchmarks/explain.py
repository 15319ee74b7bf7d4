"""Times reasons, hints and diagnoses beside plain baselines, and measures how often a mend is the right one.

The baselines try dropping every entry of the log in turn. They find entries only, and no reasons.
Times are processor times.
"""

import argparse
import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from typing import TypeVar

from solve import reference

from assistant.deduction import Budget, certainties, fits
from assistant.deduction.clues import Layout, Share
from assistant.deduction.mistakes import Correction, Diagnosis, Slip, conflict_and_repairs
from assistant.deduction.mistakes.corrections import SWAPS
from assistant.deduction.mistakes.diagnosis import locate, suspects_in
from assistant.deduction.mistakes.inquiry import Inquiry, Query, inquire, likeliest
from assistant.deduction.mistakes.ranking import chance
from assistant.deduction.search import clues_fit
from assistant.deduction.why import Explanation, Fact, Rule, explain_each, sentences
from assistant.record import CASE_FILE, FACE_DOWN, Holds, Lacks, Names, Place, Record
from assistant.sheet.coach import wording
from assistant.sheet.coach.hints import hint_for
from assistant.sheet.coach.marks import OwnMarks
from tests.support.pupil import lessons
from tests.support.simulated import SIXTY_CARDS, THIRTY_CARDS, game, pigeonholes, without_passes
from tests.support.slips import Slipped, slipped_games

SLIPS = (Slip.OVERLOOKED, Slip.ANSWERER, Slip.ASKER, Slip.SHOWN_CARD, Slip.NAMED_CARD, Slip.HAND_SIZE, *SWAPS)
_inquiry = lru_cache(8)(inquire)
_T = TypeVar("_T")


def timed(label: str, jobs: Iterable[Callable[[], _T]]) -> list[_T]:
    results, times = [], []
    for job in jobs:
        start = time.process_time()
        results.append(job())
        times.append((time.process_time() - start) * 1000)
    print(f"  {label:<42} median {statistics.median(times):7.1f} ms   worst {max(times):7.1f} ms", flush=True)
    return results


def deduced(record: Record) -> Iterator[Fact]:
    """Every mark on the sheet, but for those that my hand and the face-up cards give at once."""
    solution = certainties(record)
    places: list[Place] = [seat for seat in record.seats if seat != record.me]
    places += [CASE_FILE, FACE_DOWN] if record.face_down else [CASE_FILE]
    for card in record.cards:
        for place in places if card not in record.hand + record.face_up else ():
            if place not in solution.possible[card] or solution.place_of(card) == place:
                yield Fact(card, place, place in solution.possible[card])


def in_words(record: Record, fact: Fact) -> Explanation:
    explanation = explain_each(record, [fact])[0]
    assert explanation
    sentences(explanation.steps, Names(record))
    return explanation


def baseline_entries(record: Record, fact: Fact) -> list[int]:
    layout = Layout(record)
    clues = dict(enumerate(layout.log_clues()))
    assert not isinstance(fact.place, Share)
    opposite = (layout.lacks if fact.has else layout.has)(fact.card, fact.place)
    for index in list(clues):
        dropped = clues.pop(index)
        if clues_fit(layout, [*clues.values(), opposite], Budget()):
            clues[index] = dropped
    return list(clues)


def baseline_repairs(record: Record) -> list[int]:
    log = record.log
    return [index for index in range(len(log)) if fits(record.with_log(log[:index] + log[index + 1 :]))]


def explanations(name: str) -> None:
    facts = [(record, fact) for record in reference(name) for fact in deduced(record)]
    print(f"{name}: {len(facts)} deduced marks")
    found = timed("one explanation, in words", (partial(in_words, *pair) for pair in facts))
    plain = timed("baseline, entries only", (partial(baseline_entries, *pair) for pair in facts))
    cited = statistics.mean(len(one.entries) for one in found)
    print(f"  entries cited: mean {cited:.2f}, baseline {statistics.mean(map(len, plain)):.2f}")
    steps = [len(one.steps) for one in found]
    print(f"  steps: mean {statistics.mean(steps):.1f}, most {max(steps)}")
    for label, has in (("has", True), ("has-not", False)):
        some = [one for one, (_, fact) in zip(found, facts, strict=True) if fact.has == has]
        ruled = sum(one.complete and all(step.rule is not Rule.SUPPOSE for step in one.steps) for one in some)
        print(f"  {label} marks that the named rules alone explain: {ruled} of {len(some)}")


def hint_in_words(record: Record, marks: OwnMarks) -> None:
    """From nothing kept: it solves the record too, and words all four rungs."""
    hint, names = hint_for(record, marks), Names(record)
    assert hint
    for rung in (wording.where_to_look, wording.which_turns, wording.rule_as_question):
        rung(hint, names).text()
    sentences(hint.steps, names)


def hints(name: str) -> None:
    """Every hint of a pupil who follows them to the end, beside `why` for the same marks."""
    given = [(record, *lesson) for record in reference(name) for lesson in lessons(record, {})]
    print(f"{name}: {len(given)} hints")
    timed("one hint, in words", (partial(hint_in_words, record, marks) for record, marks, _ in given))
    facts = [(record, Fact(*hint.cell, hint.marks[0][1])) for record, _, hint in given]
    plain = timed("baseline, why", (partial(in_words, *pair) for pair in facts))
    wrong = [
        (record, frozenset({(cell, "no" if has else "yes")}))
        for record, _, hint in given
        for cell, has in hint.marks
    ]
    timed("a hint on that mark, made wrongly at first", (partial(hint_in_words, *pair) for pair in wrong))
    own, whole = [len(hint.steps) for *_, hint in given], [len(one.steps) for one in plain]
    print(f"  steps: mean {statistics.mean(own):.1f}, baseline {statistics.mean(whole):.1f}")


def reference_mistakes() -> None:
    records = reference("mistakes")
    print(f"mistakes: {len(records)} positions")
    timed("conflict and repairs", (partial(conflict_and_repairs, record) for record in records))
    timed("baseline, repairs only", (partial(baseline_repairs, record) for record in records))
    timed("what the sheet needs", (partial(suspects_in, record) for record in records))
    timed("what to say first", [partial(likeliest, record, suspects_in(record)) for record in records])
    timed("the questions of Fix it", (partial(inquire, record) for record in records))


def shares(tallies: Sequence[Mapping[str, bool]]) -> None:
    for name in tallies[0]:
        print(f"    {name}: {statistics.mean(tally[name] for tally in tallies):.1%}", flush=True)


def one_mistake(slip: Slip, games: int, seed: int) -> None:
    """An answer is one button. It is exact if it gives the very record that should have been entered."""
    slipped = list(islice(slipped_games([slip], seed), games))
    inquiries = timed(slip.name.lower(), (partial(inquire, one.record) for one in slipped))
    shares([_scored(one, inquiry) for one, inquiry in zip(slipped, inquiries, strict=True) if inquiry])


def _scored(one: Slipped, inquiry: Inquiry) -> dict[str, bool]:
    def has_exact(answers: Iterable[Correction]) -> bool:
        return any(one.is_mended(answer.apply(one.record)) for answer in answers)

    # Sorted by turn first, so that no trace of the count is left in the ties.
    by_turn = sorted(
        inquiry.answers, key=lambda answer: (answer.indexes, str(answer.right), str(answer.wrong))
    )
    by_chance = sorted(by_turn, key=lambda answer: -chance(answer, one.record))
    buttons = [answer for query in inquiry.first for answer in query.answers]
    return {
        "the likeliest answer is exact": has_exact(inquiry.answers[:1]),
        "one of the three likeliest is": has_exact(inquiry.answers[:3]),
        "baseline, by the slip's chance alone": has_exact(by_chance[:3]),
        "one of the three topmost on the page is": has_exact(buttons[:3]),
        "one above More is": has_exact(buttons),
        "any answer or swap is": has_exact([*inquiry.answers, *inquiry.swaps]),
        "covered": _is_covered(one, inquiry.diagnosis),
    }


def _is_covered(one: Slipped, diagnosis: Diagnosis) -> bool:
    misread = {*one.record.hand, *one.record.face_up} - {*one.truth.hand, *one.truth.face_up}
    is_doubted = one.wrong_entries <= diagnosis.suspects and misread <= {*diagnosis.doubtful_cards}
    return is_doubted and (one.record.players == one.truth.players or diagnosis.open_sizes is not None)


def two_mistakes(games: int, seed: int) -> None:
    slipped = list(islice(slipped_games([Slip.OVERLOOKED, Slip.ANSWERER], seed), games))
    timed("overlooked and answerer", (partial(inquire, one.record) for one in slipped))
    tallies = []
    for one in slipped:
        found = locate(one.record)
        tallies.append(
            {
                "both mended exactly, one at a time": _mends_in_turn(
                    one, lambda q: (*q.first, *q.more, *q.long_shots)
                ),
                "the same, without the answers that leave another mistake": _mends_in_turn(
                    one, lambda q: (*q.first, *q.more)
                ),
                "the same, without opening More": _mends_in_turn(one, lambda q: q.first),
                "covered": _is_covered(one, found),
            }
        )
    shares(tallies)


def _mends_in_turn(one: Slipped, read: Callable[[Inquiry], Iterable[Query]]) -> bool:
    """The table remembers what happened, and taps the first answer that says so."""
    while inquiry := _inquiry(one.record):
        exact = (answer for query in read(inquiry) for answer in query.answers if one.is_exact(answer))
        if not (answer := next(exact, None)):
            break
        one = replace(one, record=answer.apply(one.record))
    return one.is_mended(one.record)


def every_place(record: Record) -> str:
    facts = [fact for fact in deduced(record) if fact.has]
    start = time.process_time()
    whole = sum(bool(one and one.complete) for one in explain_each(record, facts))
    return f"{whole} of {len(facts)} cards explained in full in {time.process_time() - start:.2f} s"


def with_lies(record: Record, lies: int) -> Record:
    """Each lie is a seat that both has and lacks a card."""
    pairs = list(zip(record.cards[:lies], list(record.seats) * lies, strict=False))
    more = [entry for card, seat in pairs for entry in (Holds(seat, card), Lacks(seat, card))]
    return record.with_log([*record.log[len(more) :], *more])


def at_the_limits() -> None:
    print("at the limits")
    records = {
        "21 cards, 400 entries": game((6, 6, 9), 6, 400, 0),
        "30 cards, 10 players, 80 entries": game(THIRTY_CARDS, 10, 80, 0),
        "60 cards, 12 players, 2,000 entries": game(SIXTY_CARDS, 12, 2000, 0, "everyone"),
        "the same, answers only": without_passes(game(SIXTY_CARDS, 12, 2000, 0, spectator=True)),
    }
    for name, record in records.items():
        print(f"  {name}: {every_place(record)}")
    impossible = {f"{name}, {n} lies": with_lies(one, n) for name, one in records.items() for n in (2, 20)}
    for name, record in {**impossible, "12 answers on 11 cards": pigeonholes(12)}.items():
        start = time.process_time()
        outcome = "in full" if (inquiry := inquire(record)) and inquiry.diagnosis.complete else "in part"
        print(f"  {name}: diagnosed {outcome} in {time.process_time() - start:.2f} s", flush=True)


def main() -> None:
    parts = ("explanations", "hints", "reference", *(slip.name.lower() for slip in SLIPS), "two", "limits")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=90_000, help="tuning began at 0 and 70000")
    options = parser.parse_args()
    for name in ("standard", "wide", "large") if "explanations" in options.only else ():
        explanations(name)
    for name in ("standard", "wide", "large", "gaps") if "hints" in options.only else ():
        hints(name)
    if "reference" in options.only:
        reference_mistakes()
    print(f"simulated mistakes: {options.games} games each, diagnosed when first noticed")
    for slip in SLIPS:
        if slip.name.lower() in options.only:
            one_mistake(slip, options.games, options.seed)
    if "two" in options.only:
        two_mistakes(options.games, options.seed)
    if "limits" in options.only:
        at_the_limits()


if __name__ == "__main__":
    main()
