import hashlib
import io
import json
import re
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from urllib.parse import parse_qsl, urlsplit

import pytest
from click.testing import CliRunner

from assistant.game import lobby
from assistant.record import parse_record
from assistant.record.errors import MAX_BYTES
from assistant.run.commands import main
from assistant.sheet.notes import Notes
from assistant.store import collection, decks, import_export, library, notebooks, notes, recovery, tables
from assistant.web.device import COOKIE
from tests.support.apps import copied_app
from tests.support.disks import fill_up, run_sql
from tests.support.household import move_in
from tests.support.records import positions
from tests.support.table_games import scripted, seated, then

FIXTURE = Path(__file__).parents[2] / "fixtures" / "collection-1" / "household.json"
RECORD = positions("standard")[3]["record"]
DAY = 24 * 3600


class Device:
    def __init__(self, folder, cookie="d" * 43, **settings):
        self.app = copied_app(folder, **settings)
        self.database = self.app.extensions["database"]
        self.be(cookie)

    def be(self, cookie):
        self.client, self.owner = self.app.test_client(), hashlib.sha256(cookie.encode()).hexdigest()
        self.client.set_cookie(COOKIE, cookie)

    def export(self):
        return self.client.get("/export").data

    def upload(self, content):
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        return self.client.post("/notebooks/import", data={"file": (io.BytesIO(content), "all.json")})

    def take(self, content):
        """What the home page then counts."""
        reply = self.upload(content)
        assert reply.status_code == 303, reply.text
        return {
            name: int(n)
            for name, n in parse_qsl(urlsplit(reply.location).query)
            if name in import_export.COUNTED
        }

    def sql(self, *statements):
        return run_sql(self.database.path, *statements)

    def start(self, record=RECORD):
        with self.database.write() as db:
            return notebooks.create(db, self.owner, parse_record(record))

    def sit(self, table):
        with self.database.write() as db:
            return tables.create(db, table).id

    @property
    def notebooks(self):
        with self.database.read() as db:
            return [notebooks.load(db, self.owner, key) for key in notebooks.ids(db, self.owner)]

    @property
    def logs(self):
        return sorted(len(notebook.record.log) - len(RECORD["log"]) for notebook in self.notebooks)

    def change(self, action, **details):
        notebook = self.notebooks[0]
        change = {"id": str(notebook.version), "action": action, "base": notebook.version, **details}
        assert self.client.post(f"/notebooks/{notebook.id}/changes", json=change).status_code == 200

    def play(self, turns=1, card=0):
        for _ in range(turns):
            self.change("add", entries=[{"type": "cleared", "card": RECORD["hand"][card]}])

    def left_out(self):
        return [(one.cause, one.title) for one in import_export.export(self.database, self.owner)[1]]

    def recover_from(self, other):
        code = recovery.ensure_secret(other.database, other.owner)
        assert self.client.post("/recovery", data={"code": code}).status_code == 303
        self.owner = other.owner

    def mark(self, mark, place="2"):
        key = self.notebooks[0].id
        with self.database.write() as db:
            notes.save(db, notes.load(db, key).with_mark("rope", place, mark), key)

    @property
    def marks(self):
        keys = [notebook.id for notebook in self.notebooks]
        with self.database.read() as db:
            return [notes.load(db, key).marks["rope"] for key in keys]


@pytest.fixture
def server(tmp_path):
    return Device(tmp_path / "server")


@pytest.fixture
def phone(tmp_path):
    return Device(tmp_path / "phone", "p" * 43, site_stamp="v-000000000000", game_limit=0)


@pytest.fixture
def both(server, phone):
    """Each has the same notebook."""
    server.start()
    assert phone.take(server.export()) == {"notebook": 1}


def solo(owner):
    table = lobby.solo_table(owner, "plum", ["casual", "sharp"], True, Random(1))
    return lobby.start(table, owner, Random(1), time.time())


def things(content):
    data = json.loads(content)
    return {key: data[key] for key in ("decks", "notebooks", "games")}


def passed_round(owner, *others, is_over=True):
    game = scripted(3, "accuse plum rope study") if is_over else scripted(3)
    return seated(game, owner, *others, shared=True)


