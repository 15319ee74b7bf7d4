from itertools import combinations, pairwise, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.notebook.codes.codec import code_for, game_in
from assistant.notebook.sharing.joining import split
from assistant.notebook.turns import next_asker
from assistant.record import Names, Question, Rules, Shown, parse_record
from tests.support.apps import copied_app
from tests.support.notebooks import Pad, question
from tests.support.records import table
from tests.support.setup import Form
from tests.support.sharing import HANDS, three_phones
from tests.support.stuck import fault

HAND = ["plum", "rope", "study", "garage"]
PICKS = {"hand": HAND, "face_up": ["white", "wrench"]}
ASKED = ("green", "dagger", "kitchen")
LOG = [Question(0, ASKED, (1,), (Shown(2, "green"),))]
GAME = table([4] * 4, " ".join(HAND), *LOG, face_up="white wrench", extra={"theirs": 1})
SWAPPED = [str(row) for row in (0, 2, 1, *range(3, 12))]


def started(client, reply):
    assert reply.status_code == 303, reply.text
    return parse_record(client.get(f"{reply.location.partition('#')[0]}/export").json)


@pytest.fixture
def form(client):
    return Form(client, "/notebooks/new")


@pytest.fixture
def pad(app):
    return Pad(app, GAME)


def test_the_default_is_four_players_on_the_2012_deck(client, form):
    assert form.status == "Your hand: pick 4 more."
    assert form.change(hand=HAND).status == "Face-up cards: pick 2 more."
    record = started(client, form.submit(PICKS, me="2"))
    assert record == table([4] * 4, "plum rope study garage", me=2, face_up="white wrench", edition="2012")


def test_a_short_name_and_the_starter_stay_with_their_player(app, client, form):
    form.change({"name-1": "Christian Vestergaard", "name-2": "Bo Berg", "short-1": " Chris "}, starter="1")
    form.change(count="2").change(count="4")
    record = started(client, form.submit(PICKS))
    assert ([one.short for one in record.players], next_asker(record)) == ([None, "Chris", None, None], 1)
    assert game_in(code_for("00" * 5, split(record)[0]))[1].setup.players == record.players

    pad = Pad(app, record)
    moved = started(pad.client, Form(pad.client, f"{pad.url}/setup").submit(row=SWAPPED))
    assert (Names(moved).brief(1), Names(moved).brief(2), next_asker(moved)) == ("Bo", "Chris", 2)
    again = started(pad.client, Form(pad.client, f"/notebooks/new?again={pad.id}").submit(PICKS))
    assert (again.players[2].short, again.starter) == ("Chris", None)
    changed = Form(pad.client, f"{pad.url}/setup").submit({"short-2": "", "short-1": "Bobo"}, starter="3")
    record = started(pad.client, changed)
    assert (Names(record).brief(1), Names(record).brief(2), next_asker(record)) == ("Bobo", "Christian", 3)


def test_every_phone_at_a_shared_table_gets_the_short_name_and_the_starter(app):
    host, bo, _ = three_phones(app)
    Form(host.client, f"{host.url}/setup").submit({"short-2": "Cyril"}, starter="2")
    assert (Names(bo.stored.record).brief(2), next_asker(bo.stored.record)) == ("Cyril", 2)
    again = Form(host.client, f"/notebooks/new?again={host.id}").submit(hand=HANDS[1].split(), starter="1")
    record = started(host.client, again)
    assert (Names(record).brief(2), next_asker(record)) == ("Cyril", 1)


def test_two_players_get_the_four_face_down_cards(client, form):
    record = started(client, form.change(count="2").submit(hand=[*HAND, "green", "dagger", "kitchen"]))
    assert ([player.cards for player in record.players], record.face_down) == ([7, 7], 4)


def test_hand_sizes_can_be_set_and_must_add_up(client, form):
    assert form.change(deck="classic").sizes == ["4-5"] * 4
    refused = form.submit(
        {"cards-0": "4", "cards-1": "4", "cards-2": "5", "cards-3": "4"},
        hand=["plum", "rope", "study", "hall"],
    )
    assert (refused.status_code, form.status) == (422, "The hands add up to 17, but must add up to 18.")
    record = started(client, form.submit({"cards-3": "5"}))
    assert [player.cards for player in record.players] == [4, 4, 5, 5]


def test_a_refused_form_loses_nothing_and_stores_nothing(client, form):
    typed = {
        "name-1": ' <b>"Åse" & 李</b>',
        "hand": "rope",
        "direction": "right",
        "printing": "da",
        "me": "3",
    }
    assert form.submit(typed).status_code == 422
    assert {name: form.fields[name] for name in typed} == typed
    assert "<b>" not in form.html
    assert "None on this device yet." in client.get("/").text


