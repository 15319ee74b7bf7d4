import random
from dataclasses import replace

import pytest

from assistant.language import UserError
from assistant.notebook.setup_change import correct
from assistant.record import (
    Accusation,
    Handed,
    Holds,
    Leaves,
    Peek,
    Question,
    Rules,
    Shown,
    parse_record,
)
from assistant.record.custom import DeckChanges, changed
from assistant.record.setup_draft import SetupDraft
from tests.support.records import positions, table

ASKED = ("green", "dagger", "kitchen")


def game(*log, **other):
    return table([4, 4, 4, 4], "plum rope study garage", *log, face_up="white wrench", **other)


def reseated(record, *order):
    draft = SetupDraft.of(record)
    return replace(draft, rows=(*(draft.rows[seat] for seat in order), *draft.rows[len(order) :]))


def passes_after(record, draft):
    return [(change.turn, change.passed) for change in correct(record, draft).pass_changes]


@pytest.mark.parametrize("name", ["standard", "wide"])
def test_a_correction_that_changes_nothing_gives_the_same_record(name):
    for position in positions(name):
        record = parse_record({**position["record"], "names": 7, "edition": "theirs"})
        correction = correct(record, SetupDraft.of(record))
        assert (correction.record, correction.pass_changes) == (record, ())


def test_reseating_and_seating_back_gives_the_same_log():
    for seed, position in enumerate(positions("standard")):
        record = parse_record(position["record"])
        order = random.Random(seed).sample(record.seats, len(record.seats))
        there = correct(record, reseated(record, *order)).accepting(range(999))
        back = correct(there, reseated(there, *map(order.index, record.seats))).accepting(range(999))
        assert (back.log, back.me) == (record.log, record.me)


def test_entries_follow_their_players_and_inferred_passes_are_offered():
    record = game(
        Question(0, ASKED, (1,), (Shown(2, "green"),)),
        Question(3, ASKED, (0, 1, 2)),
        Holds(1, "pistol", public=True),
        Accusation(2, ASKED, False),
    )
    correction = correct(record, reseated(record, 0, 2, 1, 3))
    assert correction.accepting([]).log == (
        Question(0, ASKED, (2,), (Shown(1, "green"),)),
        Question(3, ASKED, (0, 2, 1)),
        Holds(2, "pistol", public=True),
        Accusation(1, ASKED, False),
    )
    assert [(change.turn, change.logged, change.passed) for change in correction.pass_changes] == [
        (1, (2,), ())
    ]
    assert correction.accepting([1]).log[0] == Question(0, ASKED, (), (Shown(1, "green"),))


def test_turns_have_the_numbers_of_the_log_in_which_my_own_notes_take_none():
    note = Holds(1, "pistol", private=True)
    record = game(note, note, Question(0, ASKED, (1,), (Shown(2),)))
    draft = reseated(record, 0, 2, 1, 3)
    assert passes_after(record, draft) == [(1, ())]
    assert correct(record, draft).accepting([1]).log[2].passed == ()
    deck = changed(draft.deck, DeckChanges(removed_cards=["dagger"], added={"weapon": "Axe"}), "en")
    with pytest.raises(UserError, match="Turn 1 names a card"):
        correct(record, replace(draft, deck=deck))


def test_pencil_marks_keep_their_player_through_two_reorderings():
    once = correct(game(), reseated(game(), 1, 0, 2, 3)).record
    twice = correct(once, reseated(once, 3, 0, 1, 2)).record
    assert ([player.first_seat for player in twice.players], twice.me) == ([3, 1, 0, 2], 2)


def test_a_change_of_direction_offers_the_passes_the_other_way_round():
    record = game(Question(0, ASKED, (), (Shown(1),)))
    assert passes_after(record, replace(SetupDraft.of(record), rules=Rules(direction="right"))) == [
        (1, (3, 2))
    ]


def test_a_change_to_everyone_answers_invents_no_passes_and_the_way_back_drops_some():
    first = game(Question(0, ASKED, (), (Shown(1),)))
    assert passes_after(first, replace(SetupDraft.of(first), rules=Rules("everyone"))) == []
    everyone = game(Question(0, ASKED, (1, 3), (Shown(2),)), rules=Rules("everyone"))
    assert passes_after(everyone, replace(SetupDraft.of(everyone), rules=Rules())) == [(1, (1,))]


def test_an_excused_player_stays_excused():
    record = game(Question(0, ASKED, (), (Shown(2),)))
    assert passes_after(record, reseated(record, 0, 1, 3, 2)) == [(1, (2,))]


def test_passes_are_corrected_by_the_table_as_it_was_and_none_is_made_up_for_an_unknown_answerer():
    leaves = Leaves(1, (Handed(2),) * game().players[1].cards)
    record = game(Question(0, ASKED, (1, 2), (Shown(None),)), leaves, Question(0, ASKED, (2,), (Shown(3),)))
    assert passes_after(record, reseated(record, 0, 2, 1, 3)) == [(1, (1,))]
    assert passes_after(record, reseated(record, 0, 3, 1, 2)) == [(3, ())]


def test_a_forgotten_player_can_join_and_is_offered_as_passing():
    record = table([6, 6, 6], "plum rope study garage white wrench", Question(2, ASKED, (0,), (Shown(1),)))
    draft = replace(SetupDraft.of(record), count=4, hand=record.hand[:4], face_up=record.hand[4:]).dealt()
    assert passes_after(record, draft) == [(1, (3, 0))]


def test_what_the_log_names_cannot_be_taken_away():
    record = table([7, 7], "plum rope study garage white wrench bedroom", face_down=4)
    record = record.with_log([Question(0, ASKED, (1,)), Peek(3, "pistol"), Holds(1, "mustard")])
    draft = SetupDraft.of(record)
    without_card = changed(draft.deck, DeckChanges(removed_cards=["dagger"], added={"weapon": "Axe"}), "en")
    for change, error in (
        (replace(draft, deck=without_card), "Turn 1 names a card that this deck lacks."),
        (replace(draft, set_aside=3, face_up=("peacock",)), "Turn 2 looks at a face-down card"),
        (replace(draft, count=1, leftovers="face_down"), "Turn 3 names a player who would be gone."),
    ):
        with pytest.raises(UserError, match=error):
            correct(record, change)
