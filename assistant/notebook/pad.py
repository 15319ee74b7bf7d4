"""What the entry pad and the log are told, so that they can work with no server at hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from assistant.advice import describe_showing
from assistant.advice.showing import showing_orders
from assistant.language import Message
from assistant.notebook.fingerprints import (
    player_keys,
    seating_fingerprint,
    setup_fingerprint,
    turn_fingerprint,
)
from assistant.notebook.history import Deed, deed
from assistant.notebook.readback import read_back, read_back_briefly
from assistant.notebook.turns import asking_of, draft_of, entries_in, missed_askers, next_asker
from assistant.record import Card, Entry, Names, Question, Record, Seat
from assistant.record.departures import dealt_sizes
from assistant.record.text import breakable, halved
from assistant.sheet.findings import clashing_entries, findings
from assistant.sheet.notes import COACH
from assistant.sheet.seen import who_has_seen
from assistant.sheet.story import is_over

_READ_BACK_ON_THE_PAD = ("add", "asker", "amend")


def facts(names: Names) -> dict[str, Any]:
    """What stays the same until the set-up is corrected."""
    record = names.record
    return {
        "setup": _facts_fingerprint(record.setup),
        "seating": seating_fingerprint(record),
        "seats": player_keys(record),
        "me": record.me,
        "deck": list(record.deck.values()),
        "cardNames": [[card, [names.short(card), breakable(names.short(card))]] for card in record.cards],
        "players": [{"name": name, "brief": halved(name)} for name in map(names.brief, record.seats)],
        "answerOrders": [record.setup.answer_order(seat) for seat in record.seats],
        "everyoneAnswers": record.rules.answers == "everyone",
        "faceDown": record.face_down,
    }


@lru_cache(maxsize=256)
def _facts_fingerprint(record: Record) -> str:
    """The page is loaded anew when this changes, so it leaves out what `state` tells."""
    players = tuple(replace(player, cards=0, away=False) for player in record.players)
    return setup_fingerprint(replace(record, players=players))


def hands_after(record: Record) -> dict[str, Any]:
    """Who is at the table when this log ends, and with how many cards. None of it is deduced."""
    sizes = [(own, len(record.received(seat))) for seat, own in enumerate(dealt_sizes(record))]
    return {
        "gone": sorted(record.gone()),
        "hand": record.current_hand,
        "sizes": [[own.start + more, own.stop - 1 + more] for own, more in sizes],
        "mayDeal": not any(entry.unseen for entry in record.departures.values()),
    }


def turn_to_edit(record: Record, index: int) -> dict[str, Any]:
    """What the pad needs to change that turn."""
    turn = record.turns[index]
    entries = entries_in(record, turn)
    return {
        "turn": index,
        "number": record.turn_numbers[turn.start],
        "isNote": entries[0].private,
        "check": turn_fingerprint(entries),
        "draft": draft_of(record, entries),
        "at": hands_after(record.with_log(record.log[: turn.start]) if record.departures else record),
    }


def state(names: Names, help_level: str | None) -> dict[str, Any]:
    """What changes with every turn."""
    record = names.record
    last = entries_in(record, record.turns[-1]) if record.log else ()
    turn = turn_to_edit(record, len(record.turns) - 1) if last else {}
    is_question = last and isinstance(last[0], Question) and not last[0].ignored
    return {
        "setup": _facts_fingerprint(record.setup),
        "at": hands_after(record),
        "away": sorted(record.absent),
        "isOver": is_over(record),
        "nextAsker": next_asker(record),
        "out": sorted(record.out),
        "readBack": read_back_briefly(last, names, is_on_pad=True) if last else "",
        "lastQuestion": turn["draft"] if is_question else None,
        "lastTurn": turn or None,
        "hints": [
            [card, _hint(card, seats, names).text(names.language)]
            for card, seats in who_has_seen(record).items()
        ],
        "peeked": list(record.peeked.items()),
        "showOrder": _show_orders(names) if help_level == "advice" else None,
    }


def steps(names: Names, earlier: Record | None, later: Record | None, action: str | None) -> dict[str, Any]:
    """What the arrows would undo and redo, and what `action` did, if it has just led to this record."""
    record, language = names.record, names.language
    undo = deed(earlier, record, language) if earlier else None
    redo = deed(record, later, language) if later else None
    done = None
    if action == "undo" and redo:
        done = Message("Undone: “%(deed)s”", deed=redo.text(language)).text(language)
    elif action == "redo" and undo:
        done = Message("Redone: “%(deed)s”", deed=undo.text(language)).text(language)
    elif action not in (None, *_READ_BACK_ON_THE_PAD) and undo:
        done = undo.text(language)

    def worded(step: Deed | None) -> dict[str, str] | None:
        return {"name": step.name.text(language), "text": step.text(language)} if step else None

    return {"undo": worded(undo), "redo": worded(redo), "done": done}


def _show_orders(names: Names) -> list[list[tuple[Card, str]]]:
    """For each asker, my cards with a reason, the one that gives least away first."""
    orders = showing_orders(names.record)
    return [[(showing.card, describe_showing(showing, names)) for showing in order] for order in orders]


def _hint(card: Card, viewers: list[Seat], names: Names) -> Message:
    if not viewers:
        return Message("%(card)s (not shown yet)", card=names.short(card))
    return Message(
        "%(card)s (seen by %(who)s)", card=names.short(card), who=names.all_of(map(names.brief, viewers))
    )


@dataclass(frozen=True)
class LogLine:
    number: int
    is_note: bool  # My own, in a shared log. It has the number of the turn before it.
    text: str
    cards: tuple[Card, ...]
    is_ignored: bool
    clashes: bool
    gaps: list[Message]  # What can still be filled in.
    for_pad: dict[str, Any]


def log_lines(names: Names) -> list[LogLine]:
    conflict = clashing_entries(names.record) if findings(names.record, COACH).diagnosis else set()
    return [_line(index, asker, conflict, names) for index, asker in enumerate(missed_askers(names.record))]


def _line(index: int, asker_before: Seat | None, conflict: set[int], names: Names) -> LogLine:
    turn, editable = names.record.turns[index], turn_to_edit(names.record, index)
    entries = entries_in(names.record, turn)
    is_ignored, gaps = all(entry.ignored for entry in entries), list(_gaps(entries, names))
    return LogLine(
        editable["number"],
        entries[0].private,
        read_back(entries, names),
        tuple(dict.fromkeys(card for entry in entries for card in entry.cards)),
        is_ignored,
        not conflict.isdisjoint(turn),
        gaps,
        {**editable, "asker": asker_before, "ignored": is_ignored, "hasGap": bool(gaps)},
    )


def _gaps(turn: Sequence[Entry], names: Names) -> Iterator[Message]:
    if isinstance(question := turn[0], Question) and (asking := asking_of(names.record, turn)):
        for category in names.record.missed(question):
            yield Message("%(category)s?", category=names.category(category))
        if asking.has_someone:
            yield Message("Who showed?")
