"""Reasons on records with gaps: each step holds, and each sentence says what happened."""

from collections import Counter
from functools import cache
from itertools import cycle

from assistant.deduction import Budget, certainties
from assistant.deduction.why import Fact, Rule, clues_on, explain, explain_each, sentences
from assistant.deduction.why.next_step import next_step
from assistant.language import LANGUAGES
from assistant.record import (
    CASE_FILE,
    FACE_DOWN,
    FACE_UP,
    Handed,
    Holds,
    Lacks,
    Leaves,
    Names,
    Question,
    Shown,
    parse_record,
)
from tests.support.gaps import fitting_histories, gappy_record
from tests.support.proof_check import check_steps
from tests.support.records import positions, table


def follows(places, fact):
    return places == {fact.place} if fact.has else fact.place not in places


def check_every_mark(record, possible):
    places = (*record.seats, CASE_FILE, FACE_DOWN, FACE_UP)
    facts = [Fact(card, place, has) for card in record.cards for place in places for has in (True, False)]
    rules, languages = Counter(), cycle(Names(record, language) for language in LANGUAGES)

    @cache
    def possible_by(entries):
        """By those entries as a log of their own."""
        return certainties(record.with_log(record.log[index] for index in sorted(entries))).possible

    def forced(entries, fact):
        places = possible_by(frozenset(entries))
        return bool(places) and follows(places[fact.card], fact)

    for fact, explanation in zip(facts, explain_each(record, facts, Budget(10**10)), strict=True):
        assert (explanation is not None) == follows(possible[fact.card], fact), fact
        if explanation:
            entries, departures = set(explanation.entries), set(record.departures)
            assert explanation.complete
            check_steps(record, explanation.steps, fact)
            cited = {index for step in explanation.steps for index in step.entries}
            assert entries <= cited <= entries | departures
            assert forced(entries, fact) and forced(entries | departures, fact)
            for spare in entries:
                kept = entries if spare in departures else entries | departures
                assert not forced(kept - {spare}, fact)
            rules.update(step.rule for step in explanation.steps)
            assert all(one.text.endswith(".") for one in sentences(explanation.steps, next(languages)))
    return rules


def test_on_small_tables_with_gaps_explanations_agree_with_brute_force():
    rules = Counter()
    for seed in range(80, 150):
        record = gappy_record(seed, lies=0, spare_cards=6)
        deals = [history[-1] for history in fitting_histories(record)]
        rules += check_every_mark(record, {card: {deal[card] for deal in deals} for card in record.cards})
    gap_rules = "LEFT NOW SOMEONE_SHOWED SOMEONE_ANSWERED LAST_ANSWER AT_LEAST ADD_UP SUPPOSE"
    assert {Rule[name] for name in gap_rules.split()} <= set(rules)


def test_every_mark_of_the_reference_positions_is_explained_and_every_open_cell_has_clues():
    for position in positions("gaps")[2::12]:
        record = parse_record(position["record"])
        solution = certainties(record)
        check_every_mark(record, solution.possible)
        for card, places in solution.possible.items():
            for place in places if len(places) > 1 else ():
                assert sentences(clues_on(record, solution, card, place), Names(record))


def told(record, explanation, language="en"):
    return [one.text for one in sentences(explanation.steps, Names(record, language))]


def six_players(*log):
    return table([3] * 6, "scarlett rope kitchen", *log)


def test_a_missed_card_is_any_card_of_its_kind():
    record = six_players(Question(2, ("plum", "rope"), (), (Shown(1),)), Holds(1, "white"), Holds(1, "green"))
    assert told(record, explain(record, "dagger", 1, has=False))[0] == (
        "You didn't catch all of the question in turn 1. "
        "Player 2 answered in turn 1, and so had Plum, the rope or one of the rooms."
    )


def test_an_unknown_answerer_is_one_of_those_who_could_have_answered():
    record = six_players(
        Question(1, ("plum", "rope", "kitchen"), (2, 3), (Shown(None),)),
        Question(0, ("plum", "dagger", "study"), (4,)),
    )
    assert told(record, explain(record, "plum", 5)) == [
        "Someone answered in turn 1, so Player 5 or Player 6 had Plum, the rope or the kitchen.",
        "You hold the rope and the kitchen.",
        "Player 5 passed on Plum in turn 2.",
        "That leaves only Plum for the answer in turn 1. So Player 6 has Plum.",
    ]


def test_a_hand_size_follows_from_the_others():
    held = [Holds(1, card, group="a") for card in ("plum", "white", "green", "dagger", "study")]
    held += [Holds(2, card, group="b") for card in ("mustard", "courtyard", "pistol", "wrench")]
    record = table([5, (4, 5), (4, 5), (4, 5)], "scarlett rope kitchen garage bedroom", *held)
    assert told(record, explain(record, "bathroom", 2, has=False))[1:3] == [
        "Player 2 has White, Green, Plum, the dagger and the study. So Player 2 has at least 5 cards.",
        "The players were dealt 18 cards in all, and the others got at least 14. "
        "So Player 3 has at most 4 cards.",
    ]


def test_a_hand_is_no_larger_than_the_cards_that_it_can_still_have():
    record = table([5, (4, 5), (4, 5), 4], "scarlett rope kitchen garage bedroom")
    left = {1: "plum white dagger study", 2: "green pistol wrench bathroom courtyard"}
    record = record.with_log(
        Lacks(seat, card, group=str(seat))
        for seat, cards in left.items()
        for card in record.cards
        if card not in (*record.hand, *cards.split())
    )
    hint = next_step(record, [], [Fact("green", 2, True)])
    check_steps(record, hint.steps, Fact("green", 2, True))
    assert (
        "Player 2 can't have anything but White, Plum, the dagger and the study. "
        "So Player 2 has at most 4 cards."
    ) in told(record, hint)


def test_a_card_that_was_handed_on_unseen_is_followed_to_its_new_hand():
    shown = Question(0, ("plum", "dagger", "study"), (), (Shown(1, "plum"),))
    record = six_players(shown, Leaves(1, (Handed(2), Handed(None, "white"), Handed(2))))
    assert told(record, explain(record, "plum", 2)) == [
        "Player 2 left in turn 2, holding 3 cards. Player 3 got 2 cards that you didn't see. "
        "White went face up.",
        "You don't hold Plum.",
        "Player 2 showed you Plum in turn 1.",
        "So Player 3 must have Plum now.",
    ]
    assert told(record, explain(record, "plum", 2), "da")[-1] == "Altså må Spiller 3 have Birger Blomme nu."
