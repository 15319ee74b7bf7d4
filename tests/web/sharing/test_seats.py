import re
import time

import pytest

from assistant.record import Question, Shown
from assistant.rosters import CLAIM_GRACE
from assistant.store import library
from tests.support.notebooks import Pad, question
from tests.support.records import table
from tests.support.setup import Form
from tests.support.sharing import HANDS, Seated, asked, invite, log, named, news, prompts, tap, three_phones

ANN_ASKS = question(0, "scarlett rope courtyard", 2)
SWAPPED = [str(row) for row in (0, 2, 1, *range(3, 12))]


@pytest.fixture
def phones(app):
    return three_phones(app)


def code_of(phone):
    return re.search(r'id="code"[^>]*>(\w+)', phone.get("/table").text)[1]


def claim(app, link, seat):
    phone = Seated(app, link)
    assert phone.client.post(f"{link}/claim", data={"player": seat}).status_code == 303
    return phone


def test_the_short_code_leads_to_the_invitation(phones, client):
    assert client.get("/join", query_string={"code": code_of(phones[0]).lower()}).location == phones[0].link


def test_a_notebook_that_is_not_shared_has_no_table_and_a_shared_one_opens_only_to_its_owner(
    app, phones, client
):
    alone = Pad(app, table([6] * 3, HANDS[0]))
    assert (alone.get("/table").status_code, "shared" in alone.state) == (404, False)
    for path in ("", "/table", "/table/pulse", "/export"):
        assert phones[1].client.get(phones[0].url + path).status_code == 404
    assert client.post(f"{phones[0].url}/table/leave").status_code == 404


@pytest.mark.parametrize(
    ("seat", "hand", "cause"),
    [(0, HANDS[1], "has taken that seat"), (1, "white", "pick 5 more"), (7, HANDS[1], "Tap your name")],
)
def test_a_refused_guest_is_told_why_and_keeps_their_picks(app, seat, hand, cause):
    reply = Seated(app, invite(Pad(app, named(table([6] * 3, HANDS[0]))))).sit(seat, hand)
    assert (reply.status_code, cause in reply.text, 'value="white" checked' in reply.text) == (
        422,
        True,
        True,
    )


def test_a_guest_may_name_the_hosts_cards_and_nobody_is_told(app):
    host = Pad(app, named(table([6] * 3, HANDS[0])))
    guest = Seated(app, invite(host)).sit(1, HANDS[0])
    assert not any('id="clash"' in phone.get("/live").text for phone in (host, guest))


def test_sitting_twice_gives_one_notebook(phones):
    bo = phones[1]
    first = bo.id
    assert bo.sit(1, HANDS[1]).id == bo.arrive().id == first
    assert bo.sit(2, HANDS[2]).status_code == 422


def test_a_taken_seat_moves_at_once_if_its_own_phone_agrees(app, phones):
    ann, bo, cy = phones
    log(ann, ANN_ASKS)
    tap(cy, "Scarlett")
    cy.post("/sheet/mark", card="peacock", place="1", mark="maybe")
    new = claim(app, ann.link, 2)
    assert "scarlett" not in new.client.get(ann.link).text
    assert all("Is it really Cy?" in asked(phone)[0] for phone in (ann, bo)) and "your seat" in asked(cy)[0]
    tap(cy, "Let it in")
    assert new.arrive().get("/export").json == cy.get("/export").json
    assert asked(bo) == ["Cy let a new phone in at the seat of Cy."]


def test_two_others_words_count_after_the_grace_and_the_first_phone_can_shut_the_new_one_out(
    app, phones, monkeypatch
):
    ann, bo, cy = phones
    new = claim(app, ann.link, 2)
    tap(bo, "Let it in")
    assert 'data-standing="needs another"' in new.client.get(ann.link).text
    assert [option["label"] for option in prompts(bo)[0]["options"]] == ["Refuse", "That's fine"]
    tap(ann, "Let it in")
    assert "You get the seat in a moment" in new.client.get(ann.link).text
    later = time.time() + CLAIM_GRACE
    monkeypatch.setattr("time.time", lambda: later)
    assert new.arrive().stored.record == cy.stored.record
    code = code_of(ann)
    tap(cy, "Shut it out")
    assert new.get().status_code == 404
    assert [phone.client.get(ann.link).status_code for phone in (new, Seated(app, ann.link))] == [404] * 2
    assert code_of(ann) != code


