"""Checks an explanation step by step, from the record alone. Shares no code with the reasoner.

Each step may use only what earlier steps have told the reader, and only in the way that its rule allows.
"""

from assistant.deduction.why import Fact, Rule
from assistant.record import (
    CASE_FILE,
    FACE_DOWN,
    FACE_UP,
    Accusation,
    Cleared,
    Holds,
    Lacks,
    Peek,
    Question,
    Unclaimed,
)


def check_steps(record, steps, goal):
    """`goal` is the fact that the last step must find, or None for a contradiction."""
    stated, scopes, supposed, broken = set(), [set()], [], False
    for step in steps:
        assert broken == (step.rule is Rule.OTHERWISE), "a case ends with its contradiction, and only then"
        broken = False
        if step.rule is Rule.OTHERWISE:
            card, place, has = supposed.pop()
            scopes.pop()
            assert step.facts == (Fact(card, place, not has),)
        assert step.depth == len(supposed)
        if step.rule is Rule.SUPPOSE:
            supposed += step.facts
            scopes.append(set(step.facts))
        elif (claims := _claims(record, step)) is not None:
            stated |= claims
        else:
            if step.rule is not Rule.OTHERWISE:
                _Reader(record, stated.union(*scopes)).check(step, steps)
            scopes[-1] |= set(step.facts)
            broken = not step.facts
    assert not supposed
    assert broken if goal is None else steps[-1].facts == (goal,)


def _claims(record, step):
    """What a step that only quotes the record tells the reader. None for any other step."""
    if step.rule in (Rule.ANSWERED, Rule.WRONG_ACCUSATION):
        told = {(step.places[0], frozenset(step.cards))}
    elif step.entries or step.rule in _setup_claims(record):
        told = set(step.facts)
    else:
        return None
    sources = [_entry_claims(record, record.log[index]).get(step.rule, set()) for index in step.entries]
    assert all(source & told for source in sources), "an entry is cited for nothing"
    assert len({record.turn_numbers[index] for index in step.entries}) <= 1, "lists that must be paired up"
    assert told and told <= set().union(*sources, _setup_claims(record).get(step.rule, ()))
    return told


def _setup_claims(record):
    def rest(place, cards):
        if place is None or len(cards) < _size(record, place):
            return set()
        return {Fact(card, place, False) for card in record.cards if card not in cards}

    empty = [place for place in (*record.seats, FACE_DOWN) if not _size(record, place)]
    return {
        Rule.IN_MY_HAND: {Fact(card, record.me, True) for card in record.hand},
        Rule.NOT_IN_MY_HAND: rest(record.me, record.hand),
        Rule.FACE_UP: {Fact(card, FACE_UP, True) for card in record.face_up},
        Rule.NOT_FACE_UP: rest(FACE_UP, record.face_up),
        Rule.EMPTY: {fact for place in empty for fact in rest(place, ())},
    }


def _entry_claims(record, entry):
    assert not entry.ignored
    match entry:
        case Question():
            return {
                Rule.PASSED: {Fact(card, seat, False) for card in entry.cards for seat in entry.passed},
                Rule.SHOWN: {Fact(shown.card, shown.by, True) for shown in entry.shown},
                Rule.ANSWERED: {(shown.by, frozenset(entry.cards)) for shown in entry.shown},
            }
        case Holds():
            return {Rule.HOLDS: {Fact(entry.card, entry.seat, True)}}
        case Lacks():
            return {Rule.LACKS: {Fact(entry.card, entry.seat, False)}}
        case Unclaimed():
            return {Rule.UNCLAIMED: {Fact(entry.card, seat, False) for seat in record.seats}}
        case Cleared():
            return {Rule.CLEARED: {Fact(entry.card, CASE_FILE, False)}}
        case Peek():
            return {Rule.PEEKED: {Fact(entry.card, FACE_DOWN, True)}}
        case Accusation(correct=True):
            return {Rule.RIGHT_ACCUSATION: {Fact(card, CASE_FILE, True) for card in entry.cards}}
    return {Rule.WRONG_ACCUSATION: {(CASE_FILE, frozenset(entry.cards))}}


def _size(record, place):
    if place == CASE_FILE:
        return 1
    if place == FACE_UP:
        others = sum(_size(record, other) for other in (*record.seats, FACE_DOWN))
        return len(record.cards) - len(record.deck) - others
    return record.face_down if place == FACE_DOWN else record.players[place].cards


