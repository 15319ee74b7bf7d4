"""Every change says what it did, the arrows say what they will do, and no change loses anything."""

import json
import re
from dataclasses import replace

import pytest

from assistant.notebook.edits import ACTIONS
from assistant.record import Accusation, Holds, Player, Question, Shown
from tests.support.notebooks import Pad, logged_turns, question, reseat, state_in
from tests.support.records import table

ASKED = ("plum", "dagger", "study")
SIX = table([3] * 6, "scarlett rope garage")
GAME = SIX.with_log([Question(1, ASKED, (2,), (Shown(3),)), Question(0, ASKED, (1,), (Shown(2, "dagger"),))])
NEW = [question(4, "green pistol kitchen", 5)]
MEND = {"slip": "overlooked", "entries": [0], "wrong": 2}
TOLD = "Player 5 asked, Player 6 showed a card. It names Green, the pistol and the kitchen."
NAMES = "now names Green, the pistol and the kitchen instead of Plum, the dagger and the study."
SAYS = "now says ‘Player 5 asked, Player 6 showed a card’ instead of"
# The pad reads these back itself.
QUIET = {"add", "amend", "asker"}
DEEDS = {
    "add": ("Turn 3", f"Turn 3 was logged: {TOLD}"),
    "insert": ("Inserted", f"Turn 1 was inserted: {TOLD}"),
    "replace": (
        "Edited",
        f"Turn 1 {NAMES} Turn 1 {SAYS} ‘Player 2 asked, Player 3 passed, Player 4 showed a card’.",
    ),
    "amend": (
        "Edited",
        f"Turn 2 {NAMES} Turn 2 {SAYS} ‘you asked, Player 2 passed, Player 3 showed the dagger’.",
    ),
    "delete": (
        "Deleted",
        "Turn 1 was deleted: Player 2 asked, Player 3 passed, Player 4 showed a card. "
        "It names Plum, the dagger and the study.",
    ),
    "ignore": ("Ignored", "Turn 1 was ignored."),
    "asker": (
        "Edited",
        "Turn 2 now says ‘Player 2 asked, Player 3 showed a card’ "
        "instead of ‘you asked, Player 2 passed, Player 3 showed the dagger’.",
    ),
    "look": ("Edited", "Player 3 looked again, and had no card of turn 1."),
    "size": ("Set-up", "Cards dealt to Player 6: 3."),
    "away": ("Set-up", "Player 6 asks no more, and someone answers for them."),
    "mend": ("Edited", "Player 3 had a card of turn 1 after all."),
}


def change(pad, action, turn=0, **details):
    check = logged_turns(pad)[turn]["check"]
    usual = {"turn": turn, "check": check, "entries": NEW, "ignored": True, "by": 1, "mend": MEND}
    usual |= {"seat": 5, "cards": 3, "away": True}
    if action == "look":
        usual |= {"entry": 0, "seat": 2, "cards": ASKED, "had": False}
    return state_in(pad.change(action, **{**usual, **details}))


@pytest.mark.parametrize("action", ACTIONS)
def test_every_kind_of_change_is_told_and_so_are_its_undoing_and_redoing(app, action):
    players = (*GAME.players[:5], Player("", (3, 4)))
    pad, (name, text) = Pad(app, replace(GAME, players=players)), DEEDS[action]
    done, undone, redone = change(pad, action), *(state_in(pad.change(step)) for step in ("undo", "redo"))
    assert done["undo"] == undone["redo"] == redone["undo"] == {"name": name, "text": text}
    assert done["done"] == (None if action in QUIET else text)
    assert (undone["done"], redone["done"]) == (f"Undone: “{text}”", f"Redone: “{text}”")
    assert (undone["undo"], pad.state["done"]) == (None, None)


def test_a_change_that_is_sent_again_does_not_claim_a_later_ones_deed(app):
    pad = Pad(app, GAME)
    change(pad, "ignore", id="first")
    change(pad, "delete", turn=1)
    assert change(pad, "ignore", id="first")["done"] is None


