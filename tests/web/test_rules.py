"""The rules page, and the way back from it."""

import pytest

from assistant.engine import Bonus


def test_the_rules_show_the_board_and_every_bonus_card(client):
    page = client.get("/rules").text
    assert 'data-spot="kitchen"' in page
    assert page.count("of-bonus") == len(Bonus)
    assert 'href="/play"' in page


def test_the_rules_are_in_danish_too(client):
    page = client.get("/rules", headers={"Accept-Language": "da"}).text
    assert "Var det Pernille Purpurrød med rebet i køkkenet?" in page


@pytest.mark.parametrize("game", ["/tables/Ab-9_x", "/tables/Ab-9_x?screen", "/play"])
def test_opened_from_a_game_the_rules_lead_back_to_it(client, game):
    page = client.get("/rules", headers={"Referer": f"http://localhost{game}"}, follow_redirects=True).text
    assert f'href="{game}"' in page
    assert "Back to the game" in page


@pytest.mark.parametrize(
    "address", ["//example.test/play", "http://example.test/play", "javascript:1", "/", "http://["]
)
def test_the_way_back_never_leads_anywhere_else(client, address):
    reply = (
        client.get("/rules", query_string={"back": address}),
        client.get("/rules", headers={"Referer": address}),
    )
    assert [(page.status_code, "Back to the game" in page.text) for page in reply] == [(200, False)] * 2


@pytest.mark.parametrize(
    ("query", "told", "untold"),
    [
        ("", ["up to that many", "go to the centre", "Two players"], ["House rule", "shuts it"]),
        (
            "game=classic",
            ["exactly that many", "shuts it", "wherever you stand"],
            ["centre", "onus", "Two players", "on the table"],
        ),
        ("game=classic&dice=0", ["no dice", "From your start square"], ["Roll,", "shuts it"]),
        ("dice=0", ["centre is next to every room", "go to the centre"], ["highest roll", "stop on a star"]),
        ("dice=1", ["only one die", "up to that many"], ["no dice"]),
        ("table=gone", ["up to that many"], ["exactly that many"]),
    ],
)
def test_the_rules_follow_the_game_and_its_house_rule(client, query, told, untold):
    page = client.get(f"/rules?{query}").text.partition("<main")[2]
    assert (
        [words for words in told if words not in page] == [words for words in untold if words in page] == []
    )
