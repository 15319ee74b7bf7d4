from dataclasses import replace

import pytest

from assistant.record import parse_record, record_to_json
from assistant.record.deck import Deck
from assistant.record.editions import editions
from assistant.record.setup_draft import SetupDraft
from tests.support.records import positions, table


def draft(edition, count):
    return replace(SetupDraft.new(Deck.printed(edition)), count=count).by_the_rules().dealt()


def sizes(draft):
    return [row.sizes[0] if len(row.sizes) == 1 else tuple(row.sizes) for row in draft.seated]


@pytest.mark.parametrize(
    ("edition", "hands", "face_up", "face_down"),
    [
        ("2012", [7, 7], 0, 4),
        ("2012", [6, 6, 6], 0, 0),
        ("2012", [4, 4, 4, 4], 2, 0),
        ("2012", [3, 3, 3, 3, 3], 3, 0),
        ("2012", [3] * 6, 0, 0),
        ("classic", [(4, 5)] * 4, 0, 0),
        ("2008", [5, 5, 5, 5], 0, 1),
        ("master_detective", [(2, 3)] * 10, 0, 0),
    ],
)
def test_cards_are_dealt_by_the_editions_rules(edition, hands, face_up, face_down):
    dealt = draft(edition, len(hands))
    assert (sizes(dealt), dealt.piles) == (hands, (face_up, face_down))


@pytest.mark.parametrize("edition", editions())
@pytest.mark.parametrize("leftovers", ["dealt", "face_up", "face_down"])
def test_any_table_adds_up_to_a_well_formed_record(edition, leftovers):
    for count in range(2, 11):
        for set_aside in (0, 5):
            dealt = replace(draft(edition, count), leftovers=leftovers, set_aside=set_aside).dealt()
            free = tuple(card for cards in dealt.deck.categories.values() for card in cards[1:])
            record = replace(
                dealt, hand=free[: dealt.hand_size[0]], face_up=free[::-1][: dealt.piles[0]]
            ).record()
            assert parse_record(record_to_json(record)) == record
            assert record.face_down >= set_aside


@pytest.mark.parametrize("name", ["standard", "wide", "large"])
def test_the_draft_of_a_record_gives_its_set_up_back(name):
    for position in positions(name):
        record = parse_record(position["record"]).with_log(())
        assert replace(SetupDraft.of(record).record(), edition=None) == record


def test_the_four_face_down_cards_come_and_go_with_a_game_for_two():
    two = replace(draft("2012", 4), count=2).following(4).dealt()
    three = replace(two, count=3).following(2).dealt()
    assert [(sizes(each), each.piles) for each in (two, three)] == [([7, 7], (0, 4)), ([6, 6, 6], (0, 0))]


def test_cards_set_aside_on_purpose_stay_when_a_player_joins():
    five = replace(draft("2012", 4), count=5, set_aside=3).following(4).dealt()
    assert (sizes(five), five.piles) == ([3] * 5, (0, 3))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"count": 3, "me": 3}, "Tap “Me” beside your own seat."),
        ({"leftovers": "dealt"}, "The hands add up to 16, but must add up to 18."),
        ({"hand": ("plum",)}, "Your hand: pick 3 more."),
        ({"hand": ("plum", "rope", "study", "garage", "green")}, "Your hand: 1 too many."),
        ({"face_up": ()}, "Face-up cards: pick 2 more."),
        ({"face_up": ("white", "green", "dagger")}, "Face-up cards: 1 too many."),
        ({"face_up": ("plum", "green")}, "A card can't be both in your hand and face up."),
        (
            {"hand": ("plum", "scarlett", "mustard", "peacock")},
            "One card of each category must be left for the case file.",
        ),
    ],
)
def test_a_draft_says_what_it_lacks(changes, message):
    whole = SetupDraft.of(table([4, 4, 4, 4], "plum rope study garage", face_up="white green"))
    assert whole.gap() is None
    assert str(replace(whole, **changes).gap().message) == message


def test_my_size_follows_from_my_cards_and_the_others_stay_open_until_they_are_forced():
    five = draft("classic", 5)
    cards = five.deck.cards[::4]
    for held, expected in ((3, [3, *[(3, 4)] * 4]), (4, [4, *[(3, 4)] * 4])):
        assert [player.cards for player in replace(five, hand=cards[:held]).record().players] == expected
    assert str(replace(five, hand=cards[:2]).gap().message) == "Your hand: pick all your cards."
    assert str(replace(five, hand=cards[:5]).gap().message) == "Your hand: 1 too many."
    rows = (five.rows[0], replace(five.rows[1], sizes=range(3, 4)), *five.rows[2:])
    forced = replace(five, rows=rows, hand=cards[:3]).record()
    assert [player.cards for player in forced.players] == [3, 3, 4, 4, 4]
    assert sizes(SetupDraft.of(forced).next_game()) == [(3, 4)] * 5
