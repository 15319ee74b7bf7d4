"""A seat's legal moves, laid out: as buttons, and as places to go on the board or in its list."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from assistant.engine import (
    CENTRE,
    Accuse,
    Bonus,
    Draw,
    EndTurn,
    Jump,
    Keep,
    Move,
    Phase,
    Play,
    Roll,
    Setup,
    Shortcut,
    Spot,
    Stay,
    Turn,
    Variant,
    View,
    Wait,
    Walk,
    events,
    move_text,
    routes,
)
from assistant.engine.legal import walkways
from assistant.engine.state import opening_state
from assistant.engine.views import Towards
from assistant.game.stage.help import CardStatus, name_the_answer
from assistant.game.stage.words import BONUS_NAMES, spot_name, spot_phrase
from assistant.language import Message
from assistant.record import Card, Names, Seat
from assistant.sheet.rows import percent

_PLAYING_NOTES: Mapping[Bonus, Message] = {
    Bonus.ANOTHER_TURN: Message("Play your card"),
    Bonus.SPY: Message("See the next answer"),
}
# A name of so many letters still fits.
_WHOLE_NAME = 16
_STATUS_WORDS: Mapping[str, Message] = {
    # Translators: This, "ruled out" and "case file" are tiny tags on a room of the board.
    "mine": Message("your card"),
    "cleared": Message("ruled out"),
    "guilty": Message("case file"),
}
# A game that isn't here is shown from its starts.
_MOVED: Mapping[str, Mapping[Card, Spot]] = {
    "2012": {"plum": "l7", "mustard": "g13", "peacock": "garage", "green": "garage", "wrench": "garage"},
    "classic": {"plum": "h8", "mustard": "j9", "peacock": "library", "green": "library"},
}
_ROLLS = {2: (2, 3), 1: (5,), 0: ()}


@dataclass(frozen=True)
class Action:
    """`room` is where it leads, if it leads to one."""

    move: str
    icon: str
    label: str
    note: str = ""
    room: Card | None = None
    is_main: bool = False


@dataclass(frozen=True)
class Way:
    """The move into a room or the centre, or else the one that ends nearest, with so many steps `left`."""

    area: Spot
    name: str
    move: str
    end: Spot
    left: int = 0
    is_passage: bool = False
    # It is the area that the token must leave this turn, and may come back to in the next.
    is_back: bool = False


@dataclass(frozen=True)
class Tag:
    """What the board writes on a room: the steps left, and the sheet's `status` of its card in `words`."""

    left: int = 0
    status: str = ""
    words: str = ""


def actions(view: View, names: Names) -> list[Action]:
    """Every legal move that is one plain button."""
    if view.state.phase not in (Phase.START, Phase.WALK, Phase.FINISH, Phase.PLAY_OR_KEEP):
        return []
    offered = (_action(view, names, move) for move in view.legal if not isinstance(move, Accuse | Walk))
    return sorted((action for action in offered if action), key=lambda action: action.is_main)


def may_accuse(view: View) -> bool:
    return any(isinstance(move, Accuse) for move in view.legal)


def shown_before(view: View, to: Seat) -> set[Card]:
    """The seat's own cards that `to` has seen already."""
    seen: set[Card] = set()
    for event in view.events:
        match event:
            case events.Showed() if event.seat == view.seat and event.card and to in (event.to, *event.spies):
                seen.add(event.card)
            case events.Revealed() if event.seat == view.seat:
                seen.add(event.card)
    return seen


def looked_at(view: View) -> Mapping[int, Card]:
    """The face-down cards that the seat has seen, by position."""
    return {e.position: e.card for e in view.events if isinstance(e, events.Looked) and e.card}


