"""Which moves the rules allow, where a roll can end and by which squares, and why a move is refused."""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import product

from assistant.engine import moves
from assistant.engine.board import Board, Spot, Walkway
from assistant.engine.errors import GameOver, IllegalMove
from assistant.engine.moves import Bonus, Move
from assistant.engine.setup import Deal
from assistant.engine.state import Phase, State
from assistant.language import Message
from assistant.record import Card, Seat
from assistant.record.editions import editions


def walkways(state: State, steps: int) -> Mapping[Spot, Walkway]:
    """Every end of so many steps for the seat whose turn it is, nearest first, with the way there."""
    variant, turn = state.variant, state.turn
    here, whole = state.spot(turn.seat), variant.rules.whole_roll
    return _walkways(variant.board, here, turn.origin, steps, state.blocked(turn.seat), whole)


def walkway(state: State, end: Spot) -> Walkway | None:
    """The way to one end of this turn's roll. A replay asks this, since it is quicker than finding all."""
    board, turn = state.variant.board, state.turn
    if state.variant.rules.whole_roll and end in board.squares:
        here, blocked = state.spot(turn.seat), state.blocked(turn.seat)
        if end != turn.origin and (way := _exactly(board, here, end, turn.steps, blocked)):
            return way
    elif not state.variant.rules.whole_roll or end in board.areas:
        way = board.paths_from(state.spot(turn.seat), state.blocked(turn.seat)).get(end)
        return way if way and end != turn.origin and 1 < len(way) <= turn.steps + 1 else None
    return walkways(state, turn.steps).get(end)


def rooms_within_reach(state: State, seat: Seat) -> set[Spot]:
    """Those that the seat can get to in any number of turns, round the tokens that take none."""
    variant, blocked = state.variant, state.blocked_for_good(seat)
    found, frontier = {state.spot(seat)}, [state.spot(seat)]
    while frontier:
        spot = frontier.pop()
        fresh = {*variant.board.neighbours(spot), *variant.shortcuts(spot)} - blocked - found
        found |= fresh
        frontier.extend(fresh)
    return found.intersection(variant.rooms)


@lru_cache(maxsize=256)
def _walkways(
    board: Board, start: Spot, origin: Spot, steps: int, blocked: frozenset[Spot], whole: bool
) -> Mapping[Spot, Walkway]:
    shortest = board.paths_from(start, blocked).items()
    near = {end: way for end, way in shortest if 1 < len(way) <= steps + 1 and end != origin}
    if not whole:
        return near
    # With no room in reach, a roll that can't be walked in full is walked as far as it can be.
    for length in range(steps, 0, -1):
        ways = {
            end: way if end in board.areas else _exactly(board, start, end, length, blocked)
            for end, way in near.items()
        }
        if found := {end: way for end, way in ways.items() if way}:
            return found
    return {}


def _exactly(board: Board, start: Spot, end: Spot, steps: int, blocked: frozenset[Spot]) -> Walkway | None:
    """A walk of just so many steps to a square, on no square twice."""
    if end in blocked or end == start:
        return None
    from_end = board.paths_from(end)

    def go_on(way: Walkway, left: int) -> Walkway | None:
        for spot in sorted(board.neighbours(way[-1]), key=lambda spot: len(from_end[spot])):
            # Squares alternate like a chessboard's, so steps can only be used up in pairs.
            spare = left - len(from_end[spot])
            if spare < 0 or spare % 2 or spot in board.areas or spot in blocked or spot in way:
                continue
            if spot == end:
                if not spare:
                    return (*way, spot)
            elif found := go_on((*way, spot), left - 1):
                return found
        return None

    return go_on((start,), steps)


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
            stay = [moves.Stay()] if turn.may_stay else []
            shortcuts = map(moves.Shortcut, variant.shortcuts(here))
            return (*_roll(state), *shortcuts, *stay, *_plays(state, Phase.START), *_accusations(state))
        case Phase.WALK:
            return (*map(_walk_to, walkways(state, turn.steps)), *_plays(state, Phase.WALK))
        case Phase.ASK:
            return questions(variant.edition, here)
        case Phase.ANSWER:
            return tuple(moves.Show(card) for card in turn.question or () if card in hand)
        case Phase.LOOK:
            return tuple(map(moves.Look, range(state.setup.face_down)))
        case Phase.FINISH:
            return (moves.EndTurn(), *last_options(state))
        case Phase.DRAW:
            return tuple(map(moves.Drawn, state.bonus.pile))
        case Phase.PLAY_OR_KEEP:
            assert turn.drawn
            return (moves.Play(turn.drawn), moves.Keep())
        case Phase.JUMP:
            return tuple(map(moves.Jump, variant.rooms))
        case Phase.ASK_ANYWHERE:
            return questions(variant.edition)
        case Phase.PICK:
            return tuple(map(moves.Pick, state.others(turn.seat)))
        case Phase.REVEAL:
            return tuple(map(moves.Show, hand))
        case Phase.OVER:
            return ()