def test_a_household_moves_to_a_phone_and_on_to_another_server_whole(server, phone, tmp_path):
    household = move_in(server.app)
    server.be(household.cookie)
    sent = server.export()
    assert phone.take(sent) == {"deck": 1, "notebook": 3, "game": 2}
    other = Device(tmp_path / "other")
    other.take(phone.export())
    assert things(other.export()) == things(sent)
    assert server.take(other.export()) == {"known": 6}
    for device in (phone, other):
        home = device.client.get("/").text
        pages = set(re.findall(r'href="(/(?:notebooks|tables)/[0-9a-f]+)"', home))
        assert [device.client.get(page).status_code for page in pages] == [200] * 5
        assert "Example game" in home
    paths = (*household.notebooks.values(), *household.tables.values(), household.deck)
    secrets = (household.cookie, server.owner, household.recovery_code.replace("-", ""), *paths)
    assert [secret for secret in secrets if secret.rpartition("/")[2].encode() in sent] == []


@pytest.mark.parametrize(
    "file", sorted(FIXTURE.parents[1].glob("collection-*/*.json")), ids=lambda file: file.parent.name
)
def test_the_collection_of_each_release_imports_whole(server, file):
    server.take(file.read_bytes())
    now, then = json.loads(server.export()), json.loads(file.read_bytes())

    def contents(data):
        games = [(game["game"], game["seating"]["computers"]) for game in data["games"]]
        notebooks = [(one["record"], one["notes"]["marks"], one.get("example")) for one in data["notebooks"]]
        decks = [(deck["title"], deck["deck"], deck.get("names")) for deck in data["decks"]]
        return sorted(json.dumps(one, sort_keys=True) for one in (*games, *notebooks, *decks))

    assert contents(now) == contents(then)
    assert {"": "advice"} in [game["seating"]["help_levels"] for game in now["games"]]
    assert set(server.take(file.read_bytes())) == {"known"}
    assert (FIXTURE.parents[1] / f"collection-{collection.FORMAT.partition('/')[2]}").is_dir()


@pytest.mark.parametrize(
    ("others", "is_over", "cause"),
    [(("friend", "casual"), True, "with_others"), (("me", "me"), False, "unfinished")],
)
def test_a_game_that_stays_is_named_at_the_export(server, others, is_over, cause):
    owners = [server.owner if other == "me" else other for other in others]
    server.sit(table := passed_round(server.owner, *owners, is_over=is_over))
    assert things(server.export())["games"] == []
    names = ", ".join(person.name for person in table.people)
    assert server.left_out() == [(cause, names)]
    assert names in server.client.get("/export/left-out").text


def test_play_again_keeps_the_finished_game_in_the_file_and_the_next_deal_is_no_copy(server, phone):
    key = phone.sit(passed_round(phone.owner, phone.owner, "casual"))
    phone.client.post(f"/tables/{key}/rematch")
    sent = phone.export()
    assert (phone.left_out(), server.take(sent), phone.take(sent)) == ([], {"game": 1}, {"known": 1})
    key = phone.sit(solo(phone.owner))
    server.take(phone.export())
    with phone.database.write() as db:
        saved = tables.load(db, key)
        tables.save(db, saved, lobby.start(replace(saved.table, game=None), phone.owner, Random(9), 0))
    assert server.take(phone.export()) == {"game": 1, "known": 1}


def test_a_recovery_puts_no_marks_of_a_finished_game_on_its_rematch(tmp_path):
    old, new = Device(tmp_path), Device(tmp_path, "n" * 43)
    key = old.sit(passed_round(old.owner, old.owner, "casual"))
    with old.database.write() as db:
        notes.save(db, Notes(None, {"rope": {"2": "yes"}}), key, 0)
    new.take(old.export())
    old.client.post(f"/tables/{key}/rematch")
    new.recover_from(old)
    with new.database.read() as db:
        assert (tables.ids(db, new.owner), notes.load(db, key, 0).marks) == ([key], {})


def test_a_finished_game_on_one_phone_moves_whole(server, phone):
    table = replace(passed_round(phone.owner, phone.owner, "casual"), invitation="a-secret")
    table = replace(table, winners=("Bo",), help_levels={"Bo": "odds"})
    key, marks = phone.sit(table), [Notes(None, {"rope": {"2": mark}}) for mark in ("yes", "no")]
    with phone.database.write() as db:
        for seat, kept in enumerate(marks):
            notes.save(db, kept, key, seat)
    sent = phone.export()
    assert (phone.left_out(), b"a-secret" in sent) == ([], False)
    assert (server.take(sent), server.take(sent), phone.take(sent)) == (
        {"game": 1},
        {"known": 1},
        {"known": 1},
    )
    with server.database.read() as db:
        (key,) = tables.ids(db, server.owner)
        expected = replace(table, invitation="").with_people(lambda _: True, owner=server.owner)
        assert tables.load(db, key).table == expected
        assert [notes.load(db, key, seat) for seat in (0, 1)] == marks
    assert server.client.get(f"/tables/{key}").status_code == 200
    cut = json.loads(sent)
    del cut["games"][0]["game"]["moves"][-1]
    assert server.upload(cut).status_code == 422


