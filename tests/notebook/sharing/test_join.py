import json
from dataclasses import replace

import pytest

from assistant.deduction import solve
from assistant.deduction.why.phrases import Phrases
from assistant.language import UserError
from assistant.notebook.readback import read_back
from assistant.notebook.sharing.joining import SetAside, absorb, join, shareable, split
from assistant.notebook.sharing.private import PrivatePart, carry_over
from assistant.notebook.sharing.prompts import blank_prompts
from assistant.notebook.sharing.public import PublicTurn
from assistant.notebook.sharing.seats import opened
from assistant.record import (
    Handed,
    Holds,
    Lacks,
    Leaves,
    Names,
    Peek,
    Player,
    Question,
    Record,
    Shown,
    parse_record,
    record_to_json,
)
from tests.support.records import positions, table

HAND = "plum green rope dagger study garage"
ASKED = ("white", "pistol", "kitchen")
SHOWN_TO_ME = Question(0, ASKED, (1,), (Shown(2, "pistol"),))
OTHERS = Question(1, ("mustard", "wrench", "bedroom"), (), (Shown(2),))
SOMEONE = Question(1, ("plum", "wrench", "bedroom"), (), (Shown(None),))


def game(*log):
    return table([6] * 3, HAND, *log)


def as_public(*log):
    return split(table([6] * 3, "", *log, me=None))[0]


def readable(record):
    return parse_record(json.loads(json.dumps(record_to_json(record))))


def plainly(record):
    """Without what says nothing of the deal: flags, groups, and the order within an entry."""

    def plain(entry):
        entry = replace(entry, private=False, group=None)
        if isinstance(entry, Question):
            return replace(entry, shown=frozenset(entry.shown))
        return replace(entry, to=tuple(sorted(entry.to, key=repr))) if isinstance(entry, Leaves) else entry

    return record.with_log(map(plain, record.log))


@pytest.mark.parametrize("name", ["standard", "wide", "gaps", "mistakes"])
def test_the_two_parts_of_each_reference_position_join_to_the_same_game(name):
    for number, line in enumerate(positions(name)):
        record = parse_record(line["record"])
        public, private = split(record)
        joined = join(public, private)
        assert plainly(readable(joined.record)) == plainly(record)
        assert (joined.set_aside, joined.is_mended) == ((), False)
        assert split(joined.record) == (public, private)
        if name == "gaps" and number % 3 == 0:
            assert solve(joined.record).deals == solve(record).deals


def test_the_public_log_is_the_same_whatever_is_private():
    plain = split(game(SHOWN_TO_ME, OTHERS))[0]
    other = replace(SHOWN_TO_ME, shown=(Shown(2, "white"),), confirmed=(1,), extra={"note": "hm"})
    noted = table(
        [6] * 3, "scarlett white rope dagger study garage", Lacks(1, "rope"), other, Holds(1, "plum"), OTHERS
    )
    assert split(replace(noted, extra={"mine": 1}))[0] == plain
    assert (plain.record.me, plain.record.hand, plain.record.log[0].shown) == (None, (), (Shown(2),))


def test_a_private_note_takes_no_turn_number():
    record = join(*split(game(Holds(1, "white"), SHOWN_TO_ME, Lacks(1, "rope"), OTHERS))).record
    assert record.turn_numbers == (0, 1, 1, 2)
    words = Phrases(Names(record, "en"))
    assert words.turns([2, 3]) == "turn 2 and your note after turn 1"


def test_someone_may_be_me_until_i_say_that_it_was_not():
    public = as_public(SOMEONE)
    unsure = join(public, PrivatePart(0, tuple(HAND.split()))).record
    assert solve(readable(unsure)).deals == solve(game()).deals
    assert read_back(unsure.log, Names(unsure, "en")) == "Player 2 asked, someone showed a card"
    sure = join(public, split(game(SOMEONE))[1]).record
    assert solve(sure).deals == solve(game(SOMEONE)).deals < solve(game()).deals


def test_someone_is_another_if_i_hold_none_of_the_cards_but_i_am_asked_all_the_same():
    mine = PrivatePart(0, tuple(HAND.split()))
    lacking, holding = as_public(replace(SOMEONE, cards=OTHERS.cards)), as_public(SOMEONE)
    assert join(lacking, mine).record.log[0].shown == (Shown(None),)
    for public in (lacking, holding):
        joined = join(public, mine)
        asked = blank_prompts(opened(public, mine, "me").books["0"], Names(joined.record))
        assert [prompt.topic for prompt in asked] == ["who 1"]


