"""The rules that count across places: too few cards for some places, or too little room for some cards."""

from collections.abc import Iterator, Sequence

from assistant.deduction.lots import CardSet, singles
from assistant.deduction.why.knowledge import Knowledge
from assistant.deduction.why.proofs import Demand, Inference, Mark, Premise, Slot
from assistant.deduction.why.rules import options
from assistant.deduction.why.steps import Rule

# Answers are combined only while they name this few cards between them.
_MOST_SHARED = 4


def counting_inferences(known: Knowledge) -> Iterator[Inference]:
    """Finds a contradiction whenever the open cards can't be dealt into the room that is left."""
    slots = [slot for slot in known.slots if known.room_in(slot) > 0]
    cards = [known.open_in(slot) for slot in slots]
    rooms = [Demand(slot.place, own, known.room_in(slot)) for slot, own in zip(slots, cards, strict=True)]
    onward = _leads(known, rooms)
    for group in dict.fromkeys(_union(onward, _slots_with(cards, card)) for card in _open_cards(known)):
        yield from _crowded(known, [slot for index, slot in enumerate(slots) if group >> index & 1])
    # A hand of unknown size may need fewer cards than it has room for.
    needs = [
        Demand(slot.place, own, number)
        for slot, own in zip(slots, cards, strict=True)
        if (number := known.need_of(slot)) > 0
    ]
    onward = onward if needs == rooms else _leads(known, needs)
    for group in dict.fromkeys(_slots_with(onward, 1 << index) for index in range(len(needs))):
        yield from _shared_out(known, [need for index, need in enumerate(needs) if group >> index & 1])
    answers = [clue for clue in known.clues if clue.rule is Rule.ANSWERED]
    needs = [Demand(clue.places[0], options(known, clue).cards, 1, clue) for clue in answers] + needs
    for chosen in _tight(known, [], 0, [need for need in needs if need.cards.bit_count() <= _MOST_SHARED]):
        yield from _shared_out(known, chosen)


def _leads(known: Knowledge, needs: list[Demand]) -> list[int]:
    """A slot leads to another if it was dealt a card that could lie there."""
    known.budget.spend(30 + len(needs) * (len(needs) + len(known.layout.bit) // 2))
    cards = [need.cards for need in needs]
    return _closure([_slots_with(cards, own) | 1 << index for index, own in enumerate(_deal(needs))])


def _crowded(known: Knowledge, slots: list[Slot]) -> Iterator[Inference]:
    """The cards that can lie only in these slots fill them."""
    rest = [slot for slot in known.slots if slot not in slots]
    confined = known.layout.real_cards & ~known.placed
    for slot in rest:
        confined &= ~known.open_in(slot)
    spare = sum(known.room_in(slot) for slot in slots) - confined.bit_count()
    marks = [Mark(slot.place, cards, False) for slot in slots if (cards := known.open_in(slot) & ~confined)]
    if spare < 0 or (spare == 0 and marks):
        premises = [premise for slot in slots for premise in _why_room(known, slot)]
        premises += [
            premise for slot in rest for premise in known.why(slot.place, confined & slot.cards, False)
        ]
        yield Inference(
            Rule.CROWDED,
            () if spare else tuple(marks),
            tuple(premises),
            tuple(dict.fromkeys(slot.place for slot in slots)),
            confined,
            tuple(Demand(slot.place, slot.cards, known.room_in(slot)) for slot in slots),
        )


def _shared_out(known: Knowledge, needs: list[Demand]) -> Iterator[Inference]:
    """These needs use up all the cards that could meet them."""
    cards = _union([need.cards for need in needs], -1)
    spare = cards.bit_count() - sum(need.number for need in needs)
    marks = []
    for slot in known.slots:
        wanted = sum(need.cards for need in needs if need.place == slot.place)
        if gone := known.open_in(slot) & cards & ~wanted:
            marks.append(Mark(slot.place, gone, False))
    if spare < 0 or (spare == 0 and marks):
        needs = [need if need.answer else _whole(known, need) for need in needs]
        yield Inference(
            Rule.SHARED_OUT,
            () if spare else tuple(marks),
            tuple(premise for need in needs for premise in _why_need(known, need)),
            tuple(dict.fromkeys(need.place for need in needs)),
            _union([need.cards for need in needs], -1),
            tuple(needs),
        )


def _why_room(known: Knowledge, slot: Slot) -> tuple[Premise, ...]:
    return *known.why(slot.place, known.has[slot.place] & slot.cards, True), *slot.why_most


def _slot_of(known: Knowledge, need: Demand) -> Slot:
    return next(slot for slot in known.slots if slot.place == need.place and slot.cards & need.cards)


def _whole(known: Knowledge, need: Demand) -> Demand:
    """With the slot's known cards counted in, nothing has to be said about why they are there."""
    slot = _slot_of(known, need)
    return Demand(slot.place, slot.cards & ~known.lacks[slot.place], slot.least)


def _why_need(known: Knowledge, need: Demand) -> tuple[Premise, ...]:
    if need.answer:
        return Premise(need.answer), *known.why(need.place, need.answer.cards ^ need.cards, False)
    slot = _slot_of(known, need)
    return *known.why(need.place, slot.cards ^ need.cards, False), *slot.why_least


def _tight(
    known: Knowledge, chosen: list[Demand], cards: CardSet, rest: list[Demand]
) -> Iterator[list[Demand]]:
    """The small sets of needs, an answer among them, that ask for as many cards as they name."""
    if chosen and sum(need.number for need in chosen) >= cards.bit_count():
        yield chosen
        return
    known.budget.spend(2 + len(rest))
    for index, need in enumerate(rest):
        if chosen or need.answer:
            union = cards | need.cards
            fitting = [
                other
                for other in rest[index + 1 :]
                if (union | other.cards).bit_count() <= _MOST_SHARED
                and not (other.place == need.place and other.cards & need.cards)
            ]
            known.budget.spend(len(rest) // 5)
            yield from _tight(known, [*chosen, need], union, fitting)


def _deal(needs: Sequence[Demand]) -> list[CardSet]:
    """As many cards as can be dealt. Unlike the solver's matching, it goes on when a slot stays short."""
    dealt = [0] * len(needs)

    def take_one(taker: int, asked: set[int]) -> bool:
        wanted = needs[taker].cards
        if not (free := wanted & ~sum(dealt)):
            for giver in range(len(needs)):
                if dealt[giver] & wanted and giver not in asked:
                    asked.add(giver)
                    if take_one(giver, asked):
                        free = dealt[giver] & wanted
                        dealt[giver] ^= free & -free
                        break
        dealt[taker] |= free & -free
        return bool(free)

    for index, need in enumerate(needs):
        for _ in range(need.number):
            take_one(index, {index})
    return dealt


def _open_cards(known: Knowledge) -> Iterator[CardSet]:
    return singles(known.layout.real_cards & ~known.placed)


def _slots_with(sets: Sequence[int], members: int) -> int:
    """As a bit set, the indexes of the sets that have any of the members."""
    return sum([1 << index for index, own in enumerate(sets) if own & members])


def _union(sets: Sequence[int], chosen: int) -> int:
    result = 0
    for index, own in enumerate(sets):
        if chosen >> index & 1:
            result |= own
    return result


def _closure(leads_to: list[int]) -> list[int]:
    for middle in range(len(leads_to)):
        leads_to = [own | leads_to[middle] if own >> middle & 1 else own for own in leads_to]
    return leads_to
