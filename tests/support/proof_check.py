"""Checks an explanation step by step, from the record alone. Shares no code with the reasoner.

Each step may use only what earlier steps have told the reader, and only in the way that its rule allows.
Where players leave, steps speak of lots: the hands as dealt, and the shares of the one handed on unseen.
"""

from assistant.deduction.clues import Share
from assistant.deduction.why import Fact, Rule
from assistant.record import (
    CASE_FILE,
    FACE_DOWN,
    FACE_UP,
    Accusation,
    Cleared,
    Holds,
    Lacks,
    Leaves,
    Peek,
    Question,
    Unclaimed,
)


def _per_record(function):
    """Remembers the answer for the latest record, by identity, since comparing records is slow."""
    latest = [None, None]

    def remembering(record):
        if latest[0] is not record:
            latest[:] = record, function(record)
        return latest[1]

    return remembering


def check_steps(record, steps, goal, is_marked=None):
    """`goal` is the fact that the last step must find, or None for a contradiction.

    A hint's proof may also rest on the facts that `is_marked` accepts, and may find more than its goal.
    """
    stated, scopes, supposed, broken = set(), [set()], [], False
    for step in steps:
        assert broken == (step.rule is Rule.OTHERWISE), "a case ends with its contradiction, and only then"
        broken = False
        if step.rule is Rule.OTHERWISE:
            case = supposed.pop()
            scopes.pop()
            assert step.facts == tuple(Fact(card, place, not has) for card, place, has in case.facts)
        assert step.depth == len(supposed)
        if step.rule is Rule.SUPPOSE:
            supposed.append(step)
            scopes.append(set(step.facts))
        elif step.rule is Rule.MARKED:
            assert all(map(is_marked, step.facts))
            stated |= set(step.facts)
        elif (claims := _claims(record, step)) is not None:
            stated |= claims
        else:
            if step.rule is not Rule.OTHERWISE:
                _Reader(record, stated.union(*scopes)).check(step, steps)
            scopes[-1] |= {("size", *step.size)} if step.size else set(step.facts)
            broken = not step.facts and not step.size
    assert not supposed
    assert broken if goal is None else steps[-1].facts[: 1 if is_marked else None] == (goal,)
    assert goal is None or steps[-1].rule is Rule.NOW or not _is_changed(record, goal.place)


def _claims(record, step):
    """What a step that only quotes the record tells the reader. None for any other step."""
    if step.rule is Rule.LEFT:
        assert set(step.facts) <= _departure_claims(record, *step.entries)
        return set(step.facts)
    if step.rule in (Rule.ANSWERED, Rule.SOMEONE_ANSWERED, Rule.WRONG_ACCUSATION):
        told = {(step.places, frozenset(step.cards))}
    elif step.entries or step.rule in _setup_claims(record):
        told = set(step.facts)
    else:
        return None
    sources = [_entry_claims(record, index).get(step.rule, set()) for index in step.entries]
    assert all(source & told for source in sources), "an entry is cited for nothing"
    assert len({record.turn_numbers[index] for index in step.entries}) <= 1, "lists that must be paired up"
    assert told and told <= set().union(*sources, _setup_claims(record).get(step.rule, ()))
    return told


@_per_record
def _setup_claims(record):
    def rest(place, cards):
        if place is None or len(cards) < _sizes(record, place)[0]:
            return set()
        return {Fact(card, place, False) for card in record.cards if card not in cards}

    empty = [place for place in (*record.seats, FACE_DOWN) if not _sizes(record, place)[1]]
    return {
        Rule.IN_MY_HAND: {Fact(card, record.me, True) for card in record.hand},
        Rule.NOT_IN_MY_HAND: rest(record.me, record.hand),
        Rule.FACE_UP: {Fact(card, FACE_UP, True) for card in record.face_up},
        Rule.NOT_FACE_UP: rest(FACE_UP, record.face_up),
        Rule.EMPTY: {fact for place in empty for fact in rest(place, ())},
    }


def _entry_claims(record, index):
    entry = record.log[index]
    assert not entry.ignored

    def none(cards, places):
        return {Fact(card, lot, False) for card, lot in _cells(record, cards, places, index, strays=True)}

    def every(cards, places):
        return _confined(record, cards, _cells(record, cards, places, index))

    match entry:
        case Question():
            unknown = tuple(seat for seat in record.seats if seat not in (entry.by, record.me, *entry.passed))
            claims = {Rule.PASSED: none(entry.cards, entry.passed)}
            for shown in entry.shown:
                seats = unknown if shown.by is None else (shown.by,)
                if shown.card is None:
                    rule = Rule.SOMEONE_ANSWERED if shown.by is None else Rule.ANSWERED
                    claims.setdefault(rule, set()).add((seats, _could_show(record, entry)))
                else:
                    rule = Rule.SOMEONE_SHOWED if shown.by is None else Rule.SHOWN
                    claims.setdefault(rule, set()).update(every([shown.card], seats))
            return claims
        case Holds():
            return {Rule.HOLDS: every(entry.cards, [entry.seat])}
        case Lacks():
            return {Rule.LACKS: none(entry.cards, [entry.seat])}
        case Unclaimed():
            return {Rule.UNCLAIMED: none(entry.cards, record.seats)}
        case Cleared():
            return {Rule.CLEARED: none(entry.cards, [CASE_FILE])}
        case Peek():
            return {Rule.PEEKED: every(entry.cards, [FACE_DOWN])}
        case Accusation(correct=True):
            return {Rule.RIGHT_ACCUSATION: every(entry.cards, [CASE_FILE])}
    return {Rule.WRONG_ACCUSATION: {((CASE_FILE,), frozenset(entry.cards))}}


