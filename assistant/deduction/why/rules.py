"""The rules that look at one clue, one hand or one card at a time."""

from collections.abc import Iterator

from assistant.deduction.lots import CardSet, singles
from assistant.deduction.why.knowledge import Knowledge
from assistant.deduction.why.proofs import Demand, Inference, Mark, Premise, Slot
from assistant.deduction.why.steps import Rule
from assistant.record import CASE_FILE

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
    for card in singles(known.layout.real_cards & ~known.placed & ~twice):
        if known.first_time((card, card & once)):
            places = [slot.place for slot in known.slots if slot.cards & card]
            ruled_out = [place for place in places if known.lacks[place] & card]
            yield Inference(
                Rule.ONLY_PLACE,
                tuple(Mark(place, card, True) for place in places if place not in ruled_out),
                tuple(premise for place in ruled_out for premise in known.why(place, card, False)),
                cards=card,
            )
