"""A step of the history names what it changed."""

from dataclasses import replace
from itertools import permutations

import pytest

from assistant.notebook.history import deed
from assistant.notebook.setup_change import correct
from assistant.record import Accusation, Handed, Holds, Lacks, Leaves, Peek, Question, Rules, Shown
from assistant.record.setup_draft import SetupDraft
from tests.support.records import table

FOUR = table([5, 5, 4, 4], "scarlett rope garage kitchen green")
CARDS = ("plum", "dagger", "study")
ASKED = Question(1, CARDS, (2,), (Shown(3),))
OTHER = Question(2, ("white", "pistol", "bedroom"), (), (Shown(3),))
VERSIONS = (
    ASKED,
    replace(ASKED, cards=("plum", "rope", "study")),
    replace(ASKED, cards=("plum", "study")),
    replace(ASKED, passed=()),
    replace(ASKED, passed=(), shown=(Shown(None),)),
    replace(ASKED, passed=(2, 3, 0), shown=()),
    replace(ASKED, confirmed=(2,)),
    replace(ASKED, ignored=True),
    Question(0, CARDS, (), (Shown(1),)),
    Question(0, CARDS, (), (Shown(1, "plum"),)),
    Question(0, CARDS, (), (Shown(1, "study"),)),
    Accusation(1, CARDS, False),
    Accusation(1, CARDS, True),
    Accusation(1, ("white", "dagger", "study"), False),
    Holds(1, "plum"),
    Holds(1, "plum", public=True),
    Lacks(1, "plum"),
    Peek(0, "plum"),
)


def told(before, after):
    return [sentence.values for sentence in deed(before, after, "en").sentences]


def of_log(before, after):
    return told(FOUR.with_log(before), FOUR.with_log(after))


@pytest.mark.parametrize("language", ["en", "da"])
def test_no_two_edits_of_a_turn_are_told_alike_nor_like_leaving_it_be(language):
    for old in VERSIONS:
        before = FOUR.with_log([OTHER, old, OTHER])
        texts = {
            deed(before, FOUR.with_log([OTHER, new, OTHER]), language).text(language) for new in VERSIONS
        }
        assert len(texts) == len(VERSIONS), old


def test_turns_that_differ_only_in_a_card_are_inserted_and_deleted_in_other_words():
    for one, other in permutations([*VERSIONS[:3], *VERSIONS[11:14]], 2):
        assert of_log([OTHER], [one, OTHER]) != of_log([OTHER], [other, OTHER])
        assert of_log([one, OTHER], [OTHER]) != of_log([other, OTHER], [OTHER])


@pytest.mark.parametrize(
    ("version", "old", "new"),
    [
        (1, "the rope", "the dagger"),
        (2, "", "the dagger"),
        (4, "someone showed a card", "Player 3 passed, Player 4 showed a card"),
    ],
)
def test_an_edit_or_a_gap_filled_in_names_only_the_difference(version, old, new):
    assert of_log([OTHER, VERSIONS[version]], [OTHER, ASKED]) == [{"number": 2, "old": old, "new": new}]


def test_a_leaving_that_is_logged_late_is_named_with_the_pass_that_it_drops():
    left = Leaves(2, tuple(Handed(3) for _ in range(4)))
    inserted, edited = of_log([ASKED], [left, replace(ASKED, passed=())])
    assert (inserted["number"], edited) == (1, {"number": 2, "old": "Player 3 passed", "new": ""})


def test_many_changed_turns_are_counted_after_the_first_two():
    first, second, rest = of_log([ASKED] * 6, [VERSIONS[1]] * 6)
    assert (first["number"], second["number"], rest) == (1, 2, {"num": 4})


def test_a_correction_of_both_the_seating_and_the_hand_names_both_and_the_passes():
    before = FOUR.with_log([OTHER, ASKED])
    draft = SetupDraft.of(before)
    draft = replace(draft, rows=(*(draft.rows[seat] for seat in (0, 2, 1, 3)), *draft.rows[4:]))
    after = replace(correct(before, draft).accepting([2]), hand=("plum", *before.hand[1:]))
    seating, hand, passes = told(before, after)
    assert ([*seating], hand, passes) == (
        ["players"],
        {"old": "Scarlett", "new": "Plum"},
        {"numbers": "2", "num": 1},
    )


def test_each_part_of_the_set_up_has_a_sentence_of_its_own():
    def second(**changes):
        return {"players": (FOUR.players[0], replace(FOUR.players[1], **changes), *FOUR.players[2:])}

    parts = [second(name="Bo"), second(cards=4), second(away=True), {"me": 1}, {"me": None}, {"face_down": 2}]
    parts += [
        {"hand": FOUR.hand[1:]},
        {"face_up": ("plum",)},
        {"edition": "classic"},
        {"extra": {"other": 1}},
    ]
    parts += [{"rules": Rules("everyone")}, {"rules": Rules(direction="right")}]
    deeds = [deed(FOUR, replace(FOUR, **part), "en") for part in parts]
    assert len({sentence.template for one in deeds for sentence in one.sentences}) == len(parts)


def test_a_changed_deck_is_named_by_its_title_or_else_by_its_cards():
    mine = replace(FOUR, names={"deck": "Ours"})
    assert told(mine, replace(FOUR, names={"deck": "Theirs"})) == [{"old": "Ours", "new": "Theirs"}]
    renamed = replace(FOUR, names={"deck": "Ours", "cards": {"rope": "Scarf"}})
    assert told(mine, renamed) == [{"old": "Rope", "new": "Scarf"}]


def test_a_turns_step_calls_the_players_what_their_seats_do():
    players = (FOUR.players[0], replace(FOUR.players[1], name="Mia Vestergaard"), *FOUR.players[2:])
    before = replace(FOUR, players=players)
    assert "Mia asked" in deed(before, before.with_log([ASKED]), "en").text("en")