def _departure_claims(record, index):
    cells = _cells(record, record.cards, [*record.seats, CASE_FILE, FACE_DOWN, FACE_UP], len(record.log))
    assert isinstance(record.log[index], Leaves) and not record.log[index].ignored
    return _confined(record, record.cards, cells)


def _could_show(record, entry):
    missed = [cards for cards in record.deck.values() if set(cards).isdisjoint(entry.cards)]
    return frozenset(entry.cards).union(*missed)


def _confined(record, cards, cells):
    """The facts that hold if each of the cards uses one of the cells."""
    facts = set()
    for card in cards:
        lots = {lot for other, lot in cells if other == card}
        facts |= {Fact(card, lot, False) for lot in _lots(record) if lot not in lots}
        facts |= {Fact(card, lot, True) for lot in _lots(record) if lots <= {lot}}
    return facts


@_per_record
def _departures(record):
    return [(at, one) for at, one in enumerate(record.log) if isinstance(one, Leaves) and not one.ignored]


def _is_changed(record, place):
    return any(place in (entry.seat, *(one.place for one in entry.to)) for _, entry in _departures(record))


@_per_record
def _lots(record):
    shares = {Share(entry.seat, to) for _, entry in _departures(record) for to in entry.unseen}
    return [*record.seats, *shares, FACE_DOWN, CASE_FILE, FACE_UP]


@_per_record
def _diverted(record):
    """The seat that handed on unseen, and who was dealt each card that it was seen to get."""
    moves = [entry for _, entry in _departures(record)]
    splitter = next((entry.seat for entry in moves if entry.unseen), None)
    got = [one.card for entry in moves for one in entry.to if one.card and one.place == splitter]
    return splitter, {card: next(entry.seat for entry in moves if card in entry.cards) for card in got}


def _cells(record, cards, places, index, strays=False):
    """The (card, lot) pairs that are in the places at that entry. Strays are those that can't be at all."""
    return {
        (card, lot)
        for card in cards
        for lot in _lots(record)
        if (place := _follow(record, card, lot, index)) in places or (strays and place is None)
    }


def _follow(record, card, lot, index):
    """Where a card of that lot is at that entry. None if the departures rule it out of the lot."""
    splitter, diverted = _diverted(record)
    place = then = lot.giver if isinstance(lot, Share) else lot
    if card in diverted:
        if place != splitter:
            return None
        place = then = diverted[card]
    for at, entry in _departures(record):
        seen = {one.card: one.place for one in entry.to if one.card}
        if place == entry.seat and isinstance(lot, Share) and lot.giver == place:
            place = None if card in seen else lot.to
        elif place == entry.seat or card in seen:
            place = seen.get(card) if place == entry.seat else None
        if place is None:
            return None
        then = place if at <= index else then
    return then


def _sizes(record, lot):
    """The least and the most, as the record states them."""
    moves = {entry.seat: entry for _, entry in _departures(record)}
    splitter, diverted = _diverted(record)
    if isinstance(lot, Share):
        size = moves[lot.giver].unseen.count(lot.to)
    elif isinstance(lot, str):
        size = {
            CASE_FILE: 1,
            FACE_DOWN: record.face_down,
            FACE_UP: len(record.face_up) + record.unnamed_face_up,
        }[lot]
    elif lot == splitter:
        size = len(moves[lot].cards)
    elif lot in moves:
        got = sum(one.seat == lot for entry in moves.values() for one in entry.to)
        size = len(moves[lot].to) - got - list(diverted.values()).count(lot)
    elif isinstance(size := record.players[lot].cards, tuple):
        return (len(record.hand),) * 2 if lot == record.me else size
    return size, size


