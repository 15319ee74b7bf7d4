"""A family that keeps asking much the same, so that a logged turn may fit several true ones.

Two logs each miss half the turns. The merge is judged by the real deal, and every question is answered truly.
"""

from dataclasses import replace
from random import Random

from assistant.deduction import certainties
from assistant.notebook.sharing.book import Book
from assistant.notebook.sharing.merge import Merge
from assistant.notebook.sharing.private import PrivatePart
from assistant.notebook.sharing.public import PublicLog, PublicTurn, public_side
from assistant.record import Leaves, Question, Shown
from tests.support.real_table import play

MINE = 100  # The ids of my turns begin here.


def _logged(rng, setup, log, first, misses):
    """The passes are those of its own seating, which may not know of a leaving."""
    turns = []
    for number, entry in enumerate(map(public_side, log)):
        if number in misses or (not isinstance(entry, Leaves) and rng.random() < 0.5):
            continue
        if isinstance(entry, Question):
            order = PublicLog(setup, tuple(turns)).record.answer_order(entry.by)
            passed = order[: order.index(entry.shown[0].by)] if entry.shown else order
            cards = rng.sample(entry.cards, 2 if rng.random() < 0.25 else 3)
            entry = replace(entry, passed=passed, cards=tuple(one for one in entry.cards if one in cards))
        turns.append(PublicTurn(first + number, (entry,)))
    return PublicLog(setup, tuple(turns))


def _pick(difference):
    mine, theirs = (
        versions[0].turn.id % MINE if versions else None for versions in (difference.mine, difference.theirs)
    )
    if difference.leaving:
        return "before" if (mine or theirs) < difference.leaving.turn.id % MINE else "after"
    return "both" if mine != theirs else difference.picks[0]


def false_marks(seed):
    """The cards that are then crossed off where they lie, on the sheet of the phone that was behind."""
    rng = Random(seed)
    setup, deal, log = play(rng, habit=0.6)
    leavings = [number for number, entry in enumerate(log) if isinstance(entry, Leaves)]
    theirs, mine = _logged(rng, setup, log, 1, ()), _logged(rng, setup, log, MINE + 1, leavings)
    book = Book(mine, PrivatePart(0, tuple(card for card in setup.cards if deal[card] == 0)))
    for turn in mine.turns:
        true = log[turn.id - MINE - 1]
        if isinstance(true, Question) and true.by == 0:
            seen = tuple(Shown(one.by, one.card) for one in true.shown)
            book = book.with_detail(turn.id, asker=0, seen=seen)
    picks = {}
    while (merge := Merge(mine, theirs, PublicLog(setup), picks)).is_open:
        picks = {one.key: _pick(one) for one in merge.differences if not one.is_sure} | picks
    record = book.taking(merge.merged(), theirs, {}).joined.record
    places = deal | {one.card: one.place for number in leavings for one in log[number].to}
    possible = certainties(record).possible
    return [card for card, place in places.items() if place not in possible.get(card, ())]
