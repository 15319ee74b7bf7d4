"""Until a game ends, no reply depends on a card that the device's seat hasn't been shown."""

from dataclasses import replace
from random import Random, SystemRandom

import pytest

from assistant.bots import choose_move
from assistant.engine import DEFAULT_VARIANT, Setup, Variant, new_game, play, view
from assistant.store import tables
from assistant.store.tables import devices_of, game_text, seating_text
from assistant.web.context import Settings
from tests.support.redeal import redeal
from tests.support.table_games import asking, scripted
from tests.support.tables import LIVE

# Every field that any route reads, so that a request gets as far as it can.
FIELDS = {
    "move": "show rope",
    "person": "2",
    "suspect": "mustard",
    "level": "sharp",
    "claim": "1",
    "pace": "fast",
}
FIELDS |= {
    "name": "Eve",
    "answer": "yes",
    "card": "rope",
    "place": "1",
    "help": "odds",
    "step": "999",
    "seat": "1",
    "turn": "0",
}
# These make or find another table, with a new random id.
OTHER_TABLES = {"game.start_solo", "game.open_shared", "game.start_today"}


def midgame(seats, moves, seed, variant=DEFAULT_VARIANT):
    rng = Random(seed)
    game = new_game(Setup(variant.suspects[:seats], variant=variant), rng)
    while game.number < moves:
        seat = game.state.awaited
        game = play(game, seat, choose_move("casual", view(game, seat), rng), rng)
    return game


def requests(room, seats):
    """Every route of the game, for every seat's sheet, and the home page. A new route is tried too."""
    yield "GET", "/"
    for rule in room.app.url_map.iter_rules():
        if not rule.endpoint.startswith("game.") or rule.endpoint in OTHER_TABLES:
            continue
        for seat in range(seats) if {"seat", "person"} & rule.arguments else [None]:
            values = {"table_id": room.id, "seat": seat, "game": 0, "person": (seat or 0) + 1}
            path = rule.build({name: values[name] for name in rule.arguments}, append_unknown=False)[1]
            yield from ((method, path) for method in sorted(rule.methods - {"HEAD", "OPTIONS"}))


def replies(room, phone, saved, game, **query):
    """What each request gets, each time from the same table with this game in it."""
    found, table = {}, replace(saved.table, game=game)
    row = (saved.id, saved.code, saved.version, saved.due, 0, seating_text(table), game_text(game))
    db = written = None
    for method, path in requests(room, len(game.setup.seats)):
        # The app writes through the same connection, and most requests write nothing.
        if not db or db.total_changes != written:
            with room.database.write() as db:
                tables.delete(db, saved.id)
                db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?)", row)
                for number, owner in devices_of(table).items():
                    db.execute("INSERT INTO table_devices VALUES (?, ?, ?)", (saved.id, number, owner))
            written = db.total_changes
        form = {**FIELDS, "number": game.number}
        sent = {"data": form, "query_string": query} if method == "POST" else {"query_string": form | query}
        reply = phone.client.open(path, method=method, headers=LIVE, **sent)
        assert reply.status_code < 500, path
        headers = [header for header in reply.headers if header[0] not in ("Date", "Set-Cookie")]
        found[method, path] = (reply.status_code, headers, reply.text)
    return found


def assert_nothing_leaks(room, phone, seat, **query):
    saved = room.saved
    game = saved.table.game
    other = redeal(game, seat, Random(1))
    assert other.deal != game.deal
    assert replies(room, phone, saved, other, **query) == replies(room, phone, saved, game, **query)


GAMES = {
    "four with bonus cards": lambda: midgame(4, 45, seed=3),
    "classic": lambda: midgame(5, 30, seed=3, variant=Variant("classic", edition="2016")),
    "two": lambda: midgame(2, 30, seed=5),
    "an answer is awaited": lambda: scripted(3, *asking("white", "pistol", "study")),
    "a wrong accusation": lambda: scripted(3, "accuse green rope study"),
}


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]()


def seat_all(room, game):
    return room.seat(game, *map(str, game.setup.seats))


def test_another_player_learns_nothing_from_any_route(room, game):
    assert_nothing_leaks(room, seat_all(room, game)[1], 1)


def test_a_shared_screen_learns_nothing_even_on_a_players_own_device(room, game):
    phones = seat_all(room, game)
    assert_nothing_leaks(room, room.phone(), None, screen=1)
    saved, other = room.saved, redeal(game, None, Random(1))
    before = [phones[0].page(f"{path}?screen") for path in ("", "/state", "/account")]
    with room.database.write() as db:
        db.execute("UPDATE tables SET game = ? WHERE id = ?", (game_text(other), saved.id))
    assert [phones[0].page(f"{path}?screen") for path in ("", "/state", "/account")] == before