def test_the_undo_arrow_says_when_it_would_undo_a_seat_swap(app):
    pad = Pad(app, GAME)
    pad.add(*NEW)
    reseat(pad.database, pad.owner, pad.id, 0, 2, 1, 3, 4, 5)
    assert pad.state["undo"]["name"] == "Seating"


@pytest.mark.parametrize("action", ["replace", "amend", "asker"])
def test_an_ignored_turn_stays_ignored_when_it_is_edited(app, action):
    pad = Pad(app, GAME)
    change(pad, "ignore", turn=1)
    change(pad, action, turn=1)
    assert [(entry.by != 0, entry.ignored) for entry in pad.stored.record.log] == [
        (True, False),
        (True, True),
    ]
    assert change(pad, "ignore", turn=1, ignored=False)["done"] == "Turn 2 was counted again."


def test_a_changed_asker_drops_the_card_that_i_saw_but_not_the_one_that_i_showed(app):
    pad = Pad(app, GAME)
    pad.change("asker", by=1)
    pad.add(question(4, "plum rope study", 0, "rope"))
    pad.change("asker", by=5)
    assert [entry.shown for entry in pad.stored.record.log[1:]] == [(Shown(2),), (Shown(0, "rope"),)]


def test_an_inserted_question_is_offered_to_the_player_whom_the_log_skips_there(app):
    log = [Question(2, ASKED), Accusation(3, ASKED, False), Holds(1, "green"), Question(5, ASKED)]
    pad = Pad(app, SIX.with_log([*log, Question(2, ASKED), Question(5, ASKED)]))
    assert [turn["asker"] for turn in logged_turns(pad)] == [1, None, 4, 4, 0, 4]


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        (question(0, "plum dagger study", 1), "You asked, Player 2 showed an unknown card"),
        (question(5, "plum rope garage", 0), "Player 6 asked, you showed an unknown card"),
        (question(1, "plum dagger study", 2), "Player 2 asked, Player 3 showed a card"),
        (question(1, "plum study", 3), "Player 2 asked (not all cards were heard), Player 3 passed"),
    ],
)
def test_the_log_says_what_i_failed_to_see_or_hear(app, asked, told):
    pad = Pad(app, SIX)
    pad.add(asked)
    assert told in pad.get("/sheet/log").text and told in pad.state["readBack"]


@pytest.mark.parametrize("lists_seats", [True, False])
def test_turns_that_waited_through_a_seat_swap_are_about_the_same_people(app, lists_seats):
    pad = Pad(app, SIX)
    reseat(pad.database, pad.owner, pad.id, 1, 0, 2, 3, 4, 5)
    facts = json.loads(re.search(r'id="pad-table"[^>]*>(.*?)</script>', pad.get().text)[1])
    then = {"seating": facts["seating"], **({"seats": facts["seats"]} if lists_seats else {})}
    reseat(pad.database, pad.owner, pad.id, 3, 2, 0, 1, 5, 4)
    for entry in (
        question(1, "plum dagger study", 2, "dagger", excused=[4]),
        {"type": "holds", "seat": 0, "card": "green"},
    ):
        assert pad.change("add", entries=[entry], **then).status_code == 200
    assert pad.stored.record.log == (Question(3, ASKED, (4, 0), (Shown(1, "dagger"),)), Holds(2, "green"))


def test_a_waiting_turn_that_names_a_player_who_has_gone_is_refused_with_the_reason(app):
    players = tuple(replace(player, first_seat=seat + 1) for seat, player in enumerate(SIX.players))
    pad = Pad(app, replace(SIX, players=players))
    reply = pad.change(
        "add", seating="old", seats=list("012345"), entries=[question(0, "plum dagger study", 2)]
    )
    assert reply.status_code == 422 and "no longer in the game" in reply.text