def test_a_name_and_my_seat_survive_a_slip_on_the_count(form):
    form.change({"name-3": "Ida"}, me="3").change(count="3")
    assert form.status == "Tap “Me” beside your own seat."
    assert (form.change(count="4").fields["name-3"], form.fields["me"]) == ("Ida", "3")


SLIPS = [
    {"count": "3"},
    {"count": "2"},
    {"deck": "master_detective"},
    {"leftovers": "face_down"},
    {"set_aside": "5"},
    {"spectator": "on"},
    {"remove_card": "garage"},
]


@pytest.mark.parametrize("slips", [*combinations(SLIPS, 1), *pairwise(SLIPS[1:])], ids=str)
def test_slips_that_are_taken_back_in_any_order_lose_nothing(app, slips):
    own = {"printing": "fr", "names": {"cards": {"garage": "Shed"}}, "rules": Rules("everyone")}
    pad = Pad(app, table([5, 3, 4, 4], " ".join(HAND), me=2, face_up="white", face_down=1, **own))
    for order in permutations(slips):
        form = Form(pad.client, f"{pad.url}/setup").change({"card-bedroom": "Nursery", "name-3": "Ida"})
        before = form.fields
        for slip in slips:
            form.change(slip)
        for slip in order:
            form.change({name: before.get(name) for name in slip})
        assert {name: form.fields.getlist(name) for name in before} == before.to_dict(flat=False)
        assert form.status == "Everything adds up."


def test_sizes_that_were_just_entered_survive_a_slip_on_the_count(form):
    form.change(deck="classic").change({"cards-1": "5", "cards-2": "4"})
    assert form.change(count="5").sizes == ["3-4"] * 5
    assert form.change(count="4").sizes == ["4-5", 5, 4, "4-5"]


def test_a_spectator_at_a_table_of_ten_with_house_rules(client, form):
    form.change(deck="master_detective", hand=["plum"])
    form.change(count="10", leftovers="face_down", set_aside="5", direction="right", spectator="on")
    record = started(client, form.submit())
    assert (record.me, record.hand, record.face_down, record.rules) == (
        None,
        (),
        7,
        Rules("everyone", "right"),
    )
    assert [player.cards for player in record.players] == [2] * 10


def test_again_keeps_the_names_the_edition_and_the_rules_but_not_the_game(client, form):
    form.change(deck="2023").change(
        {"name-0": "Ann"}, count="6", printing="en-US", answers="everyone", me="1"
    )
    first = form.submit(hand=["plum", "rope", "hall"])
    again = Form(client, f"/notebooks/new?again={first.location.rpartition('/')[2]}")
    assert (again.fields["deck"], again.status) == ("2023", "Your hand: pick 3 more.")
    assert started(client, again.submit(hand=["plum", "rope", "hall"])) == started(client, first)


def test_a_name_and_a_wrong_card_are_corrected_as_one_undoable_step(pad):
    before, form = pad.stored.record, Form(pad.client, f"{pad.url}/setup")
    assert form.submit({"name-1": "Maja"}, hand=["plum", "rope", "study", "bedroom"]).status_code == 303
    after = pad.stored.record
    assert (after.players[1].name, after.hand[-1]) == ("Maja", "bedroom")
    assert (after.log, after.extra) == (before.log, {"theirs": 1})
    pad.change("undo")
    assert pad.stored.record == before


@pytest.mark.parametrize("slip", [{"me": "2"}, {"hand": ["green", *HAND[1:]]}])
def test_a_correction_that_makes_the_log_impossible_is_saved_only_after_a_warning(pad, slip):
    form = Form(pad.client, f"{pad.url}/setup")
    assert "With this set-up, the log can" in form.submit(slip).text
    assert not pad.stored.can_undo
    assert (form.submit().status_code, pad.stored.can_undo) == (303, True)
    assert Form(pad.client, f"{pad.url}/setup").submit({"name-1": "Maja"}).status_code == 303


def test_saving_an_untouched_set_up_adds_no_step(pad):
    assert Form(pad.client, f"{pad.url}/setup").submit().status_code == 303
    assert not pad.stored.can_undo


@pytest.mark.parametrize(("accept", "passed"), [("1", ()), (None, (2,))])
def test_passes_from_the_old_order_are_offered_before_anything_is_saved(pad, accept, passed):
    form = Form(pad.client, f"{pad.url}/setup")
    assert "Now passing: nobody" in form.submit(row=SWAPPED).text
    assert not pad.stored.can_undo
    form.submit(accept=accept)
    assert pad.stored.record.log == (Question(0, ASKED, passed, (Shown(1, "green"),)),)


