import re

import pytest

from assistant.store.recovery import ALPHABET, LENGTH, cleaned
from tests.support.apps import copied_app
from tests.support.notebooks import Pad
from tests.support.records import positions
from tests.support.setup import Form

RECORD = positions("standard")[3]["record"]


def code_of(client, **form):
    return re.search(r"\w{4}-\w{4}-\w{4}", client.post("/recovery/code", data=form).text)[0]


def recover(client, code):
    return client.post("/recovery", data={"code": code}).status_code


def opens(client, *pads):
    return [client.get(f"{pad.url}/export").status_code == 200 for pad in pads]


@pytest.fixture
def pad(app):
    return Pad(app, RECORD)


def test_a_code_is_too_long_to_guess_and_forgives_how_it_is_typed():
    assert len(ALPHABET) ** LENGTH > 2**56
    assert cleaned(ALPHABET.lower()) == ALPHABET
    assert cleaned(" oØIl–zs bg_u.Ａ\n") == "00112586VA"


def test_the_code_stays_the_same_and_is_in_no_page(app, pad):
    code = code_of(pad.client)
    assert code == code_of(pad.client) != code_of(app.test_client())
    assert code not in pad.client.get("/").text


def test_a_code_brings_back_notebooks_decks_and_seats(pad, client):
    Form(pad.client, "/decks/new").submit(title="Ours")
    seat = pad.client.post("/play").location
    assert client.get(seat).status_code != 200
    assert recover(client, code_of(pad.client).lower().replace("-", " ")) == 303
    assert opens(client, pad) == opens(pad.client, pad) == [True]
    assert "Ours" in client.get("/notebooks/new").text
    assert client.get(seat).status_code == 200


def test_no_device_loses_what_it_had_and_earlier_codes_still_work(app, pad, client):
    other, third = Pad(app, RECORD), app.test_client()
    others_code = code_of(other.client)
    recover(client, others_code)
    recover(client, code_of(pad.client))
    recover(third, others_code)
    for device in (pad.client, other.client, client, third):
        assert opens(device, pad, other) == [True, True]


def test_a_deletion_can_still_be_undone_after_recovery(app, pad):
    pad.post("/delete")
    recover(pad.client, code_of(Pad(app, RECORD).client))
    pad.post("/restore")
    assert opens(pad.client, pad) == [True]


@pytest.mark.parametrize("replacer", [0, 1])
def test_a_new_code_shuts_out_the_old_one_and_the_other_devices(app, pad, client, replacer):
    old, devices = code_of(pad.client), [pad.client, client]
    recover(client, old)
    mine = devices.pop(replacer)
    new = code_of(mine, replace="1")
    assert (opens(mine, pad), opens(devices[0], pad), code_of(mine)) == ([True], [False], new)
    assert (recover(devices[0], old), recover(devices[0], new), opens(devices[0], pad)) == (422, 303, [True])


def test_guessing_is_cut_off_even_for_the_right_code(tmp_path):
    app = copied_app(tmp_path, guess_limit=3)
    code = code_of(app.test_client())
    tries = ["short", code, "0" * 12, "1" * 12, "2" * 12, code]
    assert [recover(app.test_client(), each) for each in tries] == [422, 303, 422, 422, 422, 429]
