"""What the advice makes of missed cards, unknown answerers and players who leave."""

from dataclasses import replace

import numpy as np
import pytest

from assistant.advice import advise, believe, showing_order
from assistant.advice.minds import Minds, missed_cards
from assistant.advice.position import Position
from assistant.deduction import certainties, solve_and_draw
from assistant.record import CASE_FILE, Handed, Leaves, Question, Shown
from tests.support.advice import asks, four
from tests.support.gaps import gappy_record
from tests.support.simulated import game_with_gaps

LEAVES = Leaves(1, (Handed(0, "rope"), Handed(2), Handed(3), Handed(None, "green")))


def hands_in(record, stages):
    """`Minds` takes these. A stage is a row of seats or other places for each deal."""
    bits = np.uint32(1) << np.arange(len(record.cards), dtype=np.uint32)
    return [[(bits * (at == seat)).sum(axis=1, dtype=np.uint32) for seat in record.seats] for at in stages]


def rival(record, seat):
    return next(one for one in advise(record).rivals if one.seat == seat)


def reason(record, card, asker):
    return next(one.reason for one in showing_order(record, asker) if one.card == card)


def test_a_leaver_is_no_rival_and_is_not_the_next_to_ask():
    record = four(asks(0, "plum dagger garage", shows=1, card="plum"), LEAVES)
    assert {one.seat for one in advise(record).rivals} == {2, 3}
    assert Position(replace(record, me=None, hand=())).asker == 2


def test_a_seat_that_somebody_answers_for_is_no_rival_and_is_not_the_next_to_ask():
    record = four(asks(0, "plum dagger garage", shows=1, card="plum"))
    me, child, *rest = record.players
    record = replace(record, players=(me, replace(child, away=True), *rest))
    assert {one.seat for one in advise(record).rivals} == {2, 3}
    assert Position(replace(record, me=None, hand=())).asker == 2


def test_a_card_that_i_was_handed_is_mine_to_show_and_to_bluff_with():
    record = four(LEAVES)
    assert "rope" in [one.card for one in showing_order(record, 2)]
    assert believe(record).chance("rope", 0) == pytest.approx(1)
    assert not any({"rope", "green"} & set(one.reason.cards) for one in advise(record).questions)


def test_who_saw_a_card_in_the_leavers_hand_has_crossed_it_off_but_cannot_place_it():
    record = four(asks(3, "plum rope garage", passed=[0], shows=1, card="rope"), LEAVES)
    assert (reason(record, "rope", 3), reason(record, "rope", 2)) == ("seen", "unseen")
    assert "rope" not in rival(record, 3).knows + rival(record, 3).may_know
    assert "rope" in rival(four(replace(LEAVES, public=True)), 3).knows


def test_my_pass_tells_what_i_lacked_before_it_but_not_after_i_am_handed_cards():
    passes = asks(3, "plum dagger garage", passed=[0], shows=2)
    answer = asks(3, "plum candlestick garage", shows=0, card="candlestick")
    for log in (passes, answer, LEAVES), (answer, LEAVES, passes), (LEAVES, passes, answer):
        assert reason(four(*log), "candlestick", 2) == "deducible"
    assert reason(four(passes, LEAVES, answer), "candlestick", 2) == "seen_by_others"


def test_a_pass_is_news_again_once_the_seat_may_have_been_handed_the_card():
    both = asks(0, "plum dagger garage", passed=[1, 2], shows=3, card="plum")
    one = asks(1, "white wrench kitchen", passed=[2], shows=3)
    position = Position(four(both, one, LEAVES))
    assert set(position.cards(position.passed_on[2])) == set(both.cards)


def test_an_answer_of_mine_may_have_been_about_the_card_that_i_missed():
    record = four(asks(3, "scarlett rope", shows=0, card="scarlett"))
    assert (reason(record, "courtyard", 1), reason(record, "candlestick", 1)) == ("maybe_hinted", "unseen")


def test_a_missed_card_is_filled_in_to_fit_the_passes_and_the_answer():
    record = four(question := asks(1, "plum rope", passed=[2], shows=3))
    position, rng = Position(record), np.random.default_rng(0)
    [hands] = hands_in(record, [solve_and_draw(record, 300, rng)[1].where])
    [room], chance = missed_cards(position, question, hands, rng)
    caught, rooms = position.mask(question.cards), position.categories["room"]
    assert (np.bitwise_count(room & rooms) == 1).all() and not (room & hands[2]).any()
    assert ((room | caught) & hands[3]).all()
    fitting = np.where(hands[3] & caught, rooms & ~hands[2], rooms & hands[3])
    assert chance == pytest.approx(np.bitwise_count(fitting) / 9)


def test_the_others_saw_who_answered_although_i_did_not():
    unknown = four(
        *(Question(1, (one, "candlestick", "courtyard"), (), (Shown(None),)) for one in ("plum", "green"))
    )
    assert rival(unknown, 1).case_files < rival(four(), 1).case_files


@pytest.mark.parametrize("seed", range(30))
def test_after_a_departure_a_mind_knows_no_more_than_the_solver(seed):
    *views, _ = game_with_gaps((4, 4, 5), 4, 12, seed)
    for record in (one for one in views if one.me not in one.gone()):
        position, rng = Position(record), np.random.default_rng(0)
        _, drawn = solve_and_draw(record, 20, rng)
        [[case_file]] = hands_in(replace(record, players=record.players[:1]), [drawn.where - len(views)])
        minds = Minds(position, hands_in(record, [*drawn.earlier, drawn.where]), case_file, rng)
        for entry in record.log:
            minds.hear(entry)
            mind = minds.of(record.me)
        possible = certainties(record).possible
        placed = position.mask(card for card in possible if len(possible[card]) == 1)
        suspected = position.mask(card for card in possible if CASE_FILE in possible[card])
        assert not (mind.placed & (position.deck ^ placed)).any() and not (~mind.open & suspected).any()


@pytest.mark.parametrize("seed", range(20))
def test_every_question_has_a_score_whatever_the_gaps(seed):
    assert np.isfinite(
        [one.score for one in advise(gappy_record(seed, lies=0, spare_cards=5)).questions]
    ).all()
