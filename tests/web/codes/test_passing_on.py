"""One table's phones, with no server between them."""

import io
import json
import random
import re
from dataclasses import replace

import pytest

from assistant.notebook.codes.codec import GameCode, write_code
from assistant.record import (
    Cleared,
    Handed,
    Holds,
    Lacks,
    Leaves,
    MalformedRecord,
    Names,
    Question,
    Shown,
    entry_to_json,
    parse_record,
    record_to_json,
)
from assistant.store import notebooks
from tests.support.alone import HTMX, SITE, CodePhone, alone_app, words_of
from tests.support.coded_games import own_deck, views
from tests.support.fuzzing import mutated
from tests.support.notebooks import logged_turns
from tests.support.sharing import asked, prompts, tap

HOST, GUEST, THIRD, *_, TABLE = views(18)
OTHER_GAME = views(18, seed=2)[1]


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    """Each test client is a device with notebooks of its own, so one app serves for all the phones."""
    return alone_app(tmp_path_factory.mktemp("alone"))


def at(record, turns):
    return record.with_log(record.log[:turns])


def table_of(alone, turns):
    host, guest = CodePhone(alone, at(HOST, turns)), CodePhone(alone, OTHER_GAME)
    assert guest.join(host.link(), GUEST).status_code == 303
    return host, guest


def log(phone, *entries):
    for entry in entries:
        phone.add(entry_to_json(entry))


def change_turn(phone, index, action, **details):
    turn = logged_turns(phone)[index]
    assert phone.change(action, turn=turn["turn"], check=turn["check"], **details).status_code == 200


def say_which_cards(phone, truth):
    """Answers each “Which card?” as it was."""
    while waiting := prompts(phone):
        changes = {one["does"]["change"].get("card"): one["does"]["change"] for one in waiting[0]["options"]}
        [turn] = [one for one in truth.log if set(one.cards) <= set(changes)]
        assert phone.change(**changes[turn.shown[0].card]).status_code == 200


def game_of(phone):
    return replace(phone.stored.record, extra={})


def notebook_count(phone):
    with phone.database.read() as db:
        return len(notebooks.ids(db, phone.owner))


def test_a_guest_who_scans_now_and_then_has_the_notebook_that_they_would_have_logged(alone):
    host, guest = table_of(alone, 5)
    assert host.link().startswith(f"{SITE}/#/code/CF1-")
    assert asked(guest)
    say_which_cards(guest, GUEST)
    log(host, *HOST.log[5:])
    assert "13 new turns" in guest.open(host.link())
    guest.catch_up()
    say_which_cards(guest, GUEST)
    assert game_of(guest) == GUEST
    assert "up to date" in guest.open(host.link())
    assert notebook_count(guest) == 2


def test_any_phone_passes_the_game_on_and_the_first_catches_up_from_the_last(alone):
    host, guest = table_of(alone, 4)
    third = CodePhone(alone, OTHER_GAME)
    third.join(guest.link(), THIRD)
    log(third, *THIRD.log[4:6])
    host.catch_up(third.link())
    say_which_cards(host, HOST)
    assert game_of(host) == at(HOST, 6) and host.link() == third.link()


def test_opening_a_link_changes_nothing_and_a_second_tap_does_nothing_more(alone):
    host, guest = table_of(alone, 4)
    guest.join(host.link() + "?new=1", GUEST)
    log(host, *HOST.log[4:6])
    before = guest.stored
    guest.open(host.link())
    assert guest.stored == before
    assert guest.catch_up().location == guest.catch_up().location == guest.url
    assert (len(guest.stored.record.log), notebook_count(guest)) == (6, 2)


def test_a_catch_up_is_undone_in_one_step(alone):
    host, guest = table_of(alone, 4)
    before = guest.stored.record
    log(host, *HOST.log[4:9])
    guest.catch_up(host.link())
    assert guest.change("undo").status_code == 200 and guest.stored.record == before


def test_turns_that_the_guest_logged_stay_through_an_older_code_and_one_that_went_its_own_way(alone):
    host, guest = table_of(alone, 4)
    log(guest, *GUEST.log[4:7])
    assert "nothing new" in guest.open(host.link())
    guest.catch_up()
    log(host, HOST.log[4], *HOST.log[7:9])
    words = guest.open(host.link())
    assert "2 turns that only you have" in words and "2 new turns" in words
    guest.catch_up()
    say_which_cards(guest, GUEST)
    assert game_of(guest) == at(GUEST, 9)


