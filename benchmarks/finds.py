"""Holds a find to the real deal, in games with one stuck card and truthful answers. Fails on any miss."""

import argparse
from collections import Counter
from itertools import islice

from tests.support.stuck import after_second_look, clashing, is_true, later_passes, stuck_games, true_mend


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", default="7001")
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    first = 0
    for game, rng in islice(stuck_games(options.seed), options.games):
        looked, later = after_second_look(game, rng)
        mended = true_mend(clashing(game, rng), game, rng)
        tally["the real deal fits after a second look"] += is_true(looked, game)
        tally["the passes after the find all stand"] += later_passes(looked) == [True] * later
        tally["Mend offers the true answer"] += mended is not None
        tally["the real deal fits after that answer"] += mended is not None and is_true(mended[0], game)
        first += mended is not None and mended[1]
    for name, games in (*tally.items(), ("that answer stands above More", first)):
        print(f"{name}: {games} of {options.games}")
    raise SystemExit(min(tally.values()) < options.games)


if __name__ == "__main__":
    main()
