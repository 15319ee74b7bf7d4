"""The classic game's walks, against a brute force that tries every step and knows only the map."""

from random import Random

import pytest

from assistant.engine import IllegalMove, Walk, apply, routes, view
from tests.support.classic import CLASSIC, classic, offered
from tests.support.games import then

BOARD = CLASSIC.board
NAMED = {cell: square for square, cell in BOARD.squares.items()}


def steps_from(spot):
    if spot in BOARD.rooms:
        return [door.to for door in BOARD.doors if door.room == spot]
    x, y = BOARD.squares[spot]
    beside = [NAMED[at] for at in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if at in NAMED]
    return beside + [door.room for door in BOARD.doors if door.to == spot]


STEPS = {spot: steps_from(spot) for spot in BOARD.spots}


def every_walk(start, roll, taken):
    """All that enter a room or use the whole roll, or failing those the longest."""
    entering, walking = [], [(start,)]
    for _ in range(roll):
        longer = [(*way, to) for way in walking for to in STEPS[way[-1]] if to not in way and to not in taken]
        entering += [way for way in longer if way[-1] in BOARD.rooms]
        going_on = [way for way in longer if way[-1] not in BOARD.rooms]
        if not going_on:
            return entering or [way for way in walking if len(way) > 1]
        walking = going_on
    return entering + walking


@pytest.mark.parametrize("roll", range(1, 13))
def test_the_walks_offered_and_accepted_are_those_of_a_brute_force(roll):
    rng = Random(roll)
    cramped = ["h25", "j1", "o2", "v14", "w21", "q25", "b18", "g3", "s6"]
    for start in (*rng.sample(BOARD.rooms, 4), *rng.sample(cramped, 4), *rng.sample(BOARD.spots, 6)):
        near = [spot for spot in BOARD.reach(start, rng.choice([3, 4, 7])) if spot in BOARD.squares]
        others = rng.sample(near, min(len(near), rng.randint(0, 5)))
        tokens = dict(zip(CLASSIC.suspects, [start, *others, *["hall"] * 5], strict=False))
        game, walks = classic(1 if roll == 1 else 2, **tokens), set(every_walk(start, roll, set(others)))
        assert ("wait" in offered(game)) == (not walks)
        if not walks:
            continue
        game = then(game, "roll, dice 1" if roll == 1 else f"roll, dice {roll // 2} {roll - roll // 2}")
        paths = routes(view(game, 0)).paths
        assert set(paths) == {way[-1] for way in walks} and set(paths.values()) <= walks
        for spot in BOARD.reach(start, roll + 1):
            if spot in paths:
                assert apply(game, Walk(spot)).events[len(game.events)].path == paths[spot]
            else:
                with pytest.raises(IllegalMove):
                    apply(game, Walk(spot))
