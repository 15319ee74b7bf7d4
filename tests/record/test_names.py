from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.language import LANGUAGES
from assistant.record import Names, Player, Record, parse_record
from assistant.record.deck import Deck
from assistant.record.editions import editions
from assistant.record.text import folded, halved
from tests.support.records import positions, table

ALIKE = st.sampled_from(
    ["", "Ann", "ann", "Ann (1)", "Player 2", "A1", "Anna B", "Å", "A\u030a", "李明", "\u200b"]
)


def on(edition, language="en", **keys):
    deck = editions()[edition].deck if isinstance(edition, str) else edition
    return Names(Record(deck, (Player("", 0),), None, (), extra=keys), language)


def seated(*names):
    return Names(replace(table([], ""), players=tuple(Player(name, 0) for name in names)))


def test_the_editions_have_the_sizes_of_their_boxes():
    assert [(key, *map(len, edition.deck.values())) for key, edition in editions().items()] == [
        ("2012", 6, 6, 9),
        ("classic", 6, 6, 9),
        ("2008", 6, 9, 9),
        ("2016", 6, 6, 9),
        ("2023", 6, 6, 9),
        ("master_detective", 10, 8, 12),
    ]


@pytest.mark.parametrize("edition", editions().values(), ids=editions())
def test_an_edition_names_every_card_in_every_language_of_the_app(edition):
    assert edition.leftovers in ("dealt", "face_up", "face_down")
    assert edition.answers in ("first", "everyone")
    for language in {*LANGUAGES, "de", "fr", "es"}:
        # Equal only if no card is missing, and none had to be numbered to be told apart.
        assert Deck.printed(edition.id).labels(language) == edition.printings[language].labels


@pytest.mark.parametrize(
    ("names", "card", "expected"),
    [
        (on("2012"), "lead_pipe", ("Lead pipe", "Lead pipe", "the lead pipe")),
        (on("2012", "da"), "plum", ("Birger Blomme", "Blomme", "Birger Blomme")),
        (on("classic"), "wrench", ("Spanner", "Spanner", "the spanner")),
        (on("classic", printing="en-US"), "dagger", ("Knife", "Knife", "the knife")),
        (on("classic", "da", printing="en"), "rope", ("Rope", "Rope", "Rope")),
        (on("classic", printing="de"), "mustard", ("Oberst von Gatow", "Gatow", "Oberst von Gatow")),
        (on("2012", printing="en-US"), "games_room", ("Game room", "Game room", "the game room")),
        (on("2012", printing="fr"), "courtyard", ("Entrée", "Entrée", "Entrée")),
        (on("classic", printing="nb"), "green", ("Sogneprest Bregne", "Bregne", "Sogneprest Bregne")),
        (on("2016", printing="it"), "peacock", ("Contessa Peacock", "Peacock", "Contessa Peacock")),
        (on("2016", printing="it"), "lounge", ("Soggiorno", "Soggiorno", "Soggiorno")),
        (on("2016", printing="nl"), "orchid", ("Dokter Li-La", "Li-La", "Dokter Li-La")),
        (on("2016", printing="sv"), "orchid", ("Dr Orchid", "Orchid", "Dr Orchid")),
        (on("2012", names={"cards": {"rope": " Cord\x1b "}}), "rope", ("Cord", "Cord", "Cord")),
        (on({"thing": ("rope", "gazebo", "ice_pick")}, "da"), "gazebo", ("Lysthus", "Lysthus", "lysthuset")),
        (on({"thing": ("rope", "gazebo", "ice_pick")}), "ice_pick", ("Ice pick", "Ice pick", "Ice pick")),
    ],
)
def test_a_card_has_a_name_a_short_name_and_a_phrase(names, card, expected):
    assert (names.card(card), names.short(card), names.phrase(card)) == expected


def test_the_edition_key_tells_apart_boxes_with_the_same_cards():
    record = replace(on("classic").record, edition="2023")
    assert (on("classic").card("white"), Names(record).card("white")) == ("Mrs White", "Chef White")


