"""Deals the cards into slots of fixed sizes, heeding only where each may lie: a bipartite matching."""

from typing import TypeAlias

from assistant.deduction.clues import CardSet
from assistant.deduction.search.grid import Grid

Matching: TypeAlias = list[CardSet]  # The cards in each slot.


def match(grid: Grid, near: Matching | None) -> Matching | None:
    """A deal that differs little from `near`, or None if there is none at all."""
    may = grid.may
    deal = [cards & allowed for cards, allowed in zip(near, may, strict=True)] if near else [0] * len(may)
    loose = grid.layout.all_cards - sum(deal)
    for slot, size in enumerate(grid.sizes):
        if not loose:
            break
        for _ in range(size - deal[slot].bit_count()):
            if cards := loose & may[slot]:
                card = cards & -cards
                deal[slot] |= card
            elif not (card := _pass_along(may, deal, loose, slot)):
                return None
            loose ^= card
    return deal


def _pass_along(may: list[CardSet], deal: Matching, loose: CardSet, short: int) -> CardSet:
    """Give `short` one more card through a chain of slots. Returns the loose card that ends it, or 0."""
    gives_to = {short: short}
    queue = [short]
    for taker in queue:
        for giver, cards in enumerate(deal):
            if cards & may[taker] and giver not in gives_to:
                gives_to[giver] = taker
                queue.append(giver)
                if found := loose & may[giver]:
                    found &= -found
                    deal[giver] |= found
                    _hand_on(may, deal, gives_to, giver)
                    return found
    return 0


def _hand_on(may: list[CardSet], deal: Matching, gives_to: dict[int, int], giver: int) -> None:
    while (taker := gives_to[giver]) != giver:
        cards = deal[giver] & may[taker]
        card = cards & -cards
        deal[giver] ^= card
        deal[taker] |= card
        giver = taker


def rearrangements(may: list[CardSet], deal: Matching) -> list[CardSet]:
    """For each slot, the cards that lie there in some matching. `deal` is any one matching."""
    # A card can move exactly when a ring of slots, each taking a card from the next, leads back to it.
    slots = [slot for slot, cards in enumerate(deal) if cards != may[slot]]
    reach = {slot: may[slot] for slot in slots}
    for middle in slots:
        cards, onward = deal[middle], reach[middle]
        for slot in slots:
            if reach[slot] & cards:
                reach[slot] |= onward
    result = deal[:]
    for slot in slots:
        cards = deal[slot]
        result[slot] = may[slot] & sum([deal[other] for other in slots if reach[other] & cards])
    return result
