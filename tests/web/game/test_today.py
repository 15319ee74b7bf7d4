"""Today's case: one deal, one set of dice, one par and one try."""

import io
import json
import re
import zlib
from datetime import date
from random import Random

import pytest

from assistant.bots import choose_move
from assistant.engine import events, game_to_json, move_text, view
from assistant.game import play, solo
from assistant.game.model import own_turns
from assistant.store import results

DATE = "2027-01-09"
DAY = date.fromisoformat(DATE).toordinal()


def begin(room, phone, on=DATE, **form):
    phone.url = phone.client.post("/today", data={"date": on, **form}).location
    room.id = phone.url.rpartition("/")[2]
    return room.saved.table


def win(room, phone):
    """In the first turn, from the centre."""
    mine = room.saved.table.seat_of(room.saved.table.people[0])
    phone.post("move", move="continue", number=room.game.number)
    while room.game.state.turn.seat != mine or room.game.state.phase != "start":
        if room.game.state.awaited == mine:
            phone.post("move", move=move_text(view(room.game, mine).legal[0]), number=room.game.number)
        room.wait()
        phone.poll()
    if not view(room.game, mine).in_centre:
        pytest.fail("A question has pulled this seat out of the centre. Choose another date.")
    phone.post("move", move=f"accuse {' '.join(room.game.deal.case_file)}", number=room.game.number)
    assert room.game.state.winner == mine


def at_home(phone, on=DATE):
    """My turns if it is solved, and my run of days."""
    return tuple(map(int, re.findall(r'data-\w+="(\d+)"', phone.client.get(f"/today?date={on}").text)))


def played_out(day, whims=None):
    """With a sharp computer in my seat, or a casual one that has these whims."""
    table, unused = solo.todays_case("me", day, 0), Random(day)
    while (seat := table.game.state.awaited) is not None:
        seen = view(table.game, seat, computers=play.computer_seats(table))
        level, rng = table.computers.get(table.suspects[seat]), table.luck(unused)
        move = (
            choose_move("casual", seen, whims)
            if whims and not level
            else choose_move(level or "sharp", seen, rng)
        )
        table = play.computer_move(table, move, unused, 0)
    return table


def dice_by_turn(game):
    turns, dice = dict.fromkeys(game.setup.seats, 0), {}
    for event in game.events:
        turns[event.seat] += isinstance(event, events.TurnBegan)
        if isinstance(event, events.Rolled):
            dice[event.seat, turns[event.seat]] = event.dice
    return dice


@pytest.mark.parametrize("day", [1, *range(DAY, DAY + 6), date.max.toordinal()])
def test_a_sharp_computer_in_my_seat_wins_in_just_par(day):
    table = played_out(day)
    mine = table.seat_of(table.people[0])
    assert (table.game.state.winner, own_turns(table.game, mine)) == (mine, table.par)


@pytest.mark.parametrize(
    ("on", "case_file", "par", "checksum"),
    [
        ("2027-01-09", "green dagger garage", 8, 3494899163),
        ("2027-01-10", "white pistol games_room", 7, 2311514407),
        ("2027-01-11", "green candlestick study", 6, 1428285724),
        ("2027-06-30", "peacock candlestick study", 8, 2911322643),
        ("2028-02-29", "peacock wrench garage", 6, 809684105),
    ],
)
def test_a_date_keeps_its_case_from_release_to_release(on, case_file, par, checksum):
    """Friends on different releases compare lines. The checksum is of the deal and of the par's moves."""
    table = played_out(date.fromisoformat(on).toordinal())
    assert (" ".join(table.game.deal.case_file), table.par) == (case_file, par)
    assert zlib.crc32(json.dumps(game_to_json(table.game)).encode()) == checksum


def test_the_dice_of_each_turn_are_the_same_however_i_play():
    one, other = (played_out(DAY + 2, Random(seed)).game for seed in (1, 2))
    assert one.moves != other.moves
    first, second = dice_by_turn(one), dice_by_turn(other)
    both = first.keys() & second.keys()
    assert len({first[turn] for turn in both}) > 5
    assert all(first[turn] == second[turn] for turn in both)


def test_everybody_gets_one_case_on_a_date_and_another_on_the_next(room):
    anna, bo, later = (begin(room, room.phone(), on) for on in (DATE, DATE, "2027-01-10"))
    assert (anna.game, anna.computers, anna.par) == (bo.game, bo.computers, bo.par)
    assert anna.game.deal != later.game.deal


