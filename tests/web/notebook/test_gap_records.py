"""An imported record with gaps has a true sheet, log and reasons, and no change leaves it unreadable."""

import pytest

from assistant.notebook.fingerprints import turn_fingerprint
from assistant.notebook.pad import log_lines
from assistant.notebook.setup_change import correct
from assistant.record import Handed, Leaves, Names, Question, Shown, parse_record, record_to_json
from assistant.record.setup_draft import SetupDraft
from assistant.sheet.cell import detail_of
from assistant.sheet.rows import columns
from assistant.sheet.seen import seen_only
from tests.support.gaps import fitting_histories, gappy_record
from tests.support.notebooks import Pad, question, reseat
from tests.support.records import positions, table

ASKED = ("plum", "dagger", "study")
GAME = table(
    [4, (4, 5), (4, 5), (4, 5)],
    "scarlett rope kitchen garage",
    Question(0, ASKED, (), (Shown(1, "plum"),)),
    Question(1, ("white", "wrench"), (2,), (Shown(None),), confirmed=(2,)),
    Leaves(1, (Handed(2), Handed(3), Handed(0, "green"), Handed(None, "pistol"))),
    Question(0, ("white", "rope", "study"), (2,), (Shown(3),)),
)


@pytest.mark.parametrize("number", [2, 16, 22, 28, 44, 49])
def test_the_sheet_has_the_reference_marks_and_every_panel_opens(app, number):
    position = positions("gaps")[number]
    pad = Pad(app, position["record"])
    for level in ("coach", "advice"):
        assert pad.post("/sheet/help", help=level).status_code == 204
        for path in ("", "/live", "/sheet/log", "/mends", "/export", "/setup"):
            assert pad.get(path).status_code == 200, path
    for (card, place), kinds in pad.cells().items():
        odds = position["expected"]["odds"][card].get(place, 0)
        assert kinds[0] == (
            "lacks" if not odds else "face-up" if place == "face_up" else "has" if odds == 1 else "open"
        )
    assert 'id="guess"' in pad.get("/sheet/advice").text
    assert "When could you know?" in pad.get("/sheet/review").text


def test_the_log_tells_each_gap():
    assert [line.text for line in log_lines(Names(GAME))] == [
        "You asked, Player 2 showed Plum",
        "Player 2 asked (not all cards were heard), Player 3 passed, someone showed a card, "
        "Player 3 looked again and had none",
        "Player 2 left, Player 3 got one card that you didn't see, "
        "Player 4 got one card that you didn't see, you got Green, the pistol went face up",
        "You asked, Player 3 passed, Player 4 showed an unknown card",
    ]


def test_pencil_and_paper_follows_the_cards_that_were_handed_on_and_can_say_why():
    for seed in range(40):
        record = gappy_record(seed, lies=0, spare_cards=5)
        possible = seen_only(record).possible
        for history in fitting_histories(record):
            assert all(place in possible[card] for card, place in history[-1].items()), seed
    assert seen_only(GAME).possible["plum"] == {2, 3}
    for card in ("plum", "green", "study"):
        assert not any(detail_of(Names(GAME), "coach", card, place).is_cut_short for place in columns(GAME))


def test_a_leaver_passes_in_no_new_turn_but_does_in_one_inserted_before(app):
    pad = Pad(app, GAME)
    pad.add(question(0, "mustard rope garage", 3))
    pad.change(
        "insert",
        turn=0,
        check=turn_fingerprint(GAME.log[:1]),
        entries=[question(0, "mustard rope garage", 3)],
    )
    assert (pad.stored.record.log[0].passed, pad.stored.record.log[-1].passed) == ((1, 2), (2,))
    assert pad.state["nextAsker"] == 2


def test_a_turn_in_which_a_leaver_asks_is_refused_and_nothing_is_lost(app):
    pad = Pad(app, GAME)
    reply = pad.change("add", entries=[question(1, "mustard rope garage", 3)])
    assert reply.status_code == 422 and "a player left" in reply.text
    assert pad.stored.record == GAME


def test_gaps_follow_the_players_to_their_new_seats(app):
    assert correct(GAME, SetupDraft.of(GAME)).record == GAME
    pad = Pad(app, GAME)
    reseat(pad.database, pad.owner, pad.id, 2, 0, 3, 1)
    record = parse_record(record_to_json(pad.stored.record))
    assert [player.cards for player in record.players] == [(4, 5), 4, (4, 5), (4, 5)]
    assert (record.log[1].confirmed, record.log[1].shown) == ((0,), (Shown(None),))
    assert record.log[2] == Leaves(3, (Handed(0), Handed(2), Handed(1, "green"), Handed(None, "pistol")))
