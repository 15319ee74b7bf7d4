"""Reads the advice's English sentences back, and checks each against the record. Shares no advice code.

A sentence that no rule knows is a failure, so new wording needs its check.
"""

import re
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
    Names,
    Question,
    Shown,
    Unclaimed,
)

RULES = {}
TIMES = {"twice": 2, "three times": 3, "four times": 4}


class PlainNames(Names):
    """Names that can be read back."""

    def phrase(self, card):
        return f"<{card}>"

    def player(self, seat):
        return f"P{seat}"


def rule(pattern):
    def register(check):
        RULES[re.compile(pattern.replace("CARDS", "(<[^.]*>)").replace("SEAT", r"P(\d+)"))] = check
        return check

    return register


def _value(text):
    if text.startswith("<"):
        return re.findall("<(.*?)>", text)
    if text.startswith("P"):
        return [int(seat) for seat in re.findall(r"\d+", text)]
    return TIMES.get(text) or int(text.removesuffix(" times"))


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

    def check(self, text, about=None):
        """`about` is what the text stands beside: the cards of a question or a guess, or a seat."""
        for sentence in re.split(r"(?<=\.) ", text) if text else ():
            found = [(pattern, match) for pattern in RULES if (match := pattern.fullmatch(sentence))]
            assert len(found) == 1, f"no single rule for {sentence!r}"
            pattern, match = found[0]
            assert RULES[pattern](self, about, *map(_value, match.groups())), (sentence, about)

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


# Questions.
@rule(r"A bluff: nobody can answer, so you learn nothing\.")
def _(facts, cards):
    peeks = len(facts.record.players) == 2 and facts.record.face_down
    return facts.nobody_else_holds(cards) and set(cards) & facts.hand and not peeks


@rule(r"A bluff: nobody can answer, so you get to look at a face-down card\.")
def _(facts, cards):
    return facts.nobody_else_holds(cards) and len(facts.record.players) == 2 and facts.record.face_down


@rule(r"You already know where all of these cards are\.")
def _(facts, cards):
    return all(len(facts.possible[card]) == 1 for card in cards) and not set(cards) <= facts.hand


@rule(r"You hold the rest, so the answer can only be about CARDS\.")
def _(facts, cards, named):
    return set(named) < set(cards) and set(cards) - set(named) <= facts.hand


@rule(r"Follows up on CARDS, which someone else has passed on\.")
def _(facts, cards, named):
    passed = {card for one in facts.asked for card in one.cards if set(one.passed) - {facts.me}}
    return set(named) <= passed & set(cards)


@rule(r"Tests CARDS, which may be in the case file\.")
def _(facts, cards, named):
    return all(card in cards and facts.possible[card] > {CASE_FILE} for card in named)


@rule(r"Tries to place CARDS, which can't be in the case file\.")
def _(facts, cards, named):
    places = [facts.possible[card] for card in named]
    return set(named) <= set(cards) and all(len(one) > 1 and CASE_FILE not in one for one in places)


@rule(r"Any answer settles the case\.")
def _(facts, cards):
    return facts.settling_share(cards) == 1


@rule(r"The odds that it settles the case are at least (\d+)%\.")
def _(facts, cards, percent):
    return round(100 * facts.settling_share(cards)) >= percent


# Tells.
@rule(r"SEAT has asked about CARDS (twice|\w+ times)\.")
def _(facts, _, seat, cards, times):
    return seat != facts.me and sum(cards[0] in one.cards for one in facts.by(seat)) == times


@rule(r"(P.*) have each asked about CARDS\.")
def _(facts, _, seats, cards):
    return len(set(seats)) > 1 and all(any(cards[0] in one.cards for one in facts.by(s)) for s in seats)


@rule(r"SEAT asked about CARDS after a pass on that card\.")
def _(facts, _, seat, cards):
    about = [one for one in facts.asked if cards[0] in one.cards]
    first = next(index for index, one in enumerate(about) if one.passed)
    return seat in [one.by for one in about[first + 1 :]]


@rule(r"For each other candidate, a player stopped asking once they got an answer\.")
def _(facts, card):
    category = facts.record.deck[facts.record.category_of[card]]
    pairs = list(product(facts.record.seats, repeat=2))
    rest = [other for other in category if other != card and CASE_FILE in facts.possible[other]]
    return rest and all(any(facts.dropped(asker, other, seat) for asker, seat in pairs) for other in rest)


@rule(r"SEAT stopped asking about CARDS once SEAT had answered\.")
def _(facts, _, asker, cards, answerer):
    return facts.dropped(asker, cards[0], answerer)