def test_a_win_shows_at_home_on_its_own_date_and_its_line_names_no_card(room):
    begin(room, anna := room.phone())
    assert at_home(anna) == (0, 0)
    room.wait(3 * 24 * 3600)
    win(room, anna)
    shown = [at_home(anna, on) for on in (DATE, "2027-01-10", "2027-01-11", "1999-01-01", DATE)]
    assert shown == [(1, 1), (0, 1), (0, 0), (0, 0), (1, 1)]
    line = re.search(r'class="shared-line">(.*?)</p>', anna.page())[1].lower()
    assert DATE in line
    assert not [card for card in room.game.setup.variant.cards if card.replace("_", " ") in line]


def test_a_clock_that_is_put_back_does_not_stop_the_computers(room):
    room.wait(10**7)
    begin(room, anna := room.phone())
    anna.post("move", move="continue", number=room.game.number)
    while room.saved.due is None:
        anna.post(
            "move", move=move_text(view(room.game, room.game.state.awaited).legal[0]), number=room.game.number
        )
    before = room.game.number
    room.wait(-(10**7))
    for _ in range(2):
        anna.poll(room.saved.version)
        room.wait()
    assert room.game.number > before


def test_a_second_tap_goes_on_with_the_first_try(room):
    begin(room, anna := room.phone())
    first = room.id
    for form in ({}, {"again": ""}):
        assert (begin(room, anna, **form).is_second_try, room.id) == (False, first)


@pytest.mark.parametrize("how", ["left", "left and cleared", "left and moved", "won and cleared"])
def test_a_second_try_does_not_count(room, how):
    begin(room, anna := room.phone())
    win(room, anna) if "won" in how else anna.post("leave")
    if "cleared" in how:
        anna.client.post("/results/clear")
    if "moved" in how:
        content, anna = anna.client.get("/export").data, room.phone()
        anna.client.post("/notebooks/import", data={"file": (io.BytesIO(content), "all.json")})
    assert begin(room, anna, again="").is_second_try
    win(room, anna)
    with room.database.read() as db:
        assert results.totals(db, anna.owner) == (0, 0)
    assert at_home(anna) == (0, 0)
    assert "shared-line" not in anna.page()


def test_after_a_second_try_home_leads_back_to_the_line_to_share(room):
    begin(room, anna := room.phone())
    win(room, anna)
    assert begin(room, anna, again="").is_second_try and begin(room, anna).is_second_try
    win(room, anna)
    assert not begin(room, anna).is_second_try
    assert "shared-line" in anna.page()


@pytest.mark.parametrize("form", [{}, {"harder": 1}])
def test_play_again_is_an_ordinary_game_and_home_still_leads_to_the_line_to_share(room, form):
    daily = begin(room, anna := room.phone())
    assert anna.post("rematch", **form).status_code == 422
    win(room, anna)
    room.id = anna.post("rematch", **form).headers["HX-Redirect"].rpartition("/")[2]
    again = room.saved.table
    assert (again.day, again.earlier_moves, again.winners, again.under_way) == (0, 0, (), True)
    assert again.game.deal != daily.game.deal
    assert again.computers == (solo.a_level_up(daily) if form else daily).computers
    assert not begin(room, anna).is_second_try
    assert "shared-line" in anna.page()
    assert at_home(anna) == (1, 1)


def test_nobody_else_can_sit_down_and_no_file_makes_it_a_shared_table(room):
    begin(room, anna := room.phone())
    bo = room.phone()
    assert [bo.post(what, name="Bo", suspect="plum", person=1).status_code for what in ("sit", "claim")] == [
        404
    ] * 2
    assert anna.post("sit", name="Bo", suspect="plum").status_code == 409
    win(room, anna)
    data = anna.client.get("/export").json
    data["games"][0]["seating"]["shared"] = True
    reply = bo.client.post(
        "/notebooks/import", data={"file": (io.BytesIO(json.dumps(data).encode()), "a.json")}
    )
    assert "games[0].seating" in reply.text


@pytest.mark.parametrize("on", ["2027-02-30", "tomorrow", "+275760-09-13"])
def test_what_is_no_date_is_refused(room, on):
    assert room.phone().client.post("/today", data={"date": on}).status_code == 400
