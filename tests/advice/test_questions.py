import pickle
from collections import Counter
from dataclasses import replace
from math import isfinite, log2
from random import Random

import numpy as np
import pytest

from assistant.advice import NoAdvice, advise, believe, best_questions, weights
from assistant.advice.questions import foresee
from assistant.deduction import Budget
from assistant.record import CASE_FILE, Cleared, Holds, Lacks, Player, Record, Rules, parse_record
from tests.support.advice import asks, four
from tests.support.records import positions, table
from tests.support.simulated import game


def outcome(record, cards):
    belief = believe(record)
    outcomes = foresee(belief, np.array([[belief.position.index[card] for card in cards.split()]]))
    return type(outcomes)(*(float(values[0]) for values in outcomes))


def last_doubt(*log, **other):
    """Only the suspect is open: Plum or Peacock. The other of them is with the last seat."""
    weapons = "dagger lead_pipe pistol rope"
    rooms = "dining_room garage living_room kitchen bedroom"
    cleared = [Cleared(card) for card in f"white green {weapons} {rooms}".split()]
    lacking = [Lacks(seat, card) for seat in (1, 2) for card in ("plum", "peacock")]
    return four(*cleared, *lacking, *log, **other)


def test_the_first_answer_ends_the_question():
    record = last_doubt(Holds(1, "rope"))
    assert outcome(record, "plum rope courtyard").case_file_bits == pytest.approx(0, abs=1e-4)
    assert outcome(record, "plum candlestick courtyard").case_file_bits == pytest.approx(1, abs=0.01)
    best = advise(record).questions[0]
    assert "rope" not in best.cards
    assert {"plum", "peacock"} & set(best.cards)
    assert 0.95 < best.reason.chance < 1


@pytest.mark.parametrize("rules", [Rules(answers="everyone"), Rules(direction="right")])
def test_the_first_player_on_the_left_blocks_nothing_under_other_rules(rules):
    record = last_doubt(Holds(1, "rope"), rules=rules)
    assert outcome(record, "plum rope courtyard").case_file_bits == pytest.approx(1, abs=0.01)


def test_a_player_with_a_choice_is_expected_to_show_the_card_that_i_have_seen():
    record = last_doubt(asks(0, "scarlett rope courtyard", passed=[1, 2], shows=3, card="rope"))
    assert outcome(record, "plum rope courtyard").case_file_bits == pytest.approx(0, abs=1e-4)


def test_with_two_players_an_unanswered_question_earns_a_peek():
    hand = "scarlett mustard white candlestick dagger courtyard study"
    assert outcome(table([7, 7], hand, face_down=4), "scarlett dagger study").answer_bits > 3
    assert outcome(table([7, 4, 3], hand, face_down=4), "scarlett dagger study").answer_bits == pytest.approx(
        0, abs=1e-4
    )


@pytest.mark.parametrize("answers", ["first", "everyone"])
def test_outcomes_agree_with_playing_the_question_in_each_deal(answers):
    # No seat can hold two of the cards asked, so no answer is left to choice.
    lacking = [Lacks(1, "rope"), Lacks(2, "plum"), Lacks(3, "plum")]
    record = four(*lacking, asks(3, "scarlett rope garage", shows=0, card="scarlett"), rules=Rules(answers))
    belief, cards = believe(record), ("plum", "rope", "courtyard")
    cases = []
    for deal in belief.typical:
        place = {card: belief.places[belief.where[belief.position.index[card], deal]] for card in cards}
        shown = [(seat, card) for seat in (1, 2, 3) for card in cards if place[card] == seat]
        shown = tuple(shown[:1] if answers == "first" else shown)
        passes = shown[0][0] - 1 if shown and answers == "first" else 3 - len(shown)
        cases.append((shown, belief.case_file[deal], passes, [*place.values()].count(CASE_FILE)))
    count, told = len(cases), Counter(case[0] for case in cases)
    joint = Counter(case[:2] for case in cases)
    best = {answer: max(n for (a, _), n in joint.items() if a == answer) / told[answer] for answer in told}
    found = outcome(record, " ".join(cards))
    assert found.answer_bits == pytest.approx(-sum(n / count * log2(n / count) for n in told.values()), 1e-4)
    assert found.best_guess == pytest.approx(sum(best[case[0]] ** 3 for case in cases) / count, 1e-4)
    misleading = [passes * (1 - best[shown]) / 3 for shown, _, passes, _ in cases]
    assert found.misleading_passes == pytest.approx(sum(misleading) / count, 1e-4)
    telling = [share * case[3] for share, case in zip(misleading, cases, strict=True)]
    assert found.telling_passes == pytest.approx(sum(telling) / count, 1e-4)


