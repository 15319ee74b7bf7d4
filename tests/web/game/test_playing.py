"""The choices that a page offers, the poll, and the replay."""

import re
from dataclasses import replace
from random import Random

import pytest

from assistant.engine import CENTRE, DEFAULT_VARIANT, Bonus
from assistant.game import driver
from assistant.jobs import Busy
from assistant.rosters import Person
from assistant.store import tables
from tests.support.table_games import asking, scripted, then
from tests.support.tables import offered, some_move

BOARD = DEFAULT_VARIANT.board

TO_A_BONUS_SQUARE = ("roll", "dice 6 6", "walk m6", "draw")


@pytest.mark.parametrize(
    ("bonus", "first_offer", "count"),
    [
        (Bonus.ANOTHER_TURN, "keep", 2),
        (Bonus.ADD_SIX, "keep", 2),
        (Bonus.ANY_ROOM, "jump courtyard", 9),
        (Bonus.ASK_ANYWHERE, "ask", 1),
        (Bonus.REVEAL, "pick 1", 2),
        (Bonus.SPY, "end", 2),
    ],
)
def test_each_bonus_card_offers_its_moves(room, bonus, first_offer, count):
    game = scripted(3, *TO_A_BONUS_SQUARE, f"drawn {bonus}", bonus_cards=True)
    (anna,) = room.seat(game, "anna", "sharp", "sharp")
    moves = anna.offered()["move"]
    assert (moves[0], len(moves)) == (first_offer, count)


def test_an_eavesdropper_is_shown_the_card_that_passes_between_two_others(room):
    moves = (*TO_A_BONUS_SQUARE, "drawn spy", "play spy", *asking("white", "rope", "study"))
    anna, _, cleo = room.seat(scripted(3, *moves, bonus_cards=True), "anna", "bo", "cleo")
    cleo.move("show white")
    assert "You glimpse Cleo showing White to Bo." in anna.page()


def test_with_two_players_an_unanswered_question_gives_a_peek_that_only_i_see(room):
    anna, bo = room.seat(scripted(2, *asking("plum", "rope", "study")), "anna", "bo")
    assert anna.offered()["move"] == [f"look {position}" for position in range(4)]
    assert "Face-down card 2 is the kitchen." in anna.move("look 1").text
    assert "Anna looks at face-down card 2." in bo.page()


def test_the_question_form_says_no_more_than_my_level_of_help(room):
    moves = (*asking("plum", "rope", "garage"), "show garage", *("roll", "dice 1 1", "walk k7") * 2)
    game = scripted(
        3,
        *moves,
        "shortcut kitchen",
        "ask plum rope kitchen",
        *("roll", "dice 1 1", "walk centre", "end") * 2,
    )
    (anna,) = room.seat(then(game, "shortcut garage"), "anna", "sharp", "sharp")

    def marks(level):
        anna.post("seats/0/sheet/help", help=level)
        found = re.findall(r'class="tile (\w+) \w*"><input[^>]* value="(\w+)"', anna.poll().text)
        return {card: status for status, card in found}

    assert [marks("deduce")[card] for card in ("plum", "white", "green")] == ["answer", "cleared", "placed"]
    assert [marks("coach")[card] for card in ("plum", "white", "green")] == ["open", "open", "placed"]


def test_the_question_is_picked_on_the_sheets_own_tiles_under_the_rounds_news(room, monkeypatch):
    def tiles(html):
        found = re.findall(r'class="(tile [^"]*)"[^<]*(?:<input[^>]*>)?\s*(<b.*?</span>)', html, re.S)
        return set(found)

    others = (*asking("green", "rope", "study"), "show green") * 2
    moves = (*asking("peacock", "rope", "study"), "show peacock", *others, "roll", "dice 6 6", "walk bedroom")
    (anna,) = room.seat(scripted(3, *moves), "anna", "sharp", "sharp")
    page = anna.poll().text
    assert len(tiles(page)) == 13 and tiles(page) < tiles(anna.page("/seats/0/sheet"))
    assert "Hugo has Peacock." in page.partition('id="round"')[2].partition("</p>")[0]

    def busy(*given, **options):
        raise Busy

    monkeypatch.setattr("assistant.game.stage.help.sheet_of", busy)
    assert len(anna.offered()["suspect"]) == 6


def test_a_poll_gets_204_without_loading_the_table_until_something_changes(room, monkeypatch):
    anna, bo = room.seat(scripted(2), "anna", "bo")
    version = bo.poll().headers["Table-Version"]
    with monkeypatch.context() as patch:
        patch.delattr(tables, "load")
        assert bo.poll(version).status_code == 204
    anna.move("roll")
    update = bo.poll(version).text
    assert "Anna rolls" in update
    assert 'id="sheet"' not in update


def test_a_poll_makes_one_computer_move_when_it_is_due_and_not_before(room):
    (anna,) = room.seat(scripted(2, "roll", "dice 1 1", "walk k7"), "anna", "master")
    version, number = room.saved.version, room.game.number
    early = anna.poll(version)
    assert (early.status_code, room.game.number) == (204, number)
    room.wait(int(early.headers["Table-Due-Ms"]) / 1000 + 0.01)
    assert "Hugo rolls" in anna.poll(version).text
    assert anna.poll(version + 1).status_code == 204


def test_two_servers_that_both_work_out_a_computers_move_make_it_once(room):
    room.seat(scripted(2, "roll", "dice 1 1", "walk k7"), "anna", "sharp", shared=True)
    room.wait()
    before = room.saved
    first, second = (tables.moved_on(room.database, before, driver.Dealer(seed)) for seed in (1, 2))
    assert first == second == room.saved
    assert first.version == before.version + 1


