"""What a player reads after tapping a mark or an open cell."""

import pickle
from dataclasses import replace

from assistant.deduction import Budget, certainties
from assistant.deduction.why import Fact, clues_on, explain, explain_each, sentences
from assistant.record import (
    CASE_FILE,
    FACE_DOWN,
    Accusation,
    Holds,
    Lacks,
    Names,
    Peek,
    Player,
    Question,
    Record,
    Shown,
)
from tests.support.records import table


def answered(seat, cards, by=3, card=None):
    return Question(by, tuple(cards.split()), (), (Shown(seat, card),))


def passed(seats, cards, by=0):
    return Question(by, tuple(cards.split()), seats)


def six_players(*log):
    return table([3] * 6, "scarlett rope kitchen", *log)


def told(record, card, place, has=True, language="en"):
    steps = explain(record, card, place, has).steps
    return ["  " * one.depth + one.text for one in sentences(steps, Names(record, language))]


ONE_OF_THREE = six_players(answered(1, "plum rope study"), passed((1,), "green dagger study"))


def test_one_of_three_names_the_answer_and_what_rules_out_the_other_two():
    assert told(ONE_OF_THREE, "plum", 1) == [
        "Player 2 answered in turn 1, so they have Plum, the rope or the study.",
        "You hold the rope.",
        "Player 2 passed on the study in turn 2.",
        "So Player 2 has Plum.",
    ]


def test_the_same_in_danish():
    assert told(ONE_OF_THREE, "plum", 1, language="da") == [
        "Spiller 2 viste et kort i tur 1 og har altså Birger Blomme, rebet eller arbejdsværelset.",
        "Du har selv rebet.",
        "Spiller 2 meldte pas til arbejdsværelset i tur 2.",
        "Altså må Spiller 2 have Birger Blomme.",
    ]


def test_each_sentence_carries_the_entries_to_link_to():
    explanation = pickle.loads(pickle.dumps(explain(ONE_OF_THREE, "plum", 1)))
    cited = [one.entries for one in sentences(explanation.steps, Names(ONE_OF_THREE))]
    assert cited == [(0,), (), (1,), (0,)]


def test_a_conclusion_is_set_apart_from_what_leads_up_to_it():
    record = six_players(passed((1, 2, 3, 4, 5), "plum rope kitchen"))
    *stated, last = sentences(explain(record, "plum", CASE_FILE).steps, Names(record))
    assert [(one.lead, one.conclusion) for one in stated] == [(one.text, "") for one in stated]
    assert last.lead.strip() == "That leaves just one place for Plum."
    assert last.conclusion == "So Plum is in the case file."


def test_a_fact_that_does_not_follow_has_no_explanation():
    assert explain(ONE_OF_THREE, "plum", 2) is None
    assert explain(ONE_OF_THREE, "plum", 1, has=False) is None
    assert explain(ONE_OF_THREE, "white", 2, has=False) is None


def test_nothing_is_explained_from_an_impossible_log():
    assert explain(six_players(Holds(1, "plum"), Holds(2, "plum")), "plum", 1) is None


def test_passes_by_several_players_are_one_sentence():
    assert told(six_players(passed((1, 2, 3, 4, 5), "plum rope kitchen")), "plum", CASE_FILE) == [
        "You don't hold Plum.",
        "Player 2, Player 3, Player 4, Player 5 and Player 6 passed on Plum in turn 1.",
        "That leaves just one place for Plum. So Plum is in the case file.",
    ]


def test_passes_in_different_turns_each_stand_with_their_own_turn():
    record = six_players(*(passed(seats, "plum rope kitchen") for seats in ((4, 5), (1,), (2, 3))))
    assert told(record, "plum", CASE_FILE)[1:-1] == [
        "Player 5 and Player 6 passed on Plum in turn 1.",
        "Player 2 passed on Plum in turn 2.",
        "Player 3 and Player 4 passed on Plum in turn 3.",
    ]


def test_three_answers_that_share_only_plum_are_argued_by_cases():
    asked = ("plum dagger study", "plum pistol garage", "plum wrench bedroom")
    record = table([4, 2, 6, 6], "scarlett white rope kitchen", *(answered(1, cards) for cards in asked))
    lines = told(record, "plum", 1)
    assert lines[0] == "Suppose Player 2 didn't have Plum."
    assert lines[-2:] == [
        "  No two of the questions in turns 1, 2 and 3 have a possible card in common, "
        "so Player 2 showed a different card each time. But then Player 2 "
        "would have at least 3 cards instead of 2: the ones shown in turns 1, 2 and 3.",
        "That doesn't work. So Player 2 has Plum.",
    ]


