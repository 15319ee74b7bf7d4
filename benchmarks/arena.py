"""The computer players' win rates, games a second and slowest moves, beside tables of equals."""

import time
from collections import defaultdict
from random import Random

import click
from tqdm import tqdm

from assistant.bots import choose_move
from assistant.bots.arena import play_match
from assistant.engine import Move, View, game_from_json, game_to_json

# One seat of the first level plays three of the second. Among equals, a fair share is 25%.
LINE_UPS = (("casual", "casual"), ("sharp", "casual"), ("sharp", "sharp"), ("master", "sharp"))


def measure(tested: str, rival: str, games: int, seed: int) -> str:
    """In processor time, so that other work on the machine counts for little."""
    slowest: dict[str, float] = defaultdict(float)

    def timed(level: str, view: View, rng: Random) -> Move:
        start = time.process_time()
        move = choose_move(level, view, rng)
        slowest[level] = max(slowest[level], time.process_time() - start)
        return move

    wins = wrong = 0
    playing = replaying = 0.0
    for number in tqdm(range(games), unit="game", leave=False, disable=None):
        start = time.process_time()
        match = play_match([tested, rival, rival, rival], seed, number, choose=timed)
        playing += time.process_time() - start
        wins += match.winning_entrant == 0
        wrong += match.entrants.index(0) in match.game.state.out
        stored = game_to_json(match.game)
        start = time.process_time()
        game_from_json(stored)
        replaying += time.process_time() - start
    return (
        f"{tested:<8}{rival:<9}{wins / games:>7.1%}{wrong / games:>8.1%}{games / playing:>10.1f}"
        f"{slowest[tested] * 1000:>17.1f}{replaying / games * 1000:>16.1f}"
    )


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(min=1), default=1000, show_default=True)
@click.option("--seed", type=int, default=2012, show_default=True)
def main(games: int, seed: int) -> None:
    print(f"{games} games a line-up, seed {seed}, with bonus cards")
    print("one     three       wins   wrong   games/s  slowest move ms  mean replay ms")
    for tested, rival in LINE_UPS:
        print(measure(tested, rival, games, seed), flush=True)


if __name__ == "__main__":
    main()
