"""A game at a real table counts once, for as long as its ending stands."""

import io

from assistant.record import entry_to_json
from assistant.store import library, results
from tests.support.advice import accuses, asks, four
from tests.support.notebooks import Pad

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