def test_another_devices_things_and_deleted_ones_are_not_exported(server):
    server.client.post(f"/notebooks/{server.start()}/delete")
    move_in(server.app)
    assert things(server.export()) == {"decks": [], "notebooks": [], "games": []}


def test_playing_on_each_side_in_turn_leaves_one_notebook(server, phone, both):
    for turn in range(1, 26):
        here, there = (server, phone) if turn % 2 else (phone, server)
        here.play()
        assert there.take(here.export()) == {"updated": 1}
        assert here.take(there.export()) == {"known": 1}
        assert server.logs == phone.logs == [turn]


def test_later_exports_of_one_device_bring_the_other_up_to_date_and_can_be_undone(server, phone, both):
    for _ in range(2):
        server.play(2)
        assert phone.take(server.export()) == {"updated": 1}
    assert phone.logs == [4]
    phone.change("undo")
    assert phone.logs == [2]


def test_an_older_file_takes_nothing_back(server, phone, both):
    old = server.export()
    server.play()
    assert server.take(old) == server.take(phone.export()) == {"known": 1}
    phone.take(server.export())
    assert phone.take(old) == {"known": 1}
    assert server.logs == phone.logs == [1]


def test_a_notebook_that_was_changed_on_both_sides_is_kept_twice_and_no_more(server, phone, both):
    server.play(1)
    phone.play(2, card=1)
    assert server.take(phone.export()) == {"copy": 1}
    assert phone.take(server.export()) == {"copy": 1, "known": 1}
    assert server.take(phone.export()) == phone.take(server.export()) == {"known": 2}
    assert server.logs == phone.logs == [1, 2]
    assert server.client.get("/").text.count("Imported copy") == 1


def test_a_corrected_set_up_is_known_by_its_id_also_from_an_old_file(server):
    data = {**json.loads(FIXTURE.read_bytes()), "decks": [], "games": []}
    server.take(data)
    data["notebooks"][0]["record"]["players"][1]["name"] = "Another"
    assert server.take(data) == {"copy": 1, "known": 2}


def test_another_game_that_was_dealt_alike_is_no_copy(server, phone):
    server.start(), phone.start({**RECORD, "log": RECORD["log"][1:]})
    assert server.take(phone.export()) == {"notebook": 1}


def test_a_single_record_is_known_by_its_set_up(server, phone):
    key = server.start()
    server.play()
    assert server.take(RECORD) == {"known": 1}
    assert f"/notebooks/{key}" in server.client.get(server.upload(RECORD).location).text.partition("hero")[0]
    phone.take(RECORD)
    assert phone.take(server.client.get(f"/notebooks/{key}/export").data) == {"updated": 1}
    server.play()
    assert (phone.take(server.export()), phone.logs) == ({"updated": 1}, [2])


def test_no_twin_stays_behind_when_one_is_brought_up_to_date(server, phone, both):
    phone.start()
    server.play()
    assert (phone.take(server.export()), phone.logs) == ({"updated": 2}, [1, 1])


def test_a_shared_notebook_keeps_its_log_and_the_later_one_is_a_copy(server, phone, both):
    server.client.post(f"/notebooks/{server.notebooks[0].id}/table")
    assert phone.take(server.export()) == {"known": 1}
    phone.play()
    assert (server.take(phone.export()), server.logs) == ({"copy": 1}, [0, 1])


def test_an_update_keeps_my_marks_and_adds_the_others(server, phone, both):
    server.mark("no")
    phone.mark("yes"), phone.mark("maybe", "1"), phone.play()
    assert (server.take(phone.export()), server.marks) == ({"updated": 1}, [{"2": "no", "1": "maybe"}])


