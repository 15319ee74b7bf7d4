import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.language import UserError
from assistant.record.custom import DeckChanges, changed, pasted
from assistant.record.deck import Deck

CLASSIC = Deck.printed("classic")
EXPECTED = {"Suspect": ["Dr. No", "Åse"], "Weapon": ["Ice pick", "Rope"], "Room": ["Room 101", "Cook's den"]}
PLAIN = "Suspects: Dr. No, Åse\nWeapons: Ice pick, Rope\nRooms: Room 101, Cook's den"


def shown(deck):
    labels = deck.labels("en")
    return {
        name: [labels[card].name for card in deck.categories[key]]
        for key, name in deck.headings("en").items()
    }


def refusal(action, *arguments):
    with pytest.raises(UserError) as error:
        action(CLASSIC, *arguments, "en")
    return str(error.value)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace(",", ";").replace("\n", ";\r\n\r\n"),
        "\ufeffOur box\n\n" + PLAIN.replace(" ", "\xa0") + "\n\x1a",
        PLAIN.replace("Åse", "Åse, åse, A\u030ase,, ").replace(", Rope", ", and Rope"),
        "Dr. No, Åse\nIce pick, Rope\nRoom 101, Cook's den",
        "# Our box\nDr. No, Åse\nIce pick, Rope\nRoom 101, Cook's den",
        "Our box\n\nDr. No\nÅse\n\n\nIce pick\nRope\n\nRoom 101\nCook's den\n",
        "# Our box\n## Suspects (2)\n- Dr. No\n\n* Åse\n**Weapons**\n1. Ice pick\n2) Rope\n"
        "ROOMS\n-----\n• Room 101\n•Cook's den",
        'Mistænkte\n\t“Dr. No”\n\t\'Åse\'\nVåben:\n"Ice pick", "Rope"\n**Rum:** »Room 101«; Cook\'s den',
        "Our box\nSuspects\tWeapons\tRooms\nDr. No\tIce pick\tRoom 101\nÅse\t\tCook's den\n\tRope\t\n\t\t",
        "| Who | What | Where |\n|---|---|---|\n"
        "| Dr. No | Ice pick | Room 101 |\n| Åse | Rope | Cook's den |",
        "suspect,Dr. No\nweapon,Ice pick\nroom,Room 101\nsuspect,Åse\nweapon,Rope\nroom,Cook's den",
    ],
)
def test_pasted_lists_read_the_same_however_they_are_written(text):
    assert shown(pasted(CLASSIC, text, "en")) == EXPECTED


def test_any_heading_makes_a_category_and_quotes_protect_a_comma():
    deck = pasted(CLASSIC, f'{PLAIN}\nMotives:\n"Love, of course"\nGreed: plain', "en")
    assert shown(deck) == {**EXPECTED, "Motives": ["Love, of course", "Greed: plain"]}


def test_a_comma_or_a_line_break_in_a_spreadsheets_cell_stays_in_its_name():
    deck = pasted(CLASSIC, 'Who\tWhat\nPlum, junior\t\n"The\ncook"\tAxe', "en")
    assert shown(deck) == {"Suspect": ["Plum, junior", "The cook"], "Weapon": ["Axe"]}


def test_a_pasted_card_that_is_in_some_box_keeps_its_id():
    deck = pasted(CLASSIC, "Who: Oberst von Gatow, Cook\nWhat: Reb, Plum", "en")
    assert deck.categories == {"suspect": ("mustard", "cook"), "weapon": ("rope", "plum_2")}


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", "Give each list a heading"),
        ("Ann\nBo\nRope\nAxe", "Give each list a heading"),
        ("Ann\n\nBo\n\nRope\n\nAxe", "Give each list a heading"),
        ("a, b\nc, d\ne, f\ng, h", "There are more than three lists"),
        ("Ann, Bo\nWeapons: Rope, Axe", "Line 1: “Ann” has no heading above it."),
        ("Who,What\nAnn,Rope,Hall", "Line 2: “Hall” has no heading above it."),
        ("Who: Ann, Bo\nWhat:", "“Weapon” needs at least one card."),
        ("Who: Ann, Bo\nWhat: ann, Axe", "The name “Ann” is used twice."),
        ("Who: " + "Ann Bo " * 10, "is too long for a name"),
        ("Who: " + ", ".join(f"n{n}" for n in range(61)), "That makes 61 cards, but the limit is 60."),
        ("a," * 20_000, "That text is too long"),
    ],
    ids=lambda value: value[:20],
)
def test_lists_that_could_be_misread_are_refused_with_the_cause(text, error):
    assert error in refusal(pasted, text)


@given(st.lists(st.sampled_from([*"ab,;:\n\n\t\"'#*-1. ", "Who", "Rooms", "\x00", "李"]), max_size=25))
def test_any_text_gives_a_playable_deck_or_a_refusal(pieces):
    try:
        deck = pasted(CLASSIC, "".join(pieces), "en")
    except UserError as error:
        assert error.message.text("da")
    else:
        assert all(deck.categories.values())
        assert len(set(deck.cards)) == len(deck.cards) > 0


def test_cards_and_categories_can_be_renamed_added_and_removed():
    changes = DeckChanges(
        card_names={"white": "Nurse", "plum": " "},
        category_names={"suspect": "Guest"},
        removed_cards=("scarlett", "mustard", "green"),
        removed_categories=("weapon", "room"),
        added={"suspect": "Butler; Mrs Peacock"},
        new_categories=[("Motive", "Love\nGreed"), ("", "")],
    )
    assert shown(changed(CLASSIC, changes, "en")) == {
        "Guest": ["Nurse", "Mrs Peacock", "Professor Plum", "Butler"],
        "Motive": ["Love", "Greed"],
    }


def test_an_emptied_name_goes_back_to_the_printed_one_if_there_is_one():
    own = changed(CLASSIC, DeckChanges({"rope": "Cord"}, added={"weapon": "Ice pick"}), "en")
    again = changed(own, DeckChanges({"rope": "", "ice_pick": ""}), "en")
    assert shown(again)["Weapon"][-3:] == ["Rope", "Spanner", "Ice pick"]


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        (DeckChanges({"rope": "hall"}), "The name “hall” is used twice."),
        (DeckChanges(removed_categories=tuple(CLASSIC.categories)), "A deck needs at least one category."),
        (DeckChanges(new_categories=[(" ", "Love")]), "Give the new category a name."),
        (DeckChanges(new_categories=[("Room", "Attic")]), "The name “Room” is used twice."),
    ],
)
def test_changes_that_spoil_the_deck_are_refused(changes, error):
    assert refusal(changed, changes) == error