class _Reader:
    def __init__(self, record, told):
        self.record, self.told = record, told
        self.places = [place for place in (*record.seats, FACE_DOWN, CASE_FILE) if _size(record, place)]
        if len(record.face_up) < _size(record, FACE_UP):
            self.places.append(FACE_UP)

    def held(self, place, cards):
        return {card for card in cards if (card, place, True) in self.told}

    def left(self, place, cards):
        """Those of the cards that aren't ruled out of the place."""
        others = [other for other in (*self.record.seats, FACE_DOWN, CASE_FILE, FACE_UP) if other != place]
        gone = {card for other in others for card in self.held(other, cards)}
        return {card for card in cards if (card, place, False) not in self.told} - gone

    def pool(self, place, cards):
        """The cards that compete with these for the place."""
        if place != CASE_FILE:
            return set(self.record.cards)
        (category,) = {self.record.category_of[card] for card in cards}
        return set(self.record.deck[category])

    def clue(self, need):
        cards = frozenset(self.record.log[need.entry].cards)
        assert (need.place, cards) in self.told
        return cards

    def check(self, step, steps):
        finds, breaks = getattr(self, step.rule.name.lower())(step, steps)
        assert breaks or (step.facts and set(step.facts) <= finds), step

    # Each rule returns the facts that it allows, and whether it shows a contradiction.

    def elsewhere(self, step, _):
        place, cards = step.facts[0].place, set(self.record.cards)
        return _facts(cards - self.left(place, cards), place, False), False

    def one_of(self, step, _):
        (need,) = step.needs
        left = self.left(need.place, self.clue(need))
        return _facts(left, need.place, True, len(left) == 1), not left

    def not_all(self, step, _):
        cards = self.clue(step.needs[0])
        left = cards - self.held(CASE_FILE, cards)
        return _facts(left, CASE_FILE, False, len(left) == 1), not left

    def full(self, step, _):
        (place,) = step.places
        assert self.held(place, step.cards) == set(step.cards)
        assert all(need.place == place for need in step.needs)
        groups = [{card} for card in step.cards] + [self.left(place, self.clue(need)) for need in step.needs]
        taken = set().union(*groups)
        assert len(taken) == sum(map(len, groups)), "the answers share a card"
        spare = _size(self.record, place) - len(groups)
        return _facts(self.pool(place, step.cards) - taken, place, False, spare == 0), spare < 0

    def only_cards_left(self, step, _):
        (place,) = step.places
        left = self.left(place, self.pool(place, step.cards))
        spare = len(left) - _size(self.record, place)
        return _facts(left, place, True, spare <= 0), spare < 0

    one_per_category, last_of_category = full, only_cards_left

    def only_place(self, step, _):
        left = [place for place in self.places if self.left(place, step.cards)]
        assert step.cards[0] not in self.record.face_up
        return {Fact(step.cards[0], place, True) for place in left if len(left) == 1}, not left

    def shared_out(self, step, _):
        wanted = set()
        for need in step.needs:
            source = self.pool(need.place, need.cards) if need.entry is None else self.clue(need)
            assert self.left(need.place, source) <= set(need.cards) <= set(step.cards)
            assert need.number == (_size(self.record, need.place) if need.entry is None else 1)
            assert wanted.isdisjoint(_facts(need.cards, need.place, False))
            wanted |= _facts(need.cards, need.place, False)
        spare = len(step.cards) - sum(need.number for need in step.needs)
        gone = {fact for place in self.places for fact in _facts(step.cards, place, False, spare == 0)}
        return gone - wanted, spare < 0

    def crowded(self, step, _):
        inside, others, room = set(), set(), 0
        for need in step.needs:
            pool = self.pool(need.place, need.cards)
            held = self.held(need.place, pool) - set(step.cards)
            assert need.number >= _size(self.record, need.place) - len(held)
            room += need.number
            inside |= {(card, need.place) for card in pool}
            others |= _facts(pool - held - set(step.cards), need.place, False)
        assert {(card, place) for place in self.places for card in self.left(place, step.cards)} <= inside
        return others if room == len(step.cards) else set(), room < len(step.cards)

    def clash(self, step, _):
        (place,) = step.places
        return set(), self.held(place, step.cards) and not self.left(place, step.cards)

    two_places = clash

    def peeks_differ(self, _, steps):
        first, second = (self.record.log[index] for step in steps for index in step.entries)
        return set(), (first.position == second.position) != (first.card == second.card)


def _facts(cards, place, has, applies=True):
    return {Fact(card, place, has) for card in cards if applies}
