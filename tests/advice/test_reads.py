from dataclasses import replace
from random import Random

import numpy as np
import pytest

from assistant.advice import accusing_bar, advise, believe, danger, describe_hunch, describe_tell, weights
from assistant.advice.minds import Minds
from assistant.advice.position import Position
from assistant.advice.reads import naming_chance
from assistant.deduction import certainties
from assistant.record import CASE_FILE, Holds, Names
from benchmarks.boardless.opponents import Bluff
from benchmarks.boardless.table import play
from tests.support.advice import accuses, asks, computers, four
from tests.support.records import table

ROPE_THREE_TIMES = (
    asks(2, "plum rope garage", passed=[3, 0], shows=1),
    asks(2, "green rope kitchen", passed=[3, 0], shows=1),
    asks(2, "white rope bedroom", shows=3),
)


def test_a_card_asked_about_three_times_is_a_hunch_with_that_reason():
    record = computers(four(*ROPE_THREE_TIMES))
    hunch = advise(record).hunches[0]
    assert describe_hunch(hunch, Names(record)) == "The case file probably holds the rope."
    assert describe_tell(hunch, Names(record)) == "Player 3 has asked about the rope 3 times."
    assert hunch.odds == believe(record).solution.odds["rope"][CASE_FILE]
    assert hunch.odds + weights.HUNCH_LEAD <= hunch.chance < 1


def test_there_are_no_hunches_before_anyone_else_has_asked():
    assert advise(four(asks(0, "plum rope garage", shows=1, card="rope"))).hunches == ()


def test_a_card_that_the_asker_dropped_was_probably_the_one_shown():
    record = four(*(asks(1, f"plum {weapon} garage", shows=2) for weapon in ("rope", "dagger", "pistol")))
    belief = believe(computers(record))
    assert belief.chance("rope", 2) > belief.solution.odds["rope"][2] + 0.2


def test_a_room_says_less_on_a_board():
    def doubt(**other):
        belief = believe(four(asks(1, "plum rope garage", shows=2), **other))
        return belief.solution.odds["garage"][1] - belief.chance("garage", 1)

    assert 0 < doubt(edition="2012") < 0.8 * doubt()


def test_a_card_shown_to_me_makes_the_others_asked_less_likely_in_that_hand():
    belief = believe(four(asks(0, "plum rope garage", shows=1, card="rope")))
    assert belief.chance("plum", 1) < belief.solution.odds["plum"][1] - 0.05


def test_a_wrong_accuser_probably_holds_none_of_the_cards_named_and_a_person_is_read_more_warily():
    record = four(accuses(1, "plum rope garage"))
    person, computer = believe(record), believe(computers(record))
    odds = person.solution.odds["plum"][1]
    assert computer.chance("plum", 1) < odds / 3
    assert computer.chance("plum", 1) < person.chance("plum", 1) < odds / 2


def test_a_bluff_is_never_ruled_out():
    belief = believe(four(*ROPE_THREE_TIMES))
    assert belief.chance("rope", 2) > 0.02


def minds_in(record, deal):
    seen = Position(record)

    def cards_in(place):
        return np.array([seen.mask(card for card in deal if deal[card] == place)], seen.dtype)

    minds = Minds(
        seen, [[cards_in(seat) for seat in record.seats]], cards_in(CASE_FILE), np.random.default_rng(0)
    )
    for entry in seen.questions:
        minds.hear(entry)
    return seen, minds


@pytest.mark.parametrize("seats", [3, 4, 6])
@pytest.mark.parametrize("seed", "abc")
def test_a_mind_knows_no_more_than_the_solver_and_nearly_as_much(seats, seed):
    game = play([Bluff] * seats, seed, 0)
    missed = 0
    for record in game.records:
        record = record.with_log(record.log[: 2 * len(record.log) // 3])
        seen, minds = minds_in(record, game.deal)
        mind = [minds.of(record.me) for _ in range(3)][-1]
        possible = certainties(record).possible
        placed = {card for card in record.cards if len(possible[card]) == 1}
        assert set(seen.cards(int(mind.placed[0]))) <= placed
        assert set(seen.cards(int(mind.open[0]))) >= {
            card for card in possible if CASE_FILE in possible[card]
        }
        missed += len(placed) - int(mind.placed[0]).bit_count()
    assert missed <= 2 * seats


@pytest.mark.parametrize("are_computers", [False, True])
@pytest.mark.parametrize("edition", [None, "2012"])
def test_each_style_names_some_card_of_each_category(edition, are_computers):
    game = play([Bluff] * 4, "a", 0, are_computers)
    record = replace(game.records[0], log=game.records[0].log[:9], edition=edition)
    seen, minds = minds_in(record, game.deal)
    for cards in record.deck.values():
        mind, last = minds.of(1), seen.mask(Random(0).sample(cards, 1))
        chances = [naming_chance(seen, 1, mind, card, [last]) for card in cards]
        assert np.mean(chances, axis=0) == pytest.approx(1, abs=1e-4)


def rival(record, seat):
    return next(rival for rival in advise(record).rivals if rival.seat == seat)


def test_only_the_asker_knows_the_card_that_i_showed():
    record = four(asks(3, "scarlett rope garage", shows=0, card="scarlett"))
    assert (rival(record, 3).knows, rival(record, 1).knows) == (("scarlett",), ())


@pytest.mark.parametrize(
    "entry",
    [
        Holds(0, "scarlett", public=True),
        asks(3, "scarlett rope garage", shows=0, card="scarlett", public=True),
    ],
)
def test_everyone_knows_a_card_shown_in_public(entry):
    assert rival(four(entry), 1).knows == ("scarlett",)
    assert rival(four(replace(entry, public=False)), 1).knows == ()


def test_everyone_can_work_out_my_card_from_my_passes():
    record = four(
        asks(3, "plum rope garage", passed=[0], shows=1),
        asks(3, "scarlett rope garage", shows=0, card="scarlett"),
    )
    assert rival(record, 2).knows == ("scarlett",)


def test_a_player_whose_question_nobody_answered_is_about_to_win():
    record = four(asks(2, "plum rope garage", passed=[3, 0, 1]), edition="2012")
    closest = advise(record).rivals[0]
    assert (closest.seat, closest.about_to_win) == (2, True)
    assert not any(rival.about_to_win for rival in advise(four()).rivals)


def test_a_player_who_is_out_is_no_danger():
    record = four(*(accuses(seat, "plum rope garage") for seat in (1, 2, 3)))
    assert (advise(record).rivals, danger(believe(record)), accusing_bar(0)) == ((), 0, 1)


def test_the_other_of_two_players_learns_from_a_peek():
    def unseen(passed):
        hand = "scarlett mustard white candlestick dagger courtyard study"
        belief = believe(table([7, 7], hand, asks(1, "plum rope garage", passed=passed), face_down=4))
        return np.bitwise_count(belief.reads.minds[1].unseen)

    assert (unseen([]) - unseen([0]) == 1).all()
