"""Who has a phone at a game, real or virtual: its people, its host, its invitation, and requests for a seat.

A seat moves to another phone by a claim, which other phones confirm or refuse. An older phone of that seat
can throw a false one out afterwards.
"""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import permutations, product
from typing import Any, Final, Literal, Self, TypeVar

from assistant.language import Message, UserError
from assistant.record import Card

# The owner of a person who has left.
NOBODY: Final = ""
# What `Person.seen` is until the opening has been read.
BEFORE_OPENING: Final = -1
MAX_PEOPLE: Final = 12
# How long a seat's own phone has to turn a claim down.
CLAIM_GRACE: Final = 20
_MAX_CLAIMS: Final = 6
_MAX_PHONES: Final = 3 * MAX_PEOPLE

Standing = Literal["needs one", "needs two", "needs another", "backed", "refused"]
_Roster = TypeVar("_Roster", bound="Roster")


class Refused(UserError):
    """The table's rules don't allow it."""


@dataclass(frozen=True)
class Person:
    """A name on one device at one seat. A team shares a suspect, and a passed phone shares an owner."""

    id: int
    owner: str
    name: str
    # At a real table there is none, and the name is the key of a player in the set-up.
    suspect: Card = ""
    host: bool = False
    # The game's number when they last put away what they were shown.
    seen: int = BEFORE_OPENING
    # Whether a passed phone is showing their seat.
    uncovered: bool = False
    # Who let this phone into a game under way.
    let_in_by: str | None = None
    # The newest person whose arrival they have been told of.
    noticed: int = 0
    # They have moved off this shared phone. It keeps its cover, and can still object to their new phone.
    away: bool = False
    # They became the host, or stopped being it, and haven't put that news away.
    host_changed: bool = False
    # The names of those who have left since they last put that news away.
    leavers: tuple[str, ...] = ()
    # The latest turn when they took a free seat at a shared notebook.
    since: int = 0

    @property
    def side(self) -> str:
        """The same for all who see one hand."""
        return self.suspect or self.name

    @property
    def is_present(self) -> bool:
        return self.owner != NOBODY and not self.away


@dataclass(frozen=True)
class Claim:
    """A phone asks to be let in as `person`. A refused claim stays until that phone has been told."""

    id: int
    owner: str
    person: int
    made: float
    # Whose word made it enough.
    backed_by: str | None = None
    refused: bool = False
    # The person who gave the first of two words.
    vouched_by: int | None = None


@dataclass(frozen=True, kw_only=True)
class Roster:
    people: tuple[Person, ...] = ()
    claims: tuple[Claim, ...] = ()
    # People and claims are numbered together, and no number is used twice.
    last_id: int = 0
    # Once someone has been removed, the game's address isn't enough for a stranger. They need this key too.
    invitation: str = ""

    @property
    def is_dealt(self) -> bool:
        """Whether the app holds the hands. A shared phone then keeps its cover when a player moves off it."""
        return False

    @property
    def owners(self) -> set[str]:
        return {person.owner for person in self.people if person.is_present}

    @property
    def open_claims(self) -> list[Claim]:
        return [claim for claim in self.claims if not claim.refused]

    def named(self, name: str) -> list[Person]:
        """One player on each of their phones, the oldest first."""
        return [person for person in self.people if person.name == name]

    def people_on(self, owner: str) -> list[Person]:
        return [person for person in self.ever_on(owner) if not person.away]

    def ever_on(self, owner: str) -> list[Person]:
        """Also those who have moved off this device during the game."""
        return [person for person in self.people if person.owner == owner]

    def is_host(self, owner: str) -> bool:
        return any(person.host for person in self.people_on(owner))

    def person(self, person_id: int) -> Person:
        for person in self.people:
            if person.id == person_id:
                return person
        raise Refused(Message("That player is no longer at the table."))

    def member(self, owner: str) -> Person:
        """The first person on this device."""
        for person in self.people_on(owner):
            return person
        raise Refused(Message("Only players at this table can do that."))

    def with_arrival(self, owner: str, name: str, **more: Any) -> Self:
        person = Person(self.last_id + 1, owner, name, **more)
        return replace(self, people=(*self.people, person), last_id=person.id)

    def without_claims(self, chosen: Callable[[Claim], bool]) -> Self:
        return replace(self, claims=tuple(claim for claim in self.claims if not chosen(claim)))

    def with_people(self, chosen: Callable[[Person], bool], **changes: Any) -> Self:
        people = (replace(person, **changes) if chosen(person) else person for person in self.people)
        return replace(self, people=tuple(people))

    def without_people(self, chosen: Callable[[Person], bool]) -> Self:
        people = tuple(person for person in self.people if not chosen(person))
        ids = {person.id for person in people}
        return replace(self, people=people, claims=tuple(c for c in self.claims if c.person in ids))


