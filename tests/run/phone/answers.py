"""What the core says about some records. It runs natively, and as text in the browser."""

import json

from assistant.advice import advise
from assistant.deduction import solve
from assistant.record import parse_record


def answers(given):
    solved, advised = (list(map(parse_record, records)) for records in json.loads(given))
    return json.dumps([list(map(solution, solved)), list(map(advice, advised))])


def solution(record):
    found = solve(record)
    odds = {f"{card} {place}": odd for card, row in (found.odds or {}).items() for place, odd in row.items()}
    return [found.consistent, found.deals, found.margin, odds]


def advice(record):
    given = advise(record)
    return [given.questions[0].cards, given.accuse.cards, given.accuse.ready, round(given.accuse.chance, 3)]
