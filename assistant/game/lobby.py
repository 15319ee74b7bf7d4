"""Taking seats and setting options, before the cards are dealt."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Final

from assistant import rosters
from assistant.bots import LEVELS
from assistant.engine import DEFAULT_VARIANT, MAX_SEATS, Setup, Variant, new_game
from assistant.engine.setup import seats_needed
from assistant.game.model import Table
from assistant.game.play import STAND_IN
from assistant.language import Message
from assistant.record import Card
from assistant.record.text import LONGEST_NAME, folded
from assistant.rosters import BEFORE_OPENING, Refused

MAX_NAME: Final = LONGEST_NAME
TEAMS: Final = 2
# Letters and symbols that draw nothing: the Hangul fillers and the empty Braille cell.
_BLANKS: Final = "\u115f\u1160\u3164\uffa0\u2800"
# Some scripts and emoji need these inside a word.
_JOINERS: Final = "\u200c\u200d"


def solo_table(
    owner: str,
    suspect: Card,
    levels: Sequence[str],
    bonus_cards: bool,
    lot: Random | None,
    variant: Variant = DEFAULT_VARIANT,
) -> Table:
    """One person, and a level or nothing for each of the other suspects, in their order or by `lot`."""
    _check_suspect(variant, suspect)
    if not any(levels) or len(levels) >= MAX_SEATS:
        raise Refused(Message("Choose one to five opponents."))
    for level in filter(None, levels):
        check_level(level)
    others = [other for other in variant.suspects if other != suspect]
    seats = lot.sample(others, len(levels)) if lot else others
    computers = {at: level for at, level in zip(seats, levels, strict=False) if level}
    table = Table(False, computers, bonus_cards=bonus_cards, variant=variant)
    return table.with_arrival(owner, "", suspect=suspect, host=True)


def join(table: Table, owner: str, name: str, suspect: Card) -> Table:
    """The first to join is the host. The same name from the same device counts once."""
    check_lobby(table)
    name = _tidy(name)
    namesakes = [person for person in table.people if folded(person.name) == folded(name)]
    for person in namesakes:
        if person.owner == owner:
            return change_seat(table, owner, person.id, suspect)
    if namesakes:
        raise Refused(
            Message(
                "%(name)s is already here. If that is you, tap “I am %(name)s”. If not, choose another name.",
                name=namesakes[0].name,
            )
        )
    if len({person.name for person in table.people}) >= rosters.MAX_PEOPLE:
        raise Refused(Message("This table is full."))
    _check_open(table, suspect)
    return table.without_computer(suspect).with_arrival(owner, name, suspect=suspect, host=not table.people)


def change_seat(table: Table, owner: str, person_id: int, suspect: Card) -> Table:
    check_lobby(table)
    mover = table.person(person_id)
    if mover.owner != owner:
        rosters.check_host(table, owner)
    if suspect == mover.suspect:
        return table
    others = replace(table, people=tuple(person for person in table.people if person.name != mover.name))
    _check_open(others, suspect)
    moved = table.with_people(lambda person: person.name == mover.name, suspect=suspect)
    return moved.without_computer(suspect)


def open_seats(table: Table) -> list[Card]:
    """Where one more person may sit. A computer gives up its seat."""
    if table.teams:
        return list(table.suspects if len(table.suspects) >= TEAMS else table.variant.suspects)
    return [suspect for suspect in table.variant.suspects if not table.people_at(suspect)]


def send_away(table: Table, owner: str, person_id: int) -> Table:
    """Someone on this phone is taken off it. The host removes anyone else from all their phones."""
    check_lobby(table)
    leaver = table.person(person_id)
    if leaver.owner == owner:
        return rosters.with_a_host(table.without_people(lambda person: person == leaver))
    rosters.check_host(table, owner)
    return rosters.reinviting(
        rosters.with_a_host(table.without_people(lambda person: person.name == leaver.name))
    )


def seat_computer(table: Table, owner: str, suspect: Card, level: str | None) -> Table:
    """With no level, the seat is freed."""
    check_lobby(table)
    rosters.check_host(table, owner)
    if level is None:
        return table.without_computer(suspect)
    check_level(level)
    _check_open(table, suspect)
    if table.people_at(suspect):
        raise Refused(Message("That suspect is taken. Choose another."))
    return replace(table, computers={**table.computers, suspect: level})


def set_bonus_cards(table: Table, owner: str, wanted: bool) -> Table:
    check_lobby(table)
    rosters.check_host(table, owner)
    return replace(table, bonus_cards=wanted)


def set_teams(table: Table, owner: str, wanted: bool) -> Table:
    """People are shared out between two seats, or go back to the seats and the computers that they had."""
    check_lobby(table)
    rosters.check_host(table, owner)
    if wanted == table.teams:
        return table
    if wanted and table.variant.rules.fewest_players > TEAMS:
        raise Refused(seats_needed(table.variant))
    names = {person.name: person.suspect for person in table.people}
    if wanted:
        sides = list(dict.fromkeys(names.values()))[:TEAMS]
        seats = {name: sides[index % len(sides)] for index, name in enumerate(names)}
        table = replace(table, computers={}, seats_apart=names, computers_apart=table.computers)
    else:
        seats = _seats_apart(table, names)
        levels = {**table.computers_apart, **table.computers}
        computers = {suspect: level for suspect, level in levels.items() if suspect not in seats.values()}
        table = replace(table, computers=computers, seats_apart={}, computers_apart={})
    people = tuple(replace(person, suspect=seats[person.name]) for person in table.people)
    return replace(table, teams=wanted, people=people)


def _seats_apart(table: Table, names: Mapping[str, Card]) -> dict[str, Card]:
    """Whoever joined a team later keeps its suspect if they can, and displaces a computer only if need be."""
    if len(names) > MAX_SEATS:
        raise Refused(Message("More than six people can only play in teams."))
    seats = {name: suspect for name, suspect in table.seats_apart.items() if name in names}
    spare = sorted(
        table.variant.suspects, key=lambda suspect: suspect in {**table.computers_apart, **table.computers}
    )
    for name, suspect in names.items():
        if name not in seats:
            seats[name] = next(free for free in (suspect, *spare) if free not in seats.values())
    return seats


def start(table: Table, owner: str, rng: Random, now: float) -> Table:
    check_lobby(table)
    rosters.check_host(table, owner)
    game = new_game(Setup(table.suspects, table.bonus_cards, table.variant), rng)
    fresh = table.with_people(lambda person: True, seen=BEFORE_OPENING, uncovered=False)
    return replace(fresh, game=game, accused_for=(), stand_in_moves=(), skipping=False, moved=now)


def rematch(table: Table, owner: str, rng: Random, now: float) -> Table:
    """The same seats again. Friends meet in the lobby first, and a solo game is dealt at once."""
    table.member(owner)
    if table.game is None:
        return table
    if table.under_way:
        raise Refused(Message("This game isn't over yet."))
    staying = scored(table).without_people(lambda person: not person.is_present)
    seated = {person.suspect for person in staying.people}
    unseated = (suspect for suspect in table.suspects if suspect not in seated)
    again = replace(
        staying,
        computers={suspect: table.computers.get(suspect, STAND_IN) for suspect in unseated},
        game=None,
        earlier_moves=table.number + 1,
        moved=now,
        day=0,
        par=0,
        is_second_try=False,
    )
    return again if table.shared else start(again, owner, rng, now)


def as_held_now(finished: Table, table: Table, owner: str) -> Table:
    """An earlier game at this table, with this device at the seats that its people had then."""
    names = {person.name for person in table.people_on(owner)}
    theirs = {person.name: person for person in finished.people if person.name in names}.values()
    held = finished.with_people(lambda person: person in theirs, owner=owner, away=False)
    return replace(held, claims=(), help_levels=table.help_levels)


def scored(table: Table) -> Table:
    """With this game's win added, for everyone at the winning seat, or for the computer that played it."""
    winner = table.game.state.winner if table.game else None
    if winner is None:
        return table
    suspect = table.suspects[winner]
    if suspect in table.computers:
        return replace(table, computer_winners=(*table.computer_winners, suspect))
    names = dict.fromkeys(person.name for person in table.people_at(suspect))
    return replace(table, winners=(*table.winners, *names))


