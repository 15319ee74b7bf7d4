"""Times explanations and diagnoses beside plain baselines, and measures how often a mend is the right one.

The baselines try dropping every entry of the log in turn. They find entries only, and no reasons.
Times are processor times.
"""

import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import TypeVar

from solve import reference

from assistant.deduction import Budget, certainties, fits
from assistant.deduction.clues import Layout
from assistant.deduction.lots import Share
from assistant.deduction.mistakes import Slip, conflict_and_repairs, diagnose
from assistant.deduction.search import clues_fit
from assistant.deduction.why import Explanation, Fact, explain_each, sentences
from assistant.record import CASE_FILE, FACE_DOWN, Holds, Lacks, Names, Place, Record
from tests.support.simulated import SIXTY_CARDS, THIRTY_CARDS, game, pigeonholes, without_passes
from tests.support.slips import slipped_games

GAMES = 200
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
        ruled = sum(one.complete and not one.by_cases for one in some)
        print(f"  {label} marks that the named rules alone explain: {ruled} of {len(some)}")


def reference_mistakes() -> None:
    records = reference("mistakes")
    print(f"mistakes: {len(records)} positions")
    timed("conflict and repairs", (partial(conflict_and_repairs, record) for record in records))
    timed("baseline, repairs only", (partial(baseline_repairs, record) for record in records))
    timed("whole diagnosis", (partial(diagnose, record) for record in records))


def simulated_mistakes(*slips: Slip) -> None:
    """A mend is exact if it restores what happened, and true if it leaves nothing false in the record."""
    games = list(islice(slipped_games(slips), GAMES))
    label = " and ".join(slip.name.lower() for slip in slips)
    diagnoses = timed(label, (partial(diagnose, one.record) for one in games))
    tally = dict.fromkeys(("first exact", "any exact", "first true", "any true", "covered"), 0)
    for one, diagnosis in zip(games, diagnoses, strict=True):
        # The swaps come last and in deck order, so a slip in the set-up can score only under "any".
        mended = [mend.apply(one.record) for mend in (*diagnosis.mends, *diagnosis.swaps)]
        for word, test in (("exact", one.truth.__eq__), ("true", one.is_true)):
            tally[f"first {word}"] += any(map(test, mended[:1]))
            tally[f"any {word}"] += any(map(test, mended))
        misread = {*one.record.hand, *one.record.face_up} - {*one.truth.hand, *one.truth.face_up}
        tally["covered"] += one.wrong_entries <= diagnosis.suspects and misread <= {*diagnosis.doubtful_cards}
    print("    " + ", ".join(f"{name} {number / GAMES:.0%}" for name, number in tally.items()))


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
        outcome = "in full" if diagnose(record).complete else "in part"
        print(f"  {name}: diagnosed {outcome} in {time.process_time() - start:.2f} s", flush=True)


def main() -> None:
    for name in ("standard", "wide", "large"):
        explanations(name)
    reference_mistakes()
    print(f"simulated mistakes: {GAMES} games each, diagnosed when first noticed")
    for slip in Slip:
        if slip is not Slip.UNKNOWN:
            simulated_mistakes(slip)
    simulated_mistakes(Slip.OVERLOOKED, Slip.ANSWERER)
    at_the_limits()


if __name__ == "__main__":
    main()