@rule(r"SEAT has answered a question about CARDS (twice|\w+ times), with a card that you didn't see\.")
def _(facts, _, seat, cards, times):
    return sum(cards[0] in one.cards and facts.answered_unseen(one, seat) for one in facts.asked) == times


@rule(r"SEAT has asked (twice|\w+ times), but never about CARDS\.")
def _(facts, _, seat, times, cards):
    return len(facts.by(seat)) == times and not any(facts.may_name(q, cards[0]) for q in facts.by(seat))


@rule(r"SEAT (?:probably holds|may well hold) CARDS\.")
def _(facts, _, seat, cards):
    return facts.possible[cards[0]] > {seat}


@rule(r"The case file (?:probably holds|may well hold) CARDS\.")
def _(facts, _, cards):
    return facts.possible[cards[0]] > {CASE_FILE}


# Showing, and rivals.
@rule(r"SEAT has already seen CARDS\.")
def _(facts, _, seat, cards):
    return cards[0] in facts.seen_by(seat)


@rule(r"SEAT can already work out that you hold CARDS\.")
def _(facts, _, seat, cards):
    return facts.can_place(seat, cards[0])


@rule(r"You have already shown CARDS to someone else\.")
def _(facts, asker, cards):
    return any(one.by != asker and Shown(facts.me, cards[0]) in one.shown for one in facts.asked)


@rule(r"You have answered a question about CARDS before\.")
def _(facts, _, cards):
    return any(cards[0] in one.cards and facts.me in [s.by for s in one.shown] for one in facts.asked)


@rule(r"You may have answered a question about CARDS before\.")
def _answered(facts, _, cards):
    return any(facts.may_name(one, cards[0]) and facts.me in [s.by for s in one.shown] for one in facts.asked)


@rule(r"You have no safer card than CARDS, which you haven't answered about before\.")
def _(facts, asker, cards):
    return not _answered(facts, asker, cards) and cards[0] not in facts.seen_by(asker)


@rule(r"Can know that you hold CARDS\.")
def _(facts, seat, cards):
    return all(facts.can_place(seat, card) for card in cards)


@rule(r"Can probably work out that you hold CARDS\.")
def _(facts, seat, cards):
    return set(cards) <= facts.hand - facts.shown_by_me(seat)


@rule(r"SEAT (?:may be about to win|can probably work out the whole case file|can narrow it down .*)\.")
def _(facts, about, seat):
    return seat == about != facts.me and seat not in facts.idle


# Timing.
@rule(r"The case file holds CARDS\.")
def _(facts, _, cards):
    return facts.are_proven(cards)


@rule(r"(?:Best guess:|The cards to name are) CARDS\.")
def _(facts, guess, cards):
    return tuple(cards) == guess and fits(facts.plus(Accusation(0, guess, True)))


@rule(r"Exact odds: (\d+)%\.")
def _(facts, guess, percent):
    share = solve(facts.plus(Accusation(0, guess, True))).deals / solve(facts.record).deals
    return abs(100 * share - percent) < 1


@rule(r"Accuse if it is still your turn\.")
def _(facts, guess):
    return facts.are_proven(guess) and facts.moved_last() and facts.record.edition != "2012"


@rule(r"Gamble if it is still your turn\.")
def _(facts, guess):
    return not facts.are_proven(guess) and facts.moved_last() and facts.record.edition != "2012"


@rule(r"(?:Accuse when it is your turn|Set off for the centre, and accuse)\.")
def _(facts, guess):
    return facts.are_proven(guess)


@rule(r"(?:A gamble: set off for the centre|Don't .* yet|On your turn, ask first)\.")
def _(facts, guess):
    return not facts.are_proven(guess)


@rule(r"(?:Hunch: .*%|It rests on a hunch about how the computers play)\.")
def _(facts, guess):
    others = [player for seat, player in enumerate(facts.record.players) if seat != facts.me]
    return not facts.are_proven(guess) and all(player.computer for player in others)


# Sentences that call themselves guesses, or say nothing about the record.
UNCHECKED = (
    r"It may mislead the others",
    r"A hunch says that the answer will teach you little",
    r"That best explains what the others have chosen to ask and show",
    r"Can probably work out the .* part",
    r"Estimated odds: .*%|Exact odds: under 1%",
    r"Keep asking|Then it may be time to gamble|Check the advice again when you get there",
    r"If it is wrong you are out, but waiting is a risk too",
)
rule(rf"(?:{'|'.join(UNCHECKED)})\.")(lambda facts, about: True)
