"""What only this seat can fill in about the public turns, and how the pad asks. Nobody waits for it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from assistant.language import Message
from assistant.notebook.fingerprints import turn_fingerprint
from assistant.notebook.pad import hands_after, seat_label
from assistant.notebook.sharing.answers import card_topic
from assistant.notebook.sharing.game import SharedGame
from assistant.notebook.sharing.joining import Joined
from assistant.notebook.sharing.public import TurnId
from assistant.notebook.turns import entries_in
from assistant.record import Card, Leaves, Names, Question, Record, Seat


@dataclass(frozen=True)
class Option:
    """`does` has one key: a `change` to send, an `edit` of a turn to begin, or a page to `open`."""

    label: Message | str
    does: dict[str, Any]


@dataclass(frozen=True)
class Prompt:
    topic: str
    text: Message
    options: list[Option]
    # For "Which card?": who asked, who showed, and which.
    about: dict[str, Any] = field(default_factory=dict)


def sending(label: Message | str, action: str, **values: object) -> Option:
    return Option(label, {"change": {"action": action, **values}})


def dismissing(label: Message, *topics: str) -> Option:
    return sending(label, "dismiss", topics=topics)


@dataclass(frozen=True)
class Blank:
    """`card`: which did `seat` show? `who`: who showed, to me or perhaps from me? `got`: which did I get?"""

    kind: Literal["card", "who", "got"]
    turn: int  # An index of the record's turns.
    by: Seat  # The asker or the leaver.
    cards: tuple[Card, ...] = ()
    seat: Seat | None = None
    count: int = 1


def asks(record: Record) -> Iterator[Blank]:
    """Which are asked never depends on my hand, so a glance from across the table learns nothing."""
    me = record.me
    for index, turn in enumerate(record.turns if me is not None else ()):
        entry = record.log[turn.start]
        if entry.ignored:
            continue
        if isinstance(entry, Leaves) and any(one.seat == me and one.card is None for one in entry.to):
            yield Blank("got", index, entry.seat, count=sum(one.seat == me for one in entry.to))
        if not isinstance(entry, Question):
            continue
        answerers = [one.by for one in entry.shown]
        if (entry.awaits_answerer or None in answerers) and me not in (*entry.passed, *answerers):
            yield Blank("who", index, entry.by, entry.cards)
        for one in entry.shown:
            if one.card is None and one.by is not None and me in (entry.by, one.by) and not one.overlooked:
                yield Blank("card", index, entry.by, entry.cards, one.by)


def blank_prompts(game: SharedGame, member: str, joined: Joined, names: Names) -> Iterator[Prompt]:
    """The latest first, while it is fresh in mind."""
    for blank in sorted(asks(joined.record), key=lambda blank: -blank.turn):
        turn = joined.ids[blank.turn]
        assert turn is not None, "only public turns have blanks"
        if blank.kind == "card":
            yield _which_card(game, blank, turn, names)
        elif blank.kind == "got":
            yield from _which_cards(blank, turn, names)
        elif not game.parts[member].detail(turn).is_not_mine:
            yield from _who_showed(game, blank, turn, names)


def _dated(game: SharedGame, turn: TurnId, cards: tuple[Card, ...], text: Message, names: Names) -> Message:
    if turn == game.public.ids[-1] and not cards:
        return text
    number = game.public.ids.index(turn) + 1
    if not cards:
        return Message("Turn %(number)s: %(prompt)s", number=number, prompt=text)
    asked = ", ".join(map(names.brief_card, cards))
    return Message("Turn %(number)s (%(cards)s): %(prompt)s", number=number, cards=asked, prompt=text)


def _which_card(game: SharedGame, blank: Blank, turn: TurnId, names: Names) -> Prompt:
    """It offers every card that was asked, so it looks the same whether I had a choice or not."""
    assert blank.seat is not None
    if blank.seat == names.record.me:
        text, unknown = (
            Message("Which card did you show %(who)s?", who=names.player(blank.by)),
            Message("Not sure"),
        )
    else:
        text, unknown = (
            Message("Which card did %(who)s show you?", who=names.player(blank.seat)),
            Message("Didn't see"),
        )
    labels: list[tuple[Message | str, Card | None]] = [
        *((names.brief_card(card), card) for card in blank.cards),
        (unknown, None),
    ]
    options = [
        sending(label, "seen", of=turn, by=blank.by, seat=blank.seat, card=card) for label, card in labels
    ]
    about = {"by": blank.by, "seat": blank.seat, "cards": blank.cards}
    return Prompt(
        card_topic(turn, game.public.keys[blank.seat]), _dated(game, turn, (), text, names), options, about
    )


def _who_showed(game: SharedGame, blank: Blank, turn: TurnId, names: Names) -> Iterator[Prompt]:
    record, topic = names.record, f"who {turn}"
    start = record.turns[blank.turn].start
    question = record.log[start]
    assert isinstance(question, Question)
    if blank.by == record.me:
        named = (*question.passed, *(shown.by for shown in question.shown), *record.gone(start))
        seats = (seat for seat in record.with_log(()).answer_order(blank.by) if seat not in named)
        options = [sending(seat_label(seat, names), "who", of=turn, seat=seat) for seat in seats]
        text, last = Message("Who showed you a card?"), dismissing(Message("Not sure"), topic)
    else:
        options = [sending(Message("I did"), "who", of=turn, seat=record.me)]
        text = Message("Did you show %(who)s a card?", who=names.brief(blank.by))
        last = sending(Message("Not me"), "not-me", of=turn)
    yield Prompt(topic, _dated(game, turn, blank.cards, text, names), [*options, last])


def _which_cards(blank: Blank, turn: TurnId, names: Names) -> Iterator[Prompt]:
    """The pad edits the leaving, which changes nothing that the table sees."""
    record = names.record
    indexes = record.turns[blank.turn]
    entry = record.log[indexes.start]
    assert isinstance(entry, Leaves)
    if all(one.seat is not None for one in entry.to):
        receivers = [one.seat for one in entry.to if one.seat != record.me]
        edit = {
            "turn": blank.turn,
            "number": record.turn_numbers[indexes.start],
            "check": turn_fingerprint(entries_in(record, indexes)),
            "draft": {"kind": entry.type, "by": entry.seat, "step": "dealt", "receivers": receivers},
            "at": hands_after(record.with_log(record.log[: indexes.start])),
        }
        text = Message("You got cards when %(who)s left.", who=names.player(entry.seat))
        yield Prompt(f"got {turn}", text, [Option(Message("Pick my cards"), {"edit": edit})])
