"""Change one seat's private part, and every byte sent to the others stays the same."""

import itertools
import re
from random import Random

import pytest

from tests.support.apps import new_app
from tests.support.notebooks import question
from tests.support.setup import Form
from tests.support.sharing import HANDS, Seated, change_turn, log, prompts, settle, three_phones

ANN, BO, CY = range(3)
SOMEONE = {**question(1, "plum wrench living_room"), "passed": [], "shown": [{"by": None, "card": None}]}
# Each has cards that the log has them pass on, and one that another holds too.
OTHER_HANDS = {
    ANN: "peacock green lead_pipe dagger kitchen living_room",
    CY: "peacock white lead_pipe courtyard study living_room",
}


def secretly(phone, round_):
    """All that a seat can do without telling the table."""
    for prompt in prompts(phone):
        kinds = {
            option["does"]["change"]["action"]: option
            for option in reversed(prompt["options"])
            if "change" in option["does"]
        }
        for kind in {"seen", "not-me", "dismiss"}.intersection(kinds):
            phone.change(**kinds[kind]["does"]["change"], id=f"{prompt['topic']} {kind} {round_}")
    for number, entry in enumerate(
        ({"type": "lacks", "seat": 1, "card": "peacock"}, {"type": "cleared", "card": "rope"})
    ):
        log(phone, entry, id=f"note {round_} {number}")
    assert phone.change("undo", id=f"undo {round_}").status_code == 200
    phone.post("/sheet/mark", card="plum", place="1", mark=("yes", "no")[round_ % 2])
    phone.post("/sheet/help", help=("advice", "coach")[round_ % 2])
    if round_ == 1:
        at = next(at for at, entry in enumerate(phone.stored.record.log) if entry.type == "question")
        look = {"entry": at, "seat": 1, "cards": ["scarlett", "rope", "courtyard"]}
        assert phone.change("look", **look, had=False, id="look").status_code == 200
        mend = {"slip": "answerer", "entries": [at], "wrong": 2, "right": 1}
        assert phone.change("mend", mend=mend, id="mend").status_code == 200
    if round_ == 2:
        hand = ["mustard" if card == "peacock" else card for card in phone.stored.record.hand]
        form = Form(phone.client, f"{phone.url}/setup")
        assert form.submit(hand=hand).status_code == 303 or form.submit().status_code == 303


class Evening:
    """One game, with the same ids, codes and clock each time. It keeps all that the other phones are sent."""

    def __init__(self, folder, monkeypatch, keeper, is_secretive):
        rng, counter, own_ids = Random(1), itertools.count(1), itertools.count(1)
        monkeypatch.setattr("secrets.choice", rng.choice)
        monkeypatch.setattr("secrets.token_urlsafe", lambda size: f"{next(counter):043}")
        monkeypatch.setattr("secrets.token_hex", lambda size: f"{next(counter):0{2 * size}}")
        monkeypatch.setattr("time.time", lambda: 1_800_000_000.0)
        self.app, self.sent, self.endpoints = new_app(folder), [], set()
        hands = [
            OTHER_HANDS[seat] if is_secretive and seat == keeper else hand for seat, hand in enumerate(HANDS)
        ]
        self.phones = three_phones(self.app, hands=hands)
        self.keeper, self.stranger = self.phones[keeper], Seated(self.app, self.phones[0].link)
        self.others = [phone for phone in self.phones if phone is not self.keeper]
        for phone in (*self.others, self.stranger):
            self._listen(phone.client)
        for round_, _ in enumerate(self._public_moves()):
            if is_secretive:
                with monkeypatch.context() as aside:
                    aside.setattr("secrets.token_hex", lambda size: f"own {next(own_ids)}")
                    secretly(self.keeper, round_)
            self._look_everywhere(is_thorough=round_ == 2)
        self._wind_up()

    def _listen(self, client):
        send = client.open

        def listening(*given, **named):
            reply = send(*given, **named)
            headers = [(name, re.sub("Expires=[^;]+", "", value)) for name, value in reply.headers]
            self.sent.append((reply.request.path, reply.status, headers, reply.data))
            return reply

        client.open = listening

    def _public_moves(self):
        bo, other = self.phones[BO], self.others[0]
        log(bo, question(0, "scarlett rope courtyard", 2))
        log(bo, SOMEONE)
        yield
        log(self.keeper, question(2, "white lead_pipe living_room", 1), saw=2)
        log(bo, question(2, "white lead_pipe kitchen", 1), saw=2)
        yield
        assert settle(bo, "mine") == ["changed"]
        change_turn(other, 1, "insert", entries=[question(0, "peacock lead_pipe garage")])
        log(self.keeper, question(0, "peacock wrench study", 2))
        assert (
            bo.change("undo", base=1).status_code
            == bo.change("add", entries=[{"type": "x"}]).status_code
            == 422
        )
        self.stranger.sit(self.phones.index(self.keeper), HANDS[0])
        yield
        change_turn(other, 0, "replace", entries=[question(0, "green rope garage")])
        other.change("undo")
        self.stranger.client.post(
            f"{self.stranger.link}/claim", data={"player": self.phones.index(self.keeper)}
        )
        yield

    def _wind_up(self):
        bo = self.phones[BO]
        self.stranger.client.post(f"{self.stranger.link}/withdraw")
        form = Form(bo.client, f"{bo.url}/setup")
        assert form.submit({"name-2": "Cyrus"}).status_code == 303
        assert (
            Form(bo.client, f"/notebooks/new?again={bo.id}").submit(hand=HANDS[ANN].split()).status_code
            == 303
        )
        for phone in self.others:
            phone.post("/table/remove", person=3)
        self._look_everywhere(is_thorough=False)
        bo.post("/table/leave")
        bo.get("/export")

    def _look_everywhere(self, is_thorough):
        things = {"game_id": self.stranger.link.rpartition("/")[2]}
        self.stranger.client.get(self.stranger.link)
        for phone in self.others:
            phone.get("/live")
            phone.get("/table/pulse", unless=phone.stored.version)
        for rule in self.app.url_map.iter_rules() if is_thorough else ():
            if "GET" in rule.methods and rule.arguments <= {"notebook_id", "game_id"}:
                self.endpoints.add(rule.endpoint)
                for phone, about in ((self.phones[BO], self.phones[BO]), (self.phones[BO], self.keeper)):
                    if about is phone or "notebook_id" in rule.arguments:
                        path = re.sub(
                            r"<(\w+)>",
                            lambda name, known=things | {"notebook_id": about.id}: known[name[1]],
                            rule.rule,
                        )
                        phone.client.get(path, query_string={"card": "peacock", "place": "2", "sure": "1"})


@pytest.mark.parametrize("keeper", [ANN, CY], ids=["host", "guest"])
def test_nothing_that_one_seat_keeps_to_itself_changes_a_byte_for_the_others(tmp_path, monkeypatch, keeper):
    plain, secretive = (Evening(tmp_path / str(kind), monkeypatch, keeper, kind) for kind in (False, True))
    assert plain.keeper.stored.record.log != secretive.keeper.stored.record.log
    assert plain.keeper.stored.version < secretive.keeper.stored.version
    assert {"home.export", "notebook.mends", "sharing.panel", "setup.edit"} <= plain.endpoints
    assert len(plain.sent) == len(secretive.sent) > 60
    for one, other in zip(plain.sent, secretive.sent, strict=True):
        assert one == other
