"""What a turn showed, the most important first, and in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from assistant.deduction import Budget, certainties
from assistant.language import Message
from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP, Accusation, Card, Names, Place, Question, Record
from assistant.record.statements import statements
from assistant.sheet.tiles import Known, known_from

_LOG_TURNS = 150
_LOG_UNITS = 1_500_000


class Weight(IntEnum):
    ANSWER = 0
    PLACED = 1  # It could have been the answer until now.
    CLEARED = 2
    TRACED = 3  # Placed, but ruled out before.
    CLUE = 4
    CROSS = 5


class Discovery(NamedTuple):
    weight: Weight
    cards: tuple[Card, ...]  # One, except in a clue.
    place: Place

    @property
    def changes_tile(self) -> bool:
        return self.weight < Weight.CLUE


class News(NamedTuple):
    found: Sequence[Discovery] = ()
    is_whole: bool = False  # Nothing else follows from the turn.
    is_own: bool = False  # It is what the player has marked since, right or wrong.
    is_forced: bool = False  # That mark follows from the rest of the player's own sheet.


def discoveries(record: Record, before: Known, after: Known) -> list[Discovery]:
    """Of two that weigh the same, what was worked out comes before what the last turn showed outright."""
    last = record.turns[-1].start if record.log else 0
    seen = {
        one.cards for entry in record.log[last:] for one in statements(entry, record) if one.claim == "all"
    }
    # A missed card's clue lists a whole kind, which says little and fits no headline.
    short = (clue for clue in after.clues if clue.entry >= last and len(clue.cards) <= len(record.deck))
    clues = (Discovery(Weight.CLUE, clue.cards, clue.seat) for clue in short)
    found = (*_changes(record, before, after), *clues)
    crosses = Counter(one.cards for one in found if one.weight is Weight.CROSS)

    def rank(one: Discovery) -> tuple[int, ...]:
        if one.weight is not Weight.CROSS:
            return one.weight, one.cards in seen
        # A cross matters as it brings its card nearer to the case file.
        return one.weight, CASE_FILE not in after.possible[one.cards[0]], -crosses[one.cards]

    return sorted(found, key=rank)


def _changes(record: Record, before: Known, after: Known) -> Iterator[Discovery]:
    for cards in record.deck.values():
        # An answer rules out the rest of its kind, which needs no saying.
        is_open = after.answer(cards) is None
        for card in cards:
            place, was = after.places.get(card), before.possible[card]
            if place is None and was != after.possible[card]:
                for lost in sorted(was - after.possible[card], key=str):
                    if lost == CASE_FILE and is_open:
                        yield Discovery(Weight.CLEARED, (card,), lost)
                    elif lost != CASE_FILE and lost not in record.gone():
                        yield Discovery(Weight.CROSS, (card,), lost)
            elif place is not None and place != before.places.get(card):
                weight = Weight.PLACED if CASE_FILE in was else Weight.TRACED
                yield Discovery(Weight.ANSWER if place == CASE_FILE else weight, (card,), place)


def first_turns(record: Record, count: int) -> Record:
    return record if count >= len(record.turns) else record.with_log(record.log[: record.turns[count].start])


def before_this_round(record: Record) -> int:
    """How many turns lie before my last one, or before the table last went past my seat."""
    later = len(record.players)
    for count in reversed(range(len(record.turns))):
        entry = record.log[record.turns[count].start]
        if isinstance(entry, Question | Accusation):
            distance = (entry.by - (record.me or 0)) % len(record.players)
            if distance >= later:
                return count + 1
            if distance == 0:
                return count
            later = distance
    return 0


def turn_by_turn(record: Record) -> dict[int, list[Discovery]]:
    """Each turn's news, by its index, as far back as a bounded effort goes."""
    found: dict[int, list[Discovery]] = {}
    budget, later = Budget(_LOG_UNITS), None
    for count in range(len(record.turns), -1, -1)[: _LOG_TURNS + 1]:
        earlier = first_turns(record, count)
        solution = certainties(earlier, budget)
        if not solution.consistent or solution.too_hard:
            break
        known = known_from(solution, earlier)
        if later:
            found[count] = discoveries(later[0], known, later[1])
        later = earlier, known
    return found


def headline(one: Discovery, names: Names) -> Message:
    card = names.one_of(map(names.phrase, one.cards)) if len(one.cards) > 1 else names.phrase(one.cards[0])
    if one.weight is Weight.ANSWER:
        return Message("%(card.cap)s is in the case file!", card=card)
    if one.weight is Weight.CLEARED:
        return Message("%(card.cap)s is ruled out.", card=card)
    has = one.weight is not Weight.CROSS
    if one.place == FACE_UP:
        up = Message("%(card.cap)s lies face up.") if has else Message("%(card.cap)s doesn't lie face up.")
        return up.filled(card=card)
    if one.place == FACE_DOWN:
        told = (
            Message("%(card.cap)s lies face down.") if has else Message("%(card.cap)s doesn't lie face down.")
        )
        return told.filled(card=card)
    if one.place == names.you:
        told = Message("You hold %(cards)s.") if has else Message("You don't hold %(cards)s.")
        return told.filled(cards=card)
    assert isinstance(one.place, int)
    told = Message("%(who)s has %(cards)s.") if has else Message("%(who)s doesn't have %(cards)s.")
    return told.filled(who=names.brief(one.place), cards=card)


def lead(found: Sequence[Discovery], names: Names) -> Message:
    """The first, and with it a second answer, or the others who passed on its card."""
    top = found[0]
    alike = [one for one in found if one.weight is top.weight]
    if top.weight is Weight.ANSWER and len(alike) > 1:
        cards = names.all_of(names.phrase(one.cards[0]) for one in alike)
        return Message("%(cards.cap)s are in the case file!", cards=cards)
    count = sum(one.cards == top.cards and isinstance(one.place, int) for one in alike)
    if top.weight is Weight.CROSS and count > 1:
        return Message.plural(
            "%(num)s player doesn't have %(card)s.", "%(num)s players don't have %(card)s.", count
        ).filled(card=names.phrase(top.cards[0]))
    return headline(top, names)


def in_the_log(found: Sequence[Discovery], names: Names) -> list[tuple[Weight, Message]]:
    """Crosses are too many to list, so they stand only where they were the turn's news."""
    listed = [(one.weight, headline(one, names)) for one in found if one.weight < Weight.CROSS]
    return listed or [(one.weight, lead(found, names)) for one in found[:1]]


def the_rest(found: Sequence[Discovery]) -> Message | None:
    """Beside the lead, how much more there is of the next most important kind."""
    weights = [one.weight for one in found[1:]]
    if count := sum(weight in (Weight.PLACED, Weight.TRACED) for weight in weights):
        return Message.plural("%(num)s more card is placed.", "%(num)s more cards are placed.", count)
    if count := weights.count(Weight.CLEARED):
        return Message.plural("%(num)s more card is ruled out.", "%(num)s more cards are ruled out.", count)
    return None
