import pytest

from assistant.record import parse_record
from assistant.record.text import breakable
from assistant.sheet.rows import halves


def table(sizes, players):
    deck = {
        name: [f"{name}{number}" for number in range(size)] for name, size in zip("abcd", sizes, strict=False)
    }
    seats = [{"name": "", "cards": 1}] * players
    face_down = sum(sizes) - len(sizes) - players
    setup = {"deck": deck, "players": seats, "me": None, "hand": [], "face_up": [], "face_down": face_down}
    return parse_record({"format": "casefile/1", **setup, "log": []})


@pytest.mark.parametrize(
    ("sizes", "players", "left", "right", "rows"),
    [
        ((6, 6, 9), 6, "ab", "c", 12),
        ((6, 6, 9), 8, "ab", "c", 14),
        ((10, 8, 12), 10, "ab", "c", 18),
        ((12, 4, 4), 4, "a", "bc", 12),
        ((6, 6, 9, 6), 4, "ab", "cd", 18),
    ],
)
def test_the_halves_are_as_short_as_whole_categories_and_the_askers_allow(sizes, players, left, right, rows):
    assert halves(table(sizes, players)) == ((list(left), list(right)), rows)


def test_a_long_name_may_break_at_its_joint_and_a_short_one_stays_whole():
    assert breakable("Arbejdsværelse") == "Arbejds\N{SOFT HYPHEN}værelse"
    assert breakable("Stue") == "Stue"
