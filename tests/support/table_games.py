"""Games and tables with a known deal, for tests of the virtual game.

The case file is Plum, the rope and the study. With three seats the hands are:
    0  scarlett green dagger wrench dining_room kitchen
    1  mustard peacock lead_pipe courtyard garage bedroom
    2  white candlestick pistol games_room living_room bathroom
"""

from dataclasses import replace

from assistant.engine import Deal, Setup, apply, replay, stored_move
from assistant.game.model import Table
from assistant.rosters import Person
from tests.support.deck import CARDS, SUSPECTS

CASE_FILE = ("plum", "rope", "study")
NAMES = ("Anna", "Bo", "Cleo", "Dan", "Eva", "Finn")


def scripted(seats, *moves, bonus_cards=False):
    """Seat 0 wins the roll for first turn, and then the moves are made, chance's included."""
    setup = Setup(SUSPECTS[:seats], bonus_cards)
    rest = [card for card in CARDS if card not in CASE_FILE]
    held = seats * min(setup.hand_sizes(0))
    hands = tuple(tuple(rest[seat:held:seats]) for seat in setup.seats)
    left = tuple(rest[held:])
    deal = Deal(CASE_FILE, hands, *(((), left) if setup.face_down else (left, ())))
    first = ["dice 6 6", *["dice 1 1"] * (seats - 1)]
    return then(replay(setup, deal, ()), *first, *moves)


def then(game, *moves):
    return apply(game, *map(stored_move, moves))


def asking(suspect, weapon, room):
    """A whole turn's moves, from the centre, up to the answer."""
    return "roll", "dice 6 6", f"walk {room}", f"ask {suspect} {weapon} {room}"


def seated(game, *owners, **other):
    """A table with an owner, or a computer's level, at each seat. The first is the host. All is read."""
    people, computers = [], {}
    for seat, (suspect, owner) in enumerate(zip(game.setup.suspects, owners, strict=True)):
        if owner in ("casual", "sharp", "master"):
            computers[suspect] = owner
        else:
            people.append(Person(seat + 1, owner, NAMES[seat], suspect, host=not people, seen=game.number))
    table = Table(len(people) > 1, computers, people=tuple(people), game=game, last_id=len(owners))
    return replace(table, variant=game.setup.variant, **other)