class _Reader:
    def __init__(self, record, told):
        self.record, self.told = record, told
        self.places = [lot for lot in _lots(record) if lot != FACE_UP and _sizes(record, lot)[1] > 0]
        if record.unnamed_face_up:
            self.places.append(FACE_UP)

    def size(self, place, is_most):
        found = [one[2] for one in self.told if one[:2] == ("size", place) and one[3:] == (is_most,)]
        return (min if is_most else max)([_sizes(self.record, place)[is_most], *found])

    def held(self, place, cards):
        return {card for card in cards if (card, place, True) in self.told}

    def left(self, place, cards):
        """Those of the cards that aren't ruled out of the place."""
        others = [other for other in _lots(self.record) if other != place]
        gone = {card for other in others for card in self.held(other, cards)}
        return {card for card in cards if (card, place, False) not in self.told} - gone

    def pool(self, place, cards):
        """The cards that compete with these for the place."""
        if place != CASE_FILE:
            return set(self.record.cards)
        (category,) = {self.record.category_of[card] for card in cards}
        return set(self.record.deck[category])

    def clue(self, need):
        cards = _could_show(self.record, self.record.log[need.entry])
        assert ((need.place,), cards) in self.told
        assert _cells(self.record, cards, [need.place], need.entry) <= {(card, need.place) for card in cards}
        return cards

    def check(self, step, steps):
        finds, breaks = getattr(self, step.rule.name.lower())(step, steps)
        found = {step.size} if step.size else set(step.facts)
        assert (breaks and not step.size) or (found and found <= finds), step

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

    def apart(self, step):
        """The known cards and the answers of a hand, which must share no card."""
        (place,) = step.places
        assert self.held(place, step.cards) == set(step.cards)
        assert all(need.place == place for need in step.needs)
        groups = [{card} for card in step.cards] + [self.left(place, self.clue(need)) for need in step.needs]
        taken = set().union(*groups)
        assert len(taken) == sum(map(len, groups)), "the answers share a card"
        return place, groups, taken

    def full(self, step, _):
        place, groups, taken = self.apart(step)
        spare = self.size(place, True) - len(groups)
        return _facts(self.pool(place, step.cards) - taken, place, False, spare == 0), spare < 0

    def only_cards_left(self, step, _):
        (place,) = step.places
        left = self.left(place, self.pool(place, step.cards))
        spare = len(left) - self.size(place, False)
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
            assert need.number <= (self.size(need.place, False) if need.entry is None else 1)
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
            assert need.number >= self.size(need.place, True) - len(held)
            room += need.number
            inside |= {(card, need.place) for card in pool}
            others |= _facts(pool - held - set(step.cards), need.place, False)
        assert {(card, place) for place in self.places for card in self.left(place, step.cards)} <= inside
        return others if room == len(step.cards) else set(), room < len(step.cards)

    def last_answer(self, step, _):
        index = step.needs[0].entry
        cards = _could_show(self.record, self.record.log[index])
        assert (step.places, cards) in self.told
        left = [
            (card, lot)
            for card, lot in _cells(self.record, cards, step.places, index)
            if self.left(lot, [card])
        ]
        assert {card for card, _ in left} <= set(step.cards) and len(step.cards) <= 1
        return _confined(self.record, step.cards, left), not left

    def at_least(self, step, _):
        place, groups, _ = self.apart(step)
        return {(place, len(groups), False)}, False

    def at_most(self, step, _):
        (place,) = step.places
        assert self.left(place, self.record.cards) <= set(step.cards)
        return {(place, len(step.cards), True)}, False

    def add_up(self, step, _):
        record = self.record
        total = len(record.cards) - len(record.deck) - record.face_down - _sizes(record, FACE_UP)[0]
        hands = [lot for lot in self.places if not isinstance(lot, str) and lot not in (step.size or ())[:1]]
        least, most = (sum(self.size(lot, is_most) for lot in hands) for is_most in (False, True))
        if not step.size:
            return set(), not least <= total <= most
        _, number, is_most = step.size
        return {step.size} if (
            number >= total - least if is_most else number <= total - most
        ) else set(), False

    def dealt(self, step, _):
        seat, moves = step.size.place, [entry for _, entry in _departures(self.record)]
        got = sum(one.seat == seat for entry in moves for one in entry.to)
        sizes = {len(entry.to) - got for entry in moves if entry.seat == seat}
        sizes = sizes or {self.size(seat, True), self.size(seat, False)}
        return {(seat, size, True) for size in sizes if len(sizes) == 1}, False

    def now(self, step, _):
        ((card, place, _),) = step.facts
        now = {lot: _follow(self.record, card, lot, len(self.record.log)) for lot in _lots(self.record)}
        left = {
            lot
            for lot in [*self.places, *[FACE_UP] * (card in self.record.face_up)]
            if self.left(lot, [card])
        }
        return {
            Fact(card, place, has)
            for has in (True, False)
            if all((now[lot] == place) == has for lot in left if now[lot] is not None)
        }, False

    def clash(self, step, _):
        (place,) = step.places
        return set(), self.held(place, step.cards) and not self.left(place, step.cards)

    two_places = clash

    def peeks_differ(self, _, steps):
        first, second = (self.record.log[index] for step in steps for index in step.entries)
        return set(), (first.position == second.position) != (first.card == second.card)


def _facts(cards, place, has, applies=True):
    return {Fact(card, place, has) for card in cards if applies}
