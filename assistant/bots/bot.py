"""What every computer player does alike. A level fills in what it knows, where it goes and what it asks."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from random import Random

from assistant.engine import (
    Accuse,
    Ask,
    Bonus,
    Draw,
    EndTurn,
    Jump,
    Keep,
    Look,
    Move,
    Phase,
    Pick,
    Play,
    Roll,
    Shortcut,
    Show,
    Spot,
    Stay,
    View,
    Wait,
    Walk,
    events,
)
from assistant.engine.legal import rooms_within_reach, walkways
from assistant.engine.moves import EXTRA_STEPS
from assistant.record import Card, Seat

# The turns for which a player that is walled off from a room hopes to be summoned out.
PATIENCE = 10


class Bot(ABC):
    """It lives for one move, and is given nothing but its seat's view."""

    def __init__(self, view: View, rng: Random) -> None:
        if view.seat is None or not view.legal:
            raise ValueError("this seat has no move to make")
        self.view = view
        self.variant = view.variant
        self.rng = rng
        self.seat: Seat = view.seat
        self.here = view.state.spot(view.seat)

    @abstractmethod
    def accusation(self) -> tuple[Card, ...] | None:
        """The cards to accuse with, where the rules allow it."""

    @abstractmethod
    def guess(self) -> tuple[Card, ...]:
        """The cards to accuse with when no more can be learned."""

    @abstractmethod
    def appeal(self, spot: Spot) -> float:
        """How good it is to end this move on the spot."""

    @abstractmethod
    def appeal_of_rolling(self) -> float:
        """On the scale of `appeal`."""

    @abstractmethod
    def question(self, rooms: Sequence[Card]) -> tuple[Card, ...]:
        """A suspect, a weapon and one of the rooms."""

    @abstractmethod
    def card_to_show(self, cards: Sequence[Card], to: Seat | None) -> Card:
        """`to` is None for everyone."""

    @abstractmethod
    def seat_to_pick(self) -> Seat:
        """Who must show everyone a card."""

    def wants_more_steps(self, within_reach: Spot, further: Spot) -> bool:
        """Whether the best spot with "add 6" is worth the card, against the best without."""
        return further in self.variant.board.areas and within_reach not in self.variant.board.areas

    def move(self) -> Move:
        legal, turn = self.view.legal, self.view.state.turn
        if len(legal) == 1:
            return legal[0]
        match self.view.state.phase:
            case Phase.START:
                return self._accuse() or self._first_of(Play(Bonus.SPY)) or self._set_off()
            case Phase.WALK:
                return self._walk()
            case Phase.ASK:
                return Ask(self.question([self.here]))
            case Phase.ASK_ANYWHERE:
                return Ask(self.question(self.variant.rooms))
            case Phase.ANSWER:
                return Show(self.card_to_show(self._showable, turn.seat))
            case Phase.REVEAL:
                return Show(self.card_to_show(self._showable, None))
            case Phase.LOOK:
                return self._look()
            case Phase.JUMP:
                return Jump(self._best(self.variant.rooms))
            case Phase.PICK:
                return Pick(self.seat_to_pick())
            case Phase.PLAY_OR_KEEP:
                return self._play_or_keep()
        return (
            self._accuse() or self._first_of(Draw(), Play(Bonus.SPY), Play(Bonus.ANOTHER_TURN)) or EndTurn()
        )

    @cached_property
    def _showable(self) -> list[Card]:
        return [move.card for move in self.view.legal if isinstance(move, Show)]

    def _first_of(self, *moves: Move) -> Move | None:
        return next((move for move in moves if move in self.view.legal), None)

    def _best(self, spots: Sequence[Spot]) -> Spot:
        return max(self.rng.sample(spots, len(spots)), key=self.appeal)

    def _accuse(self) -> Move | None:
        if not self.variant.may_accuse_at(self.here):
            return None
        cards = self.guess() if self._is_walled_off() else self.accusation()
        return Accuse(cards) if cards else None

    def _is_walled_off(self) -> bool:
        """Wrong accusers' tokens never move again by themselves, and may close the way for good."""
        state = self.view.state
        if not state.out or rooms_within_reach(state, self.seat) == set(self.variant.rooms):
            return False
        since = takewhile(lambda event: not isinstance(event, events.Accused), reversed(self.view.events))
        turns = [event for event in since if isinstance(event, events.TurnBegan) and event.seat == self.seat]
        return len(turns) > PATIENCE

    def _set_off(self) -> Move:
        rooms = [*self.variant.shortcuts(self.here), *([self.here] if self.view.state.turn.may_stay else [])]
        may_roll = isinstance(self.view.legal[0], Roll)
        if not rooms:
            return Roll() if may_roll else Wait()
        room = self._best(rooms)
        if may_roll and self.appeal(room) < self.appeal_of_rolling():
            return Roll()
        return Stay() if room == self.here else Shortcut(room)

    def _walk(self) -> Move:
        turn = self.view.state.turn
        best = self._best([move.to for move in self.view.legal if isinstance(move, Walk)])
        if Play(Bonus.ADD_SIX) in self.view.legal and self._worth_six_more(best, turn.steps):
            return Play(Bonus.ADD_SIX)
        return Walk(best)

    def _play_or_keep(self) -> Move:
        keep = self.view.state.turn.drawn is Bonus.ADD_SIX and not self._worth_six_more(self.here, 0)
        return Keep() if keep else self.view.legal[0]

    def _worth_six_more(self, best: Spot, steps: int) -> bool:
        further = self._best(list(walkways(self.view.state, steps + EXTRA_STEPS)))
        return self.wants_more_steps(best, further)

    def _look(self) -> Move:
        seen = set(map(Look, self.view.record.peeked.values()))
        return self.rng.choice([move for move in self.view.legal if move not in seen] or self.view.legal)
