"""A game at a real table counts once, for as long as its ending stands."""

import io
import json
import re

from assistant.record import entry_to_json
from assistant.store import library, results
from tests.support.advice import accuses, asks, four
from tests.support.notebooks import Pad, logged_turns
from tests.support.sharing import three_phones

ANSWER = "plum rope kitchen"


def counted(pad):
    with pad.database.read() as db:
        return [(bool(result.solved_in), result.help) for result in results.kept(db, pad.owner)]


def accuse(pad, seat, correct, cards=ANSWER):
    return pad.add(entry_to_json(accuses(seat, cards, correct)))


def test_a_win_counts_once_and_undo_and_redo_take_it_away_and_back(app):
    pad = Pad(app, four(asks(0, ANSWER, passed=[1, 2, 3])))
    pad.post("/sheet/help", help="coach")
    accuse(pad, 0, True)
    seen = [counted(pad)]
    assert re.findall(r"<dd>(\d+)", pad.client.get("/results").text) == ["1", "1"]
    for action in ("undo", "redo"):
        pad.change(action)
        seen.append(counted(pad))
    content = pad.client.get("/export").data
    library.delete(pad.database, pad.owner, pad.id)
    pad.client.post("/notebooks/import", data={"file": (io.BytesIO(content), "all.json")})
    assert [*seen, counted(pad)] == [[(True, "odds")], [], [(True, "odds")], [(True, "odds")]]


def test_my_wrong_accusation_is_one_game_lost_whoever_wins_later(app):
    pad = Pad(app, four())
    accuse(pad, 1, False, "plum rope garage")
    assert counted(pad) == []
    accuse(pad, 0, False, "plum dagger kitchen")
    accuse(pad, 2, True)
    assert counted(pad) == [(False, "odds")]


def test_the_example_does_not_count(app):
    pad = Pad(app, four())
    with pad.database.write() as db:
        library.mark_example(db, pad.id)
    accuse(pad, 0, True)
    assert counted(pad) == []


def offered(pad):
    found = re.search(r"""id="accuse".*?data-value='(.*?)'""", pad.get("/sheet").text)
    return found and " ".join(json.loads(found[1]))


def test_accuse_is_offered_with_the_answer_on_the_screen_and_afterwards_nobody_asks(app):
    pad = Pad(app, four())
    assert offered(pad) is None
    pad.add(entry_to_json(asks(0, ANSWER, passed=[1, 2, 3])))
    assert (offered(pad), pad.state["isOver"]) == (ANSWER, False)
    accuse(pad, 0, True)
    assert (offered(pad), pad.state["isOver"]) == (None, True)
    assert 'data-turn="1" data-more="0"' in pad.get("/ending").text
    pad.change("undo")
    assert (offered(pad), pad.state["isOver"], pad.get("/ending").status_code) == (ANSWER, False, 422)


def test_the_coach_offers_my_own_marks_and_tells_nothing_until_the_game_is_over(app):
    pad = Pad(app, four(asks(0, ANSWER, passed=[1, 2, 3])))
    pad.post("/sheet/help", help="coach")
    assert offered(pad) is None
    for card in (guess := "green dagger garage").split():
        pad.post("/sheet/mark", card=card, place="case_file", mark="yes")
    assert offered(pad) == guess
    accuse(pad, 0, False, guess)
    ending = pad.get("/ending", unveil=1).text
    assert 'id="unveiling"' in ending
    assert not [word for word in (*ANSWER.split(), "could-know") if word in ending.lower()]
    accuse(pad, 1, True)
    assert "could-know" in pad.get("/ending").text


def test_at_a_shared_table_each_phone_counts_its_own_result_and_loses_it_on_a_correction(app):
    ann, bo, cy = phones = three_phones(app)
    accuse(bo, 1, True, "peacock lead_pipe living_room")
    assert [[won for won, _ in counted(phone)] for phone in phones] == [[False], [True], [False]]
    assert cy.state["isOver"]
    [turn] = logged_turns(ann)
    wrong = entry_to_json(accuses(1, "peacock lead_pipe living_room"))
    assert ann.change("replace", turn=0, check=turn["check"], entries=[wrong]).status_code == 200
    assert [[won for won, _ in counted(phone)] for phone in phones] == [[], [False], []]
