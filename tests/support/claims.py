"""What each of the advice's reasons claims, checked against the record. Shares no advice code.

A kind of reason that is unknown here is a failure, so a new one needs its check.
"""

from dataclasses import replace
from functools import cached_property
from itertools import product

from assistant.deduction import certainties, fits, solve
from assistant.record import (
    CASE_FILE,
    FACE_DOWN,
    FACE_UP,
    Accusation,
    Cleared,
    Holds,
    Lacks,
    Leaves,
    Question,
    Shown,
    Unclaimed,
)


class Facts:
    def __init__(self, record):
        self.record, self.me = record, record.me
        self.log = [entry for entry in record.log if not entry.ignored]
        self.asked = [entry for entry in self.log if isinstance(entry, Question)]
        self.leaves = [entry for entry in self.log if isinstance(entry, Leaves)]
        handed = {one.card for entry in self.leaves for one in entry.to if one.seat == self.me and one.card}
        self.hand = set(record.hand) | handed
        away = {seat for seat in record.seats if record.players[seat].away}
        self.idle = record.out | away | {entry.seat for entry in self.leaves}

    @cached_property
    def possible(self):
        return certainties(self.record).possible

    def plus(self, *entries):
        return self.record.with_log([*self.record.log, *entries])

    def by(self, seat):
        return [one for one in self.asked if one.by == seat]

    def may_name(self, one, card):
        """A card that was missed may be any of its category."""
        return card in one.cards or set(self.record.deck[self.record.category_of[card]]).isdisjoint(one.cards)

    def nobody_else_holds(self, cards):
        others = set(self.record.seats) - {self.me}
        return all(others.isdisjoint(self.possible[card]) for card in cards)

    def answered_unseen(self, one, seat):
        return any(shown.by == seat and shown.card is None for shown in one.shown)

    def dropped(self, asker, card, answerer):
        *earlier, last = self.by(asker) or [None]
        about = [one for one in earlier if self.may_name(one, card)]
        stopped = about and card in about[-1].cards and not self.may_name(last, card)
        return stopped and self.answered_unseen(about[-1], answerer)

    def seen_by(self, seat):
        sights = (one.shown for one in self.asked if one.by == seat or one.public)
        exposed = {one.card for one in self.log if isinstance(one, Holds) and one.public}
        return exposed | {shown.card for answers in sights for shown in answers if shown.card}

    def shown_by_me(self, seat):
        sights = (shown for one in self.asked if one.by == seat or one.public for shown in one.shown)
        return {shown.card for shown in sights if shown.by == self.me}

    def can_place(self, seat, card):
        """With none of their own hand: the solver on what this seat saw and heard."""

        def heard(one):
            if isinstance(one, Question) and one.by != seat and not one.public:
                return replace(one, shown=tuple(Shown(shown.by) for shown in one.shown))
            if one is hidden and not one.public:
                to = (given if given.seat in (seat, None) else replace(given, card=None) for given in one.to)
                return replace(one, to=tuple(to))
            return one

        # A record can hide what only one leaver handed on, so this seat is told of the others.
        hidden = max(self.leaves, key=lambda one: len(one.unseen), default=None)
        log = [heard(one) for one in self.log if isinstance(one, Question | Leaves) or one.public]
        theirs = replace(self.record, me=None, hand=(), log=tuple(log))
        return fits(theirs) and not fits(theirs.with_log([*log, Lacks(self.me, card)]))

    def answers_to(self, cards, places):
        order = self.record.answer_order(self.me)
        holders = [seat for seat in order if seat in places]
        if holders and self.record.rules.answers == "first":
            holders, order = holders[:1], order[: order.index(holders[0])]
        hands = [[Shown(s, c) for c, place in zip(cards, places, strict=True) if place == s] for s in holders]
        passed = tuple(seat for seat in order if seat not in holders)
        return [Question(self.me, cards, passed, shown) for shown in product(*hands)]

    def lying(self, card, place):
        """Entries that put the card there."""
        if place == CASE_FILE:
            return [Cleared(one) for one in self.record.deck[self.record.category_of[card]] if one != card]
        if place == FACE_DOWN:
            return [Unclaimed(card), Cleared(card)]
        if place == FACE_UP:
            assert FACE_DOWN not in self.possible[card], "no entry tells the two apart"
            return [Unclaimed(card), Cleared(card)]
        return [Holds(place, card)]

    def settling_share(self, cards):
        """Counts the deals for each way that the cards can lie."""
        settled = 0
        for places in product(*(self.possible[card] for card in cards)):
            fixed = self.plus(*(one for pair in zip(cards, places, strict=True) for one in self.lying(*pair)))
            if fits(fixed) and all(is_proven(self.plus(one)) for one in self.answers_to(cards, places)):
                settled += solve(fixed).deals
        return settled / solve(self.record).deals

    def moved_last(self):
        return [one.by for one in self.log if isinstance(one, Question | Accusation)][-1:] == [self.me]

    def are_proven(self, cards):
        return all(self.possible[card] == {CASE_FILE} for card in cards)


