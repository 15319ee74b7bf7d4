"""Phones come and go at random, and the table stays whole."""

from contextlib import suppress
from random import Random

import pytest

from assistant import rosters
from assistant.game import absence, lobby, sight
from assistant.rosters import Refused
from tests.support.deck import SUSPECTS
from tests.support.table_games import NAMES, scripted, seated

OWNERS = ("passed", "cleo", "new", "spare")


def left(table, owner):
    """Nobody who leaves is still awaited on a phone that they had before."""
    after = absence.leave(table, owner)
    for gone in table.people_on(owner):
        assert all(one.id > gone.id for one in after.people if one.name == gone.name and one.is_present)
    return after


def after_some_action(table, rng, now):
    owner, person = rng.choice(OWNERS), rng.choice(table.people).id
    claim = rng.choice(table.claims).id if table.claims else 0
    actions = (
        lambda: rosters.claim(table, owner, person, now),
        lambda: rosters.back_claim(table, owner, claim),
        lambda: rosters.admit_claims(table, now),
        lambda: rosters.refuse_claim(table, owner, claim),
        lambda: rosters.shut_out(table, owner, person),
        lambda: absence.take_over(table, owner, now),
        lambda: absence.drop(table, owner, person) if table.game else lobby.send_away(table, owner, person),
        lambda: left(table, owner) if rng.random() < 0.1 else sight.uncover(table, owner, person),
        lambda: lobby.join(table, owner, rng.choice(NAMES), rng.choice(SUSPECTS)),
        lambda: lobby.set_teams(table, owner, not table.teams),
    )
    return rng.choice(actions)()


@pytest.mark.parametrize("in_lobby", [False, True])
def test_every_seat_keeps_a_player_every_claim_a_seat_and_the_table_one_host(in_lobby):
    for seed in range(40):
        rng, moves = Random(seed), ["accuse plum rope study"] * in_lobby
        table = seated(scripted(3, *moves), "passed", "passed", "cleo")
        table = lobby.rematch(table, "cleo", rng, 0) if in_lobby else table
        for now in range(0, 2000, 10):
            with suppress(Refused):
                table = after_some_action(table, rng, now)
            if not table.owners:
                break
            present = [person for person in table.people if person.is_present]
            assert len({person.name for person in present if person.host}) == 1, seed
            assert len({(person.owner, person.name) for person in present}) == len(present), seed
            assert {claim.person for claim in table.claims} <= {person.id for person in table.people}, seed
            if table.game:
                played = {person.suspect for person in present} | set(table.computers)
                assert played == set(table.game.setup.suspects), seed
