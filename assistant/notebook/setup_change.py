"""Corrects the set-up of a game in progress, so that its log survives."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from assistant.language import Message, UserError
from assistant.notebook.turns import Asking, asking_of, entries_in, passers, passes, savable, with_seats
from assistant.record import Accusation, Card, Entry, Peek, Player, Question, Record, Seat
from assistant.record.finds import log_as_played, passed_by, with_finds
from assistant.record.keys import as_keys
from assistant.record.setup_draft import SetupDraft

Moves = Mapping[Seat, Seat]


@dataclass(frozen=True)
class PassChange:
    """A turn whose passes the corrected seating gives differently."""

    turn: int  # As the log shows it.
    asker: Seat
    logged: tuple[Seat, ...]
    passed: tuple[Seat, ...]
    index: int  # Where `question` goes in the log.
    question: Question


@dataclass(frozen=True)
class SetupChange:
    # Each entry is still about the same people, and states the same.
    record: Record
    # For the player to accept or decline, since the log may be right about who passed.
    pass_changes: tuple[PassChange, ...]

    def accepting(self, turns: Iterable[int]) -> Record:
        wanted = set(turns)
        accepted = {change.index: change.question for change in self.pass_changes if change.turn in wanted}
        log = (accepted.get(index, entry) for index, entry in enumerate(self.record.log))
        return with_finds(self.record.with_log(log))


def correct(record: Record, draft: SetupDraft) -> SetupChange:
    """`draft` began as `Draft.of(record)`. Raises `UserError` if it lacks something that the log names."""
    typed, record = draft.record(), record.with_log(log_as_played(record.log))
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
    for indexes in record.turns:
        # A note of my own goes by the turn before it, or by the first.
        turn, number = entries_in(record, indexes), record.turn_numbers[indexes.start] or 1
        asking = asking_of(record, turn)
        moved = [
            _moved(_checked(entry, number, setup, record.has_gap(entry)), number, moves) for entry in turn
        ]
        before, after = record.with_log(record.log[: indexes.start]), setup.with_log(log)
        log += moved
        if asking and isinstance(question := moved[0], Question):
            passed = _passes(before, after, asking, turn, moves)
            if set(passed) != set(question.passed):
                anew = passed_by(question, passed)
                changes.append(PassChange(number, question.by, question.passed, passed, indexes.start, anew))
    return SetupChange(savable(with_finds(setup.with_log(log))), tuple(changes))


def _in_old_order(cards: tuple[Card, ...], before: tuple[Card, ...]) -> tuple[Card, ...]:
    return before if set(cards) == set(before) else cards


def _players(record: Record, draft: SetupDraft, typed: tuple[Player, ...]) -> tuple[Player, ...]:
    # Another program's value serves as well, since it only has to stay with the player.
    keys = [as_keys(player).get("first_seat", seat) for seat, player in enumerate(record.players)]
    unused = (key for key in count() if key not in keys)
    reseated = [row.key for row in draft.seated] != list(record.seats)
    # An imported record may write its sizes more loosely than the form does.
    as_shown = {row.key: row.sizes for row in SetupDraft.of(record).seated}
    keeps_sizes = as_shown == {row.key: row.sizes for row in draft.seated} and draft.me == record.me
    players = []
    for row, player in zip(draft.seated, typed, strict=True):
        is_new = row.key not in record.seats
        if not is_new:
            old = record.players[row.key]
            cards = old.cards if keeps_sizes else player.cards
            player = replace(old, name=player.name, cards=cards, short=player.short, starts=player.starts)
        if reseated and "first_seat" not in as_keys(player):
            player = replace(player, first_seat=next(unused) if is_new else row.key)
        players.append(player)
    return tuple(players)


def _checked(entry: Entry, turn: int, setup: Record, has_gap: bool) -> Entry:
    if not set(entry.cards) <= set(setup.cards):
        raise UserError(Message("Turn %(turn)s names a card that this deck lacks.", turn=turn))
    categories = sorted(setup.category_of[card] for card in entry.cards)
    expected = set(categories) if isinstance(entry, Question) and has_gap else setup.deck
    if isinstance(entry, Question | Accusation) and categories != sorted(expected):
        raise UserError(Message("Turn %(turn)s doesn't fit this deck's categories.", turn=turn))
    if isinstance(entry, Peek) and entry.position >= setup.face_down:
        raise UserError(Message("Turn %(turn)s looks at a face-down card that would be gone.", turn=turn))
    return entry


def _moved(entry: Entry, turn: int, moves: Moves) -> Entry:
    try:
        return with_seats(entry, moves)
    except KeyError:
        raise UserError(Message("Turn %(turn)s names a player who would be gone.", turn=turn)) from None


def _passes(
    before: Record, after: Record, asking: Asking, turn: Sequence[Entry], moves: Moves
) -> tuple[Seat, ...]:
    """By the corrected seating. What was entered against the old one, such as an excused player, stays."""
    if asking.has_someone:
        return _known_passes(before, after, asking.by, passers(turn), moves)
    # Nobody noted what the players after the first answer did, so a change to "everyone" can't add passes.
    if len(asking.shown) > 1 or before.rules.answers == "first":
        after = replace(after, rules=replace(after.rules, answers=before.rules.answers))
    by, answerers = moves[asking.by], [moves[seat] for seat in asking.answerers]
    unusual = set(passers(turn)) - set(passes(before, asking.by, asking.answerers))
    passed = set(passes(after, by, answerers)) - {moves.get(seat) for seat in asking.excused}
    passed |= {moves[seat] for seat in unusual if seat in moves}
    return tuple(seat for seat in (*after.answer_order(by), by) if seat in passed)


def _known_passes(
    before: Record, after: Record, by: Seat, passed: Sequence[Seat], moves: Moves
) -> tuple[Seat, ...]:
    """With an unknown answerer, the last pass was seen, and those before it followed from the seating."""
    kept = tuple(moves[seat] for seat in passed if seat in moves)
    was, now = before.answer_order(by), after.answer_order(moves[by])
    last = next((seat for seat in reversed(was) if seat in passed), None)
    if before.rules.answers != "first" or last is None or moves.get(last) not in now:
        return kept
    return tuple(seat for seat in kept if seat not in now[now.index(moves[last]) + 1 :])
