"""What one seat may know of a game, and where it can go. Nothing hidden reaches a page or a bot otherwise."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from assistant.engine.board import CENTRE, Spot, Walkway
from assistant.engine.events import (
    PRIVATE,
    Accused,
    Asked,
    Event,
    Looked,
    Passed,
    Revealed,
    Showed,
    Unanswered,
    as_seen,
)
from assistant.engine.game import Game, legal_moves
from assistant.engine.legal import walkways
from assistant.engine.moves import Move, Walk
from assistant.engine.setup import Deal, Setup
from assistant.engine.state import State
from assistant.engine.variant import Variant
from assistant.record import (
    Accusation,
    Card,
    Cleared,
    Entry,
    Holds,
    Peek,
    Player,
    Question,
    Record,
    Seat,
    Shown,
    Unclaimed,
)


@dataclass(frozen=True)
class View:
    """`legal` is empty unless this seat is awaited, and `deal` is None until the game is over."""

    seat: Seat | None
    number: int
    state: State
    hand: tuple[Card, ...]
    face_up: tuple[Card, ...]
    legal: tuple[Move, ...] = field(repr=False)
    events: tuple[Event, ...] = field(repr=False)
    deal: Deal | None
    names: tuple[str, ...]
    hand_sizes: tuple[int, ...]
    computers: frozenset[Seat]
    # The numbers of the moves that a computer made in a person's place.
    stand_in_moves: tuple[int, ...] = ()

    @property
    def setup(self) -> Setup:
        return self.state.setup

    @property
    def variant(self) -> Variant:
        return self.state.setup.variant

    @property
    def in_centre(self) -> bool:
        return self.seat is not None and self.state.spot(self.seat) == CENTRE

    @cached_property
    def record(self) -> Record:
        """A question enters the log once it is answered, so the log only ever grows."""
        seated = enumerate(zip(self.names, self.hand_sizes, strict=True))
        players = tuple(Player(name, size, computer=seat in self.computers) for seat, (name, size) in seated)
        log = tuple(self._entries())
        return self.variant.record(
            players, self.seat, self.hand, face_up=self.face_up, face_down=self.setup.face_down, log=log
        )

    def _entries(self) -> Iterator[Entry]:
        asked = Asked(0, 0, ())
        passed: tuple[Seat, ...] = ()
        for event in self.events:
            if type(event) not in _LOGGED:
                continue
            match event:
                case Passed():
                    passed += (event.seat,)
                case Asked():
                    asked, passed = event, ()
                case Showed():
                    yield Question(asked.seat, asked.cards, passed, (Shown(event.seat, event.card),))
                case Unanswered():
                    group = _group(asked) if self.setup.face_down else None
                    yield Question(asked.seat, asked.cards, passed, group=group)
                case Looked() if event.card:
                    yield Peek(event.position, event.card, group=_group(asked))
                case Revealed():
                    yield Holds(event.seat, event.card, public=True)
                case Accused():
                    yield from self._accusation(event)

    def _accusation(self, event: Accused) -> Iterator[Entry]:
        if event.correct or not event.case_file:
            yield Accusation(event.seat, event.cards, event.correct)
            return
        # The format has no entry for a look in the case file, so these say the same between them.
        yield Accusation(event.seat, event.cards, False, group=_group(event))
        yield from (Unclaimed(card, group=_group(event)) for card in event.case_file)
        if self.setup.face_down:
            known = (*event.case_file, *self.hand)
            yield from (
                Cleared(card, group=_group(event)) for card in self.variant.cards if card not in known
            )


_LOGGED = frozenset({Passed, Asked, Showed, Unanswered, Looked, Revealed, Accused})


def _group(event: Event) -> str:
    return f"move-{event.move}"


def view(game: Game, seat: Seat | None, names: Sequence[str] = (), computers: Iterable[Seat] = ()) -> View:
    """The game as a seat sees it, or with None a spectator. `names` and `computers` go into the record."""
    state = game.state
    if seat is not None and seat not in game.setup.seats:
        raise ValueError(f"there is no seat {seat}")
    return View(
        seat=seat,
        number=game.number,
        state=state,
        hand=() if seat is None else game.deal.hands[seat],
        face_up=game.deal.face_up,
        legal=legal_moves(game) if seat is not None and seat == state.awaited else (),
        events=tuple([as_seen(event, seat) if type(event) in PRIVATE else event for event in game.events]),
        deal=game.deal if state.over else None,
        names=tuple(names) or ("",) * len(game.setup.seats),
        hand_sizes=tuple(map(len, game.deal.hands)),
        computers=frozenset(computers),
    )


def open_view(game: Game) -> View:
    """A spectator's view with all cards open. It is only for stepping through a finished game."""
    return replace(view(game, None), events=game.events, deal=game.deal)


@dataclass(frozen=True)
class Towards:
    """The square in reach that is nearest to somewhere too far, and the steps `left` from there."""

    square: Spot
    left: int


@dataclass(frozen=True)
class Routes:
    """`paths` has every legal end, and `towards` each room, or the centre, that is too far. Nearest first."""

    paths: Mapping[Spot, Walkway]
    towards: Mapping[Spot, Towards]
    # From where the area that the token must leave is soonest reached again.
    back: Towards | None = None


def routes(view: View) -> Routes:
    """Empty unless the seat has a walk to choose."""
    if not any(isinstance(move, Walk) for move in view.legal):
        return Routes({}, {})
    board, turn = view.variant.board, view.state.turn
    here, paths = view.state.spot(turn.seat), dict(walkways(view.state, turn.steps))
    too_far = [area for area in board.areas if area not in paths]
    too_far.sort(key=lambda area: board.distance(here, area))
    towards = {area: way for area in too_far if (way := _towards(view, area, paths))}
    back = towards.pop(turn.origin, None)
    return Routes(paths, towards, back)


def _towards(view: View, area: Spot, ends: Iterable[Spot]) -> Towards | None:
    board = view.variant.board
    round_tokens = board.paths_from(area, view.state.blocked_for_good(view.state.turn.seat))
    left = {
        end: len(round_tokens.get(end) or board.path(area, end)) - 1 for end in ends if end in board.squares
    }
    if not left:
        return None
    best = min(left, key=lambda square: (left[square], square not in board.bonus_squares))
    return Towards(best, left[best])
