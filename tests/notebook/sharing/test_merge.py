"""A code's log beside a notebook's: no turn is doubled, and none is lost unasked."""

import random
from dataclasses import replace

import pytest

from assistant.language import UserError
from assistant.notebook.codes.codec import code_for, game_in
from assistant.notebook.codes.comparing import beside_a_code, looks_like_one_game
from assistant.notebook.setup_change import correct
from assistant.notebook.sharing.book import Book
from assistant.notebook.sharing.differences import has_news, is_plain
from assistant.notebook.sharing.joining import split
from assistant.record import Handed, Leaves, Question, Shown
from assistant.record.setup_draft import SetupDraft
from tests.support.coded_games import views

HOST, GUEST, *_, TABLE = views(24)
LOG = TABLE.log


def scanned(record):
    return game_in(code_for("0123456789", split(record)[0]))[1]


def beside(mine, theirs, pick=None, **picks):
    """Each is a record, or a log at the usual table. `pick` goes for every difference that has it."""
    mine, theirs = (TABLE.with_log(one) if isinstance(one, tuple) else one for one in (mine, theirs))
    sides = split(mine)[0], (), scanned(theirs).numbered(1001), ()
    merge = beside_a_code(*sides, picks)
    for _ in range(2):
        picks = {one.key: pick if pick in one.picks else one.usual for one in merge.differences} | picks
        merge = beside_a_code(*sides, picks)
    return merge


def log_of(*sides, **picks):
    return beside(*sides, **picks).merged().log.record.log


def caught_up(mine, theirs, pick=None):
    merge = beside(mine, theirs, pick)
    return Book(*split(mine)).taking(merge.merged(), merge.theirs, {}).joined


def kinds(merge):
    return [(one.kind, one.usual, len(one.mine or one.theirs)) for one in merge.differences]


def without(log, *indexes):
    return tuple(entry for index, entry in enumerate(log) if index not in indexes)


def with_turn(log, index, **changes):
    return (*log[:index], replace(log[index], **changes), *log[index + 1 :])


def test_a_later_code_adds_its_turns_and_the_same_code_again_adds_nothing():
    comparison = beside(LOG[:10], LOG)
    assert is_plain(comparison) and kinds(comparison) == [("new", "theirs", 14)]
    assert comparison.merged().log.record == TABLE
    assert beside(LOG, LOG).differences == []


def test_an_older_code_takes_nothing_away_unless_i_say_so():
    comparison = beside(LOG, LOG[:20])
    assert not has_news(comparison) and comparison.merged().log == comparison.mine
    assert log_of(LOG, LOG[:20], "theirs") == LOG[:20]


def test_turns_that_each_phone_logged_alone_come_together_in_the_order_of_play():
    for mine, theirs in (((10, 11, 14), (12, 13)), ((12, 13), (10, 11, 14))):
        comparison = beside(without(LOG[:15], *mine), without(LOG[:15], *theirs))
        assert not is_plain(comparison) and comparison.merged().log.record.log == LOG[:15]


def test_a_turn_that_both_logged_is_one_whatever_its_place_or_the_order_of_the_taps():
    tapped = with_turn(LOG, 3, cards=LOG[3].cards[::-1])
    comparison = beside((*without(tapped, 5), LOG[5]), LOG)
    assert comparison.differences == [] and len(comparison.merged().log.turns) == len(LOG)


def test_a_question_that_was_asked_twice_stays_twice():
    twice = (*LOG[:6], LOG[0])
    assert beside(LOG[:6], twice).merged().log.record.log == twice
    assert beside(twice, LOG[:6]).merged().log.record.log == twice


@pytest.mark.parametrize("cards", [("plum", *LOG[4].cards[1:]), ("plum", "rope", "hall")])
def test_two_versions_of_a_turn_wait_for_my_choice(cards):
    theirs = with_turn(LOG, 4, cards=cards)
    comparison = beside(LOG, theirs)
    assert kinds(comparison) == [("changed", None, 1)]
    with pytest.raises(UserError, match="Choose which is right"):
        comparison.merged()
    merged = {pick: beside(LOG, theirs, pick).merged().log for pick in ("mine", "theirs", "both")}
    assert [log.record.log for log in merged.values()] == [LOG, theirs, (*theirs[:5], *LOG[4:])]
    assert len(set(merged["both"].ids)) == len(LOG) + 1


