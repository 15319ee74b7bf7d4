"""A turn as the table sees it: who asked and answered, the passes that follow, and who is next.

The pad sends and edits turns in this form, so here they become entries, and entries the pad's drafts.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar, assert_never

from assistant.language import Message, UserError
from assistant.record import Accusation, Card, Entry, Holds, Question, Record, Seat, Shown, model, parse_entry
from assistant.record.departures import departure_faults
from assistant.record.fields import Field
from assistant.record.finds import finds_in, taken_from, with_find
from assistant.record.older import upgraded_turn

_Seated = TypeVar("_Seated", bound=Entry | dict[str, Any])
# The fields of an entry that name seats, also as a phone of this or an earlier release sends it.
_PASSERS = ("passed", "excused", "confirmed", "passed_before_find")
_SEATED = ("by", "seat", "asked_by", "answered_by", "entries", "shown", "to", *_PASSERS)


@dataclass(frozen=True)
class Asking:
    by: Seat
    cards: tuple[Card, ...]  # Fewer than the categories if the writer missed one.
    shown: tuple[Shown, ...]
    excused: frozenset[Seat] = frozenset()

    @property
    def answerers(self) -> tuple[Seat, ...]:
        return tuple(shown.by for shown in self.shown if shown.by is not None)

    @property
    def has_someone(self) -> bool:
        """Somebody showed a card, and the writer didn't see who. The seating then tells of no pass."""
        return len(self.answerers) < len(self.shown)


def entries_in(record: Record, turn: range) -> tuple[Entry, ...]:
    return record.log[turn.start : turn.stop]


def passes(record: Record, asker: Seat, answerers: Collection[Seat]) -> tuple[Seat, ...]:
    """The seats that had their chance to answer, and didn't."""
    order = record.answer_order(asker)
    if record.rules.answers == "first":
        order = order[: next((place for place, seat in enumerate(order) if seat in answerers), None)]
    return tuple(seat for seat in order if seat not in answerers)


def question_of(record: Record, asking: Asking) -> Question:
    if asking.by in asking.answerers:
        raise UserError(Message("A player can't answer their own question."))
    silent = () if asking.has_someone else passes(record, asking.by, asking.answerers)
    passed = tuple(seat for seat in silent if seat not in asking.excused)
    return Question(asking.by, asking.cards, passed, asking.shown)


def asking_of(record: Record, turn: Sequence[Entry]) -> Asking | None:
    """The question that a turn's entries came from, if they came from one."""
    first = turn[0]
    if not isinstance(first, Question) or len(turn) > 1:
        return None
    # The question went on past an overlooked card, so that seat counts as excused.
    shown = tuple(one for one in first.shown if not one.overlooked)
    asking = Asking(first.by, first.cards, (*shown, Shown(None)) if first.awaits_answerer else shown)
    if asking.has_someone:
        return asking
    if record.departures:
        index = next((index for index, entry in enumerate(record.log) if entry is first), None)
        record = record.with_log(record.log[:index])
    silent = set(passes(record, asking.by, asking.answerers)) - set(passers(turn))
    return replace(asking, excused=frozenset(silent))


def passers(turn: Sequence[Entry]) -> tuple[Seat, ...]:
    return turn[0].passed if isinstance(turn[0], Question) else ()


def exposed_hand(turn: Sequence[Entry]) -> list[Holds]:
    """The turn's entries, if they are several cards of one hand."""
    holds = [entry for entry in turn if isinstance(entry, Holds)]
    return holds if len(holds) == len(turn) > 1 and len({entry.seat for entry in holds}) == 1 else []


def read_turn(record: Record, field: Field) -> list[Entry]:
    """The entries of one turn, as the pad sends them. Their passes may be left to the seating."""
    if not field.items():
        field.refuse(Message("there are no entries"))
    return list(upgraded_turn([_read(record, item) for item in field.items()]))


def _read(record: Record, item: Field) -> Entry:
    if item.key("type").value != "question" or "passed" in item.mapping():
        return parse_entry(item.value, record, item.path, gaps=True)
    whole = {**item.value, "passed": item.key("excused", []).value}
    question = parse_entry(whole, record, item.path, gaps=True)
    assert isinstance(question, Question)
    return question_of(
        record, Asking(question.by, question.cards, question.shown, frozenset(question.passed))
    )


def draft_of(record: Record, turn: Sequence[Entry]) -> dict[str, Any] | None:
    """What the pad starts from to edit a turn. None for a mix of entries that the pad can't make."""
    first = turn[0]
    if isinstance(first, model.Leaves):
        return _departure(record, first)
    if asking := asking_of(record, turn):
        # These did pass. To call them excused would tell a shared table which card was found.
        found = [*taken_from(first), *(find.by for find in finds_in(first))]
        return {
            "kind": "question",
            "by": asking.by,
            "cards": asking.cards,
            "missed": len(asking.cards) < len(record.deck),
            "answerers": [shown.by for shown in asking.shown],
            "passers": (*passers(turn), *found) if asking.has_someone else (),
            "seen": {json.dumps(one.by): one.card for one in asking.shown if one.card is not None},
            "excused": sorted(asking.excused.difference(found)),
        }
    if exposed := exposed_hand(turn):
        return {"kind": "exposed", "by": exposed[0].seat, "cards": [entry.card for entry in exposed]}
    if len(turn) > 1 or isinstance(first, Question):
        return None
    if isinstance(first, model.Accusation):
        return {"kind": first.type, "by": first.by, "cards": first.cards}
    if isinstance(first, model.Peek):
        return {"kind": first.type, "cards": first.cards, "position": first.position}
    if not isinstance(first, Holds | model.Lacks | model.Unclaimed | model.Cleared):
        assert_never(first)
    fact = "revealed" if isinstance(first, Holds) and first.public else first.type
    return {"kind": "fact", "fact": fact, "by": getattr(first, "seat", None), "cards": first.cards}