def test_a_turn_that_the_host_deleted_goes_when_the_guest_agrees(alone):
    host, guest = table_of(alone, 4)
    change_turn(host, 2, "delete")
    guest.catch_up(host.link())
    assert guest.link() == host.link()


def test_my_card_and_my_note_follow_an_insert_and_a_card_that_no_longer_fits_is_set_aside(alone):
    host = CodePhone(alone, HOST.with_log((*HOST.log[:2], *HOST.log[3:9])))
    guest = CodePhone(alone, OTHER_GAME)
    guest.join(host.link(), GUEST)
    say_which_cards(guest, GUEST)
    log(guest, Cleared("rope"))
    change_turn(host, 2, "insert", entries=[entry_to_json(HOST.log[2])])
    guest.catch_up(host.link())
    say_which_cards(guest, GUEST)
    assert guest.stored.record.log == (*GUEST.log[:9], Cleared("rope", private=True))

    assert GUEST.log[7].shown[0].card == "billiard_room"
    change_turn(
        host,
        7,
        "replace",
        entries=[entry_to_json(replace(HOST.log[7], cards=(*HOST.log[7].cards[:2], "hall")))],
    )
    assert "Two versions of turn 8" in guest.open(host.link())
    guest.catch_up()
    assert "billiard room, which is set aside" in asked(guest)[0]


def test_a_set_up_without_my_seat_is_refused(alone):
    host, guest = CodePhone(alone, at(HOST, 0)), CodePhone(alone, OTHER_GAME)
    guest.join(host.link(), views(0)[5])
    five = GameCode(host.stored.record.extra["table_game"], views(0, names="ABCDE")[-1])
    assert "Two versions of the set-up In the code Players A (4), B (4)" in guest.open(
        f"#/code/{write_code(five)}"
    )
    assert "has a phone at the table" in guest.catch_up(setup="theirs").text


def test_picks_for_a_notebook_that_has_changed_since_are_shown_again(alone):
    host, guest = table_of(alone, 4)
    log(host, *HOST.log[4:7])
    guest.open(host.link())
    log(guest, GUEST.log[4])
    again = guest.client.get(guest.catch_up().location)
    assert "changed in the meantime" in words_of(again) and "2 new turns" in words_of(again)
    assert len(guest.stored.record.log) == 5


def test_a_notebook_that_was_typed_by_itself_catches_up_and_keeps_its_cards(alone):
    host, guest = CodePhone(alone, at(HOST, 10)), CodePhone(alone, at(GUEST, 8))
    guest.catch_up(host.link())
    assert guest.stored.record.log[:8] == GUEST.log[:8] and guest.link() == host.link()


def test_the_game_is_still_known_after_an_export_and_an_import(alone):
    host, guest = table_of(alone, 1)
    moved = CodePhone(alone, OTHER_GAME)
    moved.client.post("/notebooks/import", data={"file": (io.BytesIO(host.get("/export").data), "game.json")})
    assert "up to date" in moved.open(guest.link())


def test_the_next_game_of_the_same_players_is_another_notebook(alone):
    _, guest = table_of(alone, 0)
    assert "Who are you?" in guest.open(CodePhone(alone, at(HOST, 0)).link())


def test_a_wrong_hand_is_refused_with_the_taps_kept(alone):
    host, guest = CodePhone(alone, HOST), CodePhone(alone, OTHER_GAME)
    reply = guest.join(host.link(), replace(GUEST, hand=GUEST.hand[:2]))
    assert "pick 1 more" in reply.text and reply.text.count(" checked") == 3 and notebook_count(guest) == 1


