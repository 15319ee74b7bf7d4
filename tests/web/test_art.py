"""The icons, the board and what a home screen needs."""

import math
import re
import struct
from itertools import combinations
from xml.etree import ElementTree

import pytest
from flask import render_template_string

from assistant.engine import BOARD, CENTRE, SUSPECTS, WEAPONS, Bonus
from assistant.record.editions import editions
from assistant.web import create_app
from assistant.web.art import card_icon, plan
from assistant.web.art.mansion import mansion
from assistant.web.settings import Settings
from tests.support.server import ROOT

TOKENS = (*SUSPECTS, *WEAPONS)
START = dict.fromkeys(TOKENS, CENTRE)


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    return create_app(Settings(tmp_path_factory.mktemp("art") / "data"))


@pytest.fixture
def drawing(app):
    with app.test_request_context():
        yield


def art(name):
    return ElementTree.parse(ROOT / "static" / "art" / name).getroot()


def symbols():
    return {symbol.get("id") for symbol in art("icons.svg").findall("{*}symbol")}


def symbol_in(markup):
    return re.search(r'href="[^"]*#([^"]+)"', markup)[1]


def board(*arguments, **options):
    return ElementTree.fromstring(mansion(*arguments, **options))


def radius(card, stand):
    return stand.scale * (plan.SUSPECT_SIZE if card in SUSPECTS else plan.WEAPON_SIZE) / 2


def test_every_icon_that_a_template_names_is_drawn():
    sources = (path.read_text("utf-8") for path in (ROOT / "templates").rglob("*.html"))
    named = {name for source in sources for name in re.findall(r"""\bicon\(["'](\w+)["']\)""", source)}
    assert "menu" in named
    assert named <= symbols()


@pytest.mark.parametrize("edition", editions())
def test_every_card_of_an_edition_has_a_picture_of_its_own(drawing, edition):
    deck = editions()[edition].deck
    pictures = [symbol_in(card_icon(card, category)) for category in deck for card in deck[category]]
    assert len(set(pictures)) == len(pictures)
    assert set(pictures) <= symbols() - set(deck)


def test_every_suspect_has_a_colour_of_their_own():
    css = (ROOT / "static" / "css" / "art.css").read_text("utf-8")
    tones = dict(re.findall(r"\.tone-(\w+) \{ --tone: (#\w+)", css))
    assert set(tones) == {card for edition in editions().values() for card in edition.deck["suspect"]}
    assert len(set(tones.values())) == len(tones)


@pytest.mark.parametrize(
    ("card", "category", "symbol"),
    [("Voldemort", "suspect", "suspect"), ("rope", "room", "room"), ('"><b>', "menu", "clue")],
)
def test_a_card_without_a_picture_gets_its_categorys(drawing, card, category, symbol):
    markup = card_icon(card, category)
    assert symbol_in(markup) == symbol
    assert symbol in symbols()
    assert card not in markup


@pytest.mark.parametrize("bonus", Bonus)
def test_every_bonus_card_has_a_picture(drawing, bonus):
    source = '{% from "art/parts.html" import bonus_card %}{{ bonus_card(bonus, "Name", "Effect") }}'
    assert symbol_in(render_template_string(source, bonus=bonus)) in symbols()


def test_the_painted_floors_lie_where_the_engine_has_its_rooms():
    painted = {
        floor.get("id"): plan.Box(*(float(floor.get(key)) for key in ("x", "y", "width", "height")))
        for floor in art("floors.svg").findall("{*}rect[@id]")
    }
    assert painted == {area: plan.box(area) for area in BOARD.areas}