def _departure(record: Record, entry: model.Leaves) -> dict[str, Any] | None:
    """The pad lays all the cards face up, or deals them all out so that I see only my own."""
    draft = {"kind": entry.type, "by": entry.seat, "cards": entry.cards}
    if all(one.seat is None and one.card is not None for one in entry.to):
        return {**draft, "step": "faceUp"}
    if all(one.seat is not None and (one.seat == record.me) == (one.card is not None) for one in entry.to):
        return {**draft, "step": "dealt", "receivers": entry.unseen}
    return None


def with_confirmed(question: Question, seat: Seat) -> Question:
    return replace(question, confirmed=tuple(dict.fromkeys((*question.confirmed, seat))))


def keeping_looks(old: Entry, new: Entry) -> Entry:
    """A second look holds through an edit that leaves it true, unless that seat now asks or answers."""
    new = replace(new, after_find=old.after_find)
    if not (isinstance(old, Question) and isinstance(new, Question)):
        return new
    for seat in new.passed if set(old.cards) == set(new.cards) else ():
        if seat in old.confirmed:
            new = with_confirmed(new, seat)
    for find in finds_in(old):
        is_asked = set(new.cards).issuperset([find.card] if find.card else old.cards)
        if is_asked and find.by not in (new.by, *(shown.by for shown in new.shown)):
            new = with_find(new, find)
    return new


def with_seats(value: _Seated, moves: Mapping[Seat, Seat]) -> _Seated:
    """An entry, or a phone's change, about the same people in other seats.

    A pass by someone who is not in `moves` is dropped. Any other mention of them raises `KeyError`.
    """

    def moved(part: Any, is_pass: bool = False) -> Any:
        if type(part) is int:
            return moves[part]
        if isinstance(part, list | tuple):
            return type(part)(
                moved(one) for one in part if not (is_pass and type(one) is int and one not in moves)
            )
        fields = part if isinstance(part, dict) else getattr(part, "__dict__", {})
        changes = {name: moved(fields[name], name in _PASSERS) for name in _SEATED if name in fields}
        if not changes:
            return part
        return part | changes if isinstance(part, dict) else replace(part, **changes)

    reseated: _Seated = moved(value)
    return reseated


def savable(record: Record) -> Record:
    """Raises `UserError` if a change has left the log at odds with a player's leaving."""
    if any(departure_faults(record)):
        raise UserError(Message("That doesn't fit with the turn in which a player left, so it was not done."))
    return record


def next_asker(record: Record) -> Seat:
    """The seat after the last that asked or accused, leaving out those who ask no more."""
    actors = (_actor(record, turn) for turn in reversed(record.turns))
    last = next((actor for actor in actors if actor is not None), (record.starter or 0) - 1)
    return _neighbour(record, last, record.out | record.absent | record.gone())


def missed_askers(record: Record) -> list[Seat | None]:
    """For each turn, who is due in a question inserted before it. None where the log skips nobody."""
    actors = [_actor(record, turn) for turn in record.turns]
    first = next((actor for actor in actors if actor is not None), None)
    # When a player went away isn't noted, so they count as there until their own last turn.
    last_turns = {actor: number for number, actor in enumerate(actors)}
    out = {seat for seat in record.absent if seat not in last_turns}
    if (due := record.starter) is None:
        due = 0 if first is None else _neighbour(record, first, out, step=-1)
    askers: list[Seat | None] = []
    for number, (turn, actor) in enumerate(zip(record.turns, actors, strict=True)):
        askers.append(None if due == actor else due)
        entry = record.log[turn.start]
        if isinstance(entry, Accusation) and not entry.correct and not entry.ignored:
            out.add(entry.by)
        if leaves := record.departures.get(turn.start):
            out.add(leaves.seat)
            due = _neighbour(record, due, out) if due == leaves.seat else due
        if actor is not None:
            if actor in record.absent and last_turns[actor] == number:
                out.add(actor)
            due = _neighbour(record, actor, out)
    return askers


def _actor(record: Record, turn: range) -> Seat | None:
    entries = entries_in(record, turn)
    deed = entries[0] if isinstance(entries[0], Accusation) else asking_of(record, entries)
    return deed.by if deed else None


def _neighbour(record: Record, seat: Seat, out: Collection[Seat], step: int = 1) -> Seat:
    following = [(seat + step * (far + 1)) % len(record.players) for far in record.seats]
    return next((other for other in following if other not in out), following[0])