def test_one_players_turn_is_not_doubled_though_the_phones_agree_on_neither_it_nor_the_turn_before():
    mine = with_turn(LOG[:6], 5, cards=("plum", "rope", "hall"))
    comparison = beside(mine, without(LOG[:7], 4))
    assert kinds(comparison) == [("only_mine", "mine", 1), ("changed", None, 1), ("new", "theirs", 1)]
    merged = beside(mine, without(LOG[:7], 4), **{"changed-6-1005": "theirs"}).merged().log
    assert (merged.record.log, merged.ids[:6]) == (LOG[:7], comparison.mine.ids)


@pytest.mark.parametrize("gap", [{"cards": LOG[4].cards[1:]}, {"passed": (), "shown": (Shown(None),)}])
def test_the_phone_that_caught_all_of_a_turn_is_believed(gap):
    sparse = with_turn(LOG, 4, **gap)
    assert beside(sparse, LOG).merged().log.record.log == beside(LOG, sparse).merged().log.record.log == LOG


def test_the_cards_that_i_saw_follow_their_turns_through_an_insert_and_an_edit():
    assert GUEST.log[7].shown[0].card == LOG[7].cards[2] and "plum" not in LOG[7].cards
    mine = GUEST.with_log(without(with_turn(GUEST.log, 7, cards=("plum", *LOG[7].cards[1:])), 2, 3))
    joined = caught_up(mine, HOST, "theirs")
    assert (joined.record, joined.set_aside) == (GUEST, ())


def test_i_keep_my_seat_and_my_cards_when_the_code_has_another_seating():
    draft = SetupDraft.of(HOST)
    rows = (draft.rows[0], draft.rows[2], draft.rows[1], *draft.rows[3:])
    record = caught_up(GUEST, correct(HOST, replace(draft, rows=rows)).record, "theirs").record
    assert (record.me, record.players[2].name, record.hand) == (2, GUEST.players[1].name, GUEST.hand)
    assert [[one.card for one in turn.shown] for turn in record.log] == [
        [one.card for one in turn.shown] for turn in GUEST.log
    ]


def test_hand_sizes_that_one_phone_has_settled_stay_settled():
    settled = views(3, names=("A", "B", "C", "D"))[-1]
    unsure = replace(settled, players=tuple(replace(one, cards=(4, 5)) for one in settled.players))
    assert (
        beside(unsure, settled).merged().log.record == beside(settled, unsure).merged().log.record == settled
    )


def test_turns_that_cannot_stand_together_are_refused():
    mine, theirs = ((*LOG[:3], Leaves(seat, (Handed(0), Handed(1), Handed(2)))) for seat in (4, 5))
    with pytest.raises(UserError, match="don't fit together"):
        log_of(mine, theirs, "before")
    assert log_of(mine, theirs, "theirs") == theirs


def test_whatever_each_phone_missed_every_turn_is_there_once_and_the_other_phone_agrees():
    rng = random.Random(1)
    for _ in range(40):
        mine, theirs = (without(LOG, *rng.sample(range(24), rng.randrange(12))) for _ in range(2))
        log = log_of(mine, theirs, "both")
        assert len(log) == len(set(log)) and set(log) == {*mine, *theirs}
        assert {kind for kind, *_ in kinds(beside(theirs, log))} <= {"new"}


def test_two_long_logs_with_nothing_in_common_are_laid_end_to_end():
    mine, theirs = ((LOG[at],) * 500 for at in (0, 1))
    assert log_of(mine, theirs) == (*theirs, *mine)


def test_a_game_is_known_by_its_turns_and_not_by_its_players():
    assert looks_like_one_game(split(GUEST.with_log(GUEST.log[:5]))[0], scanned(HOST))
    assert not looks_like_one_game(split(views(24, seed=2)[1])[0], scanned(HOST))
    assert not looks_like_one_game(split(GUEST.with_log(()))[0], scanned(HOST))


def test_every_seat_shows_the_same_code():
    tapped = HOST.with_log(
        replace(one, cards=one.cards[::-1]) for one in HOST.log if isinstance(one, Question)
    )
    assert len({code_for("0123456789", split(record)[0]) for record in (*views(24), tapped)}) == 1