def test_a_record_without_the_key_is_recognised_by_its_cards():
    found = {Deck.of(parse_record(position["record"])).edition_id for position in positions("wide")}
    assert found == {"2012", "classic", "2008", "master_detective"}


def test_categories_have_their_usual_own_or_tidied_names():
    names = on(
        {"room": ("a",), "weapon": ("b",), "dark_motive": ("c",)},
        "da",
        names={"categories": {"room": "Sted"}},
    )
    assert [names.category(category) for category in names.record.deck] == ["Sted", "Våben", "Dark motive"]


def test_no_two_cards_look_the_same():
    names = on({"thing": ("rope", "Rope", "cord", "", "_")}, names={"cards": {"cord": "ROPE"}})
    assert [names.card(card) for card in names.record.cards] == [
        "Rope (1)",
        "Rope (2)",
        "ROPE (3)",
        "? (4)",
        "? (5)",
    ]


def test_a_short_name_gives_way_to_an_own_name_like_it():
    names = on("classic", names={"cards": {"rope": "Plum"}})
    assert (names.short("plum"), names.short("rope")) == ("Professor Plum", "Plum")


def test_players_with_the_same_name_are_told_apart_and_markup_stays_as_typed():
    names = seated("Ann", "<b>Åse & 李</b>", "ann", "")
    assert names.players(range(4)) == ["Ann (1)", "<b>Åse & 李</b>", "ann (3)", "Player 4"]


@pytest.mark.parametrize(
    ("typed", "briefs"),
    [
        (
            ["Christian Vestergaard", "Christina Vest", "Anne-Marie Dahl"],
            ["Christian", "Christina", "Anne-Marie"],
        ),
        (["Anna Berg", "anna Marie Kjær", "Anna", "Bo Berg"], ["Anna B", "anna K", "Anna", "Bo"]),
        (["Chris Andersen", "Chris Axelsen", "Chris Berg"], ["Chris An", "Chris Ax", "Chris B"]),
        (["Ida Andersen", "Ida Anderson", "Ida Berg"], ["Ida (1)", "Ida (2)", "Ida B"]),
        (["Player 1", "Player 2", "", " 李明华 "], ["Player 1", "Player 2", "Player 3", "李明华"]),
        (["Bo A\u030agaard", "Bo Aaby", "AnnemarieWommelsdahl"], ["Bo Å", "Bo A", "AnnemarieWo…"]),
    ],
)
def test_a_button_has_the_first_name_and_an_initial_where_they_clash(typed, briefs):
    assert list(map(seated(*typed).brief, range(len(typed)))) == briefs


def test_a_chosen_short_name_stands_and_a_first_name_gives_way_to_it():
    players = (
        Player("Christian Vestergaard", 0, short="Chris"),
        Player("Chris Berg", 0),
        Player("Bo", 0, short=" "),
    )
    names = Names(replace(table([], ""), players=players))
    assert list(map(names.brief, range(3))) == ["Chris", "Chris B", "Bo"]
    assert names.player(0) == "Christian Vestergaard"


@given(st.lists(st.tuples(ALIKE | st.text(max_size=6), st.none() | ALIKE), min_size=1, max_size=12))
def test_any_players_get_names_and_short_names_of_their_own(typed):
    names = Names(
        replace(table([], ""), players=tuple(Player(name, 0, short=short) for name, short in typed))
    )
    for called in (names.player, names.brief):
        assert len({folded(called(seat)) for seat in names.record.seats} - {""}) == len(typed)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_box_is_known_by_cards_that_no_other_box_has_together(language):
    boxes = {key: Deck.printed(key).labels(language) for key in editions()}
    for key, edition in editions().items():
        marks = {boxes[key][card].name for card in edition.marks}
        assert [other for other, own in boxes.items() if marks <= {one.name for one in own.values()}] == [key]


def test_a_long_name_breaks_at_its_own_hyphen_or_else_between_syllables():
    names = ("Marie-Louise", "Louise", "Wilhelmina B", "Bo")
    broken = [halved(name).replace("\N{SOFT HYPHEN}", "|") for name in names]
    assert broken == ["Marie-Louise", "Loui|se", "Wilhel|mina B", "Bo"]
