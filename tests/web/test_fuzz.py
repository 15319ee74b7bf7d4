"""No input gives a 500. For a longer run, set FUZZ_ROUNDS to 20 and FUZZ_SEED to anything."""

import io
import json
import os
import re
import sqlite3
from collections import defaultdict
from random import Random
from urllib.parse import quote

import pytest
from flask import request
from hypothesis import given
from hypothesis import strategies as st
from werkzeug.datastructures import ImmutableMultiDict

from assistant.notebook.codes.codec import code_for
from assistant.notebook.fingerprints import turn_fingerprint
from assistant.notebook.sharing.joining import split
from assistant.record import MalformedRecord, parse_record, record_to_json
from assistant.record.files import read_with_lines
from tests.support.apps import new_app
from tests.support.fuzzing import ODD_TEXTS, Vocabulary, mutated
from tests.support.household import move_in
from tests.support.notebooks import question, state_in
from tests.support.sharing import Seated

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))
SEED = os.environ.get("FUZZ_SEED", "1")
HEADERS = ("Accept-Encoding", "Accept-Language", "Content-Type", "Host", "If-None-Match", "Origin", "Range")


class Site:
    """An app with games in it, which can be put back as it was. It notes the fields that each route reads."""

    def __init__(self, folder):
        self.app = new_app(folder, game_limit=0, guess_limit=0)
        self.asked_for = asked_for = defaultdict(dict)

        class Fields(ImmutableMultiDict):
            pass

        for method in ("__contains__", "__getitem__", "getlist"):

            def noting(self, name, *more, method=method, **named):
                asked_for[request.endpoint][name] = None
                return getattr(ImmutableMultiDict, method)(self, name, *more, **named)

            setattr(Fields, method, noting)
        self.app.request_class = type(
            "Noting", (self.app.request_class,), {"parameter_storage_class": Fields}
        )

        self.household = move_in(self.app)
        self.phone = self.household.phone(self.app)
        self.records = {
            path: self.phone.get(f"{path}/export").json for path in self.household.notebooks.values()
        }
        self.shared = self._share(next(iter(self.household.notebooks.values())))
        with self.app.extensions["database"].read() as self._db:
            self._kept = sqlite3.connect(":memory:")
        self._db.execute("PRAGMA synchronous = OFF")
        self._db.backup(self._kept)

        self.code = code_for("0" * 10, split(parse_record(next(iter(self.records.values()))))[0])
        self.rules = [rule for rule in self.app.url_map.iter_rules() if rule.endpoint != "static"]
        self.words = Vocabulary()
        self.words.values["code"].append(self.household.recovery_code)
        self.words.offers["/recovery"].append([("code", self.household.recovery_code, True)])
        for rule in self.rules:
            for path in self.paths(rule) if "GET" in rule.methods else ():
                self.words.learn(self.phone.get(path).text)

    def _share(self, path):
        """A copy of that notebook with a guest at it, a dispute, and a request for the guest's seat."""
        record = parse_record(self.records[path])
        content = io.BytesIO(json.dumps({**self.records[path], "a_copy": True}).encode())
        path = self.phone.post("/notebooks/import", data={"file": (content, "game.json")}).location
        self.phone.post(f"{path}/table")
        link = re.search(r"/shared/\w+", self.phone.get(f"{path}/table").text)[0]
        seat = next(seat for seat in record.seats if seat != record.me)
        hand = [card for card in record.cards[::2] if card not in record.face_up][
            : record.players[seat].sizes[0]
        ]
        guest = Seated(self.app, link).sit(seat, " ".join(hand))
        Seated(self.app, link).client.post(f"{link}/claim", data={"player": seat})
        for number, (phone, url) in enumerate(((guest.client, guest.url), (self.phone, path))):
            asked = question(seat, " ".join(cards[number] for cards in record.deck.values()), record.me)
            phone.post(f"{url}/changes", json={"id": "a", "action": "add", "entries": [asked], "saw": 0})
        return path, link

    def reset(self):
        self._kept.backup(self._db)
        self.phone = self.household.phone(self.app)

    def paths(self, rule):
        """The route for each thing that it can be about."""
        household = self.household
        things = {
            "notebook_id": [path.split("/")[-1] for path in (*household.notebooks.values(), self.shared[0])],
            "game_id": [self.shared[1].split("/")[-1]],
            "table_id": [path.split("/")[-1] for path in household.tables.values()],
            "deck_id": [household.deck],
            "code": [self.code],
            "seat": ["0", "1", "2"],
            "game": ["0", "1"],
            "person": ["1", "2"],
        }
        paths = [rule.rule]
        for name in sorted(rule.arguments):
            paths = [re.sub(rf"<(\w+:)?{name}>", thing, path) for path in paths for thing in things[name]]
        return paths

    def send(self, path, method="GET", rng=None, phone=None, **options):
        headers = {"HX-Request": "true"} if rng and rng.random() < 0.5 else {}
        headers["Accept-Language"] = rng.choice(["en", "da"]) if rng else "en"
        try:
            reply = (phone or self.phone).open(path, method=method, **{"headers": headers, **options})
        except Exception as error:
            error.add_note(f"{method} {path} {options!r:.3000}")
            raise
        assert reply.status_code < 500, (method, path, options)
        return reply


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return Site(tmp_path_factory.mktemp("fuzz"))


