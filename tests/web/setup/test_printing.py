"""The blank sheet: what is on it, and what never is."""

import re
from dataclasses import replace

import pytest

from assistant.record import Player
from assistant.record.deck import Deck
from assistant.record.editions import editions
from assistant.sheet.blank import blank_sheet
from tests.support.notebooks import Pad
from tests.support.simulated import SIXTY_CARDS, game


def paper(reply):
    return re.search(r'<div id="blanks".*<div id="dock"', reply.text, re.DOTALL)[0]


def rows(reply):
    return re.findall(r'<th scope="row">(.*?)</th>', paper(reply).split('class="blank"')[1])


@pytest.mark.parametrize("edition", editions())
def test_every_printing_of_every_edition_prints_its_own_names_with_no_game(client, edition):
    for tag in editions()[edition].printings:
        labels = replace(Deck.printed(edition), printing=tag).labels("en").values()
        printed = rows(client.get("/print", query_string={"deck": edition, "printing": tag}))
        assert len(set(printed)) == len(labels)
        assert {one.name for one in labels if len(one.name) <= 20 and "'" not in one.name} <= set(printed)


def test_a_notebooks_sheet_is_the_same_whoever_i_am_and_whatever_i_hold_or_have_logged(app):
    players = tuple(Player(name, 6) for name in ("Ann", "<b>Bo</b>", ""))
    records = [replace(game((6, 6, 9), 3, seed * 5, seed), players=players) for seed in range(4)]
    assert len({record.me for record in records}) > 1
    pads = [Pad(app, record) for record in records]
    (printed,) = {paper(pad.client.get("/print", query_string={"like": pad.id})) for pad in pads}
    heads = re.findall(r"<span>(.*?)</span>", printed)
    assert heads == ["Ann", "&lt;b&gt;Bo&lt;/b&gt;", "Case file"] * 4


def test_another_devices_notebook_gives_no_names(app, client):
    assert (
        client.get("/print", query_string={"like": Pad(app, game((6, 6, 9), 3, 0, 0)).id}).status_code == 404
    )


@pytest.mark.parametrize(
    ("sizes", "players", "copies"),
    [((6, 6, 9), 6, 4), ((6, 6, 9), 12, 2), ((10, 8, 12), 10, 2), (SIXTY_CARDS, 12, 1), ((27, 3, 27), 2, 1)],
)
def test_a_page_takes_as_many_sheets_as_fit_and_each_has_every_card_under_a_heading(sizes, players, copies):
    sheet = blank_sheet(Deck.of(game(sizes, 3, 0, 0)), [""] * players, "en")
    assert sheet.copies == copies
    assert len({line for block in sheet.blocks for line in block if not line.is_heading}) == sum(sizes)
    assert all(block[0].is_heading and not block[-1].is_heading for block in sheet.blocks)
