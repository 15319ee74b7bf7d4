"""Choosing and playing the classic game and the house rules, through the pages."""

import io
from dataclasses import replace
from random import Random

import pytest

from assistant.bots import choose_move
from assistant.engine import Variant, move_text, view
from assistant.record.deck import Deck
from assistant.store import decks, tables
from tests.support.classic import BLUNDER, SOLVE, classic
from tests.support.games import then


def begin(room, path="/play", phone=None, **form):
    phone = phone or room.phone()
    phone.url = phone.client.post(path, data=form).location
    room.id = phone.url.split("/")[-1]
    return phone


def keep_deck(room, phone, edition="classic", **names):
    with room.database.write() as db:
        deck = replace(Deck.printed(edition), card_names=names)
        return decks.create(db, phone.owner, decks.KeptDeck("Our house", deck))


def test_play_now_is_still_2012_with_two_dice(room):
    begin(room)
    assert room.game.setup.variant == Variant()


@pytest.mark.parametrize(
    ("form", "variant"),
    [
        ({"game": "classic", "cards": "2016", "printing": "de"}, Variant("classic", 2, "2016", "de")),
        ({"game": "classic", "dice": "0", "cards": "2012"}, Variant("classic", 0)),
        ({"dice": "0"}, Variant(dice=0)),
        ({"dice": "1"}, Variant(dice=1)),
    ],
)
def test_a_solo_game_is_played_to_its_end_replayed_and_dealt_again_as_it_was_chosen(room, form, variant):
    levels = {"level1": "sharp", "level2": "sharp", "level3": ""}
    phone, rng = begin(room, suspect="white", **levels, **form), Random(1)
    assert room.game.setup.variant == variant
    phone.post("move", move="choose for_me", number=0)
    while not (table := room.saved.table).game.state.over:
        assert phone.post("move", move="continue", number=table.number).status_code == 200
        if table.game.state.awaited == 2:
            move = move_text(choose_move("sharp", view(table.game, 2), rng))
            assert phone.post("move", move=move, number=table.number).status_code == 200
        else:
            phone.post("pace", pace="skip")
            phone.poll()
    assert "goes first" in phone.page("/replay") or "go first" in phone.page("/replay")
    assert all(phone.page(path) for path in ("", "/replay?step=7&seat=2", "/replay?step=9999"))
    phone.post("rematch")
    assert room.game.setup.variant == variant and not room.game.state.over


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"game": "monopoly"}, "one of the games"),
        ({"dice": "3"}, "one die or no dice"),
        ({"cards": "0123456789abcdef"}, "no longer on this device"),
        ({"game": "classic", "level1": "sharp", "level2": "", "level3": ""}, "three to six"),
    ],
)
def test_a_choice_that_cannot_be_played_is_refused_with_the_reason(room, form, reason):
    reply = room.phone().client.post("/play", data=form)
    assert reply.status_code >= 400 and reason in reply.text


def test_the_form_keeps_its_choices_when_the_cards_change(room):
    page = room.phone().client.get("/play?game=classic&cards=2016&suspect=white&level5=master").text
    assert 'value="orchid" required checked' in page and 'value="white"' not in page
    assert 'name="level5" value="master" checked' in page


def test_a_familys_names_are_played_as_text_and_outlast_their_deck(room):
    phone = room.phone()
    deck, too_big = keep_deck(room, phone, plum="<b>Far</b>", hall="Skuret"), keep_deck(room, phone, "2008")
    offer = phone.client.get("/play?game=classic").text
    assert deck in offer and too_big not in offer
    assert "six suspects" in phone.client.get(f"/play?game=classic&cards={too_big}").text
    begin(room, phone=phone, game="classic", cards=deck)
    decks.set_deleted(room.database, phone.owner, deck, True)
    for page in (phone.page(), phone.page("/seats/0/sheet")):
        assert "Skuret" in page and "&lt;b&gt;Far" in page and "<b>Far" not in page


def test_the_host_chooses_in_the_lobby_and_the_table_remembers_it(room):
    host = begin(room, "/tables", name="Anna", suspect="white")
    guest = room.phone()
    for choice in ({"game": "classic"}, {"dice": "1"}, {"cards": "2016"}):
        assert host.post("variant", **choice).status_code == 200
    assert "One die" in guest.page() and "Orchid" in guest.page()
    guest.post("sit", name="Bo", suspect="plum")
    assert guest.post("variant", game="2012").status_code == 409
    assert "Waiting for 1 more player" in host.page() and "Two teams" not in host.page()
    assert "One die" in guest.page("?screen")
    host.post("sit", name="Cleo", suspect="green")
    host.post("start")
    assert room.game.setup.variant == Variant("classic", 1, "2016")
    assert "Orchid" in guest.page("?screen")


def test_an_illegal_or_stale_walk_is_refused_with_the_reason_and_changes_nothing(room):
    phone, *_ = room.seat(then(classic(), "roll, dice 1 2"), "a", "b", "c")
    before = room.saved
    for move, number, reason in (("walk h24", 2, "whole roll"), ("walk h22", 0, "moved on")):
        reply = phone.post("move", move=move, number=number)
        assert reply.status_code == 409 and reason in reply.text
    assert room.saved == before


def test_whoever_is_shut_in_is_offered_to_wait_and_the_account_says_why(room):
    phone, other, _ = room.seat(classic(mustard="h24"), "a", "b", "c")
    assert phone.offered()["move"] == ["wait"]
    phone.move("wait")
    assert "Anna is shut in by other tokens, and waits." in other.page("/account")


def test_the_account_says_who_opens_and_that_a_wrong_accuser_clears_the_door(room):
    _, other, _ = room.seat(then(classic(scarlett="r21"), BLUNDER), "a", "b", "c")
    account = other.page("/account")
    assert "Anna goes first." in account and "Anna goes into the study, to clear the door." in account


def test_whoever_has_the_answer_accuses_where_they_stand(room):
    game = then(classic(scarlett="q17"), "roll, dice 1 1, walk library, ask plum wrench library")
    phone, *_ = room.seat(game, "a", "b", "c")
    assert "Your sheet has the answer." in phone.page() and "the centre" not in phone.page()
    assert phone.move(SOLVE).status_code == 200 and room.game.state.winner == 0


def test_the_rules_page_follows_the_table(room):
    phone = begin(room, game="classic", dice="1", cards="2016", printing="de")
    phone.post("move", move="choose for_me", number=0)
    assert f"/rules?table={room.id}" in phone.page()
    rules = phone.client.get(f"/rules?table={room.id}").text
    assert all(
        words in rules for words in ("only one die", "exactly that many squares", "Seil", "suspect-orchid")
    )


def test_a_classic_game_moves_to_another_device_with_export_everything(room):
    old = room.phone()
    begin(room, phone=old, game="classic", dice="1", cards=keep_deck(room, old, "2016", orchid="Mormor"))
    game, new = room.game, room.phone()
    new.client.post(
        "/notebooks/import", data={"file": (io.BytesIO(old.client.get("/export").data), "a.json")}
    )
    with room.database.read() as db:
        (arrived,) = tables.ids(db, new.owner)
        assert tables.load(db, arrived).table.game == game


def test_the_coach_keeps_a_classic_games_answer_to_itself(room):
    game = then(classic(scarlett="q17"), "roll, dice 1 1, walk library, ask plum wrench library")
    phone, *_ = room.seat(game, "a", "b", "c", help_levels={"Anna": "coach"})
    assert "Your sheet has the answer" not in phone.page()
    sheet = phone.page("/seats/0/sheet")
    assert 'id="coach-line"' in sheet and "Billiard Room" in sheet
