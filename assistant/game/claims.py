"""A seat moves to another phone: asking for it, confirming, refusing, and throwing a false one out."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import permutations, product
from typing import Final, Literal

from assistant.game import lobby
from assistant.game.model import Claim, Person, Refused, Table
from assistant.language import Message

# How long a seat's own phone has to turn a claim down.
CLAIM_GRACE: Final = 20
_MAX_CLAIMS: Final = 6
_MAX_PHONES: Final = 3 * lobby.MAX_PEOPLE

Standing = Literal["needs one", "needs two", "needs another", "backed", "refused"]


def claimable(table: Table, owner: str) -> list[Person]:
    """One person for each name that isn't on this device."""
    here = {person.name for person in table.people_on(owner)}
    return list({person.name: person for person in table.people if person.name not in here}.values())


def may_return(table: Table, owner: str, name: str) -> bool:
    """Whoever left this phone and has no other comes back unconfirmed: there may be no phone to ask."""
    namesakes = [person for person in table.people if person.name == name]
    return not any(one.is_present for one in namesakes) and any(one.owner == owner for one in namesakes)


def claim(table: Table, owner: str, person_id: int, now: float) -> Table:
    """Ask for a seat, from a new phone or one that has another. Every phone shows the request."""
    name = table.person(person_id).name
    present = {person.owner for person in table.people if person.name == name and person.is_present}
    if owner in present or any(c.owner == owner and c.person == person_id for c in table.open_claims):
        return table
    if may_return(table, owner, name):
        return table.with_people(lambda person: (person.owner, person.name) == (owner, name), away=False)
    if len(table.open_claims) >= _MAX_CLAIMS or len(table.people) >= _MAX_PHONES:
        raise Refused(Message("This table is full."))
    return _with_claim(table, Claim(table.last_id + 1, owner, person_id, now))


def back_claim(table: Table, owner: str, claim_id: int) -> Table:
    """The seat's own phone lets the new one in at once. Others' words count after the grace."""
    backer, claim = table.member(owner), _claim(table.open_claims, claim_id)
    if claim.owner == owner:
        raise Refused(Message("Another phone at the table has to confirm it."))
    if not may_back(table, owner, claim):
        return table
    if _is_old_phone(table, owner, claim):
        return _admit(table, replace(claim, backed_by=table.person(claim.person).name))
    if standing(table, claim) == "needs two":
        return _amended(table, replace(claim, vouched_by=backer.id))
    return _amended(table, replace(claim, backed_by=backer.name))


def may_back(table: Table, owner: str, claim: Claim) -> bool:
    """Whether the word of this other phone at the table would bring the claim any further."""
    if _is_old_phone(table, owner, claim):
        return True
    pairs = _witnesses(table, claim)
    return not claim.backed_by and (not pairs or owner in (_seconders(table, claim) or dict(pairs)))


def standing(table: Table, claim: Claim) -> Standing:
    if claim.refused or claim.backed_by:
        return "refused" if claim.refused else "backed"
    if not _witnesses(table, claim):
        return "needs one"
    return "needs another" if _seconders(table, claim) else "needs two"


def _is_old_phone(table: Table, owner: str, claim: Claim) -> bool:
    return any(person.name == table.person(claim.person).name for person in table.people_on(owner))


def _witnesses(table: Table, claim: Claim) -> list[tuple[str, str]]:
    """The pairs of phones that are two other players, in both orders.

    A phone is one word, whoever shares it, and so are all of one player's browsers. Whoever has moved off a
    shared phone may still be holding it, so those two make a pair only where there is no other.
    The same goes for a latecomer, who may be another browser of someone who has seen a phone fall asleep.
    """
    phones = [one for one in table.owners - {claim.owner} if not _is_old_phone(table, one, claim)]
    since = {phone: table.member(phone).since for phone in phones}
    for latest, people_of in product(sorted(set(since.values())), (table.ever_on, table.people_on)):
        names = {phone: {one.name for one in people_of(phone)} for phone in phones if since[phone] <= latest}
        if pairs := [(one, other) for one, other in permutations(names, 2) if not names[one] & names[other]]:
            return pairs
    return []


def _seconders(table: Table, claim: Claim) -> set[str]:
    """The phones that can add to the first word. That lapses if its player leaves."""
    first = {person.owner for person in table.people if person.id == claim.vouched_by and person.is_present}
    return {other for one, other in _witnesses(table, claim) if one in first}


