"""A seat's legal moves, laid out as the buttons that offer them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from assistant.engine import (
    Accuse,
    Bonus,
    Draw,
    EndTurn,
    Keep,
    Move,
    Phase,
    Play,
    Roll,
    Shortcut,
    Stay,
    View,
    Wait,
    Walk,
    events,
    move_text,
)
from assistant.game.stage.words import BONUS_NAMES
from assistant.language import Message
from assistant.record import Card, Names, Seat

_PLAYING_NOTES: Mapping[Bonus, Message] = {
    Bonus.ANOTHER_TURN: Message("Play your card"),
    Bonus.SPY: Message("See the next answer"),
}


@dataclass(frozen=True)
class Action:
    """`room` is where it leads, if it leads to one."""

    move: str
    icon: str
    label: str
    note: str = ""
    room: Card | None = None
    is_main: bool = False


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
            return Action(text, "dice", say(Message("Roll")), is_main=True)
        case Shortcut() if not view.variant.dice:
            # With no roll to weigh them against, these are chosen on the board.
            return None
        case Shortcut(to) if view.variant.board.is_passage(here, to):
            return Action(text, "passage", names.card(to), say(Message("Secret passage")), to)
        case Shortcut(to):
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
            return Action(text, "card", say(Message("Keep it")))
        case EndTurn():
            return Action(text, "next", say(Message("End turn")))
    return None