def test_a_stranger_with_the_link_learns_nothing(room, game):
    seat_all(room, game)
    assert_nothing_leaks(room, room.phone(), None)


def test_a_covered_phone_gets_nothing_of_its_own_seats_until_it_is_uncovered(room):
    game = scripted(3, *asking("mustard", "pistol", "study"), "show mustard")
    phone, _ = room.seat(game, "passed", "passed", "cleo")
    saved = room.saved
    true, other = (replies(room, phone, saved, g) for g in (game, redeal(game, None, Random(1))))
    assert [request for request in true if true[request] != other[request]] == [
        ("POST", f"{phone.url}/cover")
    ]


def test_an_uncovered_phone_gets_nothing_of_its_other_seat(room):
    phone, _ = room.seat(scripted(3), "passed", "passed", "cleo")
    phone.post("cover", person=1)
    assert [phone.client.get(f"{phone.url}/seats/{seat}/sheet").status_code for seat in range(3)] == [
        200,
        404,
        404,
    ]
    phone.post("cover")
    assert phone.client.get(f"{phone.url}/seats/0/sheet").status_code == 404


def test_the_comparison_does_notice_a_hand_that_changed(room):
    game = scripted(3)
    anna, *_ = seat_all(room, game)
    saved = room.saved
    true, other = (replies(room, anna, saved, g) for g in (game, redeal(game, 1, Random(1))))
    for path in ("", "/state", "/seats/0/sheet"):
        assert true["GET", anna.url + path] != other["GET", anna.url + path]


@pytest.mark.parametrize(("seats", "seed"), [(2, 1), (4, 3), (6, 4)])
def test_at_every_move_each_seats_html_is_the_same_on_a_deal_that_it_cannot_tell_apart(
    room, seats, seed, variant=DEFAULT_VARIANT
):
    rng, game = Random(seed), midgame(seats, 0, seed)
    phones, differing = seat_all(room, game), 0
    while game.number < 50 and not game.state.over:
        for seat in {game.state.awaited, rng.randrange(seats)}:
            other, pages = redeal(game, seat, rng), set()
            differing += other.deal != game.deal
            for dealt in (game, other):
                # Every other time, the last move is still news.
                seating = room.saved.table.with_people(
                    lambda person: True, seen=game.number - game.number % 2
                )
                with room.database.write() as db:
                    db.execute(
                        "UPDATE tables SET game = ?, seating = ?", (game_text(dealt), seating_text(seating))
                    )
                pages.add(phones[seat].poll().text)
            assert len(pages) == 1
        game = play(game, game.state.awaited, choose_move("casual", view(game, game.state.awaited), rng), rng)
    assert differing > 20


def test_a_solo_game_does_not_exist_for_anyone_else(room):
    room.seat(scripted(2), "anna", "sharp")
    saved = room.saved
    found = replies(room, room.phone(), saved, saved.table.game, screen=1)
    # Leaving leads home, as it does from a table that never was.
    assert found.pop(("POST", f"/tables/{room.id}/leave"))[0] == 303
    assert {status for (_, path), (status, _, _) in found.items() if room.id in path} == {404}
    assert room.saved == saved


def test_chance_comes_from_the_operating_system_and_none_is_stored_ahead(room, monkeypatch):
    monkeypatch.setattr("assistant.game.driver.SystemRandom", SystemRandom)
    by_default = Settings(room.app.extensions["settings"].data)
    assert type(by_default.dealer.chance(0)) is SystemRandom
    monkeypatch.setitem(room.app.extensions, "settings", by_default)
    rolls = set()
    for _ in range(12):
        (anna,) = room.seat(scripted(2), "anna", "sharp")
        anna.move("roll")
        rolls.add(room.game.state.turn.dice)
    assert len(rolls) > 2


def test_looking_back_holds_nothing_of_the_last_player_in_until_they_have_won(room):
    wrong = ("accuse green rope study", "accuse plum rope garage")
    game = scripted(3, *wrong)
    anna, *_ = seat_all(room, game)
    assert_nothing_leaks(room, anna, 0, spoil=1)
    saved, ended = room.saved, scripted(3, *wrong, "accuse plum rope study")
    before, after = (replies(room, anna, saved, one, spoil=1) for one in (game, ended))
    log = "GET", f"{anna.url}/seats/0/sheet/winner/log"
    assert (before[log][0], after[log][0]) == (404, 200)
