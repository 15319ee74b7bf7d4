"""Which moves the rules allow, and why another is refused."""

from functools import cache
from itertools import product

from assistant.engine.board import Spot
from assistant.engine.errors import GameOver, IllegalMove
from assistant.engine.moves import (
    Accuse,
    Ask,
    Bonus,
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
    Wait,
    Walk,
)
from assistant.engine.setup import Deal
from assistant.engine.state import Phase, State
from assistant.engine.walking import is_shut_in, walkways
from assistant.language import Message
from assistant.record import Card
from assistant.record.editions import editions

_FACES = range(1, 7)
_PLAYABLE = {
    Phase.START: (Bonus.SPY,),
    Phase.WALK: (Bonus.ADD_SIX,),
    Phase.FINISH: (Bonus.ANOTHER_TURN, Bonus.SPY),
}


def moves_in(state: State, deal: Deal) -> tuple[Move, ...]:
    """The moves of whoever is awaited, or the outcomes of chance, each as likely as the next."""
    variant, turn, here = state.variant, state.turn, state.spot(state.turn.seat)
    hand = () if state.awaited is None else deal.hands[state.awaited]
    match state.phase:
        case Phase.FIRST_ROLL | Phase.DICE:
            return rolls(variant.dice)
        case Phase.START:
            stay = [Stay()] if turn.may_stay else []
            shortcuts = map(Shortcut, variant.shortcuts(here))
            return (*_roll(state), *shortcuts, *stay, *_plays(state, Phase.START), *_accusations(state))
        case Phase.WALK:
            return (*map(_walk_to, walkways(state, turn.steps)), *_plays(state, Phase.WALK))
        case Phase.ASK:
            return questions(variant.edition, here)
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
            return tuple(map(Jump, variant.rooms))
        case Phase.ASK_ANYWHERE:
            return questions(variant.edition)
        case Phase.PICK:
            return tuple(map(Pick, state.others(turn.seat)))
        case Phase.REVEAL:
            return tuple(map(Show, hand))
        case Phase.OVER:
            return ()


def last_options(state: State) -> tuple[Move, ...]:
    """What a seat may still do when its move and its question are done."""
    on_a_star = state.spot(state.turn.seat) in state.variant.board.bonus_squares
    may_draw = state.setup.bonus_cards and on_a_star and not state.turn.drawn
    return (*([Draw()] if may_draw else []), *_plays(state, Phase.FINISH), *_accusations(state))


@cache
def rolls(dice: int) -> tuple[Dice, ...]:
    return tuple(map(Dice, product(_FACES, repeat=dice)))


@cache
def questions(edition: str, room: Card | None = None) -> tuple[Ask, ...]:
    """In one room, or in any."""
    return tuple(
        Ask(cards) for cards in product(*editions()[edition].deck.values()) if room in (None, *cards)
    )


@cache
def accusations(edition: str) -> tuple[Accuse, ...]:
    return tuple(map(Accuse, product(*editions()[edition].deck.values())))


_walk_to = cache(Walk)


def _roll(state: State) -> tuple[Move, ...]:
    if not state.variant.dice:
        return ()
    return (Wait() if is_shut_in(state) else Roll(),)


def _accusations(state: State) -> tuple[Accuse, ...]:
    variant = state.variant
    return accusations(variant.edition) if variant.may_accuse_at(state.spot(state.turn.seat)) else ()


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
        case Phase.START | Phase.FINISH, Accuse() if not _accusations(state):
            return Message("You can only accuse in the centre.")
        case (Phase.START | Phase.FINISH, Accuse()) | (Phase.ASK_ANYWHERE, Ask()):
            return ONE_OF_EACH
        case Phase.START, Stay():
            return Message("You may only stay when another player's question has moved you.")
        case Phase.START, Roll() if not state.variant.dice:
            return Message("This game is played without dice.")
        case Phase.START, Roll():
            return Message("Other tokens shut you in, so you can't roll.")
        case Phase.START, Wait():
            return Message("You may only wait when other tokens shut you in.")
        case Phase.START, Shortcut() if not state.variant.dice:
            return Message("You can only go to the next room either way, or by a secret passage.")
        case Phase.START, Shortcut():
            return Message("No door or secret passage leads there from here.")
        case Phase.WALK, Walk(to) if to in (state.turn.origin, state.spot(state.turn.seat)):
            return Message("You can't end your move where it began.")
        case Phase.WALK, Walk(to):
            return _walk_fault(state, to)
        case Phase.ANSWER, Show(card) if card not in (state.turn.question or ()):
            return Message("That card wasn't asked about.")
        case Phase.ANSWER | Phase.REVEAL, Show():
            return Message("You don't hold that card.")
        case Phase.START | Phase.WALK | Phase.FINISH, Play():
            return Message("You can't play that bonus card now.")
        case Phase.FINISH, Draw():
            return Message("You may draw one bonus card a turn, on a bonus square.")
    return None


def _walk_fault(state: State, to: Spot) -> Message:
    board, turn = state.variant.board, state.turn
    here, blocked = state.spot(turn.seat), state.blocked(turn.seat)
    if to not in board.reach(here, turn.steps):
        return Message("Your roll doesn't reach that far.")
    if to in blocked:
        return Message("Another token stands on that square.")
    way_round = board.paths_from(here, blocked).get(to)
    if way_round is None or len(way_round) > turn.steps + 1:
        return Message("Another token is in the way.")
    return Message("You must walk your whole roll, on no square twice, unless you enter a room.")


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
