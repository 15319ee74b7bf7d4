"""Who at a table has yet to say whether they work it out themselves."""

from assistant.sheet.usual_help import FOR_ME, UsualHelp
from assistant.stage.help import DEFAULT_HELP
from assistant.table import sight
from assistant.table.model import Person, Table


def undecided(table: Table, viewer: Person) -> list[Person]:
    """The viewer, and the teammates at the same phone, if they have no level yet."""
    return [person for person in sight.onlookers(table, viewer) if person.name not in table.help_levels]


def with_choice(table: Table, people: list[Person], choice: str) -> Table:
    return table.with_help(people, DEFAULT_HELP if choice == FOR_ME else choice)


def with_usual_levels(table: Table, owner: str, usual: UsualHelp) -> Table:
    """Each person on this phone gets the level that they chose last, unless they have one here."""
    for person in table.people_on(owner):
        if person.name not in table.help_levels and (level := usual.level(person.name)):
            table = with_choice(table, [person], level)
    return table