@pytest.mark.parametrize(
    "line", [*positions("standard")[::8], *positions("wide")[::6], *positions("large")[:1]]
)
def test_every_room_gets_a_whole_question_and_the_best_comes_first(line):
    record = parse_record(line["record"])
    advice = advise(record)
    assert sorted(question.room for question in advice.questions) == sorted(record.deck["room"])
    for item in (*advice.questions, advice.accuse):
        assert [record.category_of[card] for card in item.cards] == list(record.deck)
    scores = [question.score for question in advice.questions]
    assert scores == sorted(scores, reverse=True)
    assert pickle.loads(pickle.dumps(advice)) == advice


@pytest.mark.parametrize("answers", ["first", "everyone"])
@pytest.mark.parametrize("sizes", [(8,), (4, 5), (5, 5, 5, 6), (15, 15, 15, 15), (3,) * 20, (1, 1, 7)])
def test_any_deck_is_advised_on_by_its_last_category(sizes, answers):
    deck = {f"kind{k}": tuple(f"c{k}.{n}" for n in range(size)) for k, size in enumerate(sizes)}
    dealt = [card for cards in deck.values() for card in cards[1:]]
    size = len(dealt) // 3
    players, hand = (Player("", size),) * 3, tuple(dealt[-size:])
    advice = advise(Record(deck, players, 0, hand, face_down=len(dealt) % 3, rules=Rules(answers)))
    assert {question.room for question in advice.questions} == set([*deck.values()][-1])
    assert {len(question.cards) for question in advice.questions} == {len(sizes)}


def test_chosen_rooms_get_the_same_questions_as_in_the_full_list():
    belief = believe(four(asks(3, "plum rope garage", passed=[0, 1], shows=2)))
    chosen = [question for question in best_questions(belief) if question.room in ("garage", "study")]
    assert list(best_questions(belief, ["study", "garage"])) == chosen
    assert best_questions(belief, []) == ()


def test_names_ids_and_ignored_entries_change_no_advice():
    entry = asks(1, "plum rope garage", passed=[2], shows=3)
    plain = four(entry)
    dressed = four(
        replace(entry, cards=entry.cards[::-1], extra={"id": "x"}),
        asks(2, "green rope garage", shows=3, ignored=True),
    )
    dressed = replace(dressed, players=(Player("Åse", 4),) * 4, hand=plain.hand[::-1])
    assert advise(dressed) == advise(plain)


@pytest.mark.parametrize("seed", range(16))
def test_the_belief_never_leaves_what_is_possible(seed):
    rng = Random(seed)
    sizes = [rng.randint(2, 7) for _ in range(rng.randint(2, 4))]
    record = game(sizes, rng.randint(2, 5), rng.randint(0, 15), seed)
    belief = believe(replace(record, rules=Rules(rng.choice(["first", "everyone"]))), 300)
    for card, places in belief.solution.possible.items():
        assert sum(belief.chance(card, place) for place in places) == pytest.approx(1)
    assert all(isfinite(question.score) for question in best_questions(belief))


def test_a_very_long_log_gets_fewer_deals():
    record = four(*[asks(1 + turn % 3, "plum rope garage", shows=3 - turn % 3 // 2) for turn in range(450)])
    belief = believe(record)
    assert len(belief.weight) == weights.FEWEST_DEALS
    assert belief.weight.sum() == pytest.approx(1)


def test_an_impossible_record_and_a_too_hard_one_are_refused_differently():
    with pytest.raises(NoAdvice, match="fix it first"):
        advise(four(Holds(1, "rope"), Lacks(1, "rope")))
    with pytest.raises(NoAdvice, match="too hard") as refusal:
        believe(four(), budget=Budget(1))
    assert pickle.loads(pickle.dumps(refusal.value)).message == refusal.value.message
