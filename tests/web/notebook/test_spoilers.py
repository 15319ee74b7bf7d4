"""With the coach, no reply depends on what could be deduced, unless the player asks or was asked first."""

import html
import re

import pytest

from assistant.record import Accusation, Holds, Question, Shown
from tests.support.notebooks import Pad, question
from tests.support.records import table
from tests.support.setup import Form

SEEN = Question(0, ("white", "dagger", "study"), (), (Shown(1, "dagger"),))
LAST = Question(4, ("mustard", "pistol", "kitchen"), (), (Shown(5),))
# These leave Green or Plum, with the wrench in the bedroom.
NEARLY = (
    Question(0, ("scarlett", "wrench", "bedroom"), (1, 2, 3, 4, 5)),
    *(Holds(seat, card) for seat, card in enumerate(("white", "mustard", "peacock"), 2)),
)
# The twins have the same marks from the app, and differ only in their first turns.
TWINS = {
    "one can be solved": (
        [Accusation(1, ("green", "wrench", "bedroom"), False), *NEARLY],
        [Accusation(1, ("green", "dagger", "bedroom"), False), *NEARLY],
    ),
    "both are impossible": tuple(
        [
            Question(1, (card, "rope", "garage"), (2,), (Shown(3),)),
            Question(1, (card, "rope", "garage"), (), (Shown(2),)),
        ]
        for card in ("plum", "green")
    ),
}
# Every field that any route reads, so that a request gets as far as it can.
FIELDS = {"card": "plum", "place": "case_file", "mark": "yes", "turn": "1", "seat": "2", "patient": "1"}
ASKED_FOR = {"/sheet/hint", "/sheet/marks"}
CHANGE = {"id": "a", "action": "add", "entries": [question(5, "peacock rope garage", 0, "rope")]}


def twins(app, case, level):
    pads = [Pad(app, table([3] * 6, "scarlett rope garage", *first, SEEN, LAST)) for first in TWINS[case]]
    for pad in pads:
        pad.post("/sheet/help", help=level)
    return pads


def routes(app):
    """Every route of a notebook, so that a new one is tried too. Deleting comes last."""
    rules = [rule for rule in app.url_map.iter_rules() if rule.arguments == {"notebook_id"}]
    for rule in sorted(rules, key=lambda rule: rule.endpoint == "home.delete"):
        for method in sorted(rule.methods & {"GET", "POST"}):
            yield method, rule.rule.removeprefix("/notebooks/<notebook_id>")


def seen_in(reply, pad):
    """All of it, but for ids, the invitation, hashes, and the first turns as they were logged."""
    text = reply.text.replace(pad.id, "ID")
    for _ in pad.stored.record.log[:-2] if pad.stored else ():
        text = re.sub(r'(<ol class="log">\s*)<li.*?</li>\s*', r"\1", text, count=1, flags=re.DOTALL)
    text = re.sub(r'class="qr">.*?</svg>|id="code">\w+|/shared/\w+', "", text)
    text = re.sub(r'data-stamp="\d+"|"log": \[.*\]', "", text, flags=re.DOTALL)
    return reply.status_code, text


def differing(app, pads):
    def ask(pad, method, path):
        body = {"json": CHANGE} if path == "/changes" else {"data": FIELDS}
        return seen_in(pad.client.open(pad.url + path, method=method, query_string=FIELDS, **body), pad)

    return {path for method, path in routes(app) if ask(pads[0], method, path) != ask(pads[1], method, path)}


@pytest.mark.parametrize("case", TWINS)
def test_no_route_tells_two_games_apart_in_which_the_same_cards_were_seen(app, case):
    assert differing(app, twins(app, case, "coach")) <= ASKED_FOR


@pytest.mark.parametrize("suspect", ["plum", "green"])
def test_nor_does_any_route_say_whether_my_own_answer_is_right(app, suspect):
    pads = twins(app, "one can be solved", "coach")
    for pad in pads:
        pad.post("/sheet/sign")
        for card in (suspect, "wrench", "bedroom"):
            pad.post("/sheet/mark", card=card, place="case_file", mark="yes")
    assert "Your answer" in pads[0].get("/check").text
    assert differing(app, pads) == ASKED_FOR


def test_at_a_higher_level_the_same_check_finds_the_deductions(app):
    found = set().union(*(differing(app, twins(app, case, "deduce")) for case in TWINS))
    assert found >= {"", "/live", "/changes", "/mends", "/check", "/sheet", "/sheet/cell", "/sheet/review"}


@pytest.mark.parametrize("case", TWINS)
def test_no_cell_gives_a_reason_that_rests_on_a_deduction(app, case):
    pads = twins(app, case, "coach")
    for card, place in [*pads[0].cells(), *((card, None) for card in pads[0].stored.record.cards)]:
        one, other = (seen_in(pad.get("/sheet/cell", card=card, place=place), pad) for pad in pads)
        assert one == other and "answered" not in one[1] and "too long" not in one[1], (card, place)


@pytest.mark.parametrize(
    ("case", "path", "spoiler"),
    [
        ("one can be solved", "/sheet/review", "When could you know"),
        ("both are impossible", "/mends", "data-mend"),
    ],
)
def test_a_spoiler_is_shown_once_the_player_has_agreed_and_only_that_once(app, case, path, spoiler):
    pad = twins(app, case, "coach")[0]
    agreed = re.search(r'data-panel="([^"]*)">Show it this once', pad.get(path).text)[1]
    assert spoiler in pad.client.get(html.unescape(agreed)).text
    assert spoiler not in pad.get(path).text


def test_again_with_the_same_players_keeps_the_level_but_not_the_pencil_marks(app):
    pad = twins(app, "one can be solved", "coach")[0]
    pad.post("/sheet/mark", card="plum", place=2, mark="yes")
    reply = Form(pad.client, f"/notebooks/new?again={pad.id}").submit(hand=["plum", "rope", "study"])
    page = pad.client.get(reply.location).text
    assert 'data-help="coach"' in page and "data-mark=" not in page
