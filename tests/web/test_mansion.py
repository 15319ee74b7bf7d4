"""The drawn boards."""

import math
from itertools import combinations
from xml.etree import ElementTree

import pytest

from assistant.engine import CENTRE, DEFAULT_VARIANT, Variant
from assistant.engine.variant import game_ids
from assistant.game.stage.choices import Tag
from assistant.record import Names
from assistant.web.art import mansion, shapes
from assistant.web.art.plan import SUSPECT_SIZE, WEAPON_SIZE, plan_of, stands
from tests.support.apps import new_app
from tests.support.server import ROOT

BOARD = DEFAULT_VARIANT.board

CLASSIC = Variant("classic")
ART = ROOT / "static" / "art"


@pytest.fixture(scope="module", autouse=True)
def drawing(tmp_path_factory):
    with new_app(tmp_path_factory.mktemp("mansion") / "data").test_request_context():
        yield


def markup(variant=DEFAULT_VARIANT, tokens=None, language="en", **options):
    return mansion.mansion(variant, tokens or variant.starts, Names(variant.record(), language), **options)


def drawn(*arguments, **options):
    return ElementTree.fromstring(markup(*arguments, **options))


def radius(variant, card, stand):
    return stand.scale * (SUSPECT_SIZE if card in variant.suspects else WEAPON_SIZE) / 2


def test_an_outline_follows_a_bay_and_a_hole():
    assert shapes.outline([(0, 0), (1, 0), (0, 1)]) == "M0 0H40V20H20V40H0z"
    ring = [(x, y) for x in range(3) for y in range(3) if (x, y) != (1, 1)]
    assert shapes.outline(ring) == "M0 0H60V60H0zM20 20V40H40V20z"


def test_every_picture_of_floors_is_used():
    assert {path.stem.removeprefix("floors-") for path in ART.glob("floors-*.svg")} == mansion.PAINTED


@pytest.mark.parametrize("game", sorted(mansion.PAINTED))
def test_the_painted_floors_lie_where_the_engine_has_its_rooms(game):
    plan, picture = plan_of(Variant(game).board), ElementTree.parse(ART / f"floors-{game}.svg").getroot()
    painted = {floor.get("id"): floor.get("d") for floor in picture.findall("{*}path[@id]")}
    assert painted == {"house": plan.house, **{area: room.outline for area, room in plan.rooms.items()}}
    assert picture.get("viewBox") == plan.whole.numbers


def test_a_board_with_no_picture_gets_plain_floors(monkeypatch):
    monkeypatch.setattr(mansion, "PAINTED", frozenset())
    board = drawn(CLASSIC)
    assert board.find(".//image") is None
    assert board.find(".//*[@class='corridor']").get("d").count("M") == 188
    assert board.find(".//*[@class='bare']").get("d").count("M") == 9


@pytest.mark.parametrize(
    ("game", "area"), [(game, area) for game in game_ids() for area in Variant(game).board.areas]
)
def test_any_number_of_tokens_fits_in_a_room_clear_of_its_name_and_of_each_other(game, area):
    variant, slack = Variant(game), 1e-6
    plan = plan_of(variant.board)
    room, floor = plan.rooms[area], plan.rooms[area].floor
    assert floor.y + slack >= room.name_row.bottom
    assert (
        not room.sign_row
        or room.sign_row.bottom <= room.name_row.y
        or room.sign_row.y + slack >= floor.bottom
    )
    for suspects in range(7):
        for weapons in range(7):
            cards = variant.suspects[:suspects] + variant.weapons[:weapons]
            placed = stands(plan, dict.fromkeys(cards, area), variant.suspects)
            assert set(placed) == set(cards)
            reach = {card: radius(variant, card, stand) for card, stand in placed.items()}
            for card, stand in placed.items():
                assert 2 * reach[card] >= shapes.CELL * (0.95 if card in variant.suspects else 0.65)
                assert abs(stand.x - floor.middle[0]) + reach[card] <= floor.width / 2 + slack
                assert abs(stand.y - floor.middle[1]) + reach[card] <= floor.height / 2 + slack
            for (one, a), (other, b) in combinations(placed.items(), 2):
                assert math.dist((a.x, a.y), (b.x, b.y)) + slack >= reach[one] + reach[other]