def test_no_byte_of_the_invitation_changes_with_the_private_part(alone):
    host = CodePhone(alone, HOST)
    page = host.invitation().data
    log(host, Holds(2, "rope"), Lacks(3, "hall"), Cleared("plum"))
    mine = next(index for index, turn in enumerate(HOST.log) if turn.by == 0 and turn.shown)
    turn = HOST.log[mine]
    other = next(card for card in turn.cards if card != turn.shown[0].card)
    change_turn(
        host, mine, "replace", entries=[entry_to_json(replace(turn, shown=(Shown(turn.shown[0].by, other),)))]
    )
    assert host.post("/sheet/help", help="advice").status_code < 400
    assert host.stored.record.log[mine].shown[0].card == other
    assert host.invitation().data == page

    # Other seats, and other hands, at the same table.
    for record in (GUEST, THIRD, replace(GUEST, hand=OTHER_GAME.hand)):
        phone = CodePhone(alone, OTHER_GAME)
        phone.join(host.link(), record)
        assert phone.invitation().text.replace(phone.id, host.id).encode() == page


def test_a_mend_stays_out_of_the_code_until_the_table_is_told(alone):
    host, guest = table_of(alone, 6)
    link = guest.link()
    assert guest.change("mend", mend={"slip": "unsure", "entries": [3]}).status_code == 200
    assert guest.stored.record.log[3].ignored and guest.link() == link
    assert "Your fixes are not in it" in guest.invitation().text
    log(host, HOST.log[6])
    guest.catch_up(host.link())
    assert guest.stored.record.log[3].ignored and guest.link() == host.link()
    tap(guest, "Keep it to myself")
    assert guest.post("/code/tell").status_code == guest.post("/code/tell").status_code == 303
    assert "Two versions of turn 4" in host.open(guest.link())


def test_a_turn_from_a_code_is_later_than_my_find_only_if_it_follows_one_that_is(alone):
    host, guest = table_of(alone, 6)
    index, found = next((at, one) for at, one in enumerate(TABLE.log) if set(one.passed) - {GUEST.me})
    seat = next(seat for seat in found.passed if seat != GUEST.me)
    assert guest.change("look", entry=index, seat=seat, cards=found.cards, had=True).status_code == 200
    others = [other for other in TABLE.seats if other != seat]
    before, mine, after = (replace(found, by=by, passed=(seat,), shown=()) for by in others[:3])
    log(host, before, mine, after)
    log(guest, mine)
    guest.catch_up(host.link())
    assert [entry.passed for entry in guest.stored.record.log[6:]] == [(), (seat,), (seat,)]


def test_the_code_page_names_the_card_that_telling_my_mend_would_give_away(alone):
    _, guest = table_of(alone, 6)
    card = GUEST.hand[0]
    rest = [
        next(one for one in cards if one not in GUEST.hand)
        for cards in GUEST.deck.values()
        if card not in cards
    ]
    log(guest, Question(HOST.me, (card, *rest), (GUEST.me,)))
    assert (
        guest.change("mend", mend={"slip": "overlooked", "entries": [6], "wrong": GUEST.me}).status_code
        == 200
    )
    assert f"give away that you hold {Names(GUEST).phrase(card)}." in guest.invitation().text


def test_a_phone_that_has_left_the_table_shows_no_code_and_can_still_catch_up(alone):
    host, guest = table_of(alone, 2)
    assert f'action="{guest.url}/table/leave"' in guest.invitation().text
    guest.post("/table/leave")
    assert guest.get("/code").location == guest.url
    log(host, HOST.log[2])
    guest.catch_up(host.link())
    assert guest.link() == host.link()


def test_a_game_too_large_for_a_qr_code_says_so_and_its_link_works(alone):
    long = views(500, own_deck())
    host, guest = CodePhone(alone, long[0]), CodePhone(alone, OTHER_GAME)
    page = host.invitation().text
    assert "too large for a QR code" in page and 'class="qr"' not in page
    assert "You get the 500 turns so far" in guest.open(host.link())