def _action(view: View, names: Names, move: Move) -> Action | None:
    text, here = move_text(move), view.state.spot(view.state.turn.seat)
    say = partial(Message.text, language=names.language)
    match move:
        case Roll():
            # Translators: A button: roll the dice.
            return Action(text, "dice", say(Message("Roll")), is_main=True)
        case Shortcut() if not view.variant.dice:
            # With no roll to weigh them against, these are chosen on the board.
            return None
        case Shortcut(to) if view.variant.board.is_passage(here, to):
            return Action(text, "passage", names.card(to), say(Message("Secret passage")), to)
        case Shortcut(to):
            # Translators: The room beside this one.
            return Action(text, "door", names.card(to), say(Message("Next door")), to)
        case Stay():
            return Action(text, "question", names.card(here), say(Message("Stay and ask")), here)
        case Wait():
            return Action(text, "pause", say(Message("Wait")), say(Message("You are shut in")))
        case Draw():
            return Action(text, "star", say(Message("Draw a bonus card")), is_main=True)
        case Play() if view.state.phase is Phase.PLAY_OR_KEEP:
            return Action(text, "play", say(Message("Play it now")), is_main=True)
        case Play(bonus):
            note = say(_PLAYING_NOTES[bonus]) if bonus in _PLAYING_NOTES else ""
            return Action(text, "star", say(BONUS_NAMES[bonus]), note)
        case Keep():
            # Translators: The bonus card.
            return Action(text, "card", say(Message("Keep it")))
        case EndTurn():
            return Action(text, "next", say(Message("End turn")))
    return None


def short_spot_name(names: Names, area: Spot) -> str:
    """For a sign or a button."""
    return names.within(area, _WHOLE_NAME) if area in names.record.category_of else spot_name(names, area)