def test_a_turn_logged_while_the_import_waits_for_the_lock_is_kept(server, phone, both, monkeypatch):
    phone.play(2)
    incoming = collection.read(collection.decode(phone.export()), server.owner)
    write = server.database.write

    def late():
        monkeypatch.undo()
        server.play(card=1)
        return write()

    monkeypatch.setattr(server.database, "write", late)
    assert import_export.take_in(server.database, server.owner, incoming)[0] == {"copy": 1}
    assert server.logs == [1, 2]


@pytest.mark.parametrize(("here", "there", "logs"), [(0, 0, [0]), (2, 0, [2]), (0, 1, [1]), (2, 1, [1, 2])])
def test_an_import_and_then_a_recovery_double_nothing(tmp_path, here, there, logs):
    old, new = Device(tmp_path), Device(tmp_path, "n" * 43)
    old.take({**json.loads(FIXTURE.read_bytes()), "notebooks": []})
    key = old.start()
    new.take(old.export())
    new.play(here), old.play(there, card=1), new.mark("yes")
    new.recover_from(old)
    found = things(new.export())
    assert (new.logs, len(found["games"]), len(found["decks"])) == (logs, 2, 1)
    assert key in [notebook.id for notebook in new.notebooks]
    assert [one["notes"]["marks"] for one in found["notebooks"]].count({"rope": {"2": "yes"}}) == 1
    assert sum(one.get("copy", 0) for one in found["notebooks"]) == len(logs) - 1


def test_a_solo_game_goes_on_in_place_and_a_changed_deck_is_kept_twice(server, phone):
    key = server.sit(
        seated(scripted(3), server.owner, "casual", "sharp").with_people(lambda _: True, name="")
    )
    server.take({**json.loads(FIXTURE.read_bytes()), "notebooks": [], "games": []})
    phone.take(server.export())
    with phone.database.write() as db:
        saved = tables.load(db, tables.ids(db, phone.owner)[0])
        game = then(saved.table.game, "roll", "dice 1 2")
        tables.save(db, saved, replace(saved.table, game=game, moved=time.time() + DAY))
    data = json.loads(phone.export())
    title = data["decks"][0]["title"]
    data["decks"][0]["deck"]["room"].append("attic")
    assert (server.take(data), server.take(data)) == ({"updated": 1, "copy": 1}, {"known": 2})
    with server.database.read() as db:
        table = tables.load(db, key).table
        assert (table.game, table.owners, table.moved <= time.time()) == (game, {server.owner}, True)
        assert [deck.title for deck in decks.kept(db, server.owner).values()] == [title, f"{title} (2)"]


@pytest.mark.parametrize("moves", [("roll", "dice 1 2"), ("accuse plum rope study",)])
@pytest.mark.parametrize("since", [None, "a move", "an import"])
def test_a_solo_games_update_is_undone_only_by_its_owner_once_and_before_anything_else(
    server, phone, tmp_path, moves, since
):
    def stored(device):
        with device.database.read() as db:
            return tables.load(db, tables.ids(db, device.owner)[0])

    def play(device, game):
        saved = stored(device)
        with device.database.write() as db:
            tables.save(db, saved, replace(saved.table, game=game))

    def undo(device):
        return device.client.post("/notebooks/import/undo").status_code

    server.sit(seated(scripted(3), server.owner, "casual", "sharp").with_people(lambda _: True, name=""))
    before = stored(server)
    phone.take(server.export())
    play(phone, then(before.table.game, *moves))
    notice = server.upload(phone.export()).location
    assert stored(server).table.game == stored(phone).table.game
    assert undo(Device(tmp_path / "server", "s" * 43)) == 422
    if since == "a move":
        play(server, then(before.table.game, "roll", "dice 3 4"))
    elif since:
        server.take(RECORD)
    latest = stored(server)
    assert ('id="undo-import"' in server.client.get(notice).text) == (not since)
    assert (undo(server), undo(server)) == (422 if since else 303, 422)
    assert stored(server) == (latest if since else replace(before, version=latest.version + 1))


def test_things_keep_their_age_but_a_host_does_not_expire_them_on_arrival(server, phone):
    phone.start(), phone.sit(solo(phone.owner))
    phone.sql("UPDATE notebooks SET updated = 1000", "UPDATE tables SET updated = 2000")
    server.take(phone.export())
    ages = "SELECT updated FROM notebooks UNION SELECT updated FROM tables"
    library.expire(server.database, time.time() - DAY)
    assert server.sql(ages) == [(1000,), (2000,)]
    library.expire(server.database, time.time() + DAY)
    assert server.sql(ages) == server.sql("SELECT * FROM arrivals") == []


