"""A game, which is a set-up, a deal and a list of moves, and what each move does to it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from random import Random

from assistant.engine import events as happened
from assistant.engine import moves
from assistant.engine.board import Spot
from assistant.engine.errors import GameOver, NotYourTurn, StaleMove
from assistant.engine.events import Event
from assistant.engine.legal import last_options, moves_in, refusal, walkway
from assistant.engine.moves import EXTRA_STEPS, Bonus, Move
from assistant.engine.setup import Deal, Setup, check_deal, deal_cards
from assistant.engine.state import CHANCE_PHASES, Phase, State, Turn, opening_state
from assistant.language import Message
from assistant.record import Card, Seat

_PHASE_FOR = {Bonus.ANY_ROOM: Phase.JUMP, Bonus.ASK_ANYWHERE: Phase.ASK_ANYWHERE, Bonus.REVEAL: Phase.PICK}


class Referee:
    """A working copy of a game, which moves are applied to in place. It never leaves the engine."""

    def __init__(self, game: "Game") -> None:
        self.state = game.state
        self.deal = game.deal
        self.events = list(game.events)
        self.number = game.number

    @property
    def seat(self) -> Seat:
        """Whose turn it is."""
        return self.state.turn.seat

    def apply(self, move: Move) -> None:
        if isinstance(move, moves.Walk) and self.state.phase is Phase.WALK:
            self._walk(move)
            return
        if move not in moves_in(self.state, self.deal):
            raise refusal(self.state, move)
        self.number += 1
        phase, here = self.state.phase, self.state.spot(self.seat)
        match move:
            case moves.Roll():
                self._wait(Phase.DICE)
            case moves.Dice(dice) if phase is Phase.FIRST_ROLL:
                self._roll_for_first(dice)
            case moves.Dice(dice):
                self.events.append(happened.Rolled(self.number, self.seat, dice))
                self._wait(Phase.WALK, replace(self.state.turn, dice=dice, steps=sum(dice)))
            case moves.Ask(cards):
                self._ask(cards, pulls=phase is Phase.ASK)
            case moves.Show(card):
                self._show(card)
            case moves.Shortcut(to):
                secret = self.state.variant.board.is_passage(here, to)
                self._arrive(to, happened.TookShortcut(self.number, self.seat, here, to, secret))
            case moves.Stay():
                self._arrive(here, happened.Stayed(self.number, self.seat, here))
            case moves.Wait():
                self.events.append(happened.Waited(self.number, self.seat))
                self._next_turn()
            case moves.Jump(to):
                self._arrive(to, happened.Jumped(self.number, self.seat, here, to))
            case moves.Look(position):
                card = self.deal.face_down[position]
                self.events.append(happened.Looked(self.number, self.seat, position, card))
                self._finish()
            case moves.Accuse(cards):
                self._accuse(cards)
            case moves.EndTurn():
                self._next_turn()
            case moves.Draw():
                self._offer_pile()
            case moves.Drawn(bonus):
                self._draw(bonus)
            case moves.Keep():
                self._keep()
            case moves.Play(bonus):
                if phase is not Phase.PLAY_OR_KEEP:
                    self._set_kept(_without(self.state.bonus.kept[self.seat], bonus))
                self._play(bonus)
            case moves.Pick(target):
                self.events.append(happened.Picked(self.number, self.seat, target))
                self.state = replace(self.state, phase=Phase.REVEAL, awaited=target)

    # Turns

    def _wait(self, phase: Phase, turn: Turn | None = None) -> None:
        """For chance, or for the seat whose turn it is."""
        turn = turn or self.state.turn
        awaited = None if phase in CHANCE_PHASES else turn.seat
        self.state = replace(self.state, phase=phase, awaited=awaited, turn=turn)

    def _roll_for_first(self, dice: tuple[int, ...]) -> None:
        self.events.append(happened.RolledForFirst(self.number, self.seat, dice))
        totals = [sum(event.dice) for event in self.events if isinstance(event, happened.RolledForFirst)]
        tied = list(self.state.setup.seats)
        while len(tied) <= len(totals):
            rolls, totals = totals[: len(tied)], totals[len(tied) :]
            tied = [seat for seat, total in zip(tied, rolls, strict=True) if total == max(rolls)]
        if len(tied) == 1:
            self._begin_turn(tied[0])
        else:
            self._wait(Phase.FIRST_ROLL, replace(self.state.turn, seat=tied[len(totals)]))

    def _begin_turn(self, seat: Seat) -> None:
        state = self.state
        turn = Turn(seat, state.spot(seat), may_stay=seat in state.pulled)
        self.events.append(happened.TurnBegan(self.number, seat))
        self.state = replace(state, phase=Phase.START, awaited=seat, turn=turn, pulled=state.pulled - {seat})

    def _next_turn(self) -> None:
        clockwise = (*self.state.others(self.seat), self.seat)
        self._begin_turn(next(seat for seat in clockwise if seat not in self.state.out))

    def _finish(self) -> None:
        if last_options(self.state):
            self._wait(Phase.FINISH)
        else:
            self._next_turn()

    def _walk(self, move: moves.Walk) -> None:
        path = walkway(self.state, move.to)
        if path is None:
            raise refusal(self.state, move)
        self.number += 1
        self._arrive(move.to, happened.Walked(self.number, self.seat, path))

    def _place(self, spot: Spot, how: Event) -> None:
        self.events.append(how)
        suspect = self.state.setup.suspects[self.seat]
        self.state = replace(self.state, tokens={**self.state.tokens, suspect: spot})

    def _arrive(self, spot: Spot, how: Event) -> None:
        self._place(spot, how)
        if spot in self.state.variant.rooms:
            self._wait(Phase.ASK)
        else:
            self._finish()

    # Questions and accusations

    def _ask(self, cards: tuple[Card, ...], pulls: bool) -> None:
        self.events.append(happened.Asked(self.number, self.seat, cards))
        if pulls:
            self._pull(*cards)
        turn = replace(self.state.turn, question=cards)
        for seat in self.state.others(self.seat):
            if not set(cards).isdisjoint(self.deal.hands[seat]):
                self.state = replace(self.state, phase=Phase.ANSWER, awaited=seat, turn=turn)
                return
            self.events.append(happened.Passed(self.number, seat))
        self.events.append(happened.Unanswered(self.number, self.seat))
        self._wait(Phase.LOOK, turn)
        if not self.deal.face_down:
            self._finish()

    def _pull(self, suspect: Card, weapon: Card, room: Spot) -> None:
        state = self.state
        moved = {token: room for token in (suspect, weapon) if state.tokens[token] != room}
        for token in moved:
            self.events.append(happened.Pulled(self.number, self.seat, token, state.tokens[token], room))
        pulled = {seat for seat, token in enumerate(state.setup.suspects) if token in moved}
        self.state = replace(state, tokens={**state.tokens, **moved}, pulled=state.pulled | pulled)

    def _show(self, card: Card) -> None:
        by, bonus = self.state.awaited, self.state.bonus
        assert by is not None
        if self.state.phase is Phase.REVEAL:
            self.events.append(happened.Revealed(self.number, by, card))
        else:
            spies = bonus.spies - {by, self.seat}
            self.events.append(happened.Showed(self.number, by, self.seat, card, tuple(sorted(spies))))
            if spies:
                self.state = replace(self.state, bonus=replace(bonus, spies=bonus.spies - spies))
        self._finish()

    def _accuse(self, cards: tuple[Card, ...]) -> None:
        case_file = self.deal.case_file
        correct = cards == case_file
        self.events.append(happened.Accused(self.number, self.seat, cards, correct, case_file))
        if not correct:
            self._discard(*self.state.bonus.kept[self.seat])
            self._set_kept(())
            bonus = replace(self.state.bonus, spies=self.state.bonus.spies - {self.seat})
            self.state = replace(self.state, out=self.state.out | {self.seat}, bonus=bonus)
        if correct or len(self.state.out) == len(self.deal.hands):
            winner = self.seat if correct else None
            self.events.append(happened.Ended(self.number, self.seat, winner, case_file))
            self.state = replace(self.state, phase=Phase.OVER, awaited=None, winner=winner)
        else:
            self._clear_door()
            self._next_turn()

    def _clear_door(self) -> None:
        variant, here = self.state.variant, self.state.spot(self.seat)
        room = next((door.room for door in variant.board.doors if door.to == here), None)
        if room and variant.rules.tokens_block:
            self._place(room, happened.ClearedDoor(self.number, self.seat, here, room))

    # Bonus cards

    def _offer_pile(self) -> None:
        bonus = self.state.bonus
        if not bonus.pile:
            self.state = replace(self.state, bonus=replace(bonus, pile=bonus.discards, discards=()))
        self._wait(Phase.DRAW)

    def _draw(self, card: Bonus) -> None:
        self.events.append(happened.Drew(self.number, self.seat, card))
        bonus = self.state.bonus
        self.state = replace(self.state, bonus=replace(bonus, pile=_without(bonus.pile, card)))
        self._wait(_PHASE_FOR.get(card, Phase.PLAY_OR_KEEP), replace(self.state.turn, drawn=card))
        if card in _PHASE_FOR:
            self._discard(card)
        elif card is Bonus.SPY:
            self._keep()

    def _keep(self) -> None:
        card = self.state.turn.drawn
        assert card
        self.events.append(happened.Kept(self.number, self.seat, card))
        self._set_kept((*self.state.bonus.kept[self.seat], card))
        # Whoever keeps another turn for later isn't asked again at once.
        if card is Bonus.ANOTHER_TURN:
            self._next_turn()
        else:
            self._finish()

    def _play(self, card: Bonus) -> None:
        self.events.append(happened.Played(self.number, self.seat, card))
        self._discard(card)
        state = self.state
        if card is Bonus.ANOTHER_TURN:
            self._begin_turn(self.seat)
        elif card is Bonus.ADD_SIX:
            unspent = state.turn.steps if state.phase is Phase.WALK else 0
            self._wait(Phase.WALK, replace(state.turn, steps=unspent + EXTRA_STEPS))
        else:
            self.state = replace(state, bonus=replace(state.bonus, spies=state.bonus.spies | {self.seat}))
            if state.phase is Phase.FINISH:
                self._finish()

    def _discard(self, *cards: Bonus) -> None:
        bonus = self.state.bonus
        self.state = replace(self.state, bonus=replace(bonus, discards=(*bonus.discards, *cards)))

    def _set_kept(self, cards: tuple[Bonus, ...]) -> None:
        bonus = self.state.bonus
        kept = (*bonus.kept[: self.seat], cards, *bonus.kept[self.seat + 1 :])
        self.state = replace(self.state, bonus=replace(bonus, kept=kept))


def _without(cards: tuple[Bonus, ...], card: Bonus) -> tuple[Bonus, ...]:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


@dataclass(frozen=True)
class Game:
    """It holds every secret, so pages and computer players get a view of it instead."""

    deal: Deal = field(repr=False)
    moves: tuple[Move, ...] = field(repr=False)
    state: State
    events: tuple[Event, ...] = field(repr=False)

    @property
    def setup(self) -> Setup:
        return self.state.setup

    @property
    def number(self) -> int:
        """How many moves have been made, chance's included."""
        return len(self.moves)