class Going:
    """`statuses` is all that it knows of the sheet, so it gives away no more than the level of help does."""

    def __init__(self, view: View, names: Names, statuses: Mapping[Card, CardStatus]) -> None:
        self._view, self._names, self._statuses = view, names, statuses
        self._board, self._turn = view.variant.board, view.state.turn
        self._routes = routes(view)

    @property
    def is_the_choice(self) -> bool:
        """Otherwise a shortcut is only an alternative to the roll."""
        phase = self._view.state.phase
        return phase in (Phase.WALK, Phase.JUMP) or (phase is Phase.START and not self._view.variant.dice)

    @cached_property
    def ways(self) -> list[Way]:
        """Each area once: those in reach, then the rest from the nearest, and last the one just left."""
        here = self._view.state.spot(self._turn.seat)
        reached = [
            Way(
                move.to,
                short_spot_name(self._names, move.to),
                move_text(move),
                move.to,
                is_passage=isinstance(move, Shortcut) and self._board.is_passage(here, move.to),
            )
            for move in self._view.legal
            if isinstance(move, Walk | Jump | Shortcut) and move.to in self._board.areas
        ]
        far = [self._towards(area, way) for area, way in self._routes.towards.items()]
        far.sort(key=lambda way: way.left)
        if self._routes.back:
            far.append(self._towards(self._turn.origin, self._routes.back))
        return reached + far

    @property
    def has_far_ways(self) -> bool:
        return any(tag.left for tag in self.tags.values())

    @cached_property
    def stars(self) -> list[Spot]:
        """The bonus squares in reach that would give a card, nearest first."""
        draws = self._view.setup.bonus_cards and not self._turn.drawn
        return [spot for spot in self._routes.paths if draws and spot in self._board.bonus_squares]

    @property
    def reach(self) -> list[Spot]:
        squares = (spot for spot in self._routes.paths if spot in self._board.squares)
        stay = [self._turn.origin] if Stay() in self._view.legal else []
        return [*(way.area for way in self.ways if not way.left), *stay, *squares]

    @cached_property
    def tags(self) -> dict[Spot, Tag]:
        """The rooms, and the stars, that are worth a tap."""
        ways = self.ways if self.is_the_choice else ()
        return {**{way.area: self._tag(way) for way in ways}, **dict.fromkeys(self.stars, Tag())}

    @property
    def stops(self) -> dict[Spot, dict[str, Any]]:
        """For going.js, what a tap means on each place where the walk would end in a corridor.

        One that is `meant` goes ahead unless it is cancelled. The rest are easily hit by mistake.
        """
        paths = self._routes.paths
        stops: dict[Spot, dict[str, Any]] = {
            spot: {"path": path} for spot, path in paths.items() if spot in self._board.squares
        }
        for door in self._board.doors:
            if door.to in stops and self._view.variant.rules.tokens_block:
                shuts = Message("Here you block a door to %(room)s.", room=self._phrase(door.room))
                stops[door.to]["says"] = self._say(shuts)
        for star in self.stars:
            stops[star].update(
                says=self._say(Message("To the star, for a bonus card.")), meant=True, draws=True
            )
        for way in self.ways:
            if way.left:
                # A tap on the room that one is in is most likely a tap on one's own token.
                stops[way.area] = {
                    "path": paths[way.end],
                    "says": self._heading(way),
                    "meant": not way.is_back,
                }
        return stops

    def _towards(self, area: Spot, way: Towards) -> Way:
        name, move = short_spot_name(self._names, area), move_text(Walk(way.square))
        return Way(area, name, move, way.square, way.left, is_back=area == self._turn.origin)

    def _heading(self, way: Way) -> str:
        room = self._phrase(way.area)
        if way.is_back:
            return self._say(Message("Leave %(room)s, and stay near?", room=room))
        if self._is_shut(way.area):
            return self._say(Message("The way into %(room)s is blocked. You wait nearby.", room=room))
        return self._say(Message("Towards %(room)s. Steps left: %(left)s.", room=room, left=way.left))

    def _tag(self, way: Way) -> Tag:
        known = self._statuses.get(way.area)
        if way.is_back:
            return Tag()
        if way.area == CENTRE and name_the_answer(self._statuses, self._view.variant):
            return Tag(way.left, "guilty", self._say(Message("accuse here")))
        if way.left and self._is_shut(way.area):
            # Translators: A tag on a room whose doors are all blocked.
            return Tag(way.left, words=self._say(Message("blocked")))
        if known is None:
            return Tag(way.left)
        words = _STATUS_WORDS.get(known.status) or (percent(known.odds) if known.odds else None)
        return Tag(way.left, known.status, self._say(words) if words else "")

    def _is_shut(self, area: Spot) -> bool:
        """Whether another token stands before each of its doors."""
        return set(self._board.neighbours(area)) <= self._view.state.blocked(self._turn.seat)

    def _phrase(self, area: Spot) -> str:
        return spot_phrase(self._names, area)

    def _say(self, message: Message) -> str:
        return message.text(self._names.language)


@dataclass(frozen=True)
class ExampleMove:
    suspect: Card
    tokens: Mapping[Card, Spot]
    roll: tuple[int, ...]
    reach: tuple[Spot, ...]


def example_move(variant: Variant) -> ExampleMove:
    """For the rules page."""
    suspect, roll = variant.suspects[-1], _ROLLS[variant.dice]
    rooms = variant.rooms[: len(variant.weapons)] if variant.board.starts else ()
    state = opening_state(Setup(variant.suspects, variant=variant), rooms)
    tokens = {**state.tokens, **_MOVED.get(variant.game, {})}
    if not roll:
        # With no dice, nobody stands in a corridor.
        tokens = {
            token: spot if spot in variant.board.areas else state.tokens[token]
            for token, spot in tokens.items()
        }
        tokens[suspect] = variant.rooms[3]
        return ExampleMove(suspect, tokens, roll, variant.shortcuts(tokens[suspect]))
    state = replace(state, tokens=tokens, turn=Turn(state.setup.seats[-1], tokens[suspect]))
    return ExampleMove(suspect, tokens, roll, tuple(walkways(state, sum(roll))))
