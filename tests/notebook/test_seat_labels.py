from dataclasses import replace

from assistant.notebook.pad import seat_label
from assistant.record import Names, Player
from tests.support.records import table


def test_an_unnamed_seat_is_only_its_number_where_the_buttons_are_narrow():
    four, six = (
        table([4] * 4, "plum rope study garage", face_up="white wrench"),
        table([3] * 6, "plum rope study"),
    )
    six = replace(six, players=(*six.players[:5], Player("Maja", 3)))
    assert seat_label(3, Names(four)) == "Player 4"
    assert [seat_label(seat, Names(six)) for seat in (3, 4, 5)] == ["4", "5", "Maja"]