@pytest.mark.parametrize("area", BOARD.areas)
def test_any_number_of_tokens_fits_in_a_room_clear_of_its_name_and_of_each_other(area):
    floor, slack = plan.floor(area), 1e-6
    assert floor.y >= plan.name_row(area).y + plan.name_row(area).height
    for suspects in range(7):
        for weapons in range(7):
            cards = SUSPECTS[:suspects] + WEAPONS[:weapons]
            stands = plan.stands(dict.fromkeys(cards, area))
            assert set(stands) == set(cards)
            for card, stand in stands.items():
                assert 2 * radius(card, stand) >= plan.CELL * (1 if card in SUSPECTS else 0.75)
                assert abs(stand.x - floor.middle[0]) + radius(card, stand) <= floor.width / 2 + slack
                assert abs(stand.y - floor.middle[1]) + radius(card, stand) <= floor.height / 2 + slack
            for (one, a), (other, b) in combinations(stands.items(), 2):
                assert math.dist((a.x, a.y), (b.x, b.y)) + slack >= radius(one, a) + radius(other, b)


@pytest.mark.parametrize("count", range(2, 7))
def test_suspects_who_share_a_square_leave_each_others_faces_clear(count):
    stands = plan.stands(dict.fromkeys(SUSPECTS[:count], "n14"))
    for (one, a), (_, b) in combinations(stands.items(), 2):
        assert math.dist((a.x, a.y), (b.x, b.y)) > radius(one, a)
    assert all(math.dist((a.x, a.y), plan.box("n14").middle) < plan.CELL for a in stands.values())


def test_the_places_in_reach_and_no_others_can_be_tapped(drawing):
    reach = BOARD.reach("n14", 7)
    assert [
        place.get("data-spot") for place in board(START, "en", reach).findall(".//*[@data-spot]")
    ] == list(reach)
    assert board(START, "en").findall(".//*[@data-spot]") == []


def test_only_the_suspect_whose_turn_it_is_is_marked(drawing):
    marked = board(START, "en", turn="green").findall(".//*[@class='turn']/..")
    assert [token.get("data-token") for token in marked] == ["green"]


def test_a_game_without_bonus_cards_has_no_stars_on_its_board(drawing):
    assert board(START, "en").find(".//*[@class='star']").get("d").count("M") == len(BOARD.bonus_squares)
    assert board(START, "en", stars=False).find(".//*[@class='star']") is None


def test_a_move_keeps_every_id_and_its_order(drawing):
    before, after = board(START, "en"), board({**START, "plum": "g4"}, "en", ["g3"], "plum")
    ids = [[part.get("id") for part in drawn.findall(".//*[@id]")] for drawn in (before, after)]
    assert ids[0] == ids[1]
    assert {f"mansion-{card}" for card in TOKENS} <= set(ids[0])


def test_the_board_names_rooms_and_passages_and_tells_where_tokens_are_in_danish(drawing):
    drawn = board({"plum": "kitchen", "rope": "kitchen", "green": "g4"}, "da")
    assert drawn.find(".//*[@data-area='study']/text").text == "Arbejdsværelse"
    signs = [text.text for text in drawn.findall(".//*[@class='sign']/text")]
    assert signs == ["Garage", "Køkken", "Opholdsstue", "Soveværelse"]
    assert drawn.get("aria-label") == "En plan over palæet. Køkken: Birger Blomme, Reb. Felt G4: Georg Grøn."


def test_the_board_is_small_even_with_every_place_lit(drawing):
    assert len(mansion(START, "da", BOARD.spots, "plum")) < 14_000


def test_the_manifest_is_translated_and_its_icons_have_the_sizes_it_claims(client):
    reply = client.get("/manifest.webmanifest", headers={"Accept-Language": "da"})
    assert reply.mimetype == "application/manifest+json"
    assert (reply.json["start_url"], reply.json["display"], reply.json["lang"]) == ("/", "standalone", "da")
    assert "notesbog" in reply.json["description"]
    assert {icon["purpose"] for icon in reply.json["icons"]} == {"any", "maskable"}
    for icon in reply.json["icons"]:
        assert icon["sizes"] == "{}x{}".format(*struct.unpack(">II", client.get(icon["src"]).data[16:24]))


def test_a_page_links_the_manifest_and_the_icons(client):
    links = re.findall(r'rel="(?:icon|apple-touch-icon|manifest)" href="([^"]+)"', client.get("/rules").text)
    assert [client.get(link).status_code for link in links] == [200, 200, 200]
