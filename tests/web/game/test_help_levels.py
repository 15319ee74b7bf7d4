"""A level of help is a person's own, and at the lowest no reply holds a deduction."""

import re
import shutil
from dataclasses import replace

import pytest

from assistant import jobs
from assistant.record import Question, Record
from assistant.sheet import findings
from assistant.store import tables
from assistant.store.database import FILE_NAME, Database
from tests.store.test_fixtures import FIXTURES
from tests.support.table_games import asking, scripted, then
from tests.web.game.test_handovers import move_seat
from tests.web.game.test_secrets import midgame, replies, seat_all

WIN = "accuse plum rope study"
# Nobody answers the first seat, which holds none of these, so it can tell the whole case file.
SOLVABLE = scripted(3, *asking("plum", "rope", "study"))


def level(room, phone):
    table = room.saved.table
    seat = table.seat_of(table.member(phone.owner))
    return re.search(r'data-help="(\w+)"', phone.page(f"/seats/{seat}/sheet"))[1]


def choose(phone, seat, chosen):
    assert phone.post(f"seats/{seat}/sheet/help", help=chosen).status_code == 204


@pytest.fixture
def friends(room):
    anna, bo, cleo = room.seat(scripted(3, WIN), "anna", "bo", "cleo")
    choose(anna, 0, "coach")
    choose(bo, 1, "advice")
    anna.post("rematch")
    return anna, bo, cleo


def levels_after_the_deal(room, *phones):
    assert phones[0].post("start").status_code == 200
    return [level(room, phone) for phone in phones]


def test_levels_follow_people_who_change_seats(room, friends):
    friends[0].post("sit", person=1, suspect="plum")
    assert levels_after_the_deal(room, *friends) == ["coach", "advice", "deduce"]


def test_a_newcomer_does_not_get_the_level_of_whoever_had_the_seat(room, friends):
    anna, bo, cleo = friends
    bo.post("leave")
    dan = room.phone()
    dan.post("sit", name="Dan", suspect="mustard")
    assert levels_after_the_deal(room, anna, dan, cleo) == ["coach", "deduce", "deduce"]


def test_teammates_on_their_own_phones_keep_their_own_levels(room, friends):
    anna, _, cleo = friends
    anna.post("options", teams="on")
    assert levels_after_the_deal(room, *friends) == ["coach", "advice", "deduce"]
    choose(cleo, 0, "odds")
    assert [level(room, phone) for phone in (anna, cleo)] == ["coach", "odds"]


def test_teammates_on_one_phone_get_the_lower_of_their_levels(room):
    phone, _ = room.seat(scripted(3, WIN), "passed", "cleo", "passed")
    choose(phone, 0, "advice")
    choose(phone, 2, "coach")
    phone.post("rematch")
    phone.post("options", teams="on")
    assert levels_after_the_deal(room, phone) == ["coach"]
    choose(phone, 0, "odds")
    assert level(room, phone) == "odds"


def test_a_level_follows_its_person_to_a_new_phone(room, friends):
    anna, bo, _ = friends
    new = room.phone()
    move_seat(room, 2, new, bo)
    assert levels_after_the_deal(room, anna, new) == ["coach", "advice"]


def test_a_new_game_with_other_opponents_keeps_the_level(room):
    phone = room.phone()

    def play_now():
        phone.url = phone.client.post("/play").location
        room.id = phone.url.rpartition("/")[2]

    play_now()
    choose(phone, 0, "coach")
    play_now()
    assert level(room, phone) == "coach"


def test_the_released_database_keeps_its_tables_level(tmp_path):
    shutil.copy(FIXTURES / "schema-4" / FILE_NAME, tmp_path)
    with Database(tmp_path).read() as db:
        assert tables.load(db, "3446bca028759cc152af").table.help_levels == {"": "advice"}


def without_clues(record):
    """The cards that were seen stay. Passes and unseen answers, which deductions rest on, go."""

    def seen(entry):
        if not isinstance(entry, Question):
            return entry
        return replace(entry, passed=(), shown=tuple(one for one in entry.shown if one.card))

    return record.with_log(map(seen, record.log))


def replies_that_hold_a_deduction(room, phone, monkeypatch, chosen):
    """Those that change when every solver, reason and adviser is handed the record without its clues."""
    saved = room.saved
    saved = replace(saved, table=saved.table.with_help(saved.table.people, chosen))
    true = replies(room, phone, saved, saved.table.game)

    def forgetful(function, arguments):
        given = (without_clues(one) if isinstance(one, Record) else one for one in arguments)
        return jobs.Done(function(*given), 0)

    monkeypatch.setattr(jobs, "_remembered", forgetful)
    # The quickest work isn't a job, and has a memory of its own.
    monkeypatch.setattr(findings, "_latest", {})
    for solver in (findings.solve, findings.certainties):
        monkeypatch.setattr(
            findings, solver.__name__, lambda *given, solver=solver: forgetful(solver, given).result
        )
    false = replies(room, phone, saved, saved.table.game)
    assert true["GET", phone.url][0] == 200
    return {path.removeprefix(phone.url) for (_, path), reply in true.items() if reply != false[_, path]}


def round_to_the_first_seat(*moves):
    others = (
        *asking("green", "rope", "study"),
        "show green",
        *asking("green", "rope", "study"),
        "show green",
    )
    return then(SOLVABLE, *others, *moves)


GAMES = {
    "the answer follows": lambda: SOLVABLE,
    "choosing a move": round_to_the_first_seat,
    "choosing a room": lambda: round_to_the_first_seat("roll", "dice 6 6"),
    "choosing a question": lambda: round_to_the_first_seat("roll", "dice 6 6", "walk bedroom"),
    "choosing a card to show": lambda: then(SOLVABLE, *asking("green", "dagger", "study")),
    "two": lambda: midgame(2, 30, seed=5),
    "over": lambda: round_to_the_first_seat("roll", "dice 6 6", "walk centre", WIN),
}


@pytest.mark.parametrize("game", GAMES)
def test_at_the_lowest_level_no_byte_of_any_route_depends_on_a_deduction(room, monkeypatch, game):
    phone, *_ = seat_all(room, GAMES[game]())
    phone.post("seats/0/sheet/sign")
    found = replies_that_hold_a_deduction(room, phone, monkeypatch, "coach")
    # A hint is asked for. A cell cites its own pass, and the notebook's twins show that it says no more.
    unasked = {path.rpartition("/")[2] for path in found} - {"hint", "cell"}
    # Once the game is over, Looking back and a supposition have nothing to spoil.
    assert unasked == ({"review", "suppose"} if game == "over" else set())


def test_the_comparison_does_notice_deductions_at_the_next_level(room, monkeypatch):
    phone, *_ = seat_all(room, round_to_the_first_seat("roll", "dice 6 6"))
    found = replies_that_hold_a_deduction(room, phone, monkeypatch, "deduce")
    assert {"", "/state", "/seats/0/sheet", "/seats/0/sheet/review"} <= found
