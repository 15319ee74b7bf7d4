"""The computer players' win rates, games a second and slowest moves, beside tables of equals."""

import time
from collections import defaultdict
from random import Random

import click
from tqdm import tqdm

from assistant.bots import LEVELS, choose_move
from assistant.bots.arena import play_match
from assistant.engine import Move, Variant, View, events, game_from_json, game_to_json
from assistant.engine.variant import DEFAULT_GAME, DICE_COUNTS, game_ids

# One seat of the first level plays three of the second. Among equals, a fair share is 25%.
LINE_UPS = (("casual", "casual"), ("sharp", "casual"), ("sharp", "sharp"), ("master", "sharp"))


def measure(tested: str, rival: str, variant: Variant, games: int, seed: int) -> str:
    """In processor time, so that other work on the machine counts for little."""
    slowest: dict[str, float] = defaultdict(float)

    def timed(level: str, view: View, rng: Random) -> Move:
        start = time.process_time()
        move = choose_move(level, view, rng)
        slowest[level] = max(slowest[level], time.process_time() - start)
        return move

    wins = wrong = turns = longest = 0
    playing = replaying = 0.0
    for number in tqdm(range(games), unit="game", leave=False, disable=None):
        start = time.process_time()
        match = play_match([tested, rival, rival, rival], seed, number, choose=timed, variant=variant)
        playing += time.process_time() - start
        wins += match.winning_entrant == 0
        wrong += match.entrants.index(0) in match.game.state.out
        length = sum(isinstance(event, events.TurnBegan) for event in match.game.events)
        turns, longest = turns + length, max(longest, length)
        stored = game_to_json(match.game)
        start = time.process_time()
        game_from_json(stored)
        replaying += time.process_time() - start
    return (
        f"{tested:<8}{rival:<9}{wins / games:>7.1%}{wrong / games:>8.1%}{games / playing:>10.1f}"
        f"{slowest[tested] * 1000:>17.1f}{replaying / games * 1000:>16.1f}"
        f"{turns / games:>12.1f}{longest:>9}"
    )


@click.command(help=__doc__)
@click.option("--game", type=click.Choice(game_ids()), default=DEFAULT_GAME, show_default=True)
@click.option("--dice", type=click.IntRange(0, 2), default=DICE_COUNTS[0], show_default=True)
@click.option("--games", type=click.IntRange(min=1), default=1000, show_default=True)
@click.option("--seed", type=int, default=2012, show_default=True)
@click.option("--only", type=click.Choice(LEVELS), help="The level to test. Default: all.")
def main(game: str, dice: int, games: int, seed: int, only: str | None) -> None:
    variant = Variant(game, dice)
    print(f"{game} with {dice} dice: {games} games a line-up, seed {seed}, with any bonus cards")
    print("one     three       wins   wrong   games/s  slowest move ms  mean replay ms  mean turns  longest")
    for tested, rival in LINE_UPS:
        if only in (None, tested):
            print(measure(tested, rival, variant, games, seed), flush=True)


if __name__ == "__main__":
    main()
