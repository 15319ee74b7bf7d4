"""`pastes.jsonl` has forms of pasted text with the lists meant (model-labelled), and any taps they need."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.language import UserError
from assistant.record.custom import from_paste, pasted
from assistant.record.deck import Deck
from assistant.record.lists import lists_in, read_lists, read_names
from assistant.record.paste import read_paste

FORMS = [json.loads(line) for line in Path(__file__).with_name("pastes.jsonl").read_bytes().splitlines()]
CLASSIC = Deck.printed("classic")
REST = "\nWeapons: Axe, Saw\nRooms: Hut, Shed"
MEANT = [["Ann", "Bo"], ["Axe", "Saw"], ["Hut", "Shed"]]


def names(text, *fixes):
    return [found.names for found in lists_in(read_paste(text, fixes))]


def doubts(text, *fixes):
    return [str(doubt.why) for doubt in read_paste(text, fixes).doubts]


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form["form"])
def test_an_ordinary_form_gives_the_lists_meant(form):
    assert names(form["text"], *form.get("taps", ())) == form["cards"]


def test_no_reported_form_needs_a_question():
    assert [form["form"] for form in FORMS if "reported" in form["form"] and doubts(form["text"])] == []


@pytest.mark.parametrize(
    ("text", "why", "other"),
    [
        ("Who: ann, bo and cy" + REST, "“bo and cy” could be one card", [["ann", "bo and cy"], *MEANT[1:]]),
        ("Who: Ann, Bo and co" + REST, "“Bo and co” could be two cards", [["Ann", "Bo", "co"], *MEANT[1:]]),
        ("Who: Ann (a), Bo (b)" + REST, "Remarks after the names", [["Ann (a)", "Bo (b)"], *MEANT[1:]]),
        ("Who: Ann, Bo" + REST + "\nBring: wine, cake", "“Bring” is read as a category of its own", MEANT),
        ("Who: Ann, Bo" + REST + "\nWhat time: 8, 9", "“What time” is read as a category", MEANT),
        ("Who: Ann, Bo" + REST + "\n\nBarn", "“Barn” is left out", [*MEANT[:2], ["Hut", "Shed", "Barn"]]),
        ("Wer\nAnn\nBo\n\nWomit\nAxe\nSaw\n\nWo\nHut\nShed", "so they are read as cards", MEANT),
        (
            "Who\nAnn\nBo\nRope\nSaw\nWhere\nHut\nShed",
            "“Rope” usually belongs in another list.",
            [MEANT[0], ["Rope", "Saw"], MEANT[2]],
        ),
        ("Who:\nAnn\tCook\nBo\tMaid" + REST, "Some lines have several names", MEANT),
        ("Who\tAnn\tBo\nTools\tAxe\tSaw\nSpots\tHut\tShed", "which way its lists run", MEANT),
        (
            "Red,Ann,Who\nTan,Bo,Who\nDun,Pan,What\nJet,Saw,What\nAsh,Hut,Where\nSky,Shed,Where",
            "the column with “Red”",
            [MEANT[0], ["Pan", "Saw"], MEANT[2]],
        ),
    ],
    ids=lambda value: str(value)[:24],
)
def test_an_ambiguous_text_says_why_and_one_tap_gives_either_reading(text, why, other):
    paste = read_paste(text)
    doubt, piece = next(pair for pair in paste.doubts.items() if why in str(pair[0].why))
    assert names(text, f"differ {paste.keys[piece]}") == other != names(text)
    assert names(text, f"agree {paste.keys[piece]}") == names(text)
    assert str(doubt.why) not in doubts(text, f"agree {paste.keys[piece]}")


@pytest.mark.parametrize(
    ("text", "fixes"),
    [
        ("Who: Ann, Bo, Tools, Axe, Saw\nRooms: Hut, Shed", ["heading 1 Tools"]),
        ("Who: Ann, Bo, etcetera" + REST, ["out 1 etcetera"]),
        ("Who: Ann Bo" + REST, ["split0 1 Ann Bo"]),
        ("Who: Ann\nBo:" + REST, ["card 1 Bo"]),
        ("Who: Ann\nAlso:\nBo" + REST, ["merge 1 Also"]),
        ("Ann\nBo\nAxe\nSaw\nHut\nShed", ["weapon 1 Axe", "room 1 Hut"]),
        ("Who: Ann, Bo" + REST, ["out 1 Gone", "nonsense", "split9 1 Ann", "join 1 Ann", "differ 1 Bo"]),
    ],
)
def test_taps_correct_a_reading(text, fixes):
    assert (names(text, *fixes), doubts(text, *fixes)) == (MEANT, [])


@pytest.mark.parametrize(
    ("bullets", "last"),
    [
        (("- ", "- "), "Bring snacks"),
        (("1. ", "2. "), "Anna"),
        (("• ", "• "), "Knus fra Lise"),
        (("", ""), "Have fun"),
        (("", ""), "God fornøjelse"),
        (("", ""), "Page 1 of 1"),
    ],
)
def test_a_sign_off_right_under_the_last_list_is_left_out_and_one_tap_puts_it_back(bullets, last):
    text = "Who: Ann, Bo\nWeapons: Axe, Saw\nRooms:\n{}Hut\n{}Shed\n".format(*bullets) + last
    paste = read_paste(text)
    (piece,) = paste.doubts.values()
    assert (names(text), piece.text) == (MEANT, last)
    assert names(text, f"differ {paste.keys[piece]}")[2] == ["Hut", "Shed", last]


def test_a_printed_card_that_lacks_its_bullet_stays_in_its_list():
    assert names("Who:\n- Ann\n- Bo\nMrs White" + REST)[0] == ["Ann", "Bo", "Mrs White"]


def test_a_joined_name_gets_back_what_stood_between_its_halves():
    assert names("Who: Ann, Plum, Junior" + REST, "join 1 Junior")[0] == ["Ann", "Plum, Junior"]


def test_a_correction_outlasts_a_change_elsewhere_in_the_text():
    assert names("Our box\n\nWho: Cy, Ann, Oops" + REST, "out 1 Oops")[0] == ["Cy", "Ann"]


def test_what_is_left_out_is_shown():
    paste = read_paste("Our box\nNotes:\nWho: Ann, Bo, ann" + REST + "\nThanks!")
    assert [piece.text for piece in paste.left_out] == ["Our box", "Notes", "ann", "Thanks!"]


def test_an_unknown_heading_keeps_its_words_and_its_cards_keep_their_pictures():
    deck = pasted(CLASSIC, "Guests\nMrs White\nBo\n\nOur weapons\nRope\nSaw\n\nRooms\nHall\nShed", "en")
    assert deck.headings("da") == {"suspect": "Guests", "weapon": "Våben", "room": "Værelse"}
    assert deck.categories["suspect"] == ("white", "bo")


def test_names_that_look_like_bullets_or_headings_stay_cards():
    text = "Who\nA. Smith\nB. Jones\nWeapons\nAxe\nRum\nRooms\n1. sal\n2. sal"
    assert [found.names for found in read_lists(text)] == [
        ["A. Smith", "B. Jones"],
        ["Axe", "Rum"],
        ["1. sal", "2. sal"],
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bow and arrow", ["Bow and arrow"]),
        ("Økse, Sav og Kniv", ["Økse", "Sav", "Kniv"]),
        ("Weapons:\no\tAxe\no\tSaw\no\taxe", ["Axe", "Saw"]),
        ("1. sal", ["1. sal"]),
    ],
)
def test_a_field_that_adds_cards_reads_one_list(text, expected):
    assert read_names(text) == expected


BITS = [
    *"ab,,;:\n\n\n\t|\"'#*-1.?([)] \0李✅",
    "Who",
    "Rooms",
    "Rope",
    "Ann",
    " and ",
    "\n\n",
    "---",
    "  ",
    "1. ",
]


@given(
    st.lists(st.sampled_from(BITS), max_size=40).map("".join)
    | st.sampled_from([form["text"] for form in FORMS]),
    st.data(),
)
def test_any_text_and_any_taps_lose_no_piece_and_give_a_deck_or_a_refusal(text, data):
    fixes = []
    for _ in range(4):
        paste = read_paste(text, fixes)
        shown = {piece for pile in paste.piles for piece in (*pile.starts, *pile.cards)}
        assert shown | set(paste.left_out) == set(paste.pieces)
        with suppress(UserError):
            deck = from_paste(CLASSIC, paste, "en")
            assert len(set(deck.cards)) == sum(piece.role == "card" for piece in paste.pieces)
        if paste.pieces:
            piece = data.draw(st.sampled_from(paste.pieces))
            action = data.draw(st.sampled_from([*paste.actions(piece), "agree", "differ"]))
            fixes.append(f"{action} {paste.keys[piece]}")
