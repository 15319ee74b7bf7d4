"""What each other player can know, followed through the log in many deals at once.

A deal fixes everyone's hand, so it also fixes what they saw. The rules of thumb here are sound, and find
most of what the full solver would, in a few array operations.
"""

from dataclasses import dataclass

import numpy as np

from assistant.advice import weights
from assistant.advice.position import Floats, Indexes, Masks, Position
from assistant.record import CASE_FILE, Card, Entry, Question, Seat, Unclaimed
from assistant.record.statements import statements


@dataclass(frozen=True)
class Mind:
    """One player's knowledge in each deal."""

    hand: Masks
    unseen: Masks  # not crossed off by someone who deduces nothing
    placed: Masks  # whose place they can work out
    open: Masks  # which may be in the case file
    crowded: tuple[Masks, ...]  # item n: the cards that more than n other places may hold

    def in_deals(self, deals: Indexes) -> "Mind":
        crowded = tuple(cards[deals] for cards in self.crowded)
        return Mind(self.hand[deals], self.unseen[deals], self.placed[deals], self.open[deals], crowded)

    def suspicion(self, card: Masks | int, category: int) -> Floats:
        """The card's share of the suspicion in its category, which falls with each possible holder."""
        cards = self.open & category
        share, total = ((cards & card) != 0).astype(np.float32), np.bitwise_count(cards).astype(np.float32)
        for holders, crowded in enumerate(self.crowded):
            fall = np.float32(weights.SUSPICION_PER_HOLDER**holders * (1 - weights.SUSPICION_PER_HOLDER))
            cards &= crowded
            share -= ((cards & card) != 0) * fall
            total -= np.bitwise_count(cards) * fall
        suspicion: Floats = share / total
        return suspicion


