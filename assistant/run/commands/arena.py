"""`casefile arena`: plays whole games between computer players, and counts the wins."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import click
from tqdm import tqdm

from assistant.bots import LEVELS
from assistant.bots.arena import Match, play_match
from assistant.engine import MAX_SEATS, MIN_SEATS, Game, Variant, Walk, apply, rewind, view
from assistant.engine.variant import DEFAULT_GAME, DICE_COUNTS, game_ids
from assistant.record import record_to_json


def _line_up(_context: click.Context, _parameter: click.Parameter, text: str) -> list[str]:
    levels = [level.strip() for level in text.split(",")]
    for level in levels:
        if level not in LEVELS:
            raise click.BadParameter(f"{level!r} is not a level. Choose from {', '.join(LEVELS)}.")
    if not MIN_SEATS <= len(levels) <= MAX_SEATS:
        raise click.BadParameter(f"a game needs {MIN_SEATS} to {MAX_SEATS} seats, not {len(levels)}.")
    return levels


@click.command()
@click.option(
    "--seats",
    "line_up",
    default=",".join(LEVELS),
    show_default=True,
    callback=_line_up,
    help="Each seat's level, with commas between.",
)
@click.option(
    "--game", type=click.Choice(game_ids()), default=DEFAULT_GAME, show_default=True, help="Which one."
)
@click.option(
    "--dice",
    type=click.IntRange(min(DICE_COUNTS), max(DICE_COUNTS)),
    default=DICE_COUNTS[0],
    show_default=True,
    help="Fewer is a house rule.",
)
@click.option("--games", type=click.IntRange(min=1), default=100, show_default=True, help="How many to play.")
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed gives the same games.")
@click.option("--no-bonus-cards", is_flag=True, help="Leave the bonus cards out.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON line.")
@click.option(
    "--records",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write each game's deal, winner and final records to this file, one game a line.",
)
def command(
    line_up: list[str],
    game: str,
    dice: int,
    games: int,
    seed: int,
    no_bonus_cards: bool,
    as_json: bool,
    records: Path | None,
) -> None:
    """Play whole games between computer players."""
    variant = Variant(game, dice)
    if len(line_up) < (fewest := variant.rules.fewest_players):
        problem = f"the {game} game needs {fewest} to {MAX_SEATS} seats, not {len(line_up)}."
        raise click.BadParameter(problem, param_hint="'--seats'")
    wins, wrong = [0] * len(line_up), [0] * len(line_up)
    with _opened(records) as file:
        for number in tqdm(range(games), unit="game", leave=False, disable=None):
            match = play_match(line_up, seed, number, bonus_cards=not no_bonus_cards, variant=variant)
            if match.winning_entrant is not None:
                wins[match.winning_entrant] += 1
            for seat in match.game.state.out:
                wrong[match.entrants[seat]] += 1
            if file:
                print(json.dumps(_match_json(match, line_up)), file=file)
    unsolved = games - sum(wins)
    if as_json:
        print(json.dumps({"games": games, "wins": wins, "unsolved": unsolved, "wrong_accusations": wrong}))
        return
    print(f"{'level':<8}{'wins':>8}{'share':>8}{'wrong accusations':>20}")
    for level, won, lost in zip(line_up, wins, wrong, strict=True):
        print(f"{level:<8}{won:>8}{won / games:>8.1%}{lost:>20}")
    print(f"games: {games}, unsolved: {unsolved}")


@contextmanager
def _opened(path: Path | None) -> Iterator[TextIO | None]:
    if path is None:
        yield None
        return
    try:
        with path.open("w", encoding="utf-8") as file:
            yield file
    except OSError as error:
        raise click.ClickException(f"can't write {path}: {error.strerror}") from error


def _match_json(match: Match, line_up: list[str]) -> dict[str, Any]:
    game = match.game
    seats = game.setup.seats
    names = [f"Player {seat + 1}" for seat in seats]
    return {
        "deal": {card: str(game.deal.places[card]) for card in game.setup.variant.cards},
        "winner": game.state.winner,
        "levels": [line_up[entrant] for entrant in match.entrants],
        "records": [record_to_json(view(game, seat, names, seats).record) for seat in seats],
        **({} if game.setup.variant.game == DEFAULT_GAME else {"walks": list(_walks_json(game))}),
    }


def _walks_json(game: Game) -> Iterator[dict[str, Any]]:
    then = rewind(game, 0)
    for move in game.moves:
        if isinstance(move, Walk):
            state = then.state
            yield {
                "token": game.setup.suspects[state.turn.seat],
                "roll": state.turn.steps,
                "to": move.to,
                "before": {suspect: state.tokens[suspect] for suspect in state.variant.suspects},
            }
        then = apply(then, move)
