"""Dropping out and coming back: stand-ins, a missing host, leaving, and a seat on a new phone."""

from dataclasses import replace
from typing import Final

from assistant.language import Message
from assistant.record import Card
from assistant.table import lobby, sight
from assistant.table.model import NOBODY, Claim, Person, Refused, Table
from assistant.table.play import STAND_IN

# How long the table must have stood still before another player may take over as host.
HOST_GRACE: Final = 60
# How long a seat's own phone has to turn a claim down.
CLAIM_GRACE: Final = 20
_MAX_CLAIMS: Final = 6
_MAX_PHONES: Final = 2 * lobby.MAX_PEOPLE


def hand_to_computer(table: Table, owner: str, suspect: Card, level: str, now: float) -> Table:
    _check_may_hand(table, owner, suspect)
    lobby.check_level(level)
    return replace(table, computers={**table.computers, suspect: level}, moved=now)


def hand_back(table: Table, owner: str, suspect: Card, now: float) -> Table:
    _check_may_hand(table, owner, suspect)
    if all(person.owner == NOBODY for person in table.people_at(suspect)):
        raise Refused(Message("That player has left. They can come back with the table's code."))
    return sight.cover_where_due(replace(table.without_computer(suspect), skipping=False, moved=now))


def take_over(table: Table, owner: str, now: float) -> Table:
    """Become the host of a table that is stuck."""
    heir = table.member(owner)
    if table.is_host(owner):
        return table
    if now < table.moved + HOST_GRACE:
        raise Refused(Message("You can take over as host once the table has stood still for a minute."))
    nobody_hosts = table.with_people(lambda person: True, host=False)
    return nobody_hosts.with_people(lambda person: person.id == heir.id, host=True)


def leave(table: Table, owner: str) -> Table:
    """Once cards are dealt the seat stays, and a computer plays it if no teammate does."""
    table = replace(table, claims=tuple(claim for claim in table.claims if claim.owner != owner))
    if table.game is None:
        staying = tuple(person for person in table.people if person.owner != owner)
        return lobby.with_a_host(replace(table, people=staying))
    return _vacated(table.with_people(lambda person: person.owner == owner, owner=NOBODY, host=False))


def claim(table: Table, owner: str, person_id: int, now: float) -> Table:
    """Ask for a seat from a new phone. Every phone at the table shows the request."""
    person = table.person(person_id)
    if table.game is None:
        raise Refused(Message("The game hasn't started yet."))
    if _sits_at(table, owner, person.suspect):
        return table
    others = tuple(claim for claim in table.claims if claim.owner != owner)
    if len(others) >= _MAX_CLAIMS or len(table.people) >= _MAX_PHONES:
        raise Refused(Message("This table is full."))
    made = Claim(table.last_id + 1, owner, person_id, now)
    return replace(table, claims=(*others, made), last_id=made.id)


def back_claim(table: Table, owner: str, claim_id: int) -> Table:
    """The seat's own phone lets the new one in at once. Another player's word counts after the grace."""
    backer, claim = table.member(owner), _claim(table, claim_id)
    suspect = table.person(claim.person).suspect
    for person in table.people_on(owner):
        if person.suspect == suspect:
            return _admit(table, replace(claim, backed_by=person.name))
    if claim.owner == owner:
        raise Refused(Message("Another phone at the table has to confirm it."))
    claims = (replace(claim, backed_by=backer.name) if other == claim else other for other in table.claims)
    return replace(table, claims=tuple(claims))


def refuse_claim(table: Table, owner: str, claim_id: int) -> Table:
    claim = _claim(table, claim_id)
    if claim.owner != owner:
        table.member(owner)
    return replace(table, claims=tuple(other for other in table.claims if other != claim))


def claim_due(table: Table) -> float | None:
    return min((claim.made + CLAIM_GRACE for claim in table.claims if claim.backed_by), default=None)


def admit_claims(table: Table, now: float) -> Table:
    for claim in table.claims:
        if claim.backed_by and now >= claim.made + CLAIM_GRACE:
            table = _admit(table, claim)
    return table


def newcomers(table: Table, owner: str) -> list[Person]:
    """The phones let in since this device last said that it had noticed."""
    noticed = max((max(person.id, person.noticed) for person in table.people_on(owner)), default=None)
    arrived = (person for person in table.people if person.let_in_by and person.owner != NOBODY)
    return [person for person in arrived if noticed is not None and person.id > noticed]


def notice_newcomers(table: Table, owner: str, up_to: int) -> Table:
    table.member(owner)
    return table.with_people(lambda person: person.owner == owner, noticed=min(up_to, table.last_id))


def may_shut_out(table: Table, owner: str, newcomer: Person) -> bool:
    return newcomer.let_in_by is not None and any(
        person.suspect == newcomer.suspect and person.id < newcomer.id for person in table.people_on(owner)
    )


def shut_out(table: Table, owner: str, person_id: int) -> Table:
    """A seat's older phone throws out one that was let in later."""
    newcomer = table.person(person_id)
    if not may_shut_out(table, owner, newcomer):
        raise Refused(Message("Only that seat's first phone can do that."))
    people = tuple(person for person in table.people if person != newcomer)
    claims = tuple(claim for claim in table.claims if claim.person != newcomer.id)
    return lobby.with_a_host(replace(table, people=people, claims=claims))


def _admit(table: Table, claim: Claim) -> Table:
    before = table.person(claim.person)
    person = replace(
        before, id=table.last_id + 1, owner=claim.owner, uncovered=False, let_in_by=claim.backed_by
    )
    claims = tuple(other for other in table.claims if other.id != claim.id)
    return replace(table, people=(*table.people, person), claims=claims, last_id=person.id)


def _claim(table: Table, claim_id: int) -> Claim:
    for claim in table.claims:
        if claim.id == claim_id:
            return claim
    raise Refused(Message("That request has already been settled."))


def _vacated(table: Table) -> Table:
    present = {person.suspect for person in table.people if person.owner != NOBODY}
    stand_ins = {suspect: STAND_IN for suspect in table.suspects if suspect not in present}
    return lobby.with_a_host(replace(table, computers={**stand_ins, **table.computers}))


def _sits_at(table: Table, owner: str, suspect: Card) -> bool:
    return any(person.suspect == suspect for person in table.people_on(owner))


def _check_may_hand(table: Table, owner: str, suspect: Card) -> None:
    if not _sits_at(table, owner, suspect):
        lobby.check_host(table, owner)
    if not table.under_way:
        raise Refused(Message("No game is under way."))
    if not table.people_at(suspect):
        raise Refused(Message("That player is no longer at the table."))
