"""Dropping out and coming back: stand-ins, a missing host, and leaving."""

from dataclasses import replace
from typing import Final

from assistant import rosters
from assistant.game import lobby, sight
from assistant.game.model import Table
from assistant.game.play import STAND_IN
from assistant.language import Message
from assistant.record import Card
from assistant.rosters import NOBODY, Person, Refused

# How long the table must have stood still before it counts as stuck.
HOST_GRACE: Final = 60


def hand_to_computer(table: Table, owner: str, suspect: Card, level: str, now: float) -> Table:
    _check_may_hand(table, owner, suspect)
    lobby.check_level(level)
    return replace(table, computers={**table.computers, suspect: level}, moved=now)


def hand_back(table: Table, owner: str, suspect: Card, now: float) -> Table:
    _check_may_hand(table, owner, suspect)
    if not table.is_attended(suspect):
        raise Refused(Message("That player has left. They can come back with the table's code."))
    return sight.cover_where_due(replace(table.without_computer(suspect), skipping=False, moved=now))


def take_over(table: Table, owner: str, now: float) -> Table:
    """Become the host of a table that is stuck."""
    heir = table.member(owner)
    if table.is_host(owner):
        return table
    if now < table.moved + HOST_GRACE:
        raise Refused(Message("You can take over as host once the table has stood still for a minute."))
    return rosters.with_host(table, heir)


def put_news_away(table: Table, owner: str) -> Table:
    """That of a new host, and of who has left."""
    return table.with_people(lambda person: person.owner == owner, host_changed=False, leavers=())


def leavers(table: Table, owner: str) -> list[str]:
    """Those that this phone has yet to be told of, unless they are back."""
    names = dict.fromkeys(name for person in table.people_on(owner) for name in person.leavers)
    return [name for name in names if name not in _present(table)]


def holding_up(table: Table, owner: str) -> Person | None:
    """The awaited person, if they are on another phone."""
    awaited = [person for person in table.people if sight.is_awaited(table, person)]
    return awaited[0] if awaited and not _sits_at(table, owner, awaited[0].suspect) else None


def leave(table: Table, owner: str) -> Table:
    """Once cards are dealt the seat stays, and a computer plays it if no teammate does."""
    table = table.without_claims(lambda claim: claim.owner == owner)
    former = _on_former_phones(table, table.people_on(owner))
    if table.game is None:
        staying = table.without_people(lambda person: person.owner == owner or person in former)
        return _telling(table, rosters.with_a_host(staying), owner)
    after = table.with_people(lambda person: person in former, away=True, uncovered=False)
    after = after.with_people(lambda person: person.owner == owner, owner=NOBODY, host=False)
    return _telling(table, _vacated(after), owner)


def drop(table: Table, owner: str, person_id: int) -> Table:
    """One player leaves a shared phone during a game, and the others on it play on."""
    leaver, sharing = table.person(person_id), table.people_on(owner)
    if leaver not in sharing or sharing == [leaver]:
        raise Refused(Message("Only a player who shares this phone can be taken off it."))
    going = (leaver, *_on_former_phones(table, [leaver]))
    after = table.with_people(lambda person: person in going, away=True, uncovered=False)
    return _telling(table, _vacated(after), owner)


def _present(table: Table) -> set[str]:
    return {person.name for person in table.people if person.is_present}


def _telling(before: Table, after: Table, owner: str) -> Table:
    """Every other phone gets the news of who has gone."""
    gone = sorted(_present(before) - _present(after))

    def told(person: Person) -> Person:
        is_news = person.is_present and person.owner != owner
        return replace(person, leavers=tuple(dict.fromkeys((*person.leavers, *gone)))) if is_news else person

    return replace(after, people=tuple(map(told, after.people)))


def _on_former_phones(table: Table, leavers: list[Person]) -> list[Person]:
    """A phone that they changed from may be dead, so it mustn't hold the seat. A later phone keeps it."""
    present = (person for person in table.people if person.is_present)
    return [old for old in present if any(old.name == new.name and old.id < new.id for new in leavers)]


def _vacated(table: Table) -> Table:
    """A finished game gets no stand-in, who would be taken for the one that played it."""
    empty = (suspect for suspect in table.suspects if table.under_way and not table.is_attended(suspect))
    stand_ins = dict.fromkeys(empty, STAND_IN)
    return rosters.with_a_host(replace(table, computers={**stand_ins, **table.computers}))


def _sits_at(table: Table, owner: str, suspect: Card) -> bool:
    return any(person.suspect == suspect for person in table.people_on(owner))


def _check_may_hand(table: Table, owner: str, suspect: Card) -> None:
    if not _sits_at(table, owner, suspect):
        rosters.check_host(table, owner)
    if not table.under_way:
        raise Refused(Message("No game is under way."))
    if not table.people_at(suspect):
        raise Refused(Message("That player is no longer at the table."))