def new_game(setup: Setup, rng: Random) -> Game:
    """Dealt, and with the first turn settled."""
    return _settle(replay(setup, deal_cards(setup, rng), ()), rng)


def play(game: Game, seat: Seat, move: Move, rng: Random, number: int | None = None) -> Game:
    """The seat's move, and the dice or the draw that it calls for. `number` is the one the player saw."""
    if game.state.over:
        raise GameOver(Message("The game is over."))
    if number is not None and number != game.number:
        raise StaleMove(Message("The game has moved on, so that move wasn't made."))
    if seat != game.state.awaited:
        raise NotYourTurn(Message("The game is waiting for another player."))
    return _settle(apply(game, move), rng)


def apply(game: Game, *moves: Move) -> Game:
    """Moves by whoever is awaited, chance included."""
    referee = Referee(game)
    for move in moves:
        referee.apply(move)
    return Game(game.deal, game.moves + moves, referee.state, tuple(referee.events))


def legal_moves(game: Game) -> tuple[Move, ...]:
    return moves_in(game.state, game.deal)


def replay(setup: Setup, deal: Deal, moves: Iterable[Move]) -> Game:
    check_deal(setup, deal)
    events = () if setup.variant.rolls_for_first else (happened.TurnBegan(0, 0),)
    return apply(Game(deal, (), opening_state(setup, deal.weapon_rooms), events), *moves)


def rewind(game: Game, number: int) -> Game:
    """The game as it stood after so many moves."""
    return replay(game.setup, game.deal, game.moves[: max(number, 0)])


def _settle(game: Game, rng: Random) -> Game:
    while game.state.phase in CHANCE_PHASES:
        game = apply(game, rng.choice(legal_moves(game)))
    return game
