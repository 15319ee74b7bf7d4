from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.language import LANGUAGES, UserError
from assistant.record.custom import DeckChanges, changed
from assistant.record.deck import Deck
from assistant.record.pasted_lists import LIST_WORDS, CardList, read_list

CLASSIC = Deck.printed("classic")
NAMES = ["Dr. No", "Åse", "Room 101", "Cook's den"]


def shown(deck):
    labels = deck.labels("en")
    return {
        name: [labels[card].name for card in deck.categories[key]]
        for key, name in deck.headings("en").items()
    }


def pasted(**boxes):
    return DeckChanges(added=boxes, replaces=True)


@pytest.mark.parametrize("heading", ["", "Guests: ", "Guests:\n", "\n# Guests\n\n", "**Guests:**\n----\n"])
@pytest.mark.parametrize(
    "shape",
    [
        "{}, {}, {}, {}",
        "{}; {};{};; {};",
        "{}\t{}\t\t{}\t{}\t",
        "{}, {}, {} and {}.",
        "{}, {}, {}, og {}",
        "{}, {},\n{} & {}",
        "{}\r\n{}\r\n{}\r\n{}\r\n\r\n",
        "{}\n\n{}\n\n{}\n\n{}",
        "\ufeff{},\xa0{}, åse, A\u030ase, {}, {}\n\x1a",
        '"{}", “{}”, »{}«, and "{}"',
        *("\n".join([bullet + "{}"] * 4) for bullet in ("- ", "•", "  * ", "o\t", "✅ ", "- [ ] ")),
        *(
            "\n".join(mark % n + "{}" for n in (1, 2, 3, 4))
            for mark in ("%d. ", "(%d)", "%d ", "%d\t", "%d: ")
        ),
        "A) {}\nB) {}\nC) {}\nD) {}",
        "#1 {}\n#2 {}\n#3 {}\n#4 {}",
        *(f"{bullet} {{}} " * 4 for bullet in "•·▪●"),
        "{}\n{}\n{}\nog {}",
        "a) {}\nb) {}\nc) {}\nd) {}",
        "1. {}, 2. {}, 3. {} and 4. {}",
    ],
)
def test_a_list_reads_the_same_however_it_is_written(heading, shape):
    assert read_list(heading + shape.format(*NAMES)) == CardList("Guests" if heading else None, NAMES, False)


@pytest.mark.parametrize(
    "names",
    [["Salt and pepper", "Cloak and dagger"], ["9 iron", ".45 Colt"], ["12:30", "1.5 kg"], ["101", "102"]],
)
def test_what_belongs_to_a_name_stays_in_it(names):
    assert read_list("\n".join(names)) == CardList(None, names, False)


def test_a_floor_keeps_its_number_and_a_line_of_numbered_names_is_parted():
    assert read_list("Stuen, 1. sal, 2. sal").names == ["Stuen", "1. sal", "2. sal"]
    assert read_list("1. Køkken 2. Stue 3. Bad") == CardList(None, ["Køkken", "Stue", "Bad"], False)


def test_quotes_and_brackets_protect_a_name():
    text = '"Plum, junior", Bo (tall, thin), "Cloak and dagger"'
    assert read_list('12" pipe, 9" nail, "A, b" and "C and d"').names == [
        '12" pipe',
        '9" nail',
        "A, b",
        "C and d",
    ]
    assert read_list(text) == CardList(None, ["Plum, junior", "Bo (tall, thin)", "Cloak and dagger"], False)


@pytest.mark.parametrize("language", sorted({*LANGUAGES, *LIST_WORDS}))
def test_a_last_and_is_known_in_each_language(language):
    assert read_list(f"Ann, Bo {LIST_WORDS[language]['and']} Cy").names == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize(
    "text",
    [
        "Rooms: Shed, Loft\nMotives: Love, Greed",
        "Rooms: Shed, Loft. Motives: Love, Greed",
        "Shed\nLoft\nMotives:\nLove",
        "Shed\nLoft\n\nLove\nGreed",
        "Shed\nLoft\n---\nLove\nGreed",
        "Shed, Loft\nLove, Greed",
        "Shed, Loft; Love, Greed",
        "Shed\tLove\nLoft\tGreed",
        "| Shed | Love |\n| Loft | Greed |",
        "- Shed\n- Loft\nMotives\n- Love",
        "Shed\nLoft\nMotives\nLove",
        "Mor, Far og Søren. Økse, åre og pude.",
        "Shed\nLoft\nMOTIVES\nLove",
        "1. Shed\n2. Loft\n1. Love\n2. Greed",
        "Ann\nBo\nVåben\nØkse",
        "Kitchen, Shed, Rope, Axe",
        "- Spots\n  - Shed\n- Motives\n  - Love",
        "Our rooms are Shed, Loft. Our weapons are Axe, Pan.",
    ],
)
def test_a_box_that_seems_to_hold_several_lists_must_be_read_first(text):
    for changes in (pasted(room=text), DeckChanges(new_categories=[("Motives", text)])):
        assert changes.unread()
        assert replace(changes, read_as_one=[changes.stamp(text + "\nmore")]).unread()
        assert not replace(changes, read_as_one=[changes.stamp(text.replace("\n", "\r\n"))]).unread()


def test_a_pasted_list_takes_the_place_of_its_cards_and_an_empty_box_keeps_them():
    changes = replace(
        pasted(suspect="Guests: Oberst von Gatow, Cook", weapon="Weapons\nReb\nPlum", room=" "),
        new_categories=[("", "Motives: Love, Greed")],
    )
    deck = changed(CLASSIC, changes, "en")
    assert list(shown(deck)) == ["Guests", "Weapon", "Room", "Motives"]
    # A card that is in some box keeps its id, and so its picture.
    assert deck.categories == {
        "suspect": ("mustard", "cook"),
        "weapon": ("rope", "plum_2"),
        "room": CLASSIC.categories["room"],
        "motives": ("love", "greed"),
    }


@given(st.lists(st.sampled_from([*"ab,;:\n\n\t\"'#*-1. (", "Who", " and ", "\x00", "李"]), max_size=25))
def test_any_text_gives_a_playable_deck_or_a_refusal(pieces):
    try:
        deck = changed(CLASSIC, pasted(room="".join(pieces)), "en")
    except UserError as error:
        assert error.message.text("da")
    else:
        assert all(deck.categories.values()) and all(deck.card_names.values())
        assert len(set(deck.cards)) == len(deck.cards)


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
        (DeckChanges(new_categories=[(" ", "Love")]), "Give the new list a name."),
        (pasted(suspect="Ann, Bo", weapon="ann, Axe"), "The name “Ann” is used twice."),
        (pasted(suspect="Weapons: Axe"), "The list “Weapons” is in another list's box."),
        (pasted(room="Ann Bo " * 10), "is too long for a name"),
        (pasted(room=", ".join(f"n{n}" for n in range(49))), "That makes 61 cards, but the limit is 60."),
        (pasted(room="a," * 10_001), "That text is too long"),
        (DeckChanges(removed_cards=CLASSIC.categories["weapon"]), "“Weapon” needs at least one card."),
        (DeckChanges(new_categories=[("Room", "Attic")]), "The name “Room” is used twice."),
    ],
)
def test_changes_that_spoil_the_deck_are_refused(changes, error):
    with pytest.raises(UserError, match=error):
        changed(CLASSIC, changes, "en")
