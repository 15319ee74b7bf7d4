"""What the pad and the sheet send about gaps, hand sizes and players who leave."""

from dataclasses import replace

from assistant.deduction import solve
from assistant.record import CASE_FILE, Holds, Lacks, Player, Question, Shown, parse_record, record_to_json
from tests.support.notebooks import Pad, logged_turns, question, reseat, state_in
from tests.support.records import table
from tests.support.setup import Form

HAND = "scarlett rope garage"
ASKED = ("plum", "dagger", "study")
SIX = table([3] * 6, HAND)
FIVE = table([3, *[(3, 4)] * 4], HAND)
LEAVES = {"type": "leaves", "seat": 2, "to": [{"seat": 0, "card": "green"}, {"seat": 1}, {"seat": 3}]}


def place_of(pad, turn):
    return {key: logged_turns(pad)[turn][key] for key in ("turn", "check")}


def test_five_players_with_the_defaults_kept_are_not_told_a_wrong_solution(client):
    form = Form(client, "/notebooks/new").change(deck="classic").change(count="5")
    reply = form.submit(hand=["scarlett", "rope", "kitchen"])
    record = parse_record(client.get(f"{reply.location}/export").json)
    # The last three seats got the extra cards, and I have seen three cards of each hand.
    suspects, weapons, rooms = (
        [card for card in cards if card not in record.hand] for cards in record.deck.values()
    )
    unseen = [*suspects[1:], *weapons[2:], *rooms[1:]]
    log = [Holds(1 + index % 4, card) for index, card in enumerate(unseen[:12])]
    log += [Lacks(seat, weapons[1]) for seat in (1, 2, 3)]
    solution = solve(record.with_log(log))
    assert {CASE_FILE, 4} <= solution.possible[weapons[1]]
    guessed = replace(record, players=tuple(Player("", size) for size in (3, 4, 4, 4, 3)))
    assert solve(guessed.with_log(log)).place_of(weapons[1]) == CASE_FILE


def test_a_size_is_settled_and_undone_without_loading_the_page_anew(app):
    pad = Pad(app, FIVE)
    before, after = pad.state, state_in(pad.change("size", seat=1, cards=3))
    assert (after["setup"], after["done"]) == (before["setup"], "Cards dealt to Player 2: 3.")
    for seat, cards in ((2, 3), (2, 5), (0, 4), (9, 3)):
        assert pad.change("size", seat=seat, cards=cards).status_code == 422
    pad.change("undo")
    assert pad.stored.record == FIVE


def test_the_sheet_works_a_size_out_but_not_with_pencil_and_paper(app):
    pad = Pad(app, FIVE.with_log(Holds(2, card) for card in (*ASKED, "white")))
    assert "was dealt 4 cards" in pad.get("/sheet/player", seat=2).text
    pad.post("/sheet/help", help="coach")
    assert pad.get("/sheet/player", seat=2).text.count('data-do="size"') == 2


def test_pencil_and_paper_shows_my_crosses_and_draws_nothing_from_them(app):
    pad = Pad(app, SIX.with_log(Lacks(seat, "plum") for seat in range(1, 6)))
    pad.post("/sheet/help", help="coach")
    assert [pad.cells()["plum", place][0] for place in ("case_file", "1", "5")] == ["open", "lacks", "lacks"]
    panel = pad.get("/sheet/cell", card="plum", place=5).text
    assert "Turn 5" in panel and "Turn 4" not in panel and "too long" not in panel


def test_a_player_who_is_answered_for_only_stops_asking(app):
    pad = Pad(app, SIX.with_log([Question(1, ASKED, (), (Shown(2),))]))
    assert state_in(pad.change("away", seat=2, away=True))["nextAsker"] == 3
    pad.add(
        question(3, "white pistol study", 4),
    )
    pad.add(question(1, "white pistol study", 4))
    exported = record_to_json(pad.stored.record)
    assert (exported["format"], exported["log"][-1]["passed"]) == ("casefile/1", [2, 3])
    assert logged_turns(pad)[1]["asker"] is None
    reseat(pad.database, pad.owner, pad.id, 0, 2, 1, 3, 4, 5)
    assert pad.stored.record.absent == {1}
    assert state_in(pad.change("away", seat=1, away=False))["done"] == "Player 2 is back, and asks again."


def test_a_leaving_that_is_logged_late_takes_the_leaver_out_of_later_passes(app):
    pad = Pad(app, SIX.with_log([Question(1, ASKED, (2, 3), (Shown(4),), confirmed=(2,))]))
    pad.change("insert", entries=[LEAVES], **place_of(pad, 0))
    assert pad.stored.record.log[1] == Question(1, ASKED, (3,), (Shown(4),))
    left, asked = logged_turns(pad)
    assert (left["at"]["gone"], left["draft"]["receivers"]) == ([], [1, 3])
    assert (asked["at"]["gone"], asked["at"]["hand"][-1], asked["at"]["sizes"][1]) == ([2], "green", [4, 4])


def test_gaps_that_waited_follow_their_players_to_new_seats(app):
    pad = Pad(app, SIX)
    reseat(pad.database, pad.owner, pad.id, 0, 3, 2, 1, 4, 5)
    then = {"seating": "old", "seats": list("012345")}
    pad.change("add", entries=[{**question(1, "plum study"), "passed": [2], "shown": [{"by": None}]}], **then)
    pad.change("add", entries=[LEAVES], **then)
    asked, left = pad.stored.record.log
    assert (asked, left.unseen) == (Question(3, ("plum", "study"), (2,), (Shown(None),)), (3, 1))