def is_proven(record):
    return sum(places == {CASE_FILE} for places in certainties(record).possible.values()) == len(record.deck)


def check_question(facts, cards, purpose):
    named, hand, possible = set(purpose.cards), facts.hand, facts.possible
    peeks = len(facts.record.players) == 2 and facts.record.face_down
    passed = {card for one in facts.asked for card in one.cards if set(one.passed) - {facts.me}}
    claims = {
        "bluffs": facts.nobody_else_holds(cards) and set(cards) & hand and not peeks,
        "peeks": facts.nobody_else_holds(cards) and peeks,
        "waits": all(len(possible[card]) == 1 for card in cards),
        "unpromising": True,  # It is worded as a hunch.
        "isolates": named and named < set(cards) and set(cards) - named <= hand,
        "presses": named and named <= passed,
        "tests": named and all(possible[card] > {CASE_FILE} for card in named),
        "locates": named and all(len(possible[one]) > 1 and CASE_FILE not in possible[one] for one in named),
    }
    assert claims[purpose.kind] and named <= set(cards), (cards, purpose)
    assert purpose.kind in ("bluffs", "peeks") or not set(cards) <= hand, (cards, purpose)
    assert not purpose.chance or facts.settling_share(cards) >= purpose.chance - 1e-9, (cards, purpose)


def check_hunch(facts, hunch):
    card, tell, record = hunch.card, hunch.reason, facts.record
    seat, other = (tell.seats[0], tell.seats[-1]) if tell.seats else (None, None)
    about = [one for one in facts.asked if card in one.cards]
    askers, theirs = [one.by for one in about], facts.by(seat)
    first_pass = next((at for at, one in enumerate(about) if one.passed), len(about))
    kind = record.deck[record.category_of[card]]
    rest = [one for one in kind if one != card and CASE_FILE in facts.possible[one]]
    pairs = list(product(record.seats, repeat=2))
    claims = {
        "repeated": seat != facts.me and askers.count(seat) == tell.times > 1,
        "shared": len(set(tell.seats)) > 1 and set(tell.seats) <= set(askers),
        "pressed": seat in askers[first_pass + 1 :],
        "others_dropped": rest and all(any(facts.dropped(a, one, b) for a, b in pairs) for one in rest),
        "dropped": facts.dropped(seat, card, other),
        "answered": sum(facts.answered_unseen(one, seat) for one in about) == tell.times > 1,
        "avoided": len(theirs) == tell.times > 1 and not any(facts.may_name(one, card) for one in theirs),
        "pattern": True,  # It says nothing about the record.
    }
    assert facts.possible[card] > {hunch.place} and claims[tell.kind], hunch


def check_showing(facts, showing):
    card, asker = showing.card, showing.asker
    answered = [one for one in facts.asked if facts.me in [shown.by for shown in one.shown]]
    may_have_answered = any(facts.may_name(one, card) for one in answered)
    claims = {
        "seen": card in facts.seen_by(asker),
        "deducible": showing.reason == "deducible" and facts.can_place(asker, card),
        "seen_by_others": any(one.by != asker and Shown(facts.me, card) in one.shown for one in answered),
        "hinted": any(card in one.cards for one in answered),
        "maybe_hinted": may_have_answered,
        "unseen": not may_have_answered and card not in facts.seen_by(asker),
    }
    assert card in facts.hand and claims[showing.reason], showing


def check_rival(facts, rival):
    assert all(facts.can_place(rival.seat, card) for card in rival.knows), rival
    assert set(rival.may_know) <= facts.hand - facts.shown_by_me(rival.seat), rival


def check_verdict(facts, verdict):
    if_right = facts.plus(Accusation(0, verdict.cards, True))
    assert fits(if_right) and verdict.proven == facts.are_proven(verdict.cards), verdict
    others = [player for seat, player in enumerate(facts.record.players) if seat != facts.me]
    assert not verdict.is_read or all(player.computer for player in others), verdict
    if verdict.exact and not verdict.proven:
        assert abs(solve(if_right).deals / solve(facts.record).deals - verdict.odds) < 1e-6, verdict


def check_timing(facts, verdict):
    """For a player who is still in the game."""
    assert facts.moved_last() or verdict.turn == "theirs", verdict
    assert verdict.set_off is not None or facts.record.edition != "2012", verdict
