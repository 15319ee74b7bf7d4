"""What each other player can know, followed through the log in many deals at once.

A deal fixes everyone's hand, so it also fixes what they saw. The rules of thumb here are sound, and find
most of what the full solver would, in a few array operations.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from assistant.advice import weights
from assistant.advice.position import Flags, Floats, Indexes, Masks, Position, receivers
from assistant.record import CASE_FILE, Entry, Leaves, Question, Seat, Shown, Unclaimed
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
        self, position: Position, stages: list[list[Masks]], case_file: Masks, rng: np.random.Generator
    ) -> None:
        """The hands as dealt, and after each departure. Any face-down cards are a last hand."""
        hands, *self._later = stages
        self._position, self._hands, self._case_file, self._rng = position, hands, case_file, rng
        seats = position.record.seats
        self._seen = [hands[seat] | position.face_up for seat in seats]
        self._placed = [seen.copy() for seen in self._seen]
        self._lost: dict[Seat, Masks] = {}  # placed with a leaver, and so not in the case file
        self._unanswered: dict[Seat, Masks | int] = {}
        self._shown_to = [np.zeros_like(case_file) for _ in seats]
        self._shown = np.zeros_like(case_file)
        self._may_hold: list[Masks | int] = [position.deck for _ in hands]
        self._answers: list[dict[object, Masks | int]] = [{} for _ in hands]
        self._cleared = 0
        self._present = len(seats)

    def hear(self, entry: Entry) -> Floats | float:
        """Let everyone take in the entry. Returns how likely the choice of any card seen was, by deal."""
        if isinstance(entry, Leaves):
            self._hand_on(entry)
        # Everyone hears a question's passes, and sees that nobody claims a card.
        if not (entry.public or isinstance(entry, Question | Unclaimed)):
            return 1.0
        for stated in statements(entry, self._position.record):
            cards = self._position.mask(stated.cards)
            for place in stated.places:
                if stated.claim == "none" and isinstance(place, int):
                    self._pass(place, cards)
                elif stated.claim == "none" and place == CASE_FILE:
                    self._cleared |= cards
                elif stated.source in ("holds", "peeked", "left"):
                    self._show_everyone(cards)
        return self._hear_answers(entry) if isinstance(entry, Question) else 1.0

    def of(self, seat: Seat) -> Mind:
        """One more round of this seat's deductions. What it finds is kept for the next round."""
        placed = self._placed[seat]
        holders = [holder for holder in range(len(self._hands)) if holder != seat]
        candidates = [self._candidates(holder, placed) for holder in holders]
        crowded = [np.zeros_like(placed) for _ in range(max(2, len(holders)))]
        for count, cards in enumerate(candidates):
            cards &= ~placed
            for level in range(count, 0, -1):
                crowded[level] |= crowded[level - 1] & cards
            crowded[0] |= cards
        placed |= self._case_file & ~crowded[0]
        open_cards = self._open(placed, seat)
        placed |= ~open_cards & ~crowded[1] & self._position.deck
        return Mind(self._hands[seat], self.unseen(seat), placed.copy(), open_cards, tuple(crowded))

    def _candidates(self, holder: int, placed: Masks) -> Masks:
        """The unplaced cards that the holder may have. Adds to `placed` those that they must have."""
        hand = self._hands[holder]
        known = hand & placed
        gaps = np.bitwise_count(hand ^ known)
        cards: Masks = (~placed & self._may_hold[holder]) * (gaps > 0)
        last_gap = gaps == 1
        for asked in list(self._answers[holder].values())[-weights.MOST_ANSWERS :]:
            unexplained = (known & asked) == 0
            options = cards & asked
            placed |= options * (unexplained & (np.bitwise_count(options) == 1))
            cards ^= (cards ^ options) * (unexplained & last_gap)
        placed |= cards * (np.bitwise_count(cards) == gaps)
        return cards

    def _open(self, placed: Masks, seat: Seat) -> Masks:
        """The cards that may be in the case file. Adds to `placed` those that must be."""
        found = placed & self._case_file
        unplaced = ~placed & (self._position.deck & ~self._cleared)
        if seat in self._lost:
            unplaced &= ~self._lost[seat]
        open_cards = found.copy()
        for category in self._position.categories.values():
            left = (unplaced & category) * ((found & category) == 0)
            placed |= left * (np.bitwise_count(left) == 1)
            open_cards |= left
        return open_cards

    def unseen(self, seat: Seat) -> Masks:
        """The cards not crossed off by a seat that deduces only from its own unanswered questions."""
        unseen: Masks = ~self._seen[seat] & (self._position.deck & ~self._cleared)
        if seat in self._unanswered:
            found = self._case_file & self._unanswered[seat]
            for category in self._position.categories.values():
                unseen ^= (unseen & category & ~found) * ((found & category) != 0)
        return unseen

    def _hear_answers(self, question: Question) -> Floats | float:
        position = self._position
        bits: list[Masks | int] = [*sorted(map(position.bit, question.cards))]
        likelihood: Floats | float = 1.0
        if position.record.missed(question):
            missed, likelihood = missed_cards(position, question, self._hands, self._rng)
            bits += missed
            for seat in question.passed:
                self._pass(seat, sum(missed))
        asked = sum(bits)
        spoken: dict[Seat, Flags] = {shown.by: np.True_ for shown in question.shown if shown.by is not None}
        for shown in question.shown:
            if shown.by is None:
                hand = self._hear_someone(question, shown, asked, spoken)
            else:
                hand = self._hands[shown.by]
                self._answer(shown.by, asked)
            card, chance = self._card_shown(question, shown, hand, bits)
            likelihood = likelihood * chance
            self._see(question.by, card)
            self._shown_to[question.by] |= card
            self._shown |= card
            if shown.card is not None and question.public:
                self._show_everyone(position.bit(shown.card))
        if not question.shown and len(question.passed) == self._present - 1:
            if position.peeks:
                self._see(question.by, one_of(self._hands[-1] & ~self._seen[question.by], self._rng))
            elif not position.record.face_down:
                self._unanswered[question.by] = self._unanswered.get(question.by, 0) | asked
        return likelihood

    def _hear_someone(
        self, question: Question, shown: Shown, asked: Masks | int, spoken: dict[Seat, Flags]
    ) -> Masks:
        """By deal, the hand of the first who can have given the answer, and hasn't `spoken` already."""
        wanted = asked if shown.card is None else self._position.bit(shown.card)
        found = np.zeros_like(self._case_file)
        for seat in answerers(self._position, question, shown):
            hand, is_next = self._hands[seat], found == 0
            self._pass(seat, (is_next & ((hand & asked) == 0)) * (np.zeros_like(hand) | asked))
            answers = is_next & ((hand & wanted) != 0)
            if shown.card is None:
                answers &= ~spoken.get(seat, np.False_)
            spoken[seat] = answers | spoken.get(seat, np.False_)
            # Where they didn't answer, the clue is that they hold some card of the deck.
            self._answer(seat, asked | ~answers * self._position.dtype(self._position.deck))
            found |= hand * answers
        return found

    def _card_shown(
        self, question: Question, shown: Shown, hand: Masks, bits: list[Masks | int]
    ) -> tuple[Masks | int, Floats | float]:
        """The card that passed, drawn by lot if I didn't see it, and the chance that it was chosen."""
        position, card = self._position, shown.card
        if card is not None and shown.by is not None and shown.by == position.record.me:
            return position.bit(card), 1.0
        again, same = hand & self._shown, hand & self._shown_to[question.by]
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

    def _hand_on(self, entry: Leaves) -> None:
        """Each sees what they get and what goes face up, and loses track of the leaver's other cards."""
        given, self._hands = self._hands[entry.seat], self._later.pop(0)
        moved = given & np.bitwise_or.reduce(self._hands)
        for seat in self._position.record.seats:
            self._lost[seat] = self._lost.get(seat, 0) | self._placed[seat] & moved
            self._placed[seat] &= ~moved
            self._see(seat, self._hands[seat] | given ^ moved)
        for seat in receivers(entry):
            self._may_hold[seat] = self._may_hold[seat] | self._may_hold[entry.seat]
        self._answers[entry.seat].clear()
        self._present -= 1

    def _pass(self, seat: Seat, cards: Masks | int) -> None:
        self._may_hold[seat] = self._may_hold[seat] & (self._position.deck ^ cards)

    def _answer(self, seat: Seat, asked: Masks | int) -> None:
        """The same question answered again is no new clue."""
        self._answers[seat][asked if isinstance(asked, int) else object()] = asked

    def _see(self, seat: Seat, cards: Masks | int) -> None:
        self._seen[seat] |= cards
        self._placed[seat] |= cards

    def _show_everyone(self, bit: int) -> None:
        for cards in (*self._seen, *self._placed, *self._shown_to, self._shown):
            cards |= bit


