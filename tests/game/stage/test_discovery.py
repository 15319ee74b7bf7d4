"""What is heard, how long it takes, and what a solo game does without a tap."""

from dataclasses import replace

import pytest

from assistant.engine import apply, stored_move, view
from assistant.game import play
from assistant.game.driver import next_due
from assistant.game.model import Saved
from assistant.game.stage import moments
from assistant.game.stage.account import recap
from assistant.game.stage.staging import stage_for
from assistant.jobs import Busy
from tests.support.classic import classic
from tests.support.games import then
from tests.support.table_games import asking, scripted, seated

# Seat 1 holds Mustard, the lead pipe and the garage.
ONE_CARD, THREE_CARDS = asking("mustard", "rope", "study"), asking("mustard", "lead_pipe", "garage")


def made(game, *moves):
    return apply(game, *(stored_move(move, game.setup.variant) for move in moves))


def stage(table, owner="bo"):
    return stage_for(Saved("id", None, 1, next_due(table), table), owner, "en", 0)


def asked_of_bo(question, **other):
    return seated(scripted(3, *question), "sharp", "bo", "sharp", **other)


def test_a_lone_players_only_card_is_shown_for_them_and_a_choice_is_left_to_them():
    one, three = asked_of_bo(ONE_CARD), asked_of_bo(THREE_CARDS)
    assert (play.computer_to_move(one)[0], stage(one).is_choosing, stage(one).calls) == (1, False, False)
    assert (play.computer_due(three), stage(three).is_choosing) == (None, True)


@pytest.mark.parametrize("question", [ONE_CARD, THREE_CARDS])
def test_at_a_table_that_anyone_could_watch_the_only_person_still_taps(question):
    table = asked_of_bo(question, shared=True)
    assert (play.computer_due(table), stage(table).is_choosing, stage(table).onward) == (None, True, None)


def test_a_game_that_was_saved_waiting_for_that_tap_still_takes_it():
    assert stage_for(Saved("id", None, 1, None, asked_of_bo(ONE_CARD)), "bo", "en", 0).is_choosing


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("players", [("sharp", "bo", "sharp"), ("sharp", "sharp", "bo")])
def test_every_seat_hears_the_same_and_waits_as_long_whichever_card_is_shown_of_however_many(shared, players):
    games = [scripted(3, *THREE_CARDS, f"show {card}") for card in ("mustard", "lead_pipe", "garage")]
    games.append(scripted(3, *ONE_CARD, "show mustard"))
    assert len({play.computer_due(seated(game, *players, shared=shared)) for game in games}) == 1
    for seat in (None, 0, 1, 2):
        # The tokens that a question moves are public, and shift the events' numbers.
        heard = {tuple(cue for _, cue in moments.cues(view(game, seat), not shared))[-2:] for game in games}
        assert len(heard) == 1
    assert "card" in dict(moments.cues(view(games[0], 0), not shared)).values()


def test_all_watch_an_accusation_but_a_wrong_one_shows_its_cards_to_the_accuser_alone():
    def found(*moves):
        table = seated(scripted(3, *moves), "anna", "bo", "sharp").with_people(lambda _: True, seen=0)
        shown = (stage(table, owner) for owner in ("anna", "bo", None))
        return [(opened := moments.unveiling(one.view, one.news)) and len(opened.found) for one in shown]

    assert found("accuse plum rope garage") == [3, 0, 0]
    assert found("accuse plum rope garage", "roll", "dice 1 1") == [3, None, None]
    assert found("accuse plum rope study") == [3, 3, 3]


def test_a_card_is_put_away_by_itself_only_in_a_solo_game_and_the_case_file_never():
    def onward(*moves, **other):
        table = seated(scripted(3, *moves), "anna", "sharp", "sharp", **other)
        return stage(table.with_people(lambda _: True, seen=0), "anna").onward

    assert onward(*ONE_CARD, "show mustard") == "continue"
    assert onward(*ONE_CARD, "show mustard", shared=True) is None
    assert onward("accuse plum rope garage") is None


def classic_onward(moves, level="deduce", shared=False, seen=0):
    game = classic(scarlett="q17")
    table = seated(then(game, moves) if moves else game, "bo", "sharp", "sharp", shared=shared)
    table = replace(table, help_levels={table.people[0].name: level}).with_people(lambda _: True, seen=seen)
    return stage(table).onward


IN_THE_CORRIDOR = "roll, dice 1 1, walk q19"
SHOWN_A_CARD = "roll, dice 1 1, walk library, ask mustard wrench library, show mustard"


@pytest.mark.parametrize(
    ("level", "roll", "end"),
    [("deduce", "roll", "end"), ("odds", "roll", "end"), ("advice", "roll", None), ("coach", None, None)],
)
def test_a_classic_turn_rolls_and_ends_by_itself_where_the_sheet_would_tell_of_an_answer(level, roll, end):
    onward = [classic_onward(moves, level) for moves in ("", SHOWN_A_CARD, IN_THE_CORRIDOR)]
    assert onward == [roll, end, end]


def test_a_classic_turn_waits_while_the_server_is_too_busy_to_say_what_the_sheet_knows(monkeypatch):
    def busy(*_):
        raise Busy

    monkeypatch.setattr("assistant.game.stage.help.findings", busy)
    assert {classic_onward(moves) for moves in (SHOWN_A_CARD, IN_THE_CORRIDOR)} == {None}


def test_a_classic_turn_waits_among_friends_after_no_answer_and_once_the_sheet_has_the_answer():
    assert {classic_onward(moves, shared=True) for moves in ("", SHOWN_A_CARD, IN_THE_CORRIDOR)} == {None}
    assert classic_onward("roll, dice 1 1, walk library, ask green pistol library") is None
    solved = "roll, dice 1 1, walk library, ask plum wrench library, end"
    others = "roll, dice 1 1, walk c18, end, roll, dice 1 1, walk i2, end"
    assert classic_onward(f"{solved}, {others}", seen=5) is None


def test_a_roll_with_no_alternative_makes_itself_at_any_table_but_not_in_the_centre():
    def onward(*moves):
        return stage(seated(scripted(3, *moves), "bo", "anna", "sharp", shared=True)).onward

    assert (onward(*("roll", "dice 1 1", "walk k6") * 3), onward()) == ("roll", None)


def test_a_finished_round_reads_as_its_questions_and_answers_with_only_the_cards_that_i_saw():
    game = scripted(3, *ONE_CARD, "show mustard", "stay", "ask white rope study", "show white", "stay")
    seen = stage(seated(game, "sharp", "sharp", "bo"))
    *_, first, second, _pulled, going = recap(seen.view, seen.names)
    assert (first.text, first.answer, first.cards) == (
        "Mustard · Rope · Study",
        "Hugo shows Ada a card.",
        (),
    )
    assert (second.answer, second.cards) == ("You show White to Hugo.", ("white",))
    assert going.text == "You stay to ask."
