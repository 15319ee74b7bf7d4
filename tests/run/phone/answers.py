"""What the core says about some records. It runs natively, and as text in the browser."""

import json
from random import Random

from assistant.advice import advise
from assistant.bots import choose_move
from assistant.deduction import solve
from assistant.engine import Setup, game_to_json, new_game, play, view
from assistant.record import parse_record


def answers(given):
    solved, advised = (list(map(parse_record, records)) for records in json.loads(given))
    return json.dumps([list(map(solution, solved)), list(map(advice, advised)), game()])


def solution(record):
    found = solve(record)
    odds = {f"{card} {place}": odd for card, row in (found.odds or {}).items() for place, odd in row.items()}
    return [found.consistent, found.deals, found.margin, odds]


def advice(record):
    given = advise(record)
    return [given.questions[0].cards, given.accuse.cards, given.accuse.ready, round(given.accuse.chance, 3)]


def game():
    rng = Random(12)
    played = new_game(Setup(("scarlett", "green", "plum"), bonus_cards=True), rng)
    while not played.state.over:
        seat = played.state.awaited
        move = choose_move(("casual", "sharp", "master")[seat], view(played, seat), rng)
        played = play(played, seat, move, rng)
    return game_to_json(played)
