"""The order in which the open cards are dealt. It changes the cost of a count, never its result."""

from collections.abc import Sequence

from assistant.deduction.budget import Budget
from assistant.deduction.count.across import Spread, cards_of
from assistant.deduction.count.hands import Vacancy
from assistant.deduction.lots import CardSet, singles

_FEW_CATEGORIES = 6


def counting_order(vacancies: Sequence[Vacancy], spreads: Sequence[Spread], budget: Budget) -> list[CardSet]:
    """Keeps the states few, by leaving few clues and places half dealt at a time."""
    groups = [cards for vacancy in vacancies for cards in (vacancy.may, *vacancy.clues)]
    groups += map(cards_of, spreads)
    groups_of: dict[CardSet, int] = {}
    for index, cards in enumerate(groups):
        for card in singles(cards):
            groups_of[card] = groups_of.get(card, 0) | 1 << index
    groups_of = dict(sorted(groups_of.items()))
    budget.spend(len(groups_of) * (len(groups) + len(groups_of)) // 3)
    order: list[CardSet] = []
    left = sum(groups_of)
    unopened = -1
    while groups_of:
        one_left = two_left = 0
        for index, cards in enumerate(groups):
            count = (cards & left).bit_count()
            if count == 1:
                one_left |= 1 << index
            elif count == 2:
                two_left |= 1 << index
        scores = {
            card: 2 * ((own & unopened).bit_count() - (own & one_left).bit_count())
            - (own & two_left).bit_count()
            for card, own in groups_of.items()
        }
        card = min(scores, key=scores.__getitem__)
        unopened &= ~groups_of.pop(card)
        left ^= card
        order.append(card)
    return _by_category_if_many(order, vacancies)


def sampling_order(vacancies: Sequence[Vacancy], spreads: Sequence[Spread]) -> list[CardSet]:
    """Keeps dead ends rare, by leaving the cards with most places and fewest clues until last."""
    freedom: dict[CardSet, int] = {}
    for vacancy in vacancies:
        for card in singles(vacancy.may):
            freedom[card] = freedom.get(card, 0) + 1 - 2 * sum(1 for cards in vacancy.one_of if cards & card)
    for spread in spreads:
        for card in singles(cards_of(spread)):
            freedom[card] -= 1
    return _by_category_if_many(sorted(freedom, key=lambda card: (freedom[card], card)), vacancies)


def _by_category_if_many(order: list[CardSet], vacancies: Sequence[Vacancy]) -> list[CardSet]:
    """Each category that is half dealt doubles the case file's states."""
    categories = [cards for vacancy in vacancies for cards in vacancy.just_one_of]
    if len(categories) <= _FEW_CATEGORIES:
        return order
    group = {card: card for card in order} | {card: cards for cards in categories for card in singles(cards)}
    groups = [group[card] for card in order]
    return sorted(order, key=lambda card: groups.index(group[card]))
