"""Which seat a device may see, and what a person has been shown but not yet put away."""

from dataclasses import replace

from assistant.engine import Event, events
from assistant.game.model import Table
from assistant.language import Message
from assistant.rosters import BEFORE_OPENING, Person, Refused


def is_passed_round(table: Table, owner: str) -> bool:
    """It stays so when a player moves off, since they may be the one who is holding it."""
    return len({person.suspect for person in table.ever_on(owner)}) > 1


def viewer(table: Table, owner: str) -> Person | None:
    """Whose secrets the device may be sent. None for a stranger, and behind a passed phone's cover."""
    people = table.people_on(owner)
    if table.under_way and is_passed_round(table, owner):
        people = [person for person in people if person.uncovered]
    return people[0] if people else None


def onlookers(table: Table, person: Person) -> list[Person]:
    """The person, and the teammates who look at the same phone."""
    return [other for other in table.people_on(person.owner) if other.suspect == person.suspect]


def readers(table: Table, owner: str, seat: int) -> list[Person]:
    """Who on the device may read that seat's sheet. A passed phone has no cover once the game is over."""
    allowed = table.people_on(owner)
    if table.under_way:
        allowed = onlookers(table, holder) if (holder := viewer(table, owner)) else []
    return [person for person in allowed if table.seat_of(person) == seat]


def news(table: Table, person: Person) -> Event | None:
    """The latest outcome that is this person's to look at, unless they have put it away."""
    if table.game is None or table.game.state.over or person.suspect in table.computers:
        return None
    seat = table.seat_of(person)
    for event in reversed(table.game.events):
        if event.move <= person.seen:
            break
        match event:
            case events.Showed() if seat == event.to or seat in event.spies:
                return event
            case events.Looked() | events.Accused() if seat == event.seat:
                return event
            case events.Unanswered() if seat == event.seat and not table.game.setup.face_down:
                return event
    return None


def is_reading(table: Table, person: Person) -> bool:
    """Whether the opening or some news is waiting for them."""
    if person.suspect in table.computers:
        return False
    return person.seen == BEFORE_OPENING or news(table, person) is not None


def is_awaited(table: Table, person: Person) -> bool:
    awaited = table.game.state.awaited if table.game else None
    return awaited == table.seat_of(person) and person.suspect not in table.computers


def wanted(table: Table, owner: str) -> Person | None:
    """Who should be holding this phone, if it matters."""
    people = sorted(table.people_on(owner), key=lambda person: not person.uncovered)
    reading = [person for person in people if is_reading(table, person)]
    awaited = [person for person in people if is_awaited(table, person)]
    return next(iter(reading + awaited), None)


def cover(table: Table, owner: str) -> Table:
    table.member(owner)
    return table.with_people(lambda person: person.owner == owner, uncovered=False)


def uncover(table: Table, owner: str, person_id: int) -> Table:
    holder = table.person(person_id)
    if holder not in table.people_on(owner):
        raise Refused(Message("That player's seat is on another phone."))
    return cover(table, owner).with_people(lambda person: person.id == holder.id, uncovered=True)


def cover_where_due(table: Table) -> Table:
    """Cover each passed phone that is wanted for another seat than the one that it shows."""

    def shown(person: Person) -> Person:
        next_up = wanted(table, person.owner) if person.uncovered else None
        return replace(person, uncovered=False) if next_up and next_up.suspect != person.suspect else person

    return replace(table, people=tuple(map(shown, table.people)))
