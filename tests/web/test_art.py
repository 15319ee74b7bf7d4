"""The icons, and what a home screen needs."""

import re
import struct
from xml.etree import ElementTree

import pytest
from flask import render_template_string

from assistant.engine import Bonus
from assistant.record.editions import editions
from assistant.web.art.icons import card_icon
from tests.support.apps import new_app
from tests.support.server import ROOT


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    return new_app(tmp_path_factory.mktemp("art") / "data")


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


def test_every_transition_heeds_reduced_motion():
    css = "".join(path.read_text("utf-8") for path in (ROOT / "static" / "css").iterdir())
    moving = set(re.findall(r"transition[\w-]*: ([^;]+)", css)) - {"none"}
    assert moving and [one for one in moving if "var(--motion)" not in one] == []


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
