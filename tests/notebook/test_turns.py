from dataclasses import replace

import pytest

from assistant.language import UserError
from assistant.notebook.readback import read_back, read_back_briefly
from assistant.notebook.turns import Asking, asking_of, next_asker, passes, question_of, with_seats
from assistant.record import Accusation, Holds, Names, Question, Rules, Shown, entry_to_json
from assistant.record.statements import statements
from tests.support.records import awkward, table
from tests.support.simulated import game_with_gaps

HAND = "scarlett rope garage"
ASKED = ("plum", "dagger", "study")


def six(*log, **other):
    return table([3] * 6, HAND, *log, **other)


@pytest.mark.parametrize(
    ("rules", "answerers", "expected"),
    [
        (Rules(), [5], ()),
        (Rules(), [1], (5, 0)),
        (Rules(), [], (5, 0, 1, 2, 3)),
        (Rules(direction="right"), [1], (3, 2)),
        (Rules(answers="everyone"), [0, 2], (5, 1, 3)),
    ],
)
def test_the_passes_follow_from_the_seating(rules, answerers, expected):
    assert passes(six(rules=rules), 4, answerers) == expected


def test_an_excused_player_does_not_pass():
    asking = Asking(1, ASKED, (Shown(4),), frozenset([2]))
    entries = (question_of(six(), asking),)
    assert entries == (Question(1, ASKED, (3,), (Shown(4),)),)
    assert asking_of(six(), entries) == asking


def test_with_a_card_missed_the_answer_is_kept():
    asking = Asking(1, ("plum", "study"), (Shown(3),))
    assert question_of(six(), asking) == Question(1, ("plum", "study"), (2,), (Shown(3),))


def test_with_an_unknown_answerer_the_seating_makes_no_pass():
    assert question_of(six(), Asking(1, ASKED, (Shown(None),))) == Question(1, ASKED, (), (Shown(None),))


def test_nobody_answers_their_own_question():
    with pytest.raises(UserError, match="own question"):
        question_of(six(), Asking(1, ASKED, (Shown(1),)))


def test_the_turn_goes_clockwise_past_those_who_are_out():
    assert next_asker(six()) == 0
    assert next_asker(six(Question(5, ASKED), Holds(2, "plum"))) == 0
    assert next_asker(six(Accusation(2, ASKED, False), Question(1, ASKED))) == 3
    assert next_asker(six(Question(1, ASKED), rules=Rules(direction="right"))) == 2


def test_a_player_who_is_out_still_answers():
    assert passes(six(Accusation(2, ASKED, False)), 1, [3]) == (2,)


@pytest.mark.parametrize(
    ("entry", "language", "text"),
    [
        (
            Question(1, ASKED, (2,), (Shown(3),)),
            "en",
            "Player 2 asked, Player 3 passed, Player 4 showed a card",
        ),
        (Question(0, ASKED, (), (Shown(1, "dagger"),)), "en", "You asked, Player 2 showed the dagger"),
        (
            Question(4, ASKED, (5, 0), (Shown(1),)),
            "da",
            "Spiller 5 spurgte, Spiller 6 og du meldte pas, Spiller 2 viste et kort",
        ),
        (Question(1, ASKED, (2, 3, 4, 5, 0)), "en", "Player 2 asked, nobody could answer"),
        (Accusation(2, ASKED, False), "en", "Player 3 accused wrongly"),
    ],
)
def test_a_turn_is_read_back(entry, language, text):
    assert read_back([entry], Names(six(), language)) == text


@pytest.mark.parametrize(
    ("turn", "text"),
    [
        (
            Question(1, ASKED, (), (Shown(2),)),
            "Christoffer An asked, Christoffer Ax showed a card",
        ),
        (
            Question(1, ASKED, (2, 3), (Shown(4),)),
            "Christoffer An asked, 2 players passed, Anne-Mette showed a card",
        ),
        (
            Question(1, ASKED, (2, 3), (Shown(4), Shown(5))),
            "Christoffer An asked, 2 players passed, Anne-Mette and Bartholomæu… showed a card",
        ),
    ],
)
def test_the_pad_shortens_a_read_back_only_as_far_as_it_must(turn, text):
    assert read_back_briefly([turn], Names(awkward(six()), is_brief=True), is_on_pad=True) == text


@pytest.mark.parametrize("seed", range(5))
def test_in_other_seats_every_entry_states_the_same_about_the_same_people_and_so_does_its_json(seed):
    record, moves = game_with_gaps((4, 4, 5), 4, 14, seed)[-1], {0: 2, 1: 3, 2: 1, 3: 0}
    after = replace(record, me=moves.get(record.me))
    for entry in record.log:
        moved = with_seats(entry, moves)
        stated = [(one.cards, {moves.get(at, at) for at in one.places}) for one in statements(entry, record)]
        assert [(one.cards, set(one.places)) for one in statements(moved, after)] == stated
        assert with_seats(entry_to_json(entry), moves) == entry_to_json(moved)


def test_a_player_who_is_gone_loses_a_pass_but_cannot_lose_an_answer():
    asked = Question(0, ("plum",), (1, 2), (Shown(3),), confirmed=(1,))
    assert with_seats(asked, {0: 0, 2: 1, 3: 2}) == Question(0, ("plum",), (1,), (Shown(2),))
    with pytest.raises(KeyError):
        with_seats(asked, {0: 0, 1: 1, 2: 2})