def test_a_server_takes_a_pasted_link_and_shows_no_code_of_this_kind(alone, app):
    host, guest = CodePhone(alone, at(HOST, 4)), CodePhone(app, OTHER_GAME)

    def paste():
        link = host.link()
        reply = guest.client.post("/code", data={"code": f"Mor: kom nu\r\n{link[:90]}\r\n{link[90:]} tak"})
        return "#" + reply.location

    guest.join(paste(), GUEST)
    log(host, *HOST.log[4:6])
    guest.catch_up(paste())
    say_which_cards(guest, GUEST)
    assert game_of(guest) == at(GUEST, 6)
    assert guest.get("/code").status_code == 404 and "scan.js" not in guest.client.get("/code").text


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda link: link[:-9], "end of this code is missing"),
        (lambda link: link[:-20] + "A" * 20, "damaged"),
        (lambda link: link.replace("CF1", "CF2"), "newer Casefile"),
        (lambda link: link.replace("CF1-", "menu/"), "not a game's code"),
    ],
)
def test_a_bad_code_is_refused_wherever_it_comes_in_and_changes_nothing(alone, spoil, words):
    host, guest = table_of(alone, 4)
    log(host, HOST.log[4])
    link, before = spoil(host.link()), guest.stored
    assert words in guest.open(link)
    assert words in words_of(guest.client.post("/code", data={"code": link}, headers=HTMX))
    assert words in words_of(guest.client.post(guest.path, data={"stamp": f"{guest.id} {before.version}"}))
    assert (guest.stored, notebook_count(guest)) == (before, 2)


def test_whatever_game_another_program_puts_in_a_code_is_taken_or_refused(alone):
    rng, statuses = random.Random(1), set()
    host, guest = table_of(alone, 3)
    game = host.stored.record.extra["table_game"]
    old_style = Lacks(2, "rope", extra={"asked_by": 1, "answered_by": [3]})
    sound = record_to_json(TABLE.with_log((*TABLE.log[:4], old_style, Holds(1, "hall", public=True))))
    for _ in range(50):
        try:
            record = parse_record(json.loads(json.dumps(mutated(sound, rng))))
            link = f"#/code/{write_code(GameCode(game, record))}"
        except (MalformedRecord, UnicodeError):
            continue
        guest.open(link + "?new=1")
        guest.open(link)
        if guest.page.status_code == 200:
            picks = dict(re.findall(r'name="(setup|changed[^"]+|order[^"]+)" value="(\w+)"', guest.page.text))
            statuses.add(guest.catch_up(**picks).status_code)
    assert 303 in statuses


def test_a_notebook_says_once_that_its_undo_stops_at_its_first_code(alone):
    host, guest = CodePhone(alone, at(HOST, 5)), CodePhone(alone, at(GUEST, 5))
    log(host, *HOST.log[5:8])
    log(guest, GUEST.log[5])
    assert "The undo arrow no longer reaches" in words_of(host.invitation()) and not host.stored.can_undo
    log(host, HOST.log[8])
    assert "undo arrow" not in words_of(host.invitation()) and host.stored.can_undo

    assert "no longer what you did before it" in guest.open(host.link())
    guest.catch_up()
    log(host, HOST.log[9])
    assert "no longer" not in guest.open(host.link())


@pytest.mark.parametrize("is_scanned_by_the_asker", [True, False])
@pytest.mark.parametrize("leaver_showed", [True, False])
def test_a_question_that_the_leaver_took_part_in_goes_before_the_leaving(
    alone, is_scanned_by_the_asker, leaver_showed
):
    number, turn = next(
        (at, one)
        for at, one in enumerate(TABLE.log)
        if one.shown and {*one.passed} - {0, 1} and one.shown[0].by > 1
    )
    leaver = turn.shown[0].by if leaver_showed else max(turn.passed)
    host, guest = table_of(alone, number)
    log(host, turn)
    log(guest, Leaves(leaver, (Handed(next(seat for seat in (4, 5) if seat != leaver)),) * 3))
    mine, other = (host, guest) if is_scanned_by_the_asker else (guest, host)
    mine.open(other.link())
    keys = re.findall(r'name="(order[^"]+)" value="before"', mine.page.text)
    assert len(keys) == (not leaver_showed)
    if keys:
        assert "more=1" in mine.catch_up().location
    mine.catch_up(**dict.fromkeys(keys, "before"))
    assert [entry.type for entry in mine.stored.record.log[number:]] == ["question", "leaves"]
    assert mine.stored.record.log[number].passed == turn.passed


