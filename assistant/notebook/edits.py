"""The changes that a phone can make to a notebook: to its turns and players, second looks, and mends."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from assistant.deduction.mistakes.slips import findable, finding
from assistant.language import Message, UserError
from assistant.notebook.fingerprints import is_turn, player_keys, seating_fingerprint
from assistant.notebook.mending import mended
from assistant.notebook.turns import (
    asking_of,
    entries_in,
    keeping_looks,
    question_of,
    read_turn,
    savable,
    with_confirmed,
    with_seats,
)
from assistant.record import Entry, Player, Question, Record, Seat
from assistant.record.departures import cards_dealt, dealt_sizes, total_of
from assistant.record.fields import Field
from assistant.record.finds import as_played, find_times, latest_find, log_as_played, passed_by, with_finds

# Whatever another program put under these described the turn as it was, so an edit drops it.
_OWN_KEYS = ("group", "public")


class StaleChange(UserError):
    def __init__(self) -> None:
        super().__init__(Message("The notebook had changed in the meantime, so this was not done."))


def reseated(change: Field, record: Record, history: Iterable[Record]) -> Field:
    """The same change about the same people. `history` is read only if the change doesn't list its seats."""
    seating = change.key("seating", None).value
    if seating in (None, seating_fingerprint(record)):
        return change
    listed = [key.text() for key in change.key("seats", []).items()]
    found = (player_keys(earlier) for earlier in history if seating_fingerprint(earlier) == seating)
    if not (then := listed or next(found, [])):
        raise StaleChange
    now = player_keys(record)
    moves = {seat: now.index(key) for seat, key in enumerate(then) if key in now}
    try:
        return Field(with_seats(dict(change.mapping()), moves) | {"seating": None}, change.path)
    except KeyError:
        raise UserError(Message("It names a player who is no longer in the game.")) from None


def when_made(change: Field, now: float) -> float:
    """Only to tell whether it came before a find. A phone with a wrong clock still knows its wait."""
    waited = change.key("sent", 0).count() - change.key("made", 0).count()
    return now - max(0, waited) / 1000


def without_passes(gone: frozenset[Seat], entries: Sequence[Entry]) -> Iterator[Entry]:
    """Until a leaving was logged, the seating made the leaver pass."""
    for entry in entries:
        if isinstance(entry, Question) and gone.intersection(entry.passed):
            yield passed_by(entry, [seat for seat in entry.passed if seat not in gone])
        else:
            yield entry


def edit(record: Record, change: Field, now: float = 0) -> Record:
    """The record after one change. Its `action` is one of `ACTIONS`, and its seats are the record's."""
    action, made = change.key("action").value, round(1000 * when_made(change, now))
    if action == "mend":
        return mended(record, change, made)
    if action == "look":
        return _second_look(record, change, made)
    if action in PLAYER_EDITS:
        return PLAYER_EDITS[action](record, change)
    turn = place(record, _aimed_at(record, change), action in ("add", "insert"))
    entries = written(record, turn, change)
    if action == "add" and (after := latest_find(find_times(record.log), made)) is not None:
        entries = [replace(entry, after_find=after) for entry in entries]
    later = without_passes(record.with_log(entries).gone(), log_as_played(record.log[turn.stop :]))
    return savable(with_finds(record.with_log([*record.log[: turn.start], *entries, *later])))


def place(record: Record, index: int, is_before: bool) -> range:
    """The entries of the turn at that index, or the empty place before it."""
    turn = record.turns[index] if index < len(record.turns) else range(len(record.log), len(record.log))
    return range(turn.start, turn.start) if is_before else turn


def written(record: Record, turn: range, change: Field) -> Sequence[Entry]:
    """What one of `TURN_EDITS` puts in that place."""
    return TURN_EDITS[change.key("action").value](record, turn, change)


def _aimed_at(record: Record, change: Field) -> int:
    """The turn that the phone showed at that index, and no other that has since come to stand there."""
    action, count = change.key("action").value, len(record.turns)
    if action == "add":
        return count
    index = count - 1 if action in OF_THE_LAST else change.key("turn").count()
    if not 0 <= index < count:
        raise StaleChange
    turn = entries_in(record, record.turns[index])
    if action not in OF_THE_LAST and not is_turn(change.key("check").text(), turn, turn[0].group):
        raise StaleChange
    return index