def test_someone_may_be_me_by_a_card_that_was_missed_or_that_i_got_and_have_not_named():
    mine = PrivatePart(0, tuple(HAND.split()))
    assert join(as_public(replace(SOMEONE, cards=("white", "wrench"))), mine).record.log[0].open_answer
    left = Leaves(3, (Handed(0), Handed(1), Handed(2)))
    public = split(table([6, 6, 3, 3], "", left, replace(SOMEONE, cards=OTHERS.cards), me=None))[0]
    assert join(public, mine).record.log[1].open_answer


def test_a_seen_card_follows_its_turn_and_is_set_aside_while_it_does_not_fit():
    public, private = split(game(SHOWN_TO_ME, Lacks(1, "rope")))
    inserted = public.with_turns([PublicTurn(7, (OTHERS,)), *public.turns])
    assert join(inserted, private).record.log[1] == SHOWN_TO_ME
    wrench = replace(public.turns[0].entries[0], cards=("white", "wrench", "kitchen"))
    joined = join(public.with_turns([PublicTurn(1, (wrench,))]), private)
    assert (joined.record.log[0], joined.set_aside) == (wrench, (SetAside("card", 1, ("pistol",)),))
    deleted = public.with_turns(inserted.turns[:1])
    carried = carry_over(private, public, deleted)
    assert [entry.type for entry in join(deleted, carried).record.log] == ["lacks", "question"]
    assert SHOWN_TO_ME in join(public, carried).record.log


def test_details_stay_with_their_players_when_the_seats_are_reordered():
    public, private = split(game(SHOWN_TO_ME, Holds(1, "white")))
    players = tuple(Player("", 6, first_seat=key) for key in (2, 0, 1))
    moved = replace(public, setup=replace(public.setup, players=players))
    moved = moved.with_turns([PublicTurn(1, (Question(1, ASKED, (2,), (Shown(0),)),))])
    record = join(moved, carry_over(private, public, moved)).record
    assert (record.me, record.log[0].shown, record.log[1].seat) == (1, (Shown(0, "pistol"),), 2)


def test_a_mend_is_mine_alone_and_ends_when_the_table_changes_that_turn():
    public, private = split(game(OTHERS))
    mended = replace(OTHERS, passed=(2,), shown=(Shown(0),))
    private = absorb(game(mended), public, private, join(public, private))
    assert join(public, private).record.log == (mended,)
    assert join(public, private).is_mended
    agreed = join(public.with_turns([PublicTurn(1, (mended,))]), private)
    assert (agreed.is_mended, agreed.set_aside) == (False, ())
    otherwise = join(public.with_turns([PublicTurn(1, (SHOWN_TO_ME,))]), private)
    assert otherwise.set_aside == (SetAside("mend", 1),)


def test_a_seat_that_left_or_whose_hand_no_longer_fits_looks_on_and_knows_its_cards():
    mine = PrivatePart(0, tuple(HAND.split()))
    left = join(as_public(Leaves(0, (Handed(1),) * 3 + (Handed(2),) * 3)), mine)
    assert (readable(left.record).me, left.set_aside) == (None, ())
    assert set(solve(left.record).odds["plum"]) == {1, 2}
    shrunk = join(split(table([5, 6, 7], "", me=None))[0], mine)
    assert (readable(shrunk.record).me, shrunk.set_aside) == (None, (SetAside("hand"),))


def test_a_peek_at_a_pile_that_is_gone_is_set_aside():
    private = split(table([6, 6], HAND, Peek(5, "white"), face_down=6))[1]
    assert join(as_public(), private).set_aside == (SetAside("note", None, ("white",)),)


def test_a_peek_that_is_set_aside_outlasts_my_next_note_and_comes_back_with_its_pile():
    public, private = split(table([6, 6], HAND, peek := Peek(5, "white"), face_down=6))
    aside = join(without_pile := as_public(), private)
    private = absorb(aside.record.with_log([note := Lacks(1, "pistol")]), without_pile, private, aside)
    assert plainly(join(public, private).record).log == (note, peek)


def test_a_guests_hand_settles_no_hand_size():
    public = split(table([(4, 5)] * 4, "", me=None))[0]
    joined = join(public, PrivatePart(1, tuple(HAND.split()[:5])))
    assert readable(joined.record).players == public.setup.players


def test_two_hands_that_only_i_saw_handed_on_cannot_be_shared():
    deck = {"suspect": ("a", "b", "c"), "weapon": ("d", "e", "f")}
    log = (Leaves(1, (Handed(0, "b"),)), Leaves(2, (Handed(0, "d"),)))
    with pytest.raises(UserError, match="only one hand"):
        shareable(split(Record(deck, (Player("", 1),) * 4, 0, ("a",), log=log))[0])
