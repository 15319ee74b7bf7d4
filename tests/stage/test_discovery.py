"""What is heard, how long it takes, and what a solo game does without a tap."""

from random import Random

import pytest

from assistant.engine import Setup, Variant, Walk, apply, legal_moves, new_game, stored_move, view
from assistant.stage import discovery
from assistant.stage.recap import recap
from assistant.stage.staging import stage_for
from assistant.table import play
from assistant.table.model import Saved
from assistant.table.schedule import next_due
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
        heard = {tuple(cue for _, cue in discovery.cues(view(game, seat), not shared))[-2:] for game in games}
        assert len(heard) == 1
    assert "card" in dict(discovery.cues(view(games[0], 0), not shared)).values()


def test_a_wrong_accusation_opens_the_case_file_for_the_accuser_alone_and_a_right_one_for_all():
    def found(accusation):
        table = seated(scripted(3, accusation), "anna", "bo", "sharp").with_people(lambda _: True, seen=0)
        shown = (stage(table, owner) for owner in ("anna", "bo", None))
        return [bool(discovery.unveiling(one.view, one.news)) for one in shown]

    assert found("accuse plum rope garage") == [True, False, False]
    assert found("accuse plum rope study") == [True, True, True]


def test_a_card_is_put_away_by_itself_only_in_a_solo_game_and_the_case_file_never():
    def onward(*moves, **other):
        table = seated(scripted(3, *moves), "anna", "sharp", "sharp", **other)
        return stage(table.with_people(lambda _: True, seen=0), "anna").onward

    assert onward(*ONE_CARD, "show mustard") == "continue"
    assert onward(*ONE_CARD, "show mustard", shared=True) is None
    assert onward("accuse plum rope garage") is None


def test_a_classic_turn_ends_by_itself_after_a_corridor_but_not_after_a_question():
    setup = Setup(("scarlett", "mustard", "green"), variant=Variant("classic"))
    rolled = made(new_game(setup, Random(1)), "roll", "dice 6 6")
    square = next(
        m.to for m in legal_moves(rolled) if isinstance(m, Walk) and m.to not in setup.variant.rooms
    )
    assert stage(seated(made(rolled, f"walk {square}"), "bo", "sharp", "sharp")).onward == "end"
    asked = made(rolled, "walk lounge", "ask plum rope lounge")
    answered = made(asked, f"show {legal_moves(asked)[0].card}")
    shown = stage(seated(answered, "bo", "sharp", "sharp").with_people(lambda _: True, seen=0))
    assert (shown.news.type, shown.is_choosing, shown.onward) == ("showed", True, None)


def test_a_finished_round_reads_as_its_questions_and_answers_with_only_the_cards_that_i_saw():
    game = scripted(3, *ONE_CARD, "show mustard", "stay", "ask white rope study", "show white", "stay")
    seen = stage(seated(game, "sharp", "sharp", "bo"))
    *_, first, second, _pulled, going = recap(seen.view, seen.names)
    assert (first.text, first.answer, first.cards) == (
        "Mustard · Rope · Study",
        "Mustard shows Scarlett a card.",
        (),
    )
    assert (second.answer, second.cards) == ("You show White to Mustard.", ("white",))
    assert going.text == "You stay to ask."