def test_a_turn_logged_during_the_review_is_kept_and_reviewed_too(pad):
    form = Form(pad.client, f"{pad.url}/setup")
    form.submit(row=SWAPPED)
    pad.add(question(1, "mustard pistol bedroom", 3))
    assert "Turn 2:" in form.submit().text
    assert form.submit().status_code == 303
    assert pad.stored.record.log[1] == Question(2, ("mustard", "pistol", "bedroom"), (), (Shown(3),))


def test_a_reordering_that_is_sent_twice_counts_once(pad):
    form = Form(pad.client, f"{pad.url}/setup")
    form.submit(row=SWAPPED)
    form.submit()
    once = pad.stored
    assert (form.submit().status_code, pad.stored) == (409, once)


def test_a_card_is_renamed_and_a_missing_one_added_mid_game(pad):
    form = Form(pad.client, f"{pad.url}/setup")
    form.change({"card-green": "The vicar", "add-room": "Wine cellar"})
    assert (form.sizes, form.status) == ([4] * 4, "Face-up cards: pick 1 more.")
    form.submit(face_up=["white", "wrench", "wine_cellar"])
    record = pad.stored.record
    assert record.extra == {"theirs": 1}
    assert record.names == {"cards": {"green": "The vicar", "wine_cellar": "Wine cellar"}}
    assert "The vicar" in pad.get().text
    assert Form(pad.client, f"/notebooks/new?again={pad.id}").fields["deck"] == "as_before"


def test_several_lists_in_one_box_are_not_added_mid_game_unread(pad):
    form = Form(pad.client, f"{pad.url}/setup")
    reply = form.submit(
        {"add-room": "Loft\nMotives: Love"}, face_up=["white", "wrench", "loft", "motives_love"]
    )
    assert (reply.status_code, 'name="read_as_one"' in reply.text, pad.stored.can_undo) == (422, True, False)


def test_card_ids_that_a_form_would_alter_survive_a_correction(app):
    deck = {"a b\n": ["x\r\n", "\x00", '"%41', ""]}
    players = [{"name": "", "cards": 2}, {"name": "", "cards": 1}]
    record = {
        "format": "casefile/1",
        "deck": deck,
        "players": players,
        "me": 0,
        "hand": ["x\r\n", ""],
        "log": [],
    }
    pad = Pad(app, record)
    form = Form(pad.client, f"{pad.url}/setup")
    assert form.fields.getlist("hand") == ["x%0D%0A", ""]
    form.submit({"name-0": "Ann"})
    assert (pad.stored.record.players[0].name, pad.stored.record.hand) == ("Ann", ("x\r\n", ""))


def test_a_stranger_can_neither_see_nor_correct_nor_copy_a_set_up(pad, client):
    fields, before = Form(pad.client, f"{pad.url}/setup").fields, pad.stored
    for url in (f"{pad.url}/setup", f"/notebooks/new?again={pad.id}", f"/decks/new?again={pad.id}"):
        assert (client.get(url).status_code, client.post(url, data=fields).status_code) == (404, 404)
    assert pad.stored == before


def test_creating_is_rate_limited(tmp_path):
    client = copied_app(tmp_path, game_limit=1).test_client()
    form = Form(client, "/notebooks/new")
    assert [form.submit(PICKS).status_code for _ in range(2)] == [303, 429]
    assert Form(client, "/decks/new").submit().status_code == 429
    assert client.post("/notebooks/example").status_code == 429


@settings(max_examples=30)
@given(data=st.data())
def test_no_value_in_any_field_gives_a_server_error(app, data):
    pad = Pad(app, GAME)
    form = Form(pad.client, data.draw(st.sampled_from(["/notebooks/new", f"{pad.url}/setup", "/decks/new"])))
    names = st.sampled_from(sorted({*form.fields, "accept", "spectator", "remove_card", "remove_category"}))
    values = st.sampled_from([None, "0", "1", "12", "60", "-1", "²", "room", "paste", "2008"]) | st.text(
        max_size=5
    )
    assert form.submit(data.draw(st.dictionaries(names, values, max_size=8))).status_code in (
        200,
        303,
        409,
        422,
    )


def test_another_box_with_as_many_cards_keeps_the_hand_sizes_that_are_known(app):
    record = fault("looking-back-blames")[0].with_log(())
    pad = Pad(app, record)
    form = Form(pad.client, f"{pad.url}/setup")
    assert form.change(deck="2023").sizes == [5, 5, 4, 4]
    assert form.submit().status_code == 303 and pad.stored.record.players == record.players
    assert Form(pad.client, f"{pad.url}/setup").change(deck="2012").sizes == [4] * 4