def test_exporting_works_on_a_full_disk_and_writes_nothing(phone):
    phone.start(), phone.sit(solo(phone.owner))
    fill_up(phone.database)
    before = phone.database.path.read_bytes()
    reply = phone.client.get("/export")
    assert re.fullmatch(r'attachment; filename=".+\.json"', reply.headers["Content-Disposition"])
    assert (len(reply.json["notebooks"]), len(reply.json["games"])) == (1, 1)
    assert phone.database.path.read_bytes() == before


def test_an_import_that_fills_the_disk_stores_nothing(server):
    fill_up(server.database, server.sql("PRAGMA page_count")[0][0] + 1)
    data = json.loads(FIXTURE.read_bytes())
    assert server.upload({**data, "notebooks": data["notebooks"] * 20}).status_code == 503
    assert server.sql("SELECT id FROM decks UNION SELECT id FROM notebooks") == []


def test_what_is_damaged_does_not_hold_back_the_rest(server, phone):
    server.start(), server.sit(solo(server.owner))
    server.sql("UPDATE notebook_states SET record = x'00'", "UPDATE tables SET game = '{'")
    server.take({**json.loads(FIXTURE.read_bytes()), "games": []})
    server.sql("UPDATE sheet_notes SET marks = '{'")
    assert phone.take(server.export()) == {"notebook": 3, "deck": 1}
    assert server.left_out() == [("damaged", "")] * 2


def test_a_family_with_hundreds_of_notebooks_moves_to_a_server_and_can_still_play(server, phone):
    for number in range(300):
        phone.start({**RECORD, "theirs": f"{number:8000}"})
    sent = phone.export()
    assert len(sent) > 2.5 * MAX_BYTES
    assert server.take(sent) == {"notebook": 300}
    assert server.client.post("/play").status_code == 303


def test_more_than_fits_leaves_the_oldest_behind_and_says_so(server, phone):
    for number in range(9):
        key = phone.start({**RECORD, "theirs": str(number) * 1_000_000})
        phone.sql(f"UPDATE notebooks SET updated = {number} WHERE id = '{key}'")
    assert server.take(phone.export()) == {"notebook": 8}
    assert [cause for cause, _ in phone.left_out()] == ["no_room"]
    assert "".join(notebook.record.extra["theirs"][0] for notebook in server.notebooks) == "87654321"


def test_the_deepest_record_moves(server, phone):
    phone.start({**RECORD, "theirs": json.loads("[" * 31 + "]" * 31)})
    assert server.take(phone.export()) == {"notebook": 1}


def test_a_large_import_counts_as_many_new_games_even_when_it_is_refused(tmp_path):
    strict, data = Device(tmp_path, game_limit=3), json.loads(FIXTURE.read_bytes())
    assert strict.upload({**data, "decks": [{}] * 201}).status_code == 422
    assert strict.upload(data).status_code == 429


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_is_the_same(server, encoding):
    server.take(FIXTURE.read_bytes())
    text = json.dumps(dict(reversed(json.loads(FIXTURE.read_bytes()).items())), indent=4).replace(
        "\n", "\r\n"
    )
    assert server.take(text.encode(encoding)) == {"known": 6}


NOT_SOLO = "games[1].seating: this is neither a game against the computer nor a finished game"
NO_SEATS = "games[1].seating: the seats can't be read, or don't fit the game"
FRIEND = {"id": 2, "owner": 1, "name": "Bo", "suspect": "plum"}


