"""The rules: those for one clue, hand or card, those for gaps, and those that count across places."""

from collections.abc import Iterator, Sequence

from assistant.deduction.clues import CardSet, singles
from assistant.deduction.why.knowledge import Knowledge
from assistant.deduction.why.steps import Demand, Inference, Mark, Premise, Rule, Size, Slot
from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP
from assistant.record.departures import cards_dealt

# Finding the most answers that share no card is itself hard, so that search stops here.
_MOST_PACKING_TRIES = 60


def simple_inferences(known: Knowledge) -> Iterator[Inference]:
    known.budget.spend(10 + 3 * len(known.slots) + 2 * len(known.clues))
    known.clues = [clue for clue in known.clues if not _is_met(known, clue)]
    answers: dict[object, list[Inference]] = {}
    for clue in known.clues:
        yield from _last_card_of_clue(known, clue)
        if clue.rule is Rule.ANSWERED:
            answers.setdefault(clue.places[0], []).append(clue)
    for slot in known.slots:
        yield from _full(known, slot, answers.get(slot.place, []))
        yield from _only_cards_left(known, slot)
    yield from _only_place(known)


def options(known: Knowledge, clue: Inference) -> Mark:
    """At least one card of this mark is as the mark says."""
    place, has = clue.places[0], clue.rule is Rule.ANSWERED
    return Mark(place, clue.cards & ~(known.lacks if has else known.has)[place], has)


def _is_met(known: Knowledge, clue: Inference) -> bool:
    return bool(clue.cards & (known.has if clue.rule is Rule.ANSWERED else known.lacks)[clue.places[0]])


def _last_card_of_clue(known: Knowledge, clue: Inference) -> Iterator[Inference]:
    place, left, has = mark = options(known, clue)
    if left.bit_count() <= 1 and known.first_time((clue, left)):
        yield Inference(
            Rule.ONE_OF if has else Rule.NOT_ALL,
            (mark,) if left else (),
            (Premise(clue), *known.why(place, clue.cards ^ left, not has)),
            demands=(Demand(place, clue.cards, 1, clue),),
        )


def _full(known: Knowledge, slot: Slot, answers: list[Inference]) -> Iterator[Inference]:
    """Known cards, and answers that share no card, take up all of a slot, or more."""
    place, room = slot.place, known.room_in(slot)
    if room > len(answers):
        return
    apart = most_apart(known, answers, room + 1)
    if len(apart) < room:
        return
    held = known.has[place] & slot.cards
    others = known.open_in(slot) & ~sum(options(known, answer).cards for answer in apart)
    overfull = len(apart) > room
    if (others or overfull) and known.first_time((Rule.FULL, slot[:2], held, others, overfull)):
        demands, premises = kept_apart(known, apart, held)
        yield Inference(
            Rule.ONE_PER_CATEGORY if place == CASE_FILE else Rule.FULL,
            () if overfull else (Mark(place, others, False),),
            (*known.why(place, held, True), *premises, *slot.why_most),
            (place,),
            held,
            demands,
        )


