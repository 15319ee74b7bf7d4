"""Random evenings at a table where nobody lies, and everybody fiddles."""

from dataclasses import replace
from random import Random

import pytest

from assistant.deduction import solve
from assistant.language import UserError
from assistant.notebook.fingerprints import turn_fingerprint
from assistant.notebook.sharing import seats
from assistant.notebook.sharing.answers import ANSWERS
from assistant.notebook.sharing.edits import EDITS
from assistant.notebook.sharing.joining import split
from assistant.notebook.sharing.prompts import prompts
from assistant.notebook.sharing.public import public_side
from assistant.notebook.turns import entries_in
from assistant.record import Names, entry_to_json, parse_record, record_to_json
from assistant.record.fields import Field
from assistant.store.shared import private_text, read_private
from tests.support import simulated

DECK, PLAYERS = (4, 4, 5), 4


def vaguely(question, logger, rng):
    """True, as one who wasn't looking might log it."""
    question = public_side(question)
    if question.shown and logger not in (question.by, question.shown[0].by) and rng.random() < 0.4:
        question = replace(question, passed=(), shown=(replace(question.shown[0], by=None),))
    cards = question.cards[rng.random() < 0.2 :]
    return entry_to_json(replace(question, cards=cards))


def truthful(option, member, game, deal, truths):
    change = option.does.get("change", {})
    if change.get("action") == "seen":
        return change["card"] is None or deal[change["card"]] == change["seat"]
    if change.get("action") in ("who", "not-me"):
        answerer = truths[game.logged[change["of"]].when].shown[0].by
        return answerer == change["seat"] if "seat" in change else answerer != int(member)
    return change.get("action") in ("dismiss", "delete") or change.get("keep") == "both"


@pytest.mark.parametrize("seed", range(6))
def test_no_seat_ever_deduces_what_is_false(seed):
    rng = Random(seed)
    record, deal = simulated.game(DECK, PLAYERS, 8, seed), simulated.dealt(DECK, PLAYERS, Random(seed))[1]
    game = seats.opened(*split(record.with_log(())), "host")
    for seat in set(record.seats) - {record.me}:
        game = seats.sit(game, f"guest {seat}", seat, [card for card in deal if deal[card] == seat])
    truths = {100.0 * number: question for number, question in enumerate(record.log)}

    def act(member, now, **change):
        try:
            return (EDITS | ANSWERS)[change["action"]](
                game, member, Field({"id": str(rng.random()), **change}), now
            )
        except UserError:
            return game

    for now, question in truths.items():
        saw = game.last_id
        for logger in rng.sample(record.seats, 2):
            game = act(str(logger), now, action="add", entries=[vaguely(question, logger, rng)], saw=saw)
        for person in game.roster.people:
            joined = game.joined(person.name)
            mine = parse_record(record_to_json(joined.record))
            assert all(deal[card] in places for card, places in solve(mine).possible.items())
            assert read_private(private_text(game.parts[person.name])) == game.parts[person.name]
            offered = [one for prompt in prompts(game, person, joined, Names(mine)) for one in prompt.options]
            if true := [one for one in offered if truthful(one, person.name, game, deal, truths)]:
                change = rng.choice(true).does["change"]
                game = act(person.name, now, **{**change, "topics": list(change.get("topics", ()))})
            elif mine.log and rng.random() < 0.3:
                index = rng.randrange(len(mine.turns))
                check = turn_fingerprint(entries_in(mine, mine.turns[index]))
                game = act(
                    person.name,
                    now,
                    action=rng.choice(["delete", "ignore"]),
                    turn=index,
                    check=check,
                    ignored=True,
                )
    assert len(game.public.turns) <= len(truths) and not game.rivals
    assert any(part.details for part in game.parts.values())
