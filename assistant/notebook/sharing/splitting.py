"""From a seat's record back to the two parts that `join` makes it of."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.language import Message, UserError
from assistant.notebook.sharing.joining import Joined
from assistant.notebook.sharing.private import Detail, OwnTurn, PrivatePart, by_key, by_seat
from assistant.notebook.sharing.public import (
    Entries,
    PublicLog,
    PublicTurn,
    TurnId,
    is_public,
    public_setup,
    public_side,
)
from assistant.record import Handed, Leaves, Question, Record, Shown
from assistant.record.departures import departure_faults


def split(record: Record) -> tuple[PublicLog, PrivatePart]:
    """The turns get the ids 1, 2, 3 and so on. The public log must pass `shareable` before others get it."""
    told = (entries for entries in turns_of(record) if is_public(entries[0]))
    turns = (PublicTurn(number, tuple(map(public_side, one))) for number, one in enumerate(told, 1))
    public = PublicLog(public_setup(record), tuple(turns))
    me = None if record.me is None else public.keys[record.me]
    return public, absorb(record, public, PrivatePart(me, record.hand, extra=record.extra))


def shareable(public: PublicLog) -> PublicLog:
    """Raises `UserError` for a log that only one who saw a leaver's cards can read."""
    if any(departure_faults(public.record)):
        raise UserError(Message("A shared log can have only one hand that was dealt out to the others."))
    return public


def absorb(record: Record, public: PublicLog, private: PrivatePart, was: Joined | None = None) -> PrivatePart:
    """The private part that makes this record of the public log. It has a turn for each public one.

    `was` is the join that the record was edited from. What that had set aside is kept.
    """
    turns = list(turns_of(record))
    before = dict(zip(was.ids, turns_of(was.record), strict=True)) if was else {}
    told = (entries for entries in turns if is_public(entries[0]))
    for turn, entries in zip(public.turns, told, strict=True):
        if entries != before.get(turn.id):
            private = private.with_detail(turn.id, detail_of(entries, turn, public))
    stands_for_hand = record.me is None and private.me is not None
    own = [one for one in _own(turns, public) if not (stands_for_hand and one.entries[0].group == "hand")]
    own = [
        replace(one, entries=tuple(replace(e, group=None, private=False) for e in one.entries)) for one in own
    ]
    homeless = (one for one in private.own if by_seat(one.entries, public) is None)
    sizes, table_sizes = (tuple(player.cards for player in one.players) for one in (record, public.setup))
    return replace(
        private,
        hand=private.hand if stands_for_hand else record.hand,
        own=(*own, *homeless),
        face_up=None if record.face_up == public.setup.face_up else (public.setup.face_up, record.face_up),
        sizes=None if sizes == table_sizes else (table_sizes, sizes),
    )


def detail_of(entries: Entries, turn: PublicTurn, public: PublicLog) -> Detail:
    """What my entries add to the table's."""
    sides = tuple(map(public_side, entries))
    mend = None if sides == turn.entries else (by_key(turn.entries, public), by_key(sides, public))
    [first] = by_key(entries[:1], public)
    extra = {key: value for key, value in first.extra.items() if key != "group"}
    detail = Detail(after_find=first.after_find, revised=first.revised, mend=mend, extra=extra)
    if isinstance(first, Question):
        seen = tuple(
            Shown(one.by, one.card)
            for one in first.shown
            if one.card and (one.overlooked or not first.public)
        )
        is_not_mine = any(one.by is None for one in first.shown)
        asker = first.by if seen else None
        return replace(detail, asker=asker, seen=seen, confirmed=first.confirmed, is_not_mine=is_not_mine)
    if isinstance(first, Leaves) and not first.public:
        got = (Handed(one.seat, one.card) for one in first.to if one.card and one.seat is not None)
        return replace(detail, got=tuple(got))
    return detail


def turns_of(record: Record) -> Iterator[Entries]:
    """Each is all public or all private. A question is a turn by itself, as the pad logs it."""
    for turn in record.turns:
        entries = record.log[turn.start : turn.stop]
        yield from ((one,) for one in entries if isinstance(one, Question))
        rest = [one for one in entries if not isinstance(one, Question)]
        for kind in (True, False):
            if part := tuple(one for one in rest if is_public(one) == kind):
                yield part


def _own(turns: list[Entries], public: PublicLog) -> Iterator[OwnTurn]:
    ids = iter(public.ids)
    after: TurnId | None = None
    for entries in turns:
        if is_public(entries[0]):
            after = next(ids)
        else:
            plain = (
                replace(one, extra={k: v for k, v in one.extra.items() if k != "group"}) for one in entries
            )
            yield OwnTurn(after, by_key(tuple(plain), public))