def check_host(roster: Roster, owner: str) -> None:
    if not roster.is_host(owner):
        raise Refused(Message("Only the host can do that."))


def with_a_host(roster: _Roster) -> _Roster:
    """If the host has gone, whoever has been here longest takes over."""
    present = [person for person in roster.people if person.is_present]
    if not present or any(person.host for person in present):
        return roster
    return with_host(roster, present[0])


def with_host(roster: _Roster, heir: Person) -> _Roster:
    """The role follows the name to all its phones. The old host and the new are both told."""
    deposed = roster.with_people(lambda person: person.host, host=False, host_changed=True)
    return deposed.with_people(lambda person: person.name == heir.name, host=True, host_changed=True)


def reinviting(roster: _Roster) -> _Roster:
    """Requests that came in by the old invitation go with it."""
    kept = roster.without_claims(lambda claim: not roster.ever_on(claim.owner))
    # Unlike the four letters to join by, a link's key can be tried without a limit, so it is longer.
    return replace(kept, invitation=secrets.token_hex(8))


def is_invited(roster: Roster, owner: str, keys: Iterable[str]) -> bool:
    return not roster.invitation or roster.invitation in keys or bool(roster.ever_on(owner))


def claimable(roster: Roster, owner: str) -> list[Person]:
    """One person for each name that isn't on this device."""
    here = {person.name for person in roster.people_on(owner)}
    return list({person.name: person for person in roster.people if person.name not in here}.values())


def may_return(roster: Roster, owner: str, name: str) -> bool:
    """Whoever left this phone and has no other comes back unconfirmed: there may be no phone to ask."""
    namesakes = roster.named(name)
    return not any(one.is_present for one in namesakes) and any(one.owner == owner for one in namesakes)


def claim(roster: _Roster, owner: str, person_id: int, now: float) -> _Roster:
    """Ask for a seat, from a new phone or one that has another. Every phone shows the request."""
    name = roster.person(person_id).name
    present = {person.owner for person in roster.named(name) if person.is_present}
    if owner in present or any(c.owner == owner and c.person == person_id for c in roster.open_claims):
        return roster
    if may_return(roster, owner, name):
        return roster.with_people(lambda person: (person.owner, person.name) == (owner, name), away=False)
    if len(roster.open_claims) >= _MAX_CLAIMS or len(roster.people) >= _MAX_PHONES:
        raise Refused(Message("This table is full."))
    return _with_claim(roster, Claim(roster.last_id + 1, owner, person_id, now))


def back_claim(roster: _Roster, owner: str, claim_id: int) -> _Roster:
    """The seat's own phone lets the new one in at once. Others' words count after the grace."""
    backer, claim = roster.member(owner), _claim(roster.open_claims, claim_id)
    if claim.owner == owner:
        raise Refused(Message("Another phone at the table has to confirm it."))
    if not may_back(roster, owner, claim):
        return roster
    if _is_old_phone(roster, owner, claim):
        return _admit(roster, replace(claim, backed_by=roster.person(claim.person).name))
    if standing(roster, claim) == "needs two":
        return _amended(roster, replace(claim, vouched_by=backer.id))
    return _amended(roster, replace(claim, backed_by=backer.name))


def may_back(roster: Roster, owner: str, claim: Claim) -> bool:
    """Whether the word of this other phone at the table would bring the claim any further."""
    if _is_old_phone(roster, owner, claim):
        return True
    pairs = _witnesses(roster, claim)
    return not claim.backed_by and (not pairs or owner in (_seconders(roster, claim) or dict(pairs)))


def standing(roster: Roster, claim: Claim) -> Standing:
    if claim.refused or claim.backed_by:
        return "refused" if claim.refused else "backed"
    if not _witnesses(roster, claim):
        return "needs one"
    return "needs another" if _seconders(roster, claim) else "needs two"


def _is_old_phone(roster: Roster, owner: str, claim: Claim) -> bool:
    return any(person.name == roster.person(claim.person).name for person in roster.people_on(owner))


def _witnesses(roster: Roster, claim: Claim) -> list[tuple[str, str]]:
    """The pairs of phones that are two other players, in both orders.

    A phone is one word, whoever shares it, and so are all of one player's browsers. Whoever has moved off a
    shared phone may still be holding it, so those two make a pair only where there is no other.
    The same goes for a latecomer, who may be another browser of someone who has seen a phone fall asleep.
    """
    phones = [one for one in roster.owners - {claim.owner} if not _is_old_phone(roster, one, claim)]
    since = {phone: roster.member(phone).since for phone in phones}
    for latest, people_of in product(sorted(set(since.values())), (roster.ever_on, roster.people_on)):
        names = {phone: {one.name for one in people_of(phone)} for phone in phones if since[phone] <= latest}
        if pairs := [(one, other) for one, other in permutations(names, 2) if not names[one] & names[other]]:
            return pairs
    return []