def test_either_teammate_may_move_a_move_counts_once_and_they_share_one_sheet(room):
    anna, _ = room.seat(scripted(2), "anna", "bo", teams=True)
    mate, saved = room.phone(), room.saved
    people = (*saved.table.people, Person(3, mate.owner, "Cleo", "scarlett", seen=0))
    with room.database.write() as db:
        tables.save(db, saved, replace(saved.table, people=people))
    form = {"move": "roll", "number": anna.offered()["number"][0]}
    assert [phone.post("move", **form).status_code for phone in (mate, anna)] == [200, 409]
    before = mate.page("/seats/0/sheet")
    anna.post("seats/0/sheet/mark", card="rope", place="1", mark="maybe")
    assert before != mate.page("/seats/0/sheet") == anna.page("/seats/0/sheet")


@pytest.mark.parametrize(("seats", "language"), [(2, "en"), (6, "da")])
def test_every_move_that_a_page_offers_is_legal_and_someone_always_has_one(room, seats, language):
    phones, rng = room.seat(scripted(seats, bonus_cards=True), *map(str, range(seats))), Random(seats)
    for phone in phones:
        phone.client.set_cookie("language", language)
    for _ in range(80):
        phone = phones[room.game.state.awaited]
        assert phone.post("move", **some_move(phone.poll().text, rng)).status_code == 200


def test_forms_work_without_scripts(room):
    (anna,) = room.seat(scripted(2), "anna", "sharp")
    form = {"move": "roll", "number": offered(anna.page())["number"][0]}
    assert anna.client.post(f"{anna.url}/move", data=form).location == anna.url
    assert "The game has moved on" in anna.client.post(f"{anna.url}/move", data=form).text


@pytest.fixture
def finished(room):
    moves = (*asking("white", "lead_pipe", "garage"), "show garage", "accuse plum rope study")
    return room.seat(scripted(4, *moves), "anna", "bo", "cleo", "sharp")[0]


def test_the_ending_shows_the_case_file_every_hand_and_the_way_on(finished):
    html = finished.page()
    assert "Bo solved it" in html
    assert "The murderer was Plum, the weapon was the rope, and the scene of the crime was the study." in html
    assert html.partition('id="launch"')[0].count('<span class="caption') == 21
    assert all(word in html for word in ("Replay", "Play again"))


def test_a_replay_shows_what_each_seat_saw_or_all_cards(finished):
    told = {seat: finished.page(f"/replay?step=4&seat={seat}") for seat in ("", 0, 2)}
    assert "Bo shows the garage to Anna." in told[""]
    assert "Bo shows you the garage." in told[0]
    assert "Bo shows Anna a card." in told[2]
    assert [html.count('<div class="cards">') for html in told.values()] == [6, 2, 2]


def test_a_replay_runs_from_the_first_turn_to_the_accusation(finished):
    assert "rolls 12" not in finished.page("/replay").partition("goes first")[2]
    assert "and is right!" in finished.page("/replay?step=999")
    statuses = [
        finished.client.get(f"{finished.url}/replay?{bad}").status_code for bad in ("seat=4", "step=-1")
    ]
    assert statuses == [404, 400]


def test_the_account_calls_me_you_among_those_who_pass(room):
    anna, bo, cleo, _ = room.seat(scripted(4, *asking("plum", "rope", "study")), "anna", "bo", "cleo", "dan")
    assert "Bo, Cleo and Dan have none of them." in anna.page("/account")
    assert "You, Bo and Dan have none of them." in cleo.page("/account")
    _, bo, _ = room.seat(scripted(3, *asking("plum", "rope", "study")), "anna", "bo", "cleo")
    assert "You and Cleo have none of them." in bo.page("/account")


def test_another_players_question_is_laid_on_the_board_but_my_own_is_not(room):
    anna, bo, _ = room.seat(scripted(3, *asking("plum", "rope", "study")), "anna", "bo", "cleo")
    assert "Anna asks:</p>" in bo.page()
    assert '<span class="stamp">No answer</span>' in bo.page()
    assert 'class="flourish"' not in anna.page()


@pytest.mark.parametrize("bonus_cards", [True, False])
def test_bonus_squares_are_drawn_and_named_only_in_a_game_with_bonus_cards(room, bonus_cards):
    square = min(BOARD.bonus_squares, key=lambda square: BOARD.distance(CENTRE, square))
    game = scripted(3, "roll", "dice 6 6", f"walk {square}", bonus_cards=bonus_cards)
    (anna,) = room.seat(game, "anna", "sharp", "sharp")
    assert ('class="star"' in anna.page()) == bonus_cards
    assert ("You stop on a bonus square." in anna.page()) == bonus_cards


def test_the_best_card_to_show_is_marked_with_its_reason_only_when_i_want_advice(room):
    _, bo, _ = room.seat(scripted(3, *asking("mustard", "rope", "garage")), "anna", "bo", "cleo")
    assert "best to show" not in bo.page()
    bo.post("seats/1/sheet/help", help="advice")
    assert 'advised" name="move" value="show mustard"' in bo.page()
    assert "You have no safer card than Mustard" in bo.page()


def test_advice_is_to_show_again_the_card_that_the_asker_has_seen(room):
    others_pass_by = ("roll", "dice 1 1", "walk k7") * 2
    first = (*asking("green", "rope", "garage"), "show garage", *others_pass_by)
    second = ("shortcut kitchen", "ask green lead_pipe kitchen", "show lead_pipe")
    again = (*("roll", "dice 1 1", "walk centre", "end") * 2, "shortcut garage", "ask mustard rope garage")
    _, bo, _ = room.seat(scripted(3, *first, *second, *again), "anna", "bo", "cleo")
    bo.post("seats/1/sheet/help", help="advice")
    assert 'advised" name="move" value="show garage"' in bo.page()
    assert "Anna has already seen the garage." in bo.page()