class Minds:
    def __init__(
        self, position: Position, hands: list[Masks], case_file: Masks, rng: np.random.Generator
    ) -> None:
        """`hands` has an item for each seat, and a last one for the face-down cards if there are any."""
        self._position, self._hands, self._case_file, self._rng = position, hands, case_file, rng
        seats = position.record.seats
        self._seen = [hands[seat] | position.face_up for seat in seats]
        self._placed = [seen.copy() for seen in self._seen]
        self._unanswered = [0 for _ in seats]
        self._shown_to = [np.zeros_like(case_file) for _ in seats]
        self._shown = np.zeros_like(case_file)
        self._may_hold = [position.deck for _ in hands]
        self._answers: list[dict[int, None]] = [{} for _ in hands]
        self._cleared = 0

    def hear(self, entry: Entry) -> Floats | float:
        """Let everyone take in the entry. Returns how likely the choice of any card seen was, by deal."""
        # Everyone hears a question's passes, and sees that nobody claims a card.
        if not (entry.public or isinstance(entry, Question | Unclaimed)):
            return 1.0
        for stated in statements(entry, self._position.record):
            cards = self._position.mask(stated.cards)
            for place in stated.places:
                if stated.claim == "none" and isinstance(place, int):
                    self._may_hold[place] &= ~cards
                elif stated.claim == "none" and place == CASE_FILE:
                    self._cleared |= cards
                elif stated.source in ("holds", "peeked"):
                    self._show_everyone(cards)
        return self._hear_answers(entry) if isinstance(entry, Question) else 1.0

    def of(self, seat: Seat) -> Mind:
        """One more round of this seat's deductions. What it finds is kept for the next round."""
        placed = self._placed[seat]
        placed |= self._seen[seat]
        holders = [holder for holder in range(len(self._hands)) if holder != seat]
        candidates = [self._candidates(holder, placed) for holder in holders]
        crowded = [np.zeros_like(placed) for _ in range(max(2, len(holders)))]
        for count, cards in enumerate(candidates):
            cards &= ~placed
            for level in range(count, 0, -1):
                crowded[level] |= crowded[level - 1] & cards
            crowded[0] |= cards
        placed |= self._case_file & ~crowded[0]
        open_cards = self._open(placed)
        placed |= ~open_cards & ~crowded[1] & self._position.deck
        return Mind(self._hands[seat], self.unseen(seat), placed.copy(), open_cards, tuple(crowded))

    def _candidates(self, holder: int, placed: Masks) -> Masks:
        """The unplaced cards that the holder may have. Adds to `placed` those that they must have."""
        hand = self._hands[holder]
        known = hand & placed
        gaps = np.bitwise_count(hand ^ known)
        cards: Masks = (~placed & self._may_hold[holder]) * (gaps > 0)
        last_gap = gaps == 1
        for asked in list(self._answers[holder])[-weights.MOST_ANSWERS :]:
            unexplained = (known & asked) == 0
            options = cards & asked
            placed |= options * (unexplained & (np.bitwise_count(options) == 1))
            cards ^= (cards ^ options) * (unexplained & last_gap)
        placed |= cards * (np.bitwise_count(cards) == gaps)
        return cards

    def _open(self, placed: Masks) -> Masks:
        """The cards that may be in the case file. Adds to `placed` those that must be."""
        found = placed & self._case_file
        unplaced = ~placed & (self._position.deck & ~self._cleared)
        open_cards = found.copy()
        for category in self._position.categories.values():
            left = (unplaced & category) * ((found & category) == 0)
            placed |= left * (np.bitwise_count(left) == 1)
            open_cards |= left
        return open_cards

    def unseen(self, seat: Seat) -> Masks:
        """The cards not crossed off by a seat that deduces only from its own unanswered questions."""
        unseen: Masks = ~self._seen[seat] & (self._position.deck & ~self._cleared)
        if self._unanswered[seat]:
            found = self._case_file & self._unanswered[seat]
            for category in self._position.categories.values():
                unseen ^= (unseen & category & ~found) * ((found & category) != 0)
        return unseen

    def _hear_answers(self, question: Question) -> Floats | float:
        asked = self._position.mask(question.cards)
        likelihood: Floats | float = 1.0
        for shown in question.shown:
            assert shown.by is not None, "`refuse_gaps` comes first"
            self._answers[shown.by][asked] = None
            card, chance = self._card_shown(question, shown.by, shown.card)
            likelihood = likelihood * chance
            self._seen[question.by] |= card
            self._shown_to[question.by] |= card
            self._shown |= card
            if shown.card is not None and question.public:
                self._show_everyone(self._position.bit(shown.card))
        if not question.shown and len(question.passed) == len(self._seen) - 1:
            if self._position.peeks:
                self._peek(question.by)
            elif not self._position.record.face_down:
                self._unanswered[question.by] |= asked
        return likelihood

    def _card_shown(
        self, question: Question, by: Seat, card: Card | None
    ) -> tuple[Masks | int, Floats | float]:
        """The card that passed, drawn by lot if I didn't see it, and the chance that it was chosen."""
        position = self._position
        if card is not None and by == position.record.me:
            return position.bit(card), 1.0
        hand = self._hands[by]
        again, same = hand & self._shown, hand & self._shown_to[question.by]
        bits = [position.bit(asked) for asked in sorted(question.cards, key=position.index.__getitem__)]
        appeals = [
            ((hand & bit) != 0)
            + ((again & bit) != 0) * np.float32(weights.SHOW_AGAIN)
            + ((same & bit) != 0) * np.float32(weights.SHOW_AGAIN_TO_SAME)
            for bit in bits
        ]
        total = sum(appeals)
        if card is not None:
            return position.bit(card), appeals[bits.index(position.bit(card))] / total
        lot = self._rng.random(len(hand), dtype=np.float32) * total
        chosen = np.zeros_like(hand)
        for bit, appeal in zip(bits, appeals, strict=True):
            chosen |= position.dtype(bit) * ((lot >= 0) & (lot < appeal))
            lot -= appeal
        return chosen, 1.0

    def _peek(self, seat: Seat) -> None:
        """The seat looks at a face-down card that it hasn't seen."""
        hidden = self._hands[-1] & ~self._seen[seat]
        skips = self._rng.random(len(hidden)) * np.bitwise_count(hidden)
        for skipped in range(1, self._position.record.face_down):
            hidden ^= (hidden & -hidden) * (skips >= skipped)
        self._seen[seat] |= hidden & -hidden

    def _show_everyone(self, bit: int) -> None:
        for cards in (*self._seen, *self._shown_to, self._shown):
            cards |= bit