def _seconders(roster: Roster, claim: Claim) -> set[str]:
    """The phones that can add to the first word. That lapses if its player leaves."""
    first = {person.owner for person in roster.people if person.id == claim.vouched_by and person.is_present}
    return {other for one, other in _witnesses(roster, claim) if one in first}


def refuse_claim(roster: _Roster, owner: str, claim_id: int) -> _Roster:
    """From the phone that asked, it withdraws the claim or puts its refusal away."""
    claim = _claim(roster.claims, claim_id)
    if claim.owner == owner:
        return roster.without_claims(lambda other: other == claim)
    roster.member(owner)
    return _amended(roster, replace(claim, backed_by=None, refused=True))


def claim_due(roster: Roster) -> float | None:
    return min((claim.made + CLAIM_GRACE for claim in roster.claims if claim.backed_by), default=None)


def admit_claims(roster: _Roster, now: float) -> _Roster:
    for claim in roster.claims:
        # Letting one in can settle another.
        if claim in roster.claims and claim.backed_by and now >= claim.made + CLAIM_GRACE:
            roster = _admit(roster, claim)
    return roster


def newcomers(roster: Roster, owner: str) -> list[Person]:
    """The other phones let in since this device last said that it had noticed."""
    mine = roster.ever_on(owner)
    if not mine:
        return []
    noticed = max(mine[0].id, *(person.noticed for person in mine))
    arrived = (person for person in roster.people if person.let_in_by and person.is_present)
    return [person for person in arrived if person.id > noticed and person.owner != owner]


def notice_newcomers(roster: _Roster, owner: str, up_to: int) -> _Roster:
    return roster.with_people(lambda person: person.owner == owner, noticed=min(up_to, roster.last_id))


def may_shut_out(roster: Roster, owner: str, newcomer: Person) -> bool:
    return _elder(roster, owner, newcomer) is not None


def shut_out(roster: _Roster, owner: str, person_id: int) -> _Roster:
    """A seat's older phone throws out one that was let in later, and has the seat as before.

    One with a seat of its own is told of that as a refusal. Any other finds that the invitation has changed.
    """
    newcomer = roster.person(person_id)
    elder = _elder(roster, owner, newcomer)
    if elder is None:
        raise Refused(Message("Only that seat's first phone can do that."))
    roster = roster.without_people(lambda person: person == newcomer)
    roster = roster.with_people(
        lambda person: (person.owner, person.name) == (owner, newcomer.name), away=False
    )
    seat = next(iter(roster.named(newcomer.name)), elder)
    refusal = Claim(roster.last_id + 1, newcomer.owner, seat.id, made=0, refused=True)
    return reinviting(with_a_host(_with_claim(roster, refusal)))


def _elder(roster: Roster, owner: str, newcomer: Person) -> Person | None:
    if newcomer.let_in_by is None or not newcomer.is_present or newcomer.owner == owner:
        return None
    at_seat = (person for person in roster.ever_on(owner) if person.side == newcomer.side)
    return next((person for person in at_seat if person.id < newcomer.id), None)


def _admit(roster: _Roster, claim: Claim) -> _Roster:
    """The seat leaves any phone that it shared with others, and stays on one that was its own."""
    before = roster.person(claim.person)
    namesakes = roster.named(before.name)
    sharing = [person for person in namesakes if person.is_present and len(roster.ever_on(person.owner)) > 1]
    roster = roster.with_people(lambda person: person in sharing, away=True, uncovered=False)
    roster = roster.without_people(
        lambda person: (
            (person.owner, person.name) == (claim.owner, before.name) or (person.away and not roster.is_dealt)
        )
    )
    asked = {(claim.owner, person.id) for person in namesakes}
    return roster.without_claims(lambda other: (other.owner, other.person) in asked).with_arrival(
        claim.owner,
        before.name,
        suspect=before.suspect,
        host=any(person.host for person in namesakes),
        seen=max(person.seen for person in namesakes),
        let_in_by=claim.backed_by,
        since=before.since,
    )


def _with_claim(roster: _Roster, made: Claim) -> _Roster:
    """Refusals that nobody came back to read give way to later ones."""
    refused = [claim for claim in roster.claims if claim.refused and claim.owner != made.owner]
    return replace(roster, claims=(*refused[-_MAX_CLAIMS:], *roster.open_claims, made), last_id=made.id)


def _amended(roster: _Roster, claim: Claim) -> _Roster:
    return replace(roster, claims=tuple(claim if other.id == claim.id else other for other in roster.claims))


def _claim(among: Iterable[Claim], claim_id: int) -> Claim:
    for claim in among:
        if claim.id == claim_id:
            return claim
    raise Refused(Message("That request has already been settled."))
