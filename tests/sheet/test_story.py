"""Every claim of Looking back, against the solver asked afresh after every turn."""

import re
from dataclasses import replace
from math import prod
from random import Random

import pytest

from assistant.advice import believe, best_questions
from assistant.bots import choose_move
from assistant.deduction import Budget, certainties, solve
from assistant.deduction.why import sentences
from assistant.engine import Setup, new_game, play, view
from assistant.record import CASE_FILE, Accusation, Cleared, Holds, Names, Question, Unclaimed
from assistant.sheet.notes import Notes
from assistant.sheet.seen import seen_only
from assistant.sheet.story import Provable, Timeline, knowing_after, lessons, own_ticks, proof, tell, victory
from tests.support.advice import accuses, asks, four
from tests.support.deck import SUSPECTS
from tests.support.simulated import game, game_with_gaps
from tests.support.table_games import asking, scripted

USUAL = (6, 6, 9)
RECORDS = {
    "three": game(USUAL, 3, 22, 1),
    "six": game(USUAL, 6, 30, 2),
    "two with cards face down": game(USUAL, 2, 18, 3, face_down=4),
    "everyone answers": game(USUAL, 4, 14, 4, "everyone"),
    "a spectator": game(USUAL, 4, 25, 5, spectator=True),
    "no turn": game(USUAL, 4, 0, 6),
    "one turn": game(USUAL, 4, 1, 6),
    **{f"gaps {seed}": game_with_gaps(USUAL, 5, 28, seed)[-1] for seed in range(6)},
}


def prefixes(record):
    return [record.with_log(record.log[:stop]) for stop in (0, *(turn.stop for turn in record.turns))]


def first_turn(solutions, card, place):
    return next(turn for turn, one in enumerate(solutions) if one.place_of(card) == place)


def assert_true(knowing, record, solutions):
    last = solutions[-1]
    answer = [card for card in record.cards if last.place_of(card) == CASE_FILE]
    assert set(knowing.known) == {Provable(c, CASE_FILE, first_turn(solutions, c, CASE_FILE)) for c in answer}
    open_cards = {card for card in record.cards if CASE_FILE in last.possible[card]} - set(answer)
    assert {card for cards in knowing.left.values() for card in cards} == open_cards
    solved = [
        turn for turn, one in enumerate(solutions) if [*map(one.place_of, answer)].count(CASE_FILE) == 3
    ]
    assert knowing.whole == min(solved, default=None)


@pytest.fixture(scope="module", params=RECORDS)
def solved(request):
    record = RECORDS[request.param]
    return record, [certainties(one) for one in prefixes(record)]


def test_each_part_is_dated_to_the_first_turn_that_proves_it_and_its_reason_cites_no_later_one(solved):
    record, solutions = solved
    story = tell(record, None)
    assert_true(story.knowing, record, solutions)
    for fact in story.knowing.known:
        assert max(record.turn_numbers[entry] for entry in proof(record, fact).entries) == fact.turn
        assert proof(record, fact._replace(turn=fact.turn - 1)) is None


def test_the_longest_miss_is_the_place_that_was_provable_and_had_no_tick_for_most_turns(solved):
    record, solutions = solved
    rng, seen = Random(1), [seen_only(one) for one in prefixes(record)]
    facts = dict.fromkeys((card, one.place_of(card)) for one in solutions for card in record.cards)
    for share in (0, 0.7, 1):
        ticks = {fact: rng.randrange(len(solutions)) for fact in facts if rng.random() < share}
        waits = {
            (card, place): sum(
                solutions[turn].place_of(card) == solutions[turn + 1].place_of(card) == place
                and seen[turn].place_of(card) != place
                and ticks.get((card, place), 999) > turn
                for turn in range(len(record.turns))
            )
            for card, place in facts
            if place is not None
        }
        missed = tell(record, frozenset(ticks.items())).missed
        assert (missed.turns if missed else 0) == max(waits.values(), default=0)
        if missed:
            card, place, turn, _ = missed.fact
            assert (waits[card, place], turn) == (missed.turns, first_turn(solutions, card, place))
            assert (missed.ended_by == "ticked") == (ticks.get((card, place)) == missed.until)
            assert missed.ended_by != "seen" or seen[missed.until].place_of(card) == place


def test_each_of_my_questions_told_me_what_the_solver_knew_after_it_and_not_before(solved):
    record, solutions = solved
    story = tell(record, None)
    mine = {
        t: one for t, one in enumerate(record.log, 1) if isinstance(one, Question) and one.by == record.me
    }
    told = lessons(record, False)
    assert [(one.turn, one.cards, one.better) for one in told] == [(t, mine[t].cards, None) for t in mine]
    for one in told:
        before, after = solutions[one.turn - 1], solutions[one.turn]
        placed = {c: after.place_of(c) for c in record.cards if after.place_of(c) != before.place_of(c)}
        assert {fact.card: fact.place for fact in one.placed} == placed
        cleared = {c for c in record.cards if CASE_FILE in before.possible[c] - after.possible[c]}
        assert set(one.cleared) == cleared - set(placed)
        assert bool(one.crosses) == (before.possible != after.possible)
        known = [s.card for s in mine[one.turn].shown if s.by is not None and before.place_of(s.card) == s.by]
        assert ([one.foreseen.card] if one.foreseen else []) == known[:1]
    assert story.questions_after == sum(turn > (story.knowing.whole or len(record.log)) for turn in mine)


def test_a_better_question_is_in_the_same_room_and_rests_on_nothing_that_came_later():
    first = asks(0, "plum dagger garage", shows=1, card="plum")
    endings = [
        [asks(0, "plum rope kitchen", shows=1, card=card), *later]
        for card, later in [("plum", []), ("kitchen", [asks(1, "green rope garage", passed=[2, 3, 0])])]
    ]
    lucky, unlucky = (lessons(four(first, *log), True)[1].better for log in endings)
    assert lucky == unlucky
    assert "kitchen" in lucky.cards and "plum" not in lucky.cards


