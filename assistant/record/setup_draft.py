"""A set-up while it is being filled in: what it still lacks, and the record that it becomes."""

from dataclasses import dataclass, replace
from typing import Literal

from assistant.language import Message, UserError
from assistant.record.deck import Deck
from assistant.record.departures import adding_up, dealt_sizes, total_of
from assistant.record.editions import Leftovers
from assistant.record.errors import MAX_PLAYERS
from assistant.record.model import Card, Player, Record, Rules, Seat
from assistant.record.names import Names

USUAL_PLAYERS = 4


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


@dataclass(frozen=True)
class PlayerRow:
    """A player's row in the form. `key` is their seat when the form was opened, wherever they move."""

    key: int
    name: str = ""
    sizes: range = range(1)  # Several while it isn't known who got the extra cards.
    short: str = ""


@dataclass(frozen=True)
class Gap:
    """Why a draft isn't a record yet, and the part of the form to look at."""

    part: Literal["players", "hand", "face_up"]
    message: Message


@dataclass(frozen=True)
class SetupDraft:
    deck: Deck
    # Always the most that a record allows, so that a name survives a slip of the thumb on the count.
    rows: tuple[PlayerRow, ...]
    count: int
    # My row's key, or None for a spectator.
    me: int | None
    leftovers: Leftovers
    set_aside: int
    rules: Rules
    hand: tuple[Card, ...] = ()
    face_up: tuple[Card, ...] = ()
    starter: int | None = None  # The key of the row with the first turn.

    @classmethod
    def new(cls, deck: Deck) -> "SetupDraft":
        rows = tuple(map(PlayerRow, range(MAX_PLAYERS)))
        return cls(deck, rows, USUAL_PLAYERS, 0, "dealt", 0, Rules()).by_the_rules().dealt()

    @classmethod
    def of(cls, record: Record) -> "SetupDraft":
        deck = Deck.of(record)
        sizes = dealt_sizes(record.setup)
        rows = [
            PlayerRow(seat, player.name, sizes[seat], player.short or "")
            for seat, player in enumerate(record.players)
        ]
        usual = Dealing.by_the_rules(deck, len(rows))
        leftovers = "face_up" if record.face_up else usual.leftovers
        is_open = max(map(len, sizes)) > 1
        if not record.face_up and (is_open or (leftovers == "face_up" and len(set(sizes)) > 1)):
            leftovers = "dealt"
        return cls(
            deck,
            (*rows, *map(PlayerRow, range(len(rows), MAX_PLAYERS))),
            len(rows),
            record.me,
            leftovers,
            0 if leftovers == "face_down" and record.face_down < len(rows) else record.face_down,
            Rules(record.rules.answers, record.rules.direction),
            record.hand,
            record.face_up,
            record.starter,
        )

    @property
    def seated(self) -> tuple[PlayerRow, ...]:
        return self.rows[: self.count]

    @property
    def players(self) -> tuple[Player, ...]:
        """Not yet dealt to."""
        return tuple(
            Player(row.name.strip(), 0, short=row.short.strip() or None, starts=row.key == self.starter)
            for row in self.seated
        )

    def names(self, language: str) -> Names:
        return Names(Record(self.deck.categories, self.players, self.my_seat, ()), language)

    @property
    def my_seat(self) -> Seat | None:
        return next((seat for seat, row in enumerate(self.seated) if row.key == self.me), None)

    @property
    def usual(self) -> Dealing:
        return Dealing.by_the_rules(self.deck, self.count)

    @property
    def dealing(self) -> Dealing:
        usual = self.usual
        return replace(usual, leftovers=self.leftovers, set_aside=min(self.set_aside, usual.cards))

    @property
    def hand_size(self) -> range:
        """How many cards I may pick."""
        if self.my_seat is None:
            return range(1)
        return adding_up([row.sizes for row in self.seated], self.in_hands)[self.my_seat]

    @property
    def in_hands(self) -> int:
        """Where sizes are open, as near as they can come to the cards that there are to deal."""
        total = total_of([row.sizes for row in self.seated])
        wanted = self.dealing.to_deal - (len(self.face_up) if self.leftovers == "face_up" else 0)
        return max(total[0], min(wanted, total[-1]))

    @property
    def piles(self) -> tuple[int, int]:
        """How many cards lie face up, and how many face down."""
        return self.dealing.piles(self.in_hands)

    @property
    def uneven(self) -> bool:
        return len({size for row in self.seated for size in row.sizes}) > 1

    @property
    def is_open(self) -> bool:
        return any(len(row.sizes) > 1 for row in self.seated)

    def next_game(self) -> "SetupDraft":
        """Others may get the extra cards next time. Sizes that no plain deal gives were chosen, and stay."""
        fresh, usual = replace(self, hand=(), face_up=(), starter=None), self.dealing.hand_size
        is_plain = all(size in usual for row in self.seated for size in row.sizes)
        return fresh.dealt() if is_plain or self.is_open else fresh

    def by_the_rules(self) -> "SetupDraft":
        """With the edition's own way of dealing and answering."""
        rules = replace(self.rules, answers=self.deck.edition.answers)
        return replace(self, leftovers=self.usual.leftovers, set_aside=self.usual.set_aside, rules=rules)

    def dealt(self) -> "SetupDraft":
        seated = (replace(row, sizes=self.dealing.hand_size) for row in self.seated)
        return replace(self, rows=(*seated, *self.rows[self.count :]))

    def following(self, players: int) -> "SetupDraft":
        """After a change from that many players. Cards that were set aside on purpose stay so."""
        as_usual = self.set_aside == Dealing.by_the_rules(self.deck, players).set_aside
        return replace(self, set_aside=self.usual.set_aside) if as_usual else self

    def tidied(self) -> "SetupDraft":
        """Without the picks that the form doesn't show now."""
        hand = self.hand if self.me is not None else ()
        face_up = self.face_up if self.piles[0] else ()
        return replace(
            self,
            hand=tuple(card for card in dict.fromkeys(hand) if card in self.deck.cards),
            face_up=tuple(card for card in dict.fromkeys(face_up) if card in self.deck.cards),
        )

    def gap(self) -> Gap | None:
        """The first thing that keeps this from being a game."""
        if self.me is not None and self.my_seat is None:
            return Gap("players", Message("Tap “Me” beside your own seat."))
        if self.in_hands + sum(self.piles) != self.dealing.cards:
            sizes = Message(
                "The hands add up to %(hands)s, but must add up to %(cards)s.",
                hands=self.in_hands,
                cards=self.dealing.to_deal,
            )
            return Gap("players", sizes)
        if (missing := self.hand_size[0] - len(self.hand)) > 0:
            if len(self.hand_size) > 1:
                return Gap("hand", Message("Your hand: pick all your cards."))
            return Gap("hand", Message("Your hand: pick %(count)s more.", count=missing))
        if (spare := len(self.hand) - self.hand_size[-1]) > 0:
            return Gap("hand", Message("Your hand: %(count)s too many.", count=spare))
        if (missing := self.piles[0] - len(self.face_up)) > 0:
            return Gap("face_up", Message("Face-up cards: pick %(count)s more.", count=missing))
        if missing:
            return Gap("face_up", Message("Face-up cards: %(count)s too many.", count=-missing))
        if set(self.hand) & set(self.face_up):
            return Gap("face_up", Message("A card can't be both in your hand and face up."))
        if any({*self.hand, *self.face_up}.issuperset(cards) for cards in self.deck.categories.values()):
            return Gap("hand", Message("One card of each category must be left for the case file."))
        return None

    def record(self) -> Record:
        """Raises `UserError` while there is a gap."""
        if gap := self.gap():
            raise UserError(gap.message)
        mine = range(len(self.hand), len(self.hand) + 1)
        sizes = adding_up([mine if row.key == self.me else row.sizes for row in self.seated], self.in_hands)
        return Record(
            self.deck.categories,
            tuple(
                replace(player, cards=own[0] if len(own) == 1 else (own[0], own[-1]))
                for player, own in zip(self.players, sizes, strict=True)
            ),
            self.my_seat,
            self.hand,
            self.face_up,
            self.piles[1],
            self.rules,
            **self.deck.to_keys(),
        )
