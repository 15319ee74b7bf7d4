"""Whole games between computer players, with the seats rotated from game to game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from assistant.bots import choose_move
from assistant.engine import DEFAULT_VARIANT, Game, Move, Setup, Variant, View, new_game, play, view
from assistant.engine.setup import draw_seats
from assistant.record import Seat


@dataclass(frozen=True)
class Match:
    """A finished game. `entrants` gives each seat's position in the line-up."""

    game: Game
    entrants: tuple[int, ...]

    @property
    def winning_entrant(self) -> int | None:
        winner: Seat | None = self.game.state.winner
        return None if winner is None else self.entrants[winner]


def play_match(
    line_up: Sequence[str],
    seed: int,
    number: int,
    bonus_cards: bool = True,
    choose: Callable[[str, View, Random], Move] = choose_move,
    variant: Variant = DEFAULT_VARIANT,
) -> Match:
    """Game `number` of a seed has the same deal, and each seat the same dice, whichever levels play."""
    table = Random(f"table {seed} {number}")
    game = new_game(Setup(draw_seats(variant, len(line_up), table), bonus_cards, variant), table)
    seats = game.setup.seats
    entrants = tuple((seat + number) % len(seats) for seat in seats)
    luck = [Random(f"luck {seed} {number} {seat}") for seat in seats]
    whims = Random(f"whims {seed} {number}")
    while (seat := game.state.awaited) is not None:
        seen = view(game, seat, computers=seats)
        game = play(game, seat, choose(line_up[entrants[seat]], seen, whims), luck[seat])
    return Match(game, entrants)