def test_whoever_followed_the_advice_is_shown_nothing_better():
    for record in prefixes(RECORDS["three"])[:12:3]:
        for advised in best_questions(believe(record))[::4]:
            asked = record.with_log([*record.log, Question(record.me, advised.cards)])
            assert lessons(asked, True)[-1].better is None


def test_a_note_that_i_made_after_my_question_is_not_its_lesson():
    log = asks(0, "plum dagger garage", shows=1, card="plum"), Holds(2, "rope", private=True)
    assert [fact.card for fact in lessons(four(*log), False)[0].placed] == ["plum"]


def test_the_simulated_games_have_every_kind_of_story():
    stories = [tell(record, frozenset()) for record in RECORDS.values()]
    assert {one.missed and one.missed.ended_by for one in stories} == {None, "seen", "nothing"}
    assert {len(one.knowing.known) for one in stories} >= {0, 1, 3}
    assert any(one.foreseen for record in RECORDS.values() for one in lessons(record, False))
    assert any(one.questions_after for one in stories)


@pytest.mark.parametrize(("seats", "seed"), [(2, 1), (3, 2), (4, 3), (6, 4)])
def test_a_winner_knew_or_guessed_as_their_own_clues_stood_before_they_accused(seats, seed):
    rng = Random(seed)
    played = new_game(Setup(SUSPECTS[:seats]), rng)
    while not played.state.over:
        seat = played.state.awaited
        played = play(played, seat, choose_move("casual", view(played, seat), rng), rng)
    records = [view(played, seat).record for seat in range(seats)]
    assert len({len(record.turns) for record in records}) == 1, "a turn has the same number for all"
    record = records[played.state.winner]
    assert_true(victory(record).knowing, record, [certainties(one) for one in prefixes(record)[:-1]])
    names = Names(record)
    names.you = None
    proofs = [proof(record, fact).steps for fact in victory(record).knowing.known]
    told = " ".join(one.text for steps in proofs for one in sentences(steps, names))
    assert names.player(record.me) in told and not re.search(r"\b[Yy]our?\b", told)


@pytest.mark.parametrize("name", ["three", "two with cards face down", "gaps 1"])
def test_the_chance_of_a_guess_is_that_of_each_card_given_those_before_it(name):
    record = prefixes(RECORDS[name])[7]
    supposed, guess, chances = record, [], []
    for cards in record.deck.values():
        odds = solve(supposed).odds
        guess.append(max(cards, key=lambda card: odds[card].get(CASE_FILE, 0)))
        chances.append(odds[guess[-1]][CASE_FILE])
        supposed = supposed.with_log([*supposed.log, *(Cleared(one) for one in cards if one != guess[-1])])
    for correct in (True, False):
        ended = record.with_log([*record.log, Accusation(record.me, tuple(guess), correct)])
        assert tell(ended, None).accusing.chance == pytest.approx(prod(chances)) != 1


def test_a_look_in_the_case_file_is_no_clue_and_a_cleared_card_in_the_accusation_is_named():
    record = view(scripted(3, *asking("plum", "rope", "garage"), "show garage"), 0).record
    look = [Accusation(0, ("plum", "rope", "garage"), False), *map(Unclaimed, ("plum", "rope", "study"))]
    story = tell(record.with_log([*record.log, *look]), None)
    assert story.knowing.known == ()
    assert (story.accusing.chance, story.accusing.ruled_out) == (0, Provable("garage", CASE_FILE, 1, False))


def test_whoever_is_left_when_the_others_are_out_won_without_accusing():
    record = view(scripted(3), 2).record
    won = victory(record.with_log(Accusation(seat, ("plum", "rope", "garage"), False) for seat in (0, 1)))
    assert won.was_last_in and not won.has_accused and won.chance is None


def test_a_log_that_clashes_has_no_story():
    record = RECORDS["three"]
    assert tell(record.with_log([*record.log, Holds((record.me + 1) % 3, record.hand[0])]), None) is None


def test_past_the_budget_what_is_said_is_still_true_and_is_called_incomplete(solved):
    record, solutions = solved
    timeline = Timeline(record, Budget(50))
    known = knowing_after(timeline, timeline.last).known
    assert all(solutions[fact.turn].place_of(fact.card) == CASE_FILE for fact in known)
    assert not timeline.is_complete


def test_ticks_count_only_at_the_coach_and_by_the_turn_numbers_that_players_see():
    record = RECORDS["three"]
    note = Cleared(record.hand[0], private=True)
    record = record.with_log([record.log[0], note, *record.log[1:]])
    notes = Notes("coach").with_mark("c0_0", "1", "yes", 3).with_mark("c0_1", "1", "maybe", 3)
    assert own_ticks(record, notes) == {(("c0_0", 1), 2)}
    assert own_ticks(record, replace(notes, help="odds")) is own_ticks(record, Notes("coach")) is None


LOOK = [Unclaimed(card) for card in ("plum", "rope", "garage")]


@pytest.mark.parametrize(
    ("log", "is_earned"),
    [
        ([accuses(0, "green rope garage"), asks(1, "plum dagger kitchen", shows=2), *LOOK], False),
        ([accuses(1, "green rope garage"), *LOOK], True),
        ([accuses(1, "green rope garage", correct=True), Holds(1, "plum")], False),
    ],
)
def test_what_is_noted_after_my_look_or_the_ending_was_not_worked_out(log, is_earned):
    timeline = Timeline(four(*log))
    assert (timeline.solution(timeline.last).place_of("plum") is not None) == is_earned