def test_a_second_browser_that_takes_a_free_seat_in_mid_game_is_no_second_word(app):
    ann = Pad(app, named(table([5, 5, 4, 4], "plum green rope dagger study")))
    link = invite(ann)
    bo = Seated(app, link).sit(1, "white mustard pistol kitchen bedroom")
    Seated(app, link).sit(2, "scarlett wrench courtyard garage")
    log(ann, ANN_ASKS)
    spare = Seated(app, link).sit(3, "candlestick dining_room games_room bathroom")
    thief = claim(app, link, 2)
    yes = prompts(bo)[0]["options"][1]["does"]["change"]
    for phones, standing in (((spare, bo, spare), "needs another"), ((ann,), "backed")):
        assert all(phone.change(**yes).status_code == 200 for phone in phones)
        assert f'data-standing="{standing}"' in thief.client.get(link).text


def test_a_player_cannot_take_a_sleeping_phones_seat_with_more_browsers(app, phones, monkeypatch):
    ann = phones[0]
    spare = claim(app, ann.link, 0)
    tap(ann, "Let it in")
    thief = claim(app, ann.link, 2)
    yes = prompts(ann)[0]["options"][1]["does"]["change"]
    assert [phone.change(**yes).status_code for phone in (ann, spare.arrive(), ann)] == [200] * 3
    later = time.time() + CLAIM_GRACE
    monkeypatch.setattr("time.time", lambda: later)
    assert 'data-standing="needs another"' in thief.client.get(ann.link).text


def test_a_refused_phone_gets_nothing(app, phones):
    new = claim(app, phones[0].link, 2)
    tap(phones[1], "Refuse")
    assert "The table refused" in new.client.get(new.link).text
    assert asked(phones[2]) == []


def test_only_the_host_removes_a_guest_who_keeps_their_notebook_and_whose_seat_keeps_no_secret(app, phones):
    ann, bo, cy = phones
    log(ann, ANN_ASKS)
    tap(cy, "Scarlett")
    assert bo.post("/table/remove", person=3).status_code == 422
    assert ann.post("/table/remove", person=3).status_code == 200
    log(ann, question(1, "peacock dagger study", 0))
    assert (len(cy.stored.record.log), "shared" in cy.state) == (1, False)
    assert cy.add(question(1, "plum rope study")).status_code == 200
    assert news(bo)[-1] == "The host took the phone of Cy off the table."
    assert Seated(app, invite(ann)).sit(2, HANDS[2]).stored.record.log[0].shown == (Shown(2),)


def test_a_removal_changes_the_link_and_the_code(app, phones):
    ann, bo, _ = phones
    code, waiting = code_of(ann), claim(app, ann.link, 1)
    ann.post("/table/remove", person=3)
    assert (asked(bo), bo.client.get(ann.link).location) == ([], bo.url)
    for phone in (waiting, Seated(app, ann.link)):
        replies = (
            phone.client.get(ann.link),
            phone.client.get(f"/join?code={code}"),
            phone.client.post(f"{ann.link}/claim", data={"player": 1}),
            phone.sit(2, HANDS[2]),
        )
        assert [reply.status_code for reply in replies] == [404] * 4
    # The page's forms carry no key.
    assert waiting.client.get(f"/join?code={code_of(bo)}", follow_redirects=True).status_code == 200
    assert "shared" in waiting.sit(2, HANDS[2]).state


def test_an_earlier_games_link_does_not_lead_round_a_removal(app, phones):
    ann, bo, cy = phones
    Seated.arrive(ann, Form(ann.client, f"/notebooks/new?again={ann.id}").submit(hand=HANDS[2].split()))
    ann.post("/table/remove", person=3)
    for phone, status in ((cy, 404), (Seated(app, ann.link), 404), (bo, 200)):
        assert phone.client.get(ann.link, follow_redirects=True).status_code == status


def test_a_removed_phone_stays_out_until_the_host_lets_it_in(phones):
    ann, bo, cy = phones
    ann.post("/table/remove", person=3)
    assert bo.post("/table/readmit").status_code == 422
    assert "The host took this phone off" in cy.client.get(invite(ann)).text
    assert cy.sit(2, HANDS[2]).status_code == 422
    assert cy.client.post(f"{ann.link}/claim", data={"player": 1}).status_code == 422
    ann.post("/table/readmit")
    assert "shared" in cy.sit(2, HANDS[2]).state


def test_a_removed_phone_stays_out_of_the_next_game(phones):
    ann, bo, cy = phones
    ann.post("/table/remove", person=3)
    link = invite(ann)
    Form(bo.client, f"/notebooks/new?again={bo.id}").submit(hand=HANDS[2].split())
    cy.link = cy.client.get(link).location
    assert Seated(cy.client.application, cy.link.partition("?")[0]).sit(2, HANDS[1]).status_code == 404
    assert "The host took this phone off" in cy.sit(2, HANDS[1]).text