def refuse_claim(table: Table, owner: str, claim_id: int) -> Table:
    """From the phone that asked, it withdraws the claim or puts its refusal away."""
    claim = _claim(table.claims, claim_id)
    if claim.owner == owner:
        return replace(table, claims=tuple(other for other in table.claims if other != claim))
    table.member(owner)
    return _amended(table, replace(claim, backed_by=None, refused=True))


def claim_due(table: Table) -> float | None:
    return min((claim.made + CLAIM_GRACE for claim in table.claims if claim.backed_by), default=None)


def admit_claims(table: Table, now: float) -> Table:
    for claim in table.claims:
        # Letting one in can settle another.
        if claim in table.claims and claim.backed_by and now >= claim.made + CLAIM_GRACE:
            table = _admit(table, claim)
    return table


def newcomers(table: Table, owner: str) -> list[Person]:
    """The other phones let in since this device last said that it had noticed."""
    mine = table.ever_on(owner)
    if not mine:
        return []
    noticed = max(mine[0].id, *(person.noticed for person in mine))
    arrived = (person for person in table.people if person.let_in_by and person.is_present)
    return [person for person in arrived if person.id > noticed and person.owner != owner]


def notice_newcomers(table: Table, owner: str, up_to: int) -> Table:
    return table.with_people(lambda person: person.owner == owner, noticed=min(up_to, table.last_id))


def may_shut_out(table: Table, owner: str, newcomer: Person) -> bool:
    return _elder(table, owner, newcomer) is not None


def shut_out(table: Table, owner: str, person_id: int) -> Table:
    """A seat's older phone throws out one that was let in later, and has the seat as before.

    One with a seat of its own is told of that as a refusal. Any other finds that the invitation has changed.
    """
    newcomer = table.person(person_id)
    elder = _elder(table, owner, newcomer)
    if elder is None:
        raise Refused(Message("Only that seat's first phone can do that."))
    table = table.without_people(lambda person: person == newcomer)
    table = table.with_people(
        lambda person: (person.owner, person.name) == (owner, newcomer.name), away=False
    )
    seat = next((person for person in table.people if person.name == newcomer.name), elder)
    refusal = Claim(table.last_id + 1, newcomer.owner, seat.id, table.moved, refused=True)
    return lobby.reinviting(lobby.with_a_host(_with_claim(table, refusal)))


def _elder(table: Table, owner: str, newcomer: Person) -> Person | None:
    if newcomer.let_in_by is None or not newcomer.is_present or newcomer.owner == owner:
        return None
    at_seat = (person for person in table.ever_on(owner) if person.suspect == newcomer.suspect)
    return next((person for person in at_seat if person.id < newcomer.id), None)


def _admit(table: Table, claim: Claim) -> Table:
    """The seat leaves any phone that it shared with others, and stays on one that was its own."""
    before = table.person(claim.person)
    namesakes = [person for person in table.people if person.name == before.name]
    arrival = Person(
        table.last_id + 1,
        claim.owner,
        before.name,
        before.suspect,
        host=any(person.host for person in namesakes),
        seen=max(person.seen for person in namesakes),
        let_in_by=claim.backed_by,
        since=before.since,
    )
    sharing = [person for person in namesakes if person.is_present and len(table.ever_on(person.owner)) > 1]
    table = table.with_people(lambda person: person in sharing, away=True, uncovered=False)
    table = table.without_people(
        lambda person: (
            (person.owner, person.name) == (claim.owner, before.name) or (person.away and table.game is None)
        )
    )
    asked = {(claim.owner, person.id) for person in namesakes}
    claims = tuple(other for other in table.claims if (other.owner, other.person) not in asked)
    return replace(table, people=(*table.people, arrival), claims=claims, last_id=arrival.id)


def _with_claim(table: Table, made: Claim) -> Table:
    """Refusals that nobody came back to read give way to later ones."""
    refused = [claim for claim in table.claims if claim.refused and claim.owner != made.owner]
    return replace(table, claims=(*refused[-_MAX_CLAIMS:], *table.open_claims, made), last_id=made.id)


def _amended(table: Table, claim: Claim) -> Table:
    return replace(table, claims=tuple(claim if other.id == claim.id else other for other in table.claims))


def _claim(among: Iterable[Claim], claim_id: int) -> Claim:
    for claim in among:
        if claim.id == claim_id:
            return claim
    raise Refused(Message("That request has already been settled."))