@pytest.fixture
def site(built):
    built.reset()
    return built


@pytest.fixture
def rng(request):
    return Random(SEED + request.node.name)


def read(content):
    """Each record is either refused, or can be written and read again."""
    results = [result for _, result in read_with_lines(io.BytesIO(content))]
    for result in results:
        if isinstance(result, MalformedRecord):
            assert result.message.text("da").encode()
        else:
            assert parse_record(json.loads(json.dumps(record_to_json(result)))) == result
    return results


@given(st.binary(max_size=200) | st.text('{}[]",:\\ \n\r\ufeff\0-0e.tfn', max_size=60).map(str.encode))
def test_the_reader_refuses_noise(content):
    assert {isinstance(result, MalformedRecord) for result in read(content)} == {True}


def test_the_reader_survives_damaged_files(site, rng):
    for _ in range(60 * ROUNDS):
        text = json.dumps(rng.choice(list(site.records.values())), indent=rng.choice([None, 1]))
        content = bytearray(text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])))
        start = rng.randrange(len(content))
        content[start : start + rng.choice([0, 1, 2, 50, 10**6])] = rng.randbytes(rng.randrange(3))
        assert read(content)


def test_whatever_record_is_imported_can_be_opened(site, rng):
    pages = [rule.rule for rule in site.rules if rule.arguments == {"notebook_id"} and "GET" in rule.methods]
    opened = 0
    while opened < 8 * ROUNDS:
        content = json.dumps(mutated(rng.choice(list(site.records.values())), rng)).encode()
        is_refused = isinstance(read(content)[0], MalformedRecord)
        if is_refused and rng.random() < 0.7:
            continue
        site.reset()
        reply = site.send("/notebooks/import", "POST", data={"file": (io.BytesIO(content), "game.json")})
        assert reply.status_code == (422 if is_refused else 303)
        if not is_refused:
            opened += 1
            notebook, card = re.search("[0-9a-f]{16}", reply.location)[0], read(content)[0].cards[1]
            query = {"card": card, "place": "case_file", "patient": ""}
            for path in ("/", f"/notebooks/new?again={notebook}"):
                site.send(path, rng=rng)
            for page in pages:
                site.send(page.replace("<notebook_id>", notebook), rng=rng, query_string=query)


def test_notebook_changes_survive_bad_json(site, rng):
    saved = 0
    for number in range(150 * ROUNDS):
        if number % 5 == 0:
            site.reset()
        path, data = rng.choice(list(site.records.items()))
        record = parse_record(data)
        turn = rng.randrange(len(record.turns))
        change = {
            "id": str(number),
            "action": rng.choice(
                [
                    "add",
                    "insert",
                    "replace",
                    "delete",
                    "ignore",
                    "asker",
                    "undo",
                    "redo",
                    "mend",
                    "size",
                    "away",
                    "look",
                ]
            ),
            "entries": [rng.choice(data["log"])],
            "turn": turn,
            "check": turn_fingerprint([record.log[index] for index in record.turns[turn]]),
            **{
                "base": rng.choice([1, "undo"]),
                "by": rng.randrange(3),
                "mend": {"slip": "unsure", "entries": [0]},
                "ignored": True,
                "seat": 1,
                "cards": 3,
                "away": True,
            },
        }
        if change["action"] == "look":
            change |= {"entry": record.turns[turn].start, "had": True}
            change["cards"] = list(record.log[change["entry"]].cards)
        if rng.random() < 0.5:
            change["entries"] = [
                {key: value for key, value in change["entries"][0].items() if key != "passed"}
            ]
        body = json.dumps(mutated(change, rng)) if number % 20 else rng.choice(ODD_TEXTS)
        saved += site.send(f"{path}/changes", "POST", rng, data=body).status_code == 200
    assert saved >= 15 * ROUNDS


