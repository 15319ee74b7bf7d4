"""What leaving a table would do, told before it is done."""

from assistant.language import Message
from assistant.record import Names
from assistant.table import absence
from assistant.table.model import Table


def what_leaving_does(table: Table, owner: str, names: Names) -> list[Message]:
    """It is read off the table as it would be afterwards, so the words can't drift from the rule."""
    after = absence.leave(table, owner)
    staying = {person.name for person in after.people if person.is_present}
    mine = table.people_on(owner)
    going = [person.name for person in mine if person.name not in staying]
    if not table.shared:
        return [Message("The game is deleted, and can't be brought back.")]
    if not mine:
        return [Message("It goes off your list.")]
    if not going:
        return [Message("It goes off this phone's list, and you keep your seat on your newer phone.")]
    if not staying:
        outcome = Message("Nobody else is at the table, so the game is deleted and can't be brought back.")
    elif table.under_way:
        outcome = Message("It goes off your list, and the others play on without you.")
    else:
        outcome = Message("It goes off your list, and the table stays open for the others.")
    if len(going) == 1:
        return [outcome]
    return [Message("%(names)s share this phone, and leave together.", names=names.all_of(going)), outcome]
