"""A game, which is a set-up, a deal and a list of moves, and the ways to make the next one."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random

from assistant.engine.errors import GameOver, NotYourTurn, StaleMove
from assistant.engine.events import Event
from assistant.engine.legal import moves_in
from assistant.engine.moves import Move
from assistant.engine.referee import Referee
from assistant.engine.setup import Deal, Setup, check_deal, deal_cards
from assistant.engine.state import CHANCE_PHASES, State, opening_state
from assistant.language import Message
from assistant.record import Seat


@dataclass(frozen=True)
class Game:
    """It holds every secret, so pages and computer players get a view of it instead."""

    deal: Deal = field(repr=False)
    moves: tuple[Move, ...] = field(repr=False)
    state: State
    events: tuple[Event, ...] = field(repr=False)

    @property
    def setup(self) -> Setup:
        return self.state.setup

    @property
    def number(self) -> int:
        """How many moves have been made, chance's included."""
        return len(self.moves)


def new_game(setup: Setup, rng: Random) -> Game:
    """Dealt, and with the first turn settled."""
    return _settle(replay(setup, deal_cards(setup, rng), ()), rng)


def play(game: Game, seat: Seat, move: Move, rng: Random, number: int | None = None) -> Game:
    """The seat's move, and the dice or the draw that it calls for. `number` is the one the player saw."""
    if game.state.over:
        raise GameOver(Message("The game is over."))
    if number is not None and number != game.number:
        raise StaleMove(Message("The game has moved on, so that move wasn't made."))
    if seat != game.state.awaited:
        raise NotYourTurn(Message("The game is waiting for another player."))
    return _settle(apply(game, move), rng)


def apply(game: Game, *moves: Move) -> Game:
    """Moves by whoever is awaited, chance included."""
    referee = Referee(game.state, game.deal, game.events, game.number)
    for move in moves:
        referee.apply(move)
    return Game(game.deal, game.moves + moves, referee.state, tuple(referee.events))


def legal_moves(game: Game) -> tuple[Move, ...]:
    return moves_in(game.state, game.deal)


def replay(setup: Setup, deal: Deal, moves: Iterable[Move]) -> Game:
    check_deal(setup, deal)
    referee = Referee(opening_state(setup, deal.weapon_rooms), deal, (), 0)
    referee.open()
    return apply(Game(deal, (), referee.state, tuple(referee.events)), *moves)


def rewind(game: Game, number: int) -> Game:
    """The game as it stood after so many moves."""
    return replay(game.setup, game.deal, game.moves[: max(number, 0)])


def _settle(game: Game, rng: Random) -> Game:
    while game.state.phase in CHANCE_PHASES:
        game = apply(game, rng.choice(legal_moves(game)))
    return game