@pytest.mark.parametrize(
    ("path", "value", "error"),
    [
        ("format", "casefile-collection/3", "format: 'casefile-collection/3' is from a newer Casefile"),
        ("games", {}, "games: expected a list"),
        ("decks", [0] * 5000, "The file has 5005 notebooks, decks and games, but the limit is 5000."),
        ("results", [{}] * 5001, "results: 5001 results, but the limit is 5000"),
        ("results", [{}] * 1_000_000, "The file has more than two million values"),
        ("results", [{}], "results[0].deal: this key is missing"),
        ("decks.0.title", " ", "decks[0].title: the deck has no name"),
        ("decks.0.title", "x" * MAX_BYTES, "decks[0].title: this is larger than the limit of 1 MB"),
        ("decks.0.deck.room", [], "decks[0].deck.room: there are no cards"),
        ("notebooks.2.record.hand.0", "x", "notebooks[2].record: hand"),
        (
            "notebooks.2.record.format",
            "casefile/3",
            "notebooks[2].record: format: 'casefile/3' is from a newer",
        ),
        (
            "notebooks.2.record.x",
            "x" * MAX_BYTES,
            "notebooks[2].record: this is larger than the limit",
        ),
        ("notebooks.2.record.x", json.loads("[" * 99 + "]" * 99), "line 1: the record is nested more than"),
        ("notebooks.2.notes.help", "all", "notebooks[2].notes.help: 'all' is not one of"),
        ("notebooks.2.notes.marks", {"rope": {"2": []}}, "notebooks[2].notes.marks.rope.'2': expected text"),
        ("notebooks.2.history", [], "notebooks[2].id: this key is missing"),
        ("notebooks.2.history.0.updated", 10**400, "notebooks[2].history[0].updated: expected a number"),
        ("games.1.game.moves.9", "walk nowhere", "games[1]: The saved game can't be read. 'walk nowhere' is"),
        ("games.1.game.moves.0", "roll", "games[1]: The saved game can't be read."),
        ("games.1.game.moves", ["roll"] * 20_001, "games[1].game.moves: 20001 moves, but the limit is 20000"),
        ("games.1.game.case_file", [], "games[1]: The saved game can't be read. The cards aren't dealt by"),
        ("games.1.game.moves", [], NOT_SOLO),
        ("games.1.seating.shared", True, NOT_SOLO),
        ("games.1.seating.people", [{**FRIEND, "owner": 0}, FRIEND], NOT_SOLO),
        ("games.1.seating.people.0.owner", 7, NOT_SOLO),
        ("games.1.seating.people.0.away", True, NOT_SOLO),
        ("games.1.seating.people.0.seen", 10**9, NOT_SOLO),
        ("games.1.seating.claims", [{"id": 2, "owner": 1, "person": 1, "made": 0}], NOT_SOLO),
        ("games.1.seating.earlier_moves", 10**12, NOT_SOLO),
        ("games.1.seating.moved", -(10**400), "games[1].seating.moved: expected a number"),
        ("games.1.seating.help_levels", {"Bo": "odds"}, NOT_SOLO),
        ("games.1.seating.winners", [[]], "games[1].seating.winners[0]: expected text"),
        ("games.1.seating.help_levels", [], "games[1].seating.help_levels: expected an object"),
        ("games.1.seating.computers", {}, NO_SEATS),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_faulty_file_names_the_place_and_the_cause_and_stores_nothing(server, path, value, error):
    holder = data = json.loads(FIXTURE.read_bytes())
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        holder = holder[step]
    holder[last] = value
    reply = server.upload(data)
    assert (reply.status_code, f"Nothing was imported. {error}" in reply.text.replace("&#39;", "'")) == (
        422,
        True,
    ), reply.text
    assert server.sql("SELECT id FROM decks UNION SELECT id FROM notebooks UNION SELECT id FROM tables") == []


def test_a_phone_offers_the_export_once_and_again_when_it_is_full(phone):
    top, notebooks, this_phone = re.split('id="notebooks"|id="this-phone"', phone.client.get("/").text)
    assert 'href="/export"' in top.partition('data-when="full"')[2]
    assert [part.count("/export/left-out") for part in (top, notebooks, this_phone)] == [1, 1, 1]


def test_a_file_that_is_cut_short_says_where(server):
    lines = FIXTURE.read_bytes().splitlines(keepends=True)
    assert "line 8: the JSON ends before" in server.upload(b"".join(lines[:8]).rstrip()).text


@pytest.mark.parametrize("command", ["solve", "why", "advise"])
@pytest.mark.parametrize("padding", [0, 2 * MAX_BYTES])
@pytest.mark.parametrize("piped", [False, True])
def test_the_commands_say_what_the_file_is_for(tmp_path, command, padding, piped):
    content = FIXTURE.read_bytes().replace(b'"games": [', b'"games": [' + b" " * padding)
    (tmp_path / "all.json").write_bytes(content)
    ran = CliRunner().invoke(main, [command, "-" if piped else str(tmp_path / "all.json")], input=content)
    assert ran.exit_code == 2
    assert ran.output.startswith("This file is from “Export everything”") and ran.output.count("\n") == 1
