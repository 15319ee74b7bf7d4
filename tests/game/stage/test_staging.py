"""What each device at a table is shown. The deal is in `tests/support/table_games.py`."""

from dataclasses import replace
from random import Random

from assistant.engine import parse_move
from assistant.game import absence, play, sight
from assistant.game.model import Saved
from assistant.game.stage import account, choices, moments
from assistant.game.stage.help import CardStatus
from assistant.game.stage.staging import stage_for
from assistant.game.stage.words import table_names
from assistant.rosters import BEFORE_OPENING, Person
from tests.support.table_games import asking, scripted, seated, then

ASKED = scripted(3, *asking("mustard", "rope", "garage"))
ANSWERED = then(ASKED, "show mustard")


def stage(game, owner, level="deduce", language="en", owners=("anna", "bo", "cleo")):
    table = seated(game, *owners)
    return stage_for(Saved("id", "CODE", 0, None, table.with_help(table.people, level)), owner, language, 0)


def test_the_heading_tells_each_phone_who_is_awaited_and_only_that_one_calls():
    anna, bo = stage(ASKED, "anna"), stage(ASKED, "bo")
    assert (anna.status.text(), anna.calls) == ("Bo to show a card", False)
    assert (bo.status.text(), bo.calls) == ("Show a card", True)


def test_a_stranger_and_a_shared_screen_get_no_hand_and_nobody_gets_the_game():
    stranger, screen, bo = (stage(ASKED, owner) for owner in ("dan", None, "bo"))
    assert (stranger.kind, screen.kind, bo.kind) == ("join", "playing", "playing")
    assert not stranger.view.hand and not screen.view.hand and "mustard" in bo.view.hand
    assert [one.seating.game for one in (stranger, screen, bo)] == [None] * 3


def test_a_passed_phone_is_covered_until_the_awaited_person_takes_it():
    covered = stage(ASKED, "home", owners=("home", "home", "cleo"))
    assert (covered.kind, covered.wanted.name) == ("cover", "Bo")
    assert not covered.view.hand


def test_the_account_names_a_shown_card_only_to_the_two_who_saw_it():
    def told(owner):
        shown = stage(ANSWERED, owner)
        [line] = [line for line in account.lines(shown.view, shown.names) if line.kind == "showed"]
        return line.text, line.cards

    assert told("anna") == ("Bo shows you Mustard.", ("mustard",))
    assert told("bo") == ("You show Mustard to Anna.", ("mustard",))
    assert told("cleo") == told(None) == ("Bo shows Anna a card.", (None,))


def test_the_account_gives_a_stand_in_its_own_moves_even_when_the_seat_is_taken_back():
    table = seated(scripted(3, "roll", "dice 6 6"), "anna", "bo", "cleo", computers={"scarlett": "sharp"})
    table = play.computer_move(table, parse_move("walk garage"), Random(0), 0)
    table = absence.hand_back(table, "anna", "scarlett", 0)
    table = play.make_move(table, "anna", parse_move("ask mustard rope garage"), table.number, Random(0), 0)

    def told(owner):
        shown = stage_for(Saved("id", "CODE", 0, None, table), owner, "en", 0)
        return [
            line.text
            for line in account.lines(shown.view, shown.names)
            if line.kind in ("rolled", "walked", "asked")
        ]

    assert told("anna") == [
        "You roll 12.",
        "The computer goes to the garage.",
        "You ask about Mustard, the rope and the garage.",
    ]
    assert told("cleo")[1] == "Anna goes to the garage."


def test_a_team_goes_by_its_names_while_they_are_short_and_then_by_a_number():
    table = seated(scripted(2), "anna", "bo", teams=True)

    def called(mate):
        team = replace(table, people=(*table.people, Person(3, "mate", mate, "scarlett")))
        return table_names("en", team).player(0)

    assert (called("Cleo"), called("Annemette Wommelsdal")) == ("Anna/Cleo", "Team 1")


def test_with_one_long_name_everybody_goes_by_a_short_one_and_the_record_keeps_them_whole():
    given = ["Christopher Vestergaard", "Christian Holm", "Christian Berg"]
    table = seated(ASKED, "phone", "phone", "other")
    people = tuple(replace(one, name=name) for one, name in zip(table.people, given, strict=True))
    shown = stage_for(Saved("id", "CODE", 0, None, replace(table, people=people)), "phone", "en", 0)
    assert list(map(shown.called, people)) == ["Christopher", "Christian H", "Christian B"]
    assert shown.status.text() == "Christian H to show a card"
    assert [player.name for player in shown.view.record.players] == given