def test_a_question_that_was_logged_after_a_missed_round_goes_after_that_round(alone):
    number = next(at for at in range(12) if not set(TABLE.log[at].cards) & set(TABLE.log[at + 6].cards))
    host, guest = table_of(alone, number)
    log(host, *HOST.log[number : number + 6])
    log(guest, GUEST.log[number + 6])
    assert "Two versions" not in guest.open(host.link())
    guest.catch_up()
    say_which_cards(guest, GUEST)
    assert (game_of(guest), guest.state["nextAsker"]) == (at(GUEST, number + 7), (number + 1) % 6)


@pytest.mark.parametrize("is_in_its_place", [True, False])
def test_a_turn_that_one_phone_logged_with_a_card_missed_is_there_once_and_whole(alone, is_in_its_place):
    host, guest = table_of(alone, 2)
    log(host, *HOST.log[2:5])
    turns = [replace(TABLE.log[2], cards=TABLE.log[2].cards[1:]), *GUEST.log[3:5]]
    log(guest, *(turns if is_in_its_place else turns[::-1]))
    guest.catch_up(host.link())
    assert guest.link() == host.link()


def test_a_deleted_turn_does_not_come_back_unnoticed_and_the_others_are_offered_the_deletion(alone):
    host, guest = table_of(alone, 4)
    third = CodePhone(alone, OTHER_GAME)
    third.join(host.link(), THIRD)
    change_turn(guest, 2, "delete")
    assert "You have deleted this turn" in guest.open(host.link())
    guest.catch_up()
    for phone, other in ((host, guest), (third, host)):
        assert "Another phone has deleted this turn" in phone.open(other.link())
        phone.catch_up()
    assert [len(phone.stored.record.log) for phone in (host, guest, third)] == [3] * 3


def test_a_turn_that_was_undone_before_any_code_is_in_none(alone):
    host, _ = table_of(alone, 4)
    link = host.link()
    log(host, Holds(0, HOST.hand[0], public=True))
    host.change("undo")
    assert host.link() == link


@pytest.mark.parametrize("dropped", [5, [5], [[5]], [[{"type": "holds", "seat": 9, "card": "rope"}]]])
def test_a_code_whose_deletions_are_no_turns_is_damaged(alone, dropped):
    code = write_code(GameCode("0123456789", replace(TABLE, extra={"dropped": dropped})))
    assert "damaged" in CodePhone(alone, OTHER_GAME).open(f"#/code/{code}")


def test_a_code_that_is_scanned_from_a_notebook_goes_to_that_notebook(alone):
    host, guest = CodePhone(alone, at(HOST, 6)), CodePhone(alone, at(GUEST, 3))
    url, first = guest.url, guest.id
    guest.join(host.link(), GUEST)
    page = guest.client.get("/code", query_string={"notebook": first}).text
    reply = guest.client.post(
        re.search(r'id="paste".* action="([^"]+)"', page)[1], data={"code": host.link()}
    )
    twin = guest.stored
    assert guest.catch_up(f"#{reply.location}").location == url
    assert (guest.stored.record.log[:3], guest.link()) == (GUEST.log[:3], host.link())
    with guest.database.read() as db:
        assert notebooks.load(db, guest.owner, twin.id) == twin


def test_the_next_games_code_that_is_scanned_from_the_last_notebook_leaves_that_alone(alone):
    _, guest = table_of(alone, 5)
    link, before = CodePhone(alone, at(HOST, 0)).link(), guest.stored
    assert "If it is another game" in guest.open(f"{link}?notebook={guest.id}")
    guest.catch_up()
    assert guest.stored == before and "Who are you?" in guest.open(link)


@pytest.mark.parametrize("shows_a_code_first", [False, True])
def test_a_catch_up_that_is_undone_deletes_nothing_on_any_phone(alone, shows_a_code_first):
    host, guest = table_of(alone, 4)
    log(host, *HOST.log[4:9])
    guest.catch_up(link := host.link())
    if shows_a_code_first:
        guest.link()
    guest.change("undo")
    assert "deleted" not in host.open(guest.link())
    host.catch_up()
    assert "5 new turns" in guest.open(link)
    guest.catch_up()
    assert host.link() == guest.link() == link


def test_a_turn_of_my_own_that_is_undone_after_a_code_is_offered_as_deleted(alone):
    host, guest = table_of(alone, 4)
    log(host, HOST.log[4])
    guest.catch_up(host.link())
    host.change("undo")
    assert "Another phone has deleted this turn" in guest.open(host.link())