def test_two_answers_can_use_up_two_cards():
    record = six_players(answered(1, "plum rope study"), answered(2, "plum rope study"))
    assert told(record, "plum", CASE_FILE, has=False)[-1] == (
        "Player 2 has Plum or the study. Player 3 has Plum or the study. "
        "That takes 2 different cards, so these are all used up: Plum and the study. "
        "So Plum isn't in the case file."
    )


def test_a_card_that_was_shown_later_is_explained_by_that_alone():
    record = ONE_OF_THREE.with_log([*ONE_OF_THREE.log, answered(1, "plum dagger garage", by=0, card="plum")])
    assert told(record, "plum", 1) == ["Player 2 showed you Plum in turn 3."]
    assert told(record, "plum", 4, has=False)[1:] == ["So Player 5 can't have Plum."]


def test_an_ignored_entry_is_never_cited():
    record = ONE_OF_THREE.with_log([Holds(1, "plum", ignored=True), *ONE_OF_THREE.log])
    assert explain(record, "plum", 1).entries == (1, 2)


def test_entries_that_were_logged_together_count_as_one_turn():
    record = six_players(Lacks(1, "green", group="a"), Lacks(1, "study", group="a"), Holds(2, "plum"))
    assert told(record, "study", 1, has=False) == ["In turn 1 you noted that Player 2 didn't have the study."]
    assert told(record, "plum", 2) == ["In turn 2 you noted that Player 3 had Plum."]


def test_a_name_at_the_start_of_a_sentence_stays_as_it_was_typed():
    record = replace(ONE_OF_THREE, players=(Player("", 3), Player("åse 100%", 3), *ONE_OF_THREE.players[2:]))
    assert told(record, "green", 1, has=False)[0].startswith("åse 100% passed on Green in turn 2.")


def test_the_face_down_cards_can_be_full():
    hand = "scarlett white rope dagger kitchen study garage bedroom"
    record = table([8, 8], hand, Peek(0, "plum"), Peek(1, "pistol"), face_down=2)
    assert told(record, "green", FACE_DOWN, has=False) == [
        "In turn 1 you saw Plum among the face-down cards.",
        "In turn 2 you saw the pistol among the face-down cards.",
        "The face-down pile has just 2 cards: Plum and the pistol. "
        "So the face-down cards can't include Green.",
    ]


def test_a_spectator_with_a_deck_of_their_own_gets_the_last_of_a_category():
    deck = {"motive": ("greed", "envy"), "hour": ("noon", "dusk")}
    record = Record(deck, (Player("Ann", 1), Player("Bo", 1)), None, (), log=(Holds(0, "envy"),))
    assert told(record, "greed", CASE_FILE)[-1] == (
        "No other card of that kind is left. So Greed is in the case file."
    )


def test_past_the_budget_it_says_so():
    [explanation] = explain_each(ONE_OF_THREE, [Fact("plum", 1, True)], Budget(0))
    (sentence,) = sentences(explanation.steps, Names(ONE_OF_THREE))
    assert not explanation.complete
    assert "too long" in sentence.text


def clues(record, card, place):
    return [one.text for one in sentences(clues_on(record, certainties(record), card, place), Names(record))]


def test_an_open_cell_lists_the_room_left_the_passes_and_the_unsettled_answers():
    record = six_players(
        answered(2, "plum dagger garage"),
        answered(1, "plum rope study"),
        answered(1, "plum rope study"),
        passed((4, 5), "plum pistol bedroom"),
        Holds(1, "wrench"),
        answered(1, "plum wrench bedroom"),
    )
    assert clues(record, "plum", 1) == [
        "Player 2 has 2 cards that aren't known yet, out of 17 possible.",
        "Player 5 and Player 6 passed on Plum in turn 4.",
        "The card that Player 2 showed in turn 2 was Plum or the study.",
        "The card that Player 3 showed in turn 1 was Plum, the dagger or the garage.",
    ]


def test_an_open_cell_of_the_case_file_lists_its_rivals_and_a_wrong_accusation():
    record = six_players(Holds(1, "white"), Accusation(2, ("plum", "dagger", "study"), False))
    assert clues(record, "plum", CASE_FILE) == [
        "The case file holds Mustard, Green, Peacock or Plum.",
        "The accusation in turn 2 named Plum, the dagger and the study, and it was wrong.",
    ]


def test_a_settled_cell_has_no_open_clues():
    assert clues(ONE_OF_THREE, "plum", 1) == clues(ONE_OF_THREE, "study", 1) == []