def _as_typed(record: Record, turn: range, change: Field) -> Sequence[Entry]:
    """Its passes follow from who was at the table before it."""
    entries = read_turn(record.with_log(record.log[: turn.start]), change.key("entries"))
    if len(entries) > 1:
        entries = [replace(one, group=change.key("id").text()) for one in entries]
    return _in_place_of(entries_in(record, turn), entries) if turn else entries


def _ignore(record: Record, turn: range, change: Field) -> Sequence[Entry]:
    ignored = change.key("ignored").flag()
    return [replace(entry, ignored=ignored) for entry in entries_in(record, turn)]


def _change_asker(record: Record, turn: range, change: Field) -> Sequence[Entry]:
    by = change.key("by").count()
    record = record.with_log(log_as_played(record.log[: turn.stop]))
    asking = asking_of(record, entries_in(record, turn))
    if asking is None or by not in record.seats or (asking.has_someone and by == record.me):
        raise StaleChange
    if asking.by == record.me != by:
        # I can't have seen a card that was shown to another.
        asking = replace(asking, shown=tuple(replace(shown, card=None) for shown in asking.shown))
    return _in_place_of(entries_in(record, turn), [question_of(record, replace(asking, by=by))])


def _second_look(record: Record, change: Field, made: int) -> Record:
    """It names the cards that were looked for, so that two looks at one turn can wait together."""
    index, seat = change.key("entry").count(), change.key("seat").count()
    cards, had_one = {card.text() for card in change.key("cards").items()}, change.key("had").flag()
    entry = record.log[index] if index < len(record.log) else None
    if not (isinstance(entry, Question) and set(entry.cards) == cards):
        raise StaleChange
    if seat not in (as_played(entry) if had_one else entry).passed:
        raise StaleChange
    if not had_one:
        return record.with_log([*record.log[:index], with_confirmed(entry, seat), *record.log[index + 1 :]])
    seen = change.key("card", None)
    card = None if seen.value is None else seen.one_of(findable(record, index, seat))
    return finding(record, index, seat, card, made).apply(record)


def _settle_size(record: Record, change: Field) -> Record:
    seat, size = _seat(record, change), change.key("cards").count()
    settled = _with_player(record, seat, replace(record.players[seat], cards=size))
    if size not in dealt_sizes(record)[seat] or cards_dealt(settled) not in total_of(dealt_sizes(settled)):
        raise UserError(Message("The hands would then not add up to the deck."))
    return settled


def _set_away(record: Record, change: Field) -> Record:
    seat = _seat(record, change)
    extra = {key: value for key, value in record.players[seat].extra.items() if key != "away"}
    return _with_player(
        record, seat, replace(record.players[seat], away=change.key("away").flag(), extra=extra)
    )


def _in_place_of(turn: Sequence[Entry], entries: Sequence[Entry]) -> list[Entry]:
    """An ignored turn stays ignored, and other programs' keys are kept."""
    if all(entry.ignored for entry in turn):
        entries = [replace(entry, ignored=True) for entry in entries]
    old = turn[0]
    foreign = {key: value for key, value in old.extra.items() if key not in _OWN_KEYS}
    first, *rest = (keeping_looks(old, entry) for entry in entries)
    return [replace(first, extra={**foreign, **first.extra}) if first.type == old.type else first, *rest]


def _seat(record: Record, change: Field) -> Seat:
    if (seat := change.key("seat").count()) not in record.seats:
        raise UserError(Message("It names a player who is no longer in the game."))
    return seat


def _with_player(record: Record, seat: Seat, player: Player) -> Record:
    return replace(record, players=(*record.players[:seat], player, *record.players[seat + 1 :]))


PLAYER_EDITS: dict[str, Callable[[Record, Field], Record]] = {"size": _settle_size, "away": _set_away}
TURN_EDITS: dict[str, Callable[[Record, range, Field], Sequence[Entry]]] = {
    **dict.fromkeys(("add", "insert", "replace", "amend"), _as_typed),
    "delete": lambda record, turn, change: (),
    "ignore": _ignore,
    "asker": _change_asker,
}
# These are about the last turn, which the phone may not have seen as it is stored.
OF_THE_LAST = ("asker", "amend")
ACTIONS = (*TURN_EDITS, *PLAYER_EDITS, "look", "mend")