def last_options(state: State) -> tuple[Move, ...]:
    """What a seat may still do when its move and its question are done."""
    on_a_star = state.spot(state.turn.seat) in state.variant.board.bonus_squares
    may_draw = state.setup.bonus_cards and on_a_star and not state.turn.drawn
    return (*([moves.Draw()] if may_draw else []), *_plays(state, Phase.FINISH), *_accusations(state))


@cache
def rolls(dice: int) -> tuple[moves.Dice, ...]:
    return tuple(map(moves.Dice, product(_FACES, repeat=dice)))


@cache
def questions(edition: str, room: Card | None = None) -> tuple[moves.Ask, ...]:
    """In one room, or in any."""
    return tuple(
        moves.Ask(cards) for cards in product(*editions()[edition].deck.values()) if room in (None, *cards)
    )


@cache
def accusations(edition: str) -> tuple[moves.Accuse, ...]:
    return tuple(map(moves.Accuse, product(*editions()[edition].deck.values())))


_walk_to = cache(moves.Walk)


def _roll(state: State) -> tuple[Move, ...]:
    if not state.variant.dice:
        return ()
    seat = state.turn.seat
    is_shut_in = state.blocked(seat).issuperset(state.variant.board.neighbours(state.spot(seat)))
    return (moves.Wait() if is_shut_in else moves.Roll(),)


def _accusations(state: State) -> tuple[moves.Accuse, ...]:
    variant = state.variant
    return accusations(variant.edition) if variant.may_accuse_at(state.spot(state.turn.seat)) else ()


def _plays(state: State, phase: Phase) -> list[moves.Play]:
    seat = state.turn.seat
    return [
        moves.Play(bonus)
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
        case Phase.START | Phase.FINISH, moves.Accuse() if not _accusations(state):
            return Message("You can only accuse in the centre.")
        case (Phase.START | Phase.FINISH, moves.Accuse()) | (Phase.ASK_ANYWHERE, moves.Ask()):
            return ONE_OF_EACH
        case Phase.START, moves.Stay():
            return Message("You may only stay when another player's question has moved you.")
        case Phase.START, moves.Roll() if not state.variant.dice:
            return Message("This game is played without dice.")
        case Phase.START, moves.Roll():
            return Message("Other tokens shut you in, so you can't roll.")
        case Phase.START, moves.Wait():
            return Message("You may only wait when other tokens shut you in.")
        case Phase.START, moves.Shortcut() if not state.variant.dice:
            return Message("You can only go to the next room either way, or by a secret passage.")
        case Phase.START, moves.Shortcut():
            return Message("No door or secret passage leads there from here.")
        case Phase.WALK, moves.Walk(to) if to in (state.turn.origin, state.spot(state.turn.seat)):
            return Message("You can't end your move where it began.")
        case Phase.WALK, moves.Walk(to):
            return _walk_fault(state, to)
        case Phase.ANSWER, moves.Show(card) if card not in (state.turn.question or ()):
            return Message("That card wasn't asked about.")
        case Phase.ANSWER | Phase.REVEAL, moves.Show():
            return Message("You don't hold that card.")
        case Phase.START | Phase.WALK | Phase.FINISH, moves.Play():
            return Message("You can't play that bonus card now.")
        case Phase.FINISH, moves.Draw():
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