@pytest.mark.parametrize("count", range(2, 7))
def test_suspects_who_share_a_square_leave_each_others_faces_clear(count):
    plan, suspects = plan_of(BOARD), DEFAULT_VARIANT.suspects
    placed = stands(plan, dict.fromkeys(suspects[:count], "n14"), suspects)
    for (one, a), (_, b) in combinations(placed.items(), 2):
        assert math.dist((a.x, a.y), (b.x, b.y)) > radius(DEFAULT_VARIANT, one, a)
    assert all(math.dist((a.x, a.y), plan.square("n14").middle) < shapes.CELL for a in placed.values())


def test_the_places_in_reach_and_the_tagged_rooms_and_no_others_can_be_tapped():
    board = drawn(reach=["kitchen", "g4"], tags={"kitchen": Tag(), "study": Tag(3)})
    places = {place.get("data-spot"): place.get("class") for place in board.findall(".//*[@data-spot]")}
    assert places == {"kitchen": "area lit", "study": "area", "g4": None}
    assert [text.text for text in board.findall(".//*[@class='tag']//text")] == ["+3"]
    assert drawn().findall(".//*[@data-spot]") == []


def test_only_the_suspect_whose_turn_it_is_is_marked():
    marked = drawn(turn="green").findall(".//*[@class='turn']/..")
    assert [token.get("data-token") for token in marked] == ["green"]


def test_a_game_without_bonus_cards_has_no_stars_on_its_board():
    assert drawn().find(".//*[@class='star']").get("d").count("M") == len(BOARD.bonus_squares)
    assert drawn(stars=False).find(".//*[@class='star']") is None


def test_each_start_has_the_colour_of_the_suspect_who_begins_there():
    starts = drawn(Variant("classic", edition="2016")).findall(".//*[@class='start']/..")
    corners = {start.get("class"): start[0].get("d").partition("h")[0] for start in starts}
    assert (len(corners), corners["tone-orchid"], corners["tone-scarlett"]) == (6, "M180 0", "M140 480")


def test_a_move_keeps_every_id_and_its_order():
    after = drawn(tokens={**DEFAULT_VARIANT.starts, "plum": "g4"}, reach=["g3"], turn="plum")
    ids = [[part.get("id") for part in board.findall(".//*[@id]")] for board in (drawn(), after)]
    assert ids[0] == ids[1]
    assert {f"mansion-{card}" for card in DEFAULT_VARIANT.suspects} <= set(ids[0])


def test_the_board_names_rooms_and_passages_and_tells_where_tokens_are_in_danish():
    board = drawn(tokens={"plum": "kitchen", "rope": "kitchen", "green": "g4"}, language="da")
    assert board.find(".//*[@data-area='study']/text").text == "Arbejdsværelse"
    assert board.find(f".//*[@data-area='{CENTRE}']/text").text == "Midten"
    signs = [text.text for text in board.findall(".//*[@class='sign']/text")]
    assert signs == ["Garage", "Køkken", "Opholdsstue", "Soveværelse"]
    assert board.get("aria-label") == "En plan over palæet. Køkken: Birger Blomme, Reb. Felt G4: Georg Grøn."


def test_a_familys_own_names_stay_text_and_long_ones_are_cut_but_told_apart():
    own = {"hall": "<b>&", "library": "Grandmother's room upstairs", "study": "Grandmother's room downstairs"}
    board = drawn(Variant("classic", names=tuple(own.items())))
    hall, library, study = (board.find(f".//*[@data-area='{room}']/text").text for room in own)
    assert hall == "<b>&"
    assert library[:10] != study[:10]
    assert max(len(library), len(study)) <= 20


@pytest.mark.parametrize("game", game_ids())
def test_a_board_is_small_even_with_every_place_in_reach(game):
    variant = Variant(game)
    assert len(markup(variant, language="da", reach=variant.board.spots, turn="plum")) < 20_000