def most_apart(known: Knowledge, answers: list[Inference], enough: int) -> list[Inference]:
    by_cards = {cards: answer for answer in reversed(answers) if (cards := options(known, answer).cards)}
    best: list[CardSet] = []
    stack: list[tuple[list[CardSet], list[CardSet]]] = [([], sorted(by_cards, key=int.bit_count))]
    for _ in range(_MOST_PACKING_TRIES):
        if not stack or len(best) >= enough:
            break
        chosen, rest = stack.pop()
        known.budget.spend(2 + len(rest) // 8)
        best = max(best, chosen, key=len)
        if len(chosen) + len(rest) > max(len(best), enough - 2) and rest:
            first, *others = rest
            stack += [(chosen, others), ([*chosen, first], [cards for cards in others if not cards & first])]
    return sorted((by_cards[cards] for cards in best), key=lambda answer: answer.entries)


def kept_apart(
    known: Knowledge, answers: list[Inference], held: CardSet
) -> tuple[tuple[Demand, ...], list[Premise]]:
    """Only a card that two of the answers share needs a reason why it wasn't the one shown."""
    demands, premises = [], []
    taken = held
    for answer in answers:
        place, shared = answer.places[0], answer.cards & taken
        demands.append(Demand(place, answer.cards ^ shared, 1, answer))
        premises += [Premise(answer), *known.why(place, shared, False)]
        taken |= answer.cards
    return tuple(demands), premises


def _only_cards_left(known: Knowledge, slot: Slot) -> Iterator[Inference]:
    place = slot.place
    left = slot.cards & ~known.lacks[place]
    short, news = left.bit_count() < slot.least, left & ~known.has[place]
    if left.bit_count() <= slot.least and (short or news) and known.first_time((slot[:2], short)):
        yield Inference(
            Rule.LAST_OF_CATEGORY if place == CASE_FILE else Rule.ONLY_CARDS_LEFT,
            () if short else (Mark(place, news, True),),
            (*known.why(place, slot.cards ^ left, False), *slot.why_least),
            (place,),
            slot.cards if place == CASE_FILE else left,
        )


def _only_place(known: Knowledge) -> Iterator[Inference]:
    once = twice = 0
    for slot in known.slots:
        cards = known.open_in(slot)
        twice |= once & cards
        once |= cards
    for card in singles(known.unplaced & ~twice):
        if known.first_time((card, card & once)):
            places = [slot.place for slot in known.slots if slot.cards & card]
            ruled_out = [place for place in places if known.lacks[place] & card]
            yield Inference(
                Rule.ONLY_PLACE,
                tuple(Mark(place, card, True) for place in places if place not in ruled_out),
                tuple(premise for place in ruled_out for premise in known.why(place, card, False)),
                cards=card,
            )


def gap_inferences(known: Knowledge) -> Iterator[Inference]:
    known.spreads = [
        clue for clue in known.spreads if not any(known.has[lot] & cards for lot, cards, _ in clue.choices)
    ]
    for clue in known.spreads:
        yield from _last_answer(known, clue)
    if unsized := [slot for slot in known.slots if slot.least < slot.most]:
        known.budget.spend(10 * len(unsized))
        for slot in unsized:
            yield from _at_least(known, slot)
            yield from _at_most(known, slot)
    if unsized or any(slot.why_least or slot.why_most for slot in known.slots):
        yield from _add_up(known)


def choices_left(known: Knowledge, clue: Inference) -> list[Mark]:
    return [Mark(lot, left, True) for lot, cards, _ in clue.choices if (left := cards & ~known.lacks[lot])]


def _last_answer(known: Knowledge, clue: Inference) -> Iterator[Inference]:
    """One card is left that can have been shown, or none."""
    known.budget.spend(2 + len(clue.choices))
    left = choices_left(known, clue)
    card = left[0].cards if left else 0
    if card.bit_count() > 1 or any(mark.cards != card for mark in left):
        return
    lots = [mark.place for mark in left]
    marks = left
    if len(left) > 1:
        others = [slot.place for slot in known.slots if known.open_in(slot) & card and slot.place not in lots]
        marks = [Mark(lot, card, False) for lot in others]
    if (marks or not left) and known.first_time((clue, *marks)):
        gone = [
            known.why(lot, cards & ~card if lot in lots else cards, False) for lot, cards, _ in clue.choices
        ]
        yield Inference(
            Rule.LAST_ANSWER,
            tuple(marks),
            (Premise(clue), *(premise for premises in gone for premise in premises)),
            clue.places,
            card,
            tuple(Demand(lot, cards, 1, clue) for lot, cards, _ in clue.choices)
            or (Demand(CASE_FILE, 0, 1, clue),),
        )


def _at_least(known: Knowledge, slot: Slot) -> Iterator[Inference]:
    place, held = slot.place, known.has[slot.place]
    answers = [clue for clue in known.clues if clue.rule is Rule.ANSWERED and clue.places == (place,)]
    apart = most_apart(known, answers, known.need_of(slot) + 1)
    size = Size(place, held.bit_count() + len(apart), False)
    if slot.least < size.number <= slot.most and known.first_time((Rule.AT_LEAST, size)):
        demands, premises = kept_apart(known, apart, held)
        premises += known.why(place, held, True)
        yield Inference(Rule.AT_LEAST, (), tuple(premises), (place,), held, demands, size=size)


def _at_most(known: Knowledge, slot: Slot) -> Iterator[Inference]:
    place, left = slot.place, slot.cards & ~known.lacks[slot.place]
    size = Size(place, left.bit_count(), True)
    if slot.least <= size.number < slot.most and known.first_time((Rule.AT_MOST, size)):
        yield Inference(
            Rule.AT_MOST, (), known.why(place, slot.cards ^ left, False), (place,), left, size=size
        )


def _add_up(known: Knowledge) -> Iterator[Inference]:
    """The hands got all the cards that were dealt, so the others' sizes bound each one's."""
    hands = [slot for slot in known.slots if slot.place not in (CASE_FILE, FACE_DOWN, FACE_UP)]
    total = cards_dealt(known.layout.record)
    short, over = total - sum(slot.least for slot in hands), sum(slot.most for slot in hands) - total

    def inference(size: Size | None, from_least: bool) -> Iterator[Inference]:
        if known.first_time((Rule.ADD_UP, size)):
            others = [slot for slot in hands if not size or slot.place != size.place]
            premises = [one for slot in others for one in (slot.why_least if from_least else slot.why_most)]
            yield Inference(Rule.ADD_UP, (), tuple(premises), size=size)

    if short < 0 or over < 0:
        yield from inference(None, short < 0)
        return
    for slot in hands:
        if slot.least + short < slot.most:
            yield from inference(Size(slot.place, slot.least + short, True), True)
        if slot.most - over > slot.least:
            yield from inference(Size(slot.place, slot.most - over, False), False)


# Answers are combined only while they name this few cards between them.
_MOST_SHARED = 4


def counting_inferences(known: Knowledge) -> Iterator[Inference]:
    """Finds a contradiction whenever the open cards can't be dealt into the room that is left."""
    slots = [slot for slot in known.slots if known.room_in(slot) > 0]
    cards = [known.open_in(slot) for slot in slots]
    rooms = [Demand(slot.place, own, known.room_in(slot)) for slot, own in zip(slots, cards, strict=True)]
    onward = _leads(known, rooms)
    for group in dict.fromkeys(_union(onward, _slots_with(cards, card)) for card in singles(known.unplaced)):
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
    confined = known.unplaced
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