def test_a_covers_heading_names_nobody_but_the_player_that_it_asks_for():
    def heading(seen):
        table = seated(ANSWERED, "phone", "phone", "phone").with_people(lambda one: one.id == 1, seen=seen)
        return stage_for(Saved("id", "CODE", 0, None, table), "phone", "en", 0).status.text()

    headings = map(heading, (BEFORE_OPENING, ASKED.number, ANSWERED.number))
    assert list(headings) == ["A new case", "For your eyes only", "Bo to play"]


def test_no_seat_has_the_name_of_a_card_or_of_another_seat():
    def called(*given, language="en"):
        table = seated(scripted(4), "anna", "bo", "casual", "sharp")
        people = tuple(replace(one, name=name) for one, name in zip(table.people, given, strict=True))
        names = table_names(language, replace(table, people=people))
        assert not {names.brief(seat).casefold() for seat in range(4)} & {"green", "plum", "blomme"}
        return names.players(range(4))

    assert called("", "Bo") == ["Detective", "Bo", "Iris", "Otto"]
    assert called("green", "Plum Jensen") == ["Detective green", "Detective Plum Jensen", "Iris", "Otto"]
    assert called("Anna Green", "Greenaway")[:2] == ["Anna Green", "Greenaway"]
    danish = called("Blomme", "iris Dahl", language="da")
    assert danish == ["Detektiv Blomme", "iris Dahl", "Robo-Iris", "Otto"]


def test_a_run_of_passes_is_one_sentence_and_marks_each_seat():
    bo = stage(scripted(3, *asking("plum", "rope", "study")), "bo")
    passes = [line.text for line in account.lines(bo.view, bo.names) if line.kind == "passed"]
    assert passes == ["You and Cleo have none of them."]
    assert [badge.answer for badge in bo.badges] == ["", "passed", "passed"]


def test_only_the_player_in_turn_is_offered_a_roll_and_in_their_own_language():
    anna, bo = (stage(scripted(3), owner, language="da") for owner in ("anna", "bo"))
    [roll] = choices.actions(anna.view, anna.names)
    assert (roll.move, roll.is_main) == ("roll", True) and roll.label != "Roll"
    assert choices.actions(bo.view, bo.names) == []
    assert (choices.may_accuse(anna.view), choices.may_accuse(bo.view)) == (True, False)


def test_a_card_counts_as_shown_before_only_to_the_one_who_saw_it():
    bo = stage(ANSWERED, "bo").view
    assert (choices.shown_before(bo, 0), choices.shown_before(bo, 2)) == ({"mustard"}, set())


def test_the_cards_in_the_tray_say_no_more_than_the_level_of_help():
    plain, with_odds = (stage(scripted(3), "anna", level).statuses for level in ("deduce", "odds"))
    assert (plain["scarlett"], plain["plum"]) == (CardStatus("mine"), CardStatus("open"))
    assert abs(with_odds["plum"].odds - 1 / 4) < 1e-9
    assert stage(ASKED, "bo", "odds").best_to_show is None
    assert stage(ASKED, "bo", "advice").best_to_show.card in ("mustard", "garage")


def test_the_asker_walks_the_named_tokens_jump_and_only_the_others_see_the_question_laid_out():
    anna, cleo = stage(ASKED, "anna").view, stage(ASKED, "cleo").view
    walks = {motion["token"]: "path" in motion for motion in moments.motions(cleo)}
    assert walks == {"scarlett": True, "mustard": False, "rope": False}
    assert moments.latest_flourish(cleo).cards == ("mustard", "rope", "garage")
    assert moments.latest_flourish(anna) is None


def test_a_shared_phone_that_shows_one_hand_asks_to_be_passed_to_the_player_who_is_awaited():
    def wanted(game, holder):
        table = sight.uncover(seated(game, "passed", "passed", "cleo"), "passed", holder)
        shown = stage_for(Saved("id", "CODE", 0, None, table), "passed", "en", 0)
        return shown.wanted and shown.wanted.name

    assert (wanted(ASKED, 1), wanted(ASKED, 2)) == ("Bo", None)
    assert wanted(scripted(3, "accuse plum rope study"), 1) is None
