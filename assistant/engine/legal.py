"""Which moves the rules allow, and why another is refused."""

from functools import cache
from itertools import product

from assistant.engine.board import BOARD, CENTRE, Spot
from assistant.engine.cards import ROOMS, SUSPECTS, WEAPONS, Bonus
from assistant.engine.errors import GameOver, IllegalMove
from assistant.engine.moves import (
    Accuse,
    Ask,
    Dice,
    Draw,
    Drawn,
    EndTurn,
    Jump,
    Keep,
    Look,
    Move,
    Pick,
    Play,
    Roll,
    Shortcut,
    Show,
    Stay,
    Walk,
)
from assistant.engine.setup import Deal
from assistant.engine.state import Phase, State
from assistant.language import Message

DICE = tuple(Dice(dice) for dice in product(range(1, 7), range(1, 7)))
ACCUSATIONS = tuple(Accuse(cards) for cards in product(SUSPECTS, WEAPONS, ROOMS))
QUESTIONS = tuple(Ask(cards) for cards in product(SUSPECTS, WEAPONS, ROOMS))
_QUESTIONS_IN = {room: tuple(ask for ask in QUESTIONS if room in ask.cards) for room in ROOMS}
_WALK_TO = {spot: Walk(spot) for spot in BOARD.spots}

_PLAYABLE = {
    Phase.START: (Bonus.SPY,),
    Phase.WALK: (Bonus.ADD_SIX,),
    Phase.FINISH: (Bonus.ANOTHER_TURN, Bonus.SPY),
}


def moves_in(state: State, deal: Deal) -> tuple[Move, ...]:
    """The moves of whoever is awaited, or the outcomes of chance, each as likely as the next."""
    turn, here = state.turn, state.spot(state.turn.seat)
    hand = () if state.awaited is None else deal.hands[state.awaited]
    match state.phase:
        case Phase.FIRST_ROLL | Phase.DICE:
            return DICE
        case Phase.START:
            stay = [Stay()] if turn.may_stay else []
            shortcuts = map(Shortcut, BOARD.shortcuts(here))
            return (Roll(), *shortcuts, *stay, *_plays(state, Phase.START), *_accusations(here))
        case Phase.WALK:
            return (*_walks(here, turn.steps, turn.origin), *_plays(state, Phase.WALK))
        case Phase.ASK:
            return _QUESTIONS_IN[here]
        case Phase.ANSWER:
            return tuple(Show(card) for card in turn.question or () if card in hand)
        case Phase.LOOK:
            return tuple(map(Look, range(state.setup.face_down)))
        case Phase.FINISH:
            return (EndTurn(), *last_options(state))
        case Phase.DRAW:
            return tuple(map(Drawn, state.bonus.pile))
        case Phase.PLAY_OR_KEEP:
            assert turn.drawn
            return (Play(turn.drawn), Keep())
        case Phase.JUMP:
            return tuple(map(Jump, ROOMS))
        case Phase.ASK_ANYWHERE:
            return QUESTIONS
        case Phase.PICK:
            return tuple(map(Pick, state.others(turn.seat)))
        case Phase.REVEAL:
            return tuple(map(Show, hand))
        case Phase.OVER:
            return ()


def last_options(state: State) -> tuple[Move, ...]:
    """What a seat may still do when its move and its question are done."""
    here = state.spot(state.turn.seat)
    may_draw = state.setup.bonus_cards and here in BOARD.bonus_squares and not state.turn.drawn
    return (*([Draw()] if may_draw else []), *_plays(state, Phase.FINISH), *_accusations(here))


def _accusations(here: Spot) -> tuple[Accuse, ...]:
    return ACCUSATIONS if here == CENTRE else ()


@cache
def _walks(here: Spot, steps: int, origin: Spot) -> tuple[Walk, ...]:
    return tuple(_WALK_TO[spot] for spot in BOARD.reach(here, steps) if spot != origin)


def _plays(state: State, phase: Phase) -> list[Play]:
    seat = state.turn.seat
    return [
        Play(bonus)
        for bonus in _PLAYABLE[phase]
        if bonus in state.bonus.kept[seat] and not (bonus is Bonus.SPY and seat in state.bonus.spies)
    ]


def refusal(state: State, move: Move) -> IllegalMove:
    """The error for a move that isn't legal. It depends on nothing hidden."""
    if state.over:
        return GameOver(Message("The game is over."))
    return IllegalMove(_fault(state, move) or _EXPECTED.get(state.phase) or _NOT_NOW)


def _fault(state: State, move: Move) -> Message | None:
    match state.phase, move:
        case Phase.START | Phase.FINISH, Accuse() if state.spot(state.turn.seat) != CENTRE:
            return Message("You can only accuse in the centre.")
        case (Phase.START | Phase.FINISH, Accuse()) | (Phase.ASK_ANYWHERE, Ask()):
            return ONE_OF_EACH
        case Phase.START, Stay():
            return Message("You may only stay when another player's question has moved you.")
        case Phase.START, Shortcut():
            return Message("No door or secret passage leads there from here.")
        case Phase.WALK, Walk(to) if to in (state.turn.origin, state.spot(state.turn.seat)):
            return Message("You can't end your move where it began.")
        case Phase.WALK, Walk():
            return Message("Your roll doesn't reach that far.")
        case Phase.ANSWER, Show(card) if card not in (state.turn.question or ()):
            return Message("That card wasn't asked about.")
        case Phase.ANSWER | Phase.REVEAL, Show():
            return Message("You don't hold that card.")
        case Phase.START | Phase.WALK | Phase.FINISH, Play():
            return Message("You can't play that bonus card now.")
        case Phase.FINISH, Draw():
            return Message("You may draw one bonus card a turn, on a bonus square.")
    return None


ONE_OF_EACH = Message("Choose one suspect, one weapon and one room.")
_NOT_NOW = Message("That move isn't possible now.")
_EXPECTED = {
    Phase.START: Message("Your turn begins with moving your token."),
    Phase.WALK: Message("You have rolled, so choose where to go."),
    Phase.ASK: Message("You must ask about a suspect, a weapon and the room that you are in."),
    Phase.ANSWER: Message("You must show one of the cards that were asked about."),
    Phase.LOOK: Message("You must look at one of the four face-down cards."),
    Phase.PLAY_OR_KEEP: Message("You must play the bonus card or keep it."),
    Phase.JUMP: Message("You must choose a room to move to."),
    Phase.ASK_ANYWHERE: Message("You must ask a question, about any room."),
    Phase.PICK: Message("You must choose another player to show a card."),
    Phase.REVEAL: Message("You must show everyone one of your cards."),
    Phase.FINISH: Message("You have already moved this turn."),
}