def one_of(cards: Masks, rng: np.random.Generator) -> Masks:
    """By deal, one of the cards by lot, or none if there are none."""
    counts = np.bitwise_count(cards)
    skips = rng.random(len(cards)) * counts
    for skipped in range(1, int(counts.max())):
        cards = cards ^ (cards & -cards) * (skips >= skipped)
    return cards & -cards


def answerers(position: Position, question: Question, shown: Shown) -> list[Seat]:
    """Who may have given the answer, in the table's order. One who had left has no cards to be picked for."""
    if shown.by is not None:
        return [shown.by]
    record = position.record
    order = record.setup.answer_order(question.by)
    return [seat for seat in order if seat != record.me and seat not in question.passed]


def missed_cards(
    position: Position, question: Question, hands: Sequence[Masks], rng: np.random.Generator
) -> tuple[list[Masks], Floats]:
    """What I missed, the others caught: a card for each such category, and a blind pick's chance to fit."""

    def held_by(seats: Iterable[Seat]) -> Masks:
        return sum((hands[seat] for seat in set(seats)), np.zeros_like(hands[0]))

    categories = [position.categories[name] for name in position.record.missed(question)]
    free = ~held_by(question.passed) & sum(categories)
    asked = np.full_like(free, position.mask(question.cards))
    chance = np.ones(len(free), np.float32)

    def pick(cards: Masks, among: int) -> None:
        nonlocal asked, free, chance
        asked |= one_of(cards, rng)
        chance *= np.where(cards != 0, np.bitwise_count(cards) / np.float32(among), 1)
        for category in categories:
            free ^= (free & category) * ((asked & category) != 0)

    # First what an answer needs, and then the rest.
    for shown in question.shown:
        hand = held_by(answerers(position, question, shown))
        pick((free & hand) * ((hand & asked) == 0), max(map(int.bit_count, categories)))
        chance *= np.where(hand & asked, 1, weights.ANSWERS_AT_ODDS)
    for category in categories:
        pick(free & category, category.bit_count())
    return [asked & category for category in categories], chance