def wins_at(table: Table, suspect: Card) -> dict[str, int]:
    """The score of each name at a seat. A computer's name is empty."""
    wins = {person.name: table.winners.count(person.name) for person in table.people_at(suspect)}
    return wins or {"": table.computer_winners.count(suspect)}


def _tidy(name: str) -> str:
    kept = (c for c in name if unicodedata.category(c) != "Cf" or c in _JOINERS)
    spaced = (" " if unicodedata.category(c) in ("Cc", "Cs") or c in _BLANKS else c for c in kept)
    name = " ".join("".join(spaced).split())
    is_visible = any(unicodedata.category(c)[0] in "LNPS" for c in name)
    if not is_visible or len(name) > MAX_NAME:
        raise Refused(
            Message.plural(
                "Give a name of %(num)s character.", "Give a name of up to %(num)s characters.", MAX_NAME
            )
        )
    return name


def check_lobby(table: Table) -> None:
    if table.game is not None:
        raise Refused(Message("The cards have already been dealt."))


def _check_suspect(variant: Variant, suspect: Card) -> None:
    if suspect not in variant.suspects:
        raise Refused(Message("Choose a suspect to play."))


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise Refused(Message("Choose a level for each computer player."))


def _check_open(table: Table, suspect: Card) -> None:
    _check_suspect(table.variant, suspect)
    if suspect in open_seats(table):
        return
    if table.teams:
        raise Refused(Message("There are two teams already. Join one of them."))
    raise Refused(Message("That suspect is taken. Choose another."))