def test_a_shared_notebooks_changes_survive_bad_json(site, rng):
    path = site.shared[0]
    state, log = state_in(site.phone.get(f"{path}/live")), site.phone.get(f"{path}/export").json["log"]
    turns = [
        json.loads(one) for one in re.findall(r"data-turn='(.*?)'", site.phone.get(f"{path}/sheet/log").text)
    ]
    offered = [option["does"] for one in state["shared"]["prompts"] for option in one["options"]]
    changes = [{**does["change"], "more": True} for does in offered if "change" in does]
    changes.append({"action": "skip", "upto": 1})
    assert {"claim", "seen"} <= {change["action"] for change in changes}
    changes += [
        {"action": action} for action in ("add", "insert", "replace", "delete", "ignore", "asker", "amend")
    ]
    changes += [
        {"action": action} for action in ("undo", "size", "away", "who", "not-me", "tell", "newcomer")
    ]
    saved = 0
    for number in range(100 * ROUNDS):
        if number % 5 == 0:
            site.reset()
        usual = {"id": str(number), "entries": [rng.choice(log)], "base": state["version"], "saw": 3, "by": 2}
        usual |= {"of": 2, "seat": 1, "cards": 3, "away": True, "mends": [0, 1], "person": 2, "yes": False}
        change = {
            **rng.choice(turns),
            **usual,
            "ignored": True,
            "draft": None,
            "at": None,
            **rng.choice(changes),
        }
        body = json.dumps(mutated(change, rng) if number % 2 else change)
        saved += site.send(f"{path}/changes", "POST", rng, data=body).status_code == 200
    assert saved >= 30 * ROUNDS


def bad_fields(site, rule, path, rng):
    """A form that the path offers, with a few fields spoilt or left out."""
    fields, read_by_route = site.words.filled_in(path, rng), site.asked_for[rule.endpoint]
    for name in read_by_route if not fields else ():
        if known := site.words.values.get(name):
            fields[name] = [rng.choice(known)]
    names = [*read_by_route, *fields]
    for name in rng.sample(names, min(len(names), rng.choice([0, 1, 1, 2, 5]))):
        fields[name] = [site.words.value_for(name, rng) for _ in range(rng.choice([0, 1, 1, 1, 2]))]
    return fields


def try_route(site, rule, method, rng):
    """Whether the request got past the search for its game."""
    path = rng.choice(site.paths(rule))
    place = "data" if method == "POST" and rng.random() < 0.9 else "query_string"
    stranger = site.app.test_client() if rng.random() < 0.1 else None
    reply = site.send(path, method, rng, stranger, **{place: bad_fields(site, rule, path, rng)})
    if method == "POST" and reply.location and rng.random() < 0.3:
        site.send(reply.location, rng=rng)
    return reply.status_code != 404


def test_every_route_survives_bad_fields(site, rng):
    for rule in site.rules:
        for method in sorted(rule.methods & {"GET", "POST"}):
            wanted, reached = (4 if method == "POST" else 2) * ROUNDS, 0
            for attempt in range(200 * wanted):
                if attempt % 4 == 0:
                    site.reset()
                if (reached := reached + try_route(site, rule, method, rng)) == wanted:
                    break
            assert reached == wanted, f"the fuzzing hardly reaches {method} {rule}"


def test_every_route_survives_bad_paths_and_headers(site, rng):
    for rule in [*site.app.url_map.iter_rules()] * 3 * ROUNDS:
        method = rng.choice(sorted(rule.methods))
        path = re.sub(r"<[^>]+>", lambda _: quote(rng.choice(ODD_TEXTS), safe=""), rule.rule)
        site.send(path, method, rng)
        odd = rng.choice(ODD_TEXTS).encode().decode("latin-1").replace("\r\n", "")
        environ = {"HTTP_" + rng.choice(HEADERS).upper().replace("-", "_"): odd}
        environ["HTTP_COOKIE"] = f"casefile_device={odd}; language={odd}; theme={odd}"
        environ["QUERY_STRING"] = rng.choice(["", odd, "a=%ff", "\xff=\xfe"])
        site.send(path, method, rng, site.app.test_client(use_cookies=False), environ_overrides=environ)
