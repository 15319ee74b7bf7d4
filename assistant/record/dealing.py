"""How many cards each player gets, and what becomes of the rest."""

from dataclasses import dataclass

from assistant.record.deck import Deck
from assistant.record.editions import Leftovers


@dataclass(frozen=True)
class Dealing:
    # The cards outside the case file.
    cards: int
    players: int
    leftovers: Leftovers
    # Laid face down before the deal.
    set_aside: int

    @classmethod
    def by_the_rules(cls, deck: Deck, players: int) -> "Dealing":
        cards = len(deck.cards) - len(deck.categories)
        set_aside = deck.edition.set_aside_for_two if players == 2 else 0
        # A small deck of one's own may have none to spare.
        return cls(cards, players, deck.edition.leftovers, set_aside if cards - set_aside >= players else 0)

    @property
    def to_deal(self) -> int:
        return max(0, self.cards - self.set_aside)

    @property
    def hand_size(self) -> range:
        """Of each hand. Who gets the leftovers that are dealt depends on where the dealer began."""
        each, rest = divmod(self.to_deal, self.players)
        return range(each, each + 1 + (rest > 0 and self.leftovers == "dealt"))

    def piles(self, in_hands: int) -> tuple[int, int]:
        """How many cards lie face up and face down, when the hands hold that many in all."""
        rest = max(0, self.to_deal - in_hands)
        face_up = rest if self.leftovers == "face_up" else 0
        return face_up, self.set_aside + (rest if self.leftovers == "face_down" else 0)