def test_a_card_that_waited_on_a_removed_phone_is_kept_and_other_answers_are_refused_in_plain_words(phones):
    ann, _, cy = phones
    log(ann, ANN_ASKS)
    log(ann, question(1, "scarlett dagger study", 2))
    waiting = prompts(cy)[-1]["options"][0]["does"]["change"]
    ann.post("/table/remove", person=3)
    assert cy.change(**waiting).status_code == 200
    assert [entry.shown for entry in cy.stored.record.log] == [(Shown(2, "scarlett"),), (Shown(2),)]
    assert "no longer at the table" in cy.change("not-me", of=1).text


def test_the_table_outlives_its_host_and_goes_with_its_last_phone(phones, client):
    ann, bo, _cy = phones
    for _ in range(2):
        assert ann.post("/table/leave").status_code == 303
    assert bo.post("/table/remove", person=3).status_code == 200
    bo.post("/table/leave")
    assert [phone.get().status_code for phone in phones] == [200] * 3
    assert client.get(ann.link).status_code == 404


def test_a_deleted_notebook_keeps_up_and_comes_back_with_the_invitation(phones):
    ann, bo, _cy = phones
    assert bo.post("/delete").status_code == 303
    log(ann, ANN_ASKS)
    assert len(bo.arrive().stored.record.log) == 1


def test_expiry_leaves_nothing_of_a_shared_game(phones):
    library.expire(phones[0].database, time.time() + 1)
    with phones[0].database.read() as db:
        assert [
            db.execute(f"SELECT count(*) FROM shared_{name}").fetchone()[0]
            for name in ("games", "phones", "news", "gone")
        ] == [0] * 4


def test_a_new_seating_reaches_everyone_with_their_own_cards(phones):
    ann, bo, cy = phones
    log(ann, ANN_ASKS)
    tap(ann, "Scarlett")
    form = Form(bo.client, f"{bo.url}/setup")
    form.submit(row=SWAPPED)
    assert form.submit(accept="1").status_code == 303
    assert ann.stored.record.log == (
        Question(0, ("scarlett", "rope", "courtyard"), (), (Shown(1, "scarlett"),)),
    )
    assert [phone.stored.record.me for phone in phones] == [0, 2, 1]
    assert set(cy.stored.record.hand) == set(HANDS[2].split())
    assert "The seating was changed" in news(cy)[-1]


def test_a_corrected_hand_is_private_and_settles_no_hand_size(app):
    ann = Pad(app, named(table([5, (4, 5), (4, 5), (4, 5)], "plum green rope dagger study")))
    bo = Seated(app, invite(ann)).sit(1, "white mustard pistol kitchen")
    before = ann.stored
    reply = Form(bo.client, f"{bo.url}/setup").submit({"cards-1": "5"}, hand=HANDS[1].split()[:5])
    assert (reply.status_code, len(bo.stored.record.hand), ann.stored) == (303, 5, before)
    assert reply.location.endswith("#corrected") and bo.state["undo"]["text"].startswith("Your hand now")
    assert not any("hand" in text for text in news(ann))
    assert Form(bo.client, f"{bo.url}/setup").submit().location == bo.url


def test_a_hand_that_a_correction_leaves_no_room_for_is_asked_for_again(phones):
    ann, bo, _cy = phones
    assert Form(ann.client, f"{ann.url}/setup").submit({"cards-1": "5", "cards-2": "7"}).status_code == 303
    assert asked(bo) == ["Your hand doesn't fit the set-up as it was corrected."]
    assert bo.sit(1, HANDS[1].removesuffix(" bathroom")).stored.record.me == 1
    assert asked(bo) == []


def test_the_next_game_keeps_the_table_together(app, phones, client):
    ann, bo, cy = phones
    code = code_of(ann)
    log(ann, ANN_ASKS)
    bo.arrive(Form(bo.client, f"/notebooks/new?again={bo.id}").submit(hand=HANDS[2].split()))
    assert asked(ann)[0] == "The table has begun its next game."
    old, link = ann.id, ann.client.get(f"/notebooks/new?again={ann.id}").location
    assert client.get("/join", query_string={"code": code}).location == client.get(ann.link).location == link
    assert Seated(app, link).sit(0, HANDS[1]).status_code == 422
    ann.link = link
    ann = Seated.arrive(ann, ann.client.post(link, data={"player": 0, "hand": HANDS[1].split()}))
    log(bo, question(1, "peacock dagger study", 2))
    assert (ann.id != old, [entry.by for entry in ann.stored.record.log]) == (True, [1])
    assert len(cy.stored.record.log) == 1
