"""Each person has their own ending, which is true, and which outlasts another's Play again."""

import re

import pytest

from assistant.bots.arena import play_match
from assistant.deduction import certainties
from assistant.engine import view
from assistant.game.stage import account
from assistant.record import CASE_FILE, Names, Question
from tests.support.table_games import asking, scripted

WIN = "accuse plum rope study"
# The first seat is shown the garage, and the second then wins.
GAME = scripted(3, *asking("plum", "rope", "garage"), "show garage", WIN)


def own(html, words):
    """The address behind the button with that label."""
    return re.search(f'data-(?:panel|sheet)="([^"]+)" aria-label="{words}"', html)[1]


def test_on_a_shared_phone_each_player_has_their_own_sheet_and_looking_back_by_name(room):
    phone, cleo = room.seat(GAME, "passed", "passed", "cleo")
    html = phone.page()
    for seat, name in enumerate(("Anna", "Bo")):
        review = phone.client.get(own(html, f"Looking back for {name}")).text
        assert review == phone.page(f"/seats/{seat}/sheet/review")
        assert cleo.client.get(own(html, f"Sheet for {name}")).status_code == 404
    assert phone.page("/seats/0/sheet/review") != phone.page("/seats/1/sheet/review")
    logs = [phone.client.get(own(html, f"Sheet for {name}") + "/log").text for name in ("Anna", "Bo")]
    assert logs[0] != logs[1]
    assert "for Cleo" not in html and "You solved" not in html


def test_a_stand_ins_win_is_the_computers_and_is_not_scored_for_the_person(room):
    anna, bo, _ = room.seat(GAME, "anna", "bo", "cleo", computers={"mustard": "sharp"})
    assert "The computer solved it in your place" in bo.page()
    assert "The computer solved it in place of Bo" in anna.page()
    anna.post("rematch")
    assert room.saved.table.winners == ()


def test_a_winner_who_leaves_afterwards_still_won(room):
    anna, bo, _ = room.seat(GAME, "anna", "bo", "cleo")
    bo.post("leave")
    assert "Bo solved it" in anna.page()
    anna.post("rematch")
    assert room.saved.table.winners == ("Bo",)


def test_looking_back_and_the_marked_sheet_outlast_play_again_and_the_next_deal(room):
    anna, bo, _ = room.seat(GAME, "anna", "bo", "cleo")
    bo.post("seats/1/sheet/mark", card="rope", place="0", mark="maybe")
    sheet = "/games/0/people/2/sheet"
    before = [bo.page(sheet), bo.page(f"{sheet}/review")]
    for step, form in (("rematch", {}), ("sit", {"person": 2, "suspect": "plum"}), ("start", {})):
        assert anna.post(step, **form).status_code == 200
        assert "Look back at the last game" in bo.page()
        assert all(words in bo.page("/ending") for words in ("You solved it!", f"{sheet}/review"))
        assert [bo.page(sheet), bo.page(f"{sheet}/review")] == before
        assert anna.client.get(anna.url + sheet).status_code == 404
    running = f"{bo.url}/games/{room.saved.table.earlier_moves}/people/2/sheet"
    assert bo.client.get(running).status_code == 404


def test_a_newcomer_has_no_last_game_to_look_back_at(room):
    anna, *_ = room.seat(GAME, "anna", "bo", "cleo")
    anna.post("rematch")
    dan = room.phone()
    assert "Look back" not in dan.post("sit", name="Dan", suspect="plum").text
    assert dan.client.get(f"{dan.url}/ending").status_code == 302


@pytest.mark.parametrize("seats", range(2, 7))
def test_a_replay_with_all_cards_shows_all_twenty_one(room, seats):
    anna, *_ = room.seat(scripted(seats, WIN), *map(str, range(seats)))
    assert anna.page("/replay").partition('id="hands"')[2].count('class="playing-card') == 21


def test_the_ending_looking_back_and_both_logs_number_the_turns_alike(room):
    game = play_match(["casual"] * 3, seed=3, number=10).game
    mine = view(game, 0)
    known = [certainties(mine.record.with_log(mine.record.log[: turn.stop])) for turn in mine.record.turns]
    whole = 1 + [all(one.place_of(card) == CASE_FILE for card in game.deal.case_file) for one in known].index(
        True
    )
    told = [line for line in account.numbered(mine, Names(mine.record)) if line.turn]
    logged = [mine.record.log[turn.start] for turn in mine.record.turns]
    assert [(line.turn, line.cards) for line in told] == [(at, one.cards) for at, one in enumerate(logged, 1)]
    more = sum(isinstance(one, Question) and one.by == 0 for one in logged[whole:])
    assert more and {"asked", "revealed", "accused"} == {line.kind for line in told}

    (anna,) = room.seat(game, "anna", "sharp", "sharp")
    for page in (anna.page(), anna.page("/seats/0/sheet/review")):
        assert f'data-turn="{whole}" data-more="{more}"' in page
