"""Corrects the set-up of a game in progress, so that its log survives."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from assistant.language import Message, UserError
from assistant.notebook.turns import ANSWERED_BY, ASKED_BY, Asking, asking_of, entries_in, passers, passes
from assistant.record import Accusation, Card, Entry, Holds, Lacks, Peek, Player, Question, Record, Seat
from assistant.record.setup_draft import SetupDraft

# Pencil marks are kept under a player's first seat, so that they follow the player.
FIRST_SEAT = "first_seat"

Moves = Mapping[Seat, Seat]


@dataclass(frozen=True)
class PassChange:
    """A turn whose passes the corrected seating gives differently. Turns are counted from 1."""

    turn: int
    asker: Seat
    logged: tuple[Seat, ...]
    passed: tuple[Seat, ...]
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class SetupChange:
    # Each entry is still about the same people, and states the same.
    record: Record
    # For the player to accept or decline, since the log may be right about who passed.
    pass_changes: tuple[PassChange, ...]

    def accepting(self, turns: Iterable[int]) -> Record:
        wanted = set(turns)
        accepted = {change.turn: change.entries for change in self.pass_changes if change.turn in wanted}
        return self.record.with_log(
            entry
            for number, turn in enumerate(self.record.turns, 1)
            for entry in accepted.get(number, entries_in(self.record, turn))
        )


def correct(record: Record, draft: SetupDraft) -> SetupChange:
    """`draft` began as `Draft.of(record)`. Raises `UserError` if it lacks something that the log names."""
    typed = draft.record()
    setup = replace(
        draft.deck.put_in(record),
        players=_players(record, draft, typed.players),
        me=typed.me,
        hand=_in_old_order(typed.hand, record.hand),
        face_up=_in_old_order(typed.face_up, record.face_up),
        face_down=typed.face_down,
        rules=replace(typed.rules, extra=record.rules.extra),
    )
    moves = {row.key: seat for seat, row in enumerate(draft.seated) if row.key in record.seats}
    log: list[Entry] = []
    changes = []
    for number, indexes in enumerate(record.turns, 1):
        turn = entries_in(record, indexes)
        asking = asking_of(record, turn)
        for entry in turn:
            _check(entry, asking, number, setup, moves)
        moved = [_moved(entry, asking, moves) for entry in turn]
        log += moved
        if asking and set(passed := _passes(record, setup, asking, turn, moves)) != set(passers(moved)):
            entries = _with_passes(moved, asking.cards, passed, number)
            changes.append(PassChange(number, moves[asking.by], passers(moved), passed, entries))
    return SetupChange(setup.with_log(log), tuple(changes))


def _in_old_order(cards: tuple[Card, ...], before: tuple[Card, ...]) -> tuple[Card, ...]:
    return before if set(cards) == set(before) else cards


def _players(record: Record, draft: SetupDraft, typed: tuple[Player, ...]) -> tuple[Player, ...]:
    keys = [player.extra.get(FIRST_SEAT, seat) for seat, player in enumerate(record.players)]
    unused = (key for key in count() if key not in keys)
    reseated = [row.key for row in draft.seated] != list(record.seats)
    players = []
    for row, player in zip(draft.seated, typed, strict=True):
        is_new = row.key not in record.seats
        extra = {} if is_new else dict(record.players[row.key].extra)
        if reseated:
            extra[FIRST_SEAT] = next(unused) if is_new else keys[row.key]
        players.append(replace(player, extra=extra))
    return tuple(players)


def _check(entry: Entry, asking: Asking | None, turn: int, setup: Record, moves: Moves) -> None:
    cards = entry.cards if isinstance(entry, Question | Accusation) else (entry.card,)
    if not set(cards) <= set(setup.cards):
        raise UserError(Message("Turn %(turn)s names a card that this deck lacks.", turn=turn))
    categories = sorted(setup.category_of[card] for card in cards)
    if isinstance(entry, Question | Accusation) and categories != sorted(setup.deck):
        raise UserError(Message("Turn %(turn)s doesn't fit this deck's categories.", turn=turn))
    if isinstance(entry, Peek) and entry.position >= setup.face_down:
        raise UserError(Message("Turn %(turn)s looks at a face-down card that would be gone.", turn=turn))
    if not _actors(entry).union((asking.by, *asking.answerers) if asking else ()) <= moves.keys():
        raise UserError(Message("Turn %(turn)s names a player who would be gone.", turn=turn))


def _actors(entry: Entry) -> set[Seat]:
    """The seats that an entry can't do without. A pass by someone who wasn't playing is just dropped."""
    if isinstance(entry, Question):
        return {entry.by, *(shown.by for shown in entry.shown)}
    if isinstance(entry, Accusation):
        return {entry.by}
    return {entry.seat} if isinstance(entry, Holds | Lacks) else set()


def _moved(entry: Entry, asking: Asking | None, moves: Moves) -> Entry:
    if isinstance(entry, Question):
        return replace(
            entry,
            by=moves[entry.by],
            passed=tuple(moves[seat] for seat in entry.passed if seat in moves),
            shown=tuple(replace(shown, by=moves[shown.by]) for shown in entry.shown),
        )
    if isinstance(entry, Accusation):
        return replace(entry, by=moves[entry.by])
    if isinstance(entry, Lacks) and asking:
        seats = {ASKED_BY: moves[asking.by], ANSWERED_BY: [moves[seat] for seat in asking.answerers]}
        return replace(entry, seat=moves[entry.seat], extra={**entry.extra, **seats})
    return replace(entry, seat=moves[entry.seat]) if isinstance(entry, Holds | Lacks) else entry


def _passes(
    before: Record, after: Record, asking: Asking, turn: Sequence[Entry], moves: Moves
) -> tuple[Seat, ...]:
    """By the corrected seating. What was entered against the old one, such as an excused player, stays."""
    # Nobody noted what the players after the first answer did, so a change to "everyone" can't add passes.
    if len(asking.shown) > 1 or before.rules.answers == "first":
        after = replace(after, rules=replace(after.rules, answers=before.rules.answers))
    by, answerers = moves[asking.by], [moves[seat] for seat in asking.answerers]
    unusual = set(passers(turn)) - set(passes(before, asking.by, asking.answerers))
    passed = set(passes(after, by, answerers)) - {moves.get(seat) for seat in asking.excused}
    passed |= {moves[seat] for seat in unusual if seat in moves}
    return tuple(seat for seat in (*after.answer_order(by), by) if seat in passed)


def _with_passes(
    turn: Sequence[Entry], cards: tuple[Card, ...], passed: tuple[Seat, ...], number: int
) -> tuple[Entry, ...]:
    first = turn[0]
    if isinstance(first, Question):
        return (replace(first, passed=passed),)
    # A question with a card missed is only its passes. With none left, it keeps its place and states nothing.
    if not passed:
        return tuple(replace(entry, ignored=True) for entry in turn)
    extra = {**first.extra, "group": first.extra.get("group") or f"turn {number}"}
    return tuple(Lacks(seat, card, ignored=first.ignored, extra=extra) for seat in passed for card in cards)
