import math
from itertools import pairwise, product

import pytest

from assistant.engine import DEFAULT_VARIANT
from assistant.engine.board import CENTRE, SIDES

BOARD = DEFAULT_VARIANT.board

# Clockwise: the room, the steps to the next room, and the steps to the centre on the printed board.
PRINTED = [
    ("bedroom", 5, 9),
    ("bathroom", 3, 9),
    ("study", 14, 10),
    ("kitchen", 7, 8),
    ("dining_room", 7, 3),
    ("living_room", 7, 6),
    ("courtyard", 6, 5),
    ("garage", 6, 7),
    ("games_room", 10, 3),
]


@pytest.mark.parametrize("index", range(9))
def test_distances_are_within_a_step_of_the_printed_board(index):
    room, to_next, to_centre = PRINTED[index]
    assert abs(BOARD.distance(room, PRINTED[(index + 1) % 9][0]) - to_next) <= 1
    assert abs(BOARD.distance(room, CENTRE) - to_centre) <= 1


def test_a_roll_of_ten_is_enough_from_the_games_room_to_the_bedroom():
    assert "bedroom" in BOARD.reach("games_room", 10)


def test_the_rooms_lie_clockwise_round_the_centre():
    def bearing(room):
        xs, ys = zip(*BOARD.areas[room], strict=True)
        return math.atan2((min(ys) + max(ys) + 1) / 2 - 10, (min(xs) + max(xs) + 1) / 2 - 10)

    assert sorted(BOARD.rooms, key=bearing) == [room for room, _, _ in PRINTED]


def test_two_adjoining_doors_and_two_passages_lead_both_ways():
    assert {room: set(BOARD.shortcuts(room)) for room in BOARD.spots if BOARD.shortcuts(room)} == {
        "bedroom": {"bathroom", "living_room"},
        "bathroom": {"bedroom"},
        "living_room": {"bedroom"},
        "kitchen": {"dining_room", "garage"},
        "dining_room": {"kitchen"},
        "garage": {"kitchen"},
    }
    assert BOARD.is_passage("garage", "kitchen")
    assert not BOARD.is_passage("dining_room", "kitchen")


def test_rooms_and_corridor_tile_the_grid():
    cells = [*BOARD.squares.values(), *(cell for area in BOARD.areas.values() for cell in area)]
    assert sorted(cells) == list(product(range(BOARD.width), range(BOARD.height)))


def test_five_corridor_squares_are_bonus_squares():
    assert len(set(BOARD.bonus_squares) & set(BOARD.squares)) == 5


def test_doors_and_passages_are_drawn_where_they_lead():
    for door in (*BOARD.doors, *BOARD.adjoining_doors):
        dx, dy = SIDES[door.side]
        beyond = BOARD.areas[door.to] if door.to in BOARD.areas else [BOARD.squares[door.to]]
        assert (door.x, door.y) in BOARD.areas[door.room]
        assert (door.x + dx, door.y + dy) in beyond
    for passage in BOARD.passages:
        assert (passage.x, passage.y) in BOARD.areas[passage.room]


def test_every_path_goes_square_by_square_and_through_no_room():
    doors = {frozenset((door.room, door.to)) for door in BOARD.doors}
    for start, end in product(BOARD.spots, repeat=2):
        path = BOARD.path(start, end)
        assert (path[0], path[-1]) == (start, end)
        assert len(path) == len(BOARD.path(end, start))
        assert all(spot in BOARD.squares for spot in path[1:-1])
        for here, there in pairwise(path):
            assert {here, there} in doors or math.dist(BOARD.squares[here], BOARD.squares[there]) == 1
