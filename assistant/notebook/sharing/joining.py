"""Makes a seat's record of the public log and that seat's private part, and splits a record into the two."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from assistant.language import Message, UserError
from assistant.notebook.sharing.private import Detail, OwnTurn, PrivatePart, by_key, by_seat
from assistant.notebook.sharing.public import (
    Entries,
    PublicLog,
    PublicTurn,
    TurnId,
    grouped,
    is_public,
    public_setup,
    public_side,
)
from assistant.record import Card, Entry, Handed, Holds, Leaves, Peek, Question, Record, Seat, Shown
from assistant.record.departures import cards_dealt, dealt_sizes, departure_faults, total_of
from assistant.record.errors import MAX_ENTRIES
from assistant.record.finds import with_finds
from assistant.record.statements import cards_meant

_KEPT_JOINS = 24


@dataclass(frozen=True)
class SetAside:
    """Something private that the public log has no place for. It comes back if the log does."""

    kind: Literal["card", "mend", "note", "hand"]
    turn: TurnId | None = None
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Joined:
    record: Record
    ids: tuple[TurnId | None, ...]  # For each of the record's turns. None for a private one.
    set_aside: tuple[SetAside, ...]
    is_mended: bool  # It differs from the table's log by a mend of mine.


def join(public: PublicLog, private: PrivatePart) -> Joined:
    """Never fails on a well-formed public log, whatever the private part holds.

    A record can't say that its writer left, or has a hand that the set-up has no room for. The seat then
    looks on as a spectator who knows those cards.
    """
    # Each request joins the same two several times. The part is kept too, so that its id stays its own.
    found: tuple[PrivatePart, Joined] | None = public.joins.get(id(private))
    if found is None:
        joined = joined_whole(public, private)
        if len(joined.record.log) > MAX_ENTRIES:
            # One seat's many notes are no reason to refuse another's turn, which would tell of them too.
            joined = joined_whole(public, replace(private, own=()))
        if len(public.joins) >= _KEPT_JOINS:
            public.joins.clear()
        found = public.joins[id(private)] = private, joined
    return found[1]


def joined_whole(public: PublicLog, private: PrivatePart) -> Joined:
    me = public.keys.index(private.me) if private.me in public.keys else None
    for seat, with_mends in ((me, True), (me, False), (None, True)):
        if _is_whole((joined := _Joining(public, private, seat, with_mends).joined()).record):
            return joined
    return _Joining(public, private, None, False).joined()


def _is_whole(record: Record) -> bool:
    sizes, hand = dealt_sizes(record.setup), set(record.hand)
    if record.me is not None and len(hand) not in record.players[record.me].sizes:
        return False
    if cards_dealt(record) not in total_of(sizes) or not hand.isdisjoint(record.face_up):
        return False
    return hand.union(record.face_up).issubset(record.cards) and not any(departure_faults(record))


class _Joining:
    def __init__(self, public: PublicLog, private: PrivatePart, me: Seat | None, with_mends: bool) -> None:
        self.public, self.private, self.me, self.with_mends = public, private, me, with_mends
        self.aside: list[SetAside] = []
        self.is_mended = False
        self.hand = set(private.hand)
        self.has_unknown_cards = False

    def joined(self) -> Joined:
        setup, own = self._setup(), self._own_turns()
        turns: list[tuple[TurnId | None, Entries]] = [(None, entries) for entries in own.get(None, ())]
        for turn in self.public.turns:
            turns.append((turn.id, self._plain(turn) or grouped(self._turn(turn), f"t{turn.id}")))
            if turn.id in own:
                turns += ((None, entries) for entries in own[turn.id])
        for gone in sorted(self.private.details.keys() - set(self.public.ids)):
            if cards := _cards_in(self.private.details[gone]):
                self.aside.append(SetAside("card", gone, cards))
        record = with_finds(setup.with_log(entry for _, entries in turns for entry in entries))
        return Joined(record, tuple(key for key, _ in turns), tuple(self.aside), self.is_mended)

    def _plain(self, turn: PublicTurn) -> Entries | None:
        """Most turns rest on nothing but their own detail, and are as they were a turn ago."""
        detail = self.private.details.get(turn.id)
        if not turn.is_plain or (detail and detail.mend):
            return None
        if detail is None:
            return turn.entries
        known = detail.joins.get(self.public.keys)
        if known and known[0] == turn.entries:
            return known[1]
        count, entries = len(self.aside), self._turn(turn)
        if len(self.aside) == count:
            detail.joins[self.public.keys] = turn.entries, entries
        return entries

    def _setup(self) -> Record:
        setup, private = self.public.setup, self.private
        if private.face_up and self._holds(*private.face_up, setup.face_up):
            setup = replace(setup, face_up=private.face_up[1])
        if private.sizes and self._holds(*private.sizes, tuple(player.cards for player in setup.players)):
            sized = zip(setup.players, private.sizes[1], strict=True)
            setup = replace(setup, players=tuple(replace(player, cards=size) for player, size in sized))
        return replace(setup, me=self.me, hand=() if self.me is None else private.hand, extra=private.extra)

    def _holds(self, was: object, mended: object, now: object, turn: TurnId | None = None) -> bool:
        """Whether a mend is in force. One that the table has made too is simply over."""
        if mended == now:
            return False
        if was == now and self.with_mends:
            self.is_mended = True
            return True
        self.aside.append(SetAside("mend", turn))
        return False

    def _own_turns(self) -> dict[TurnId | None, list[Entries]]:
        public = self.public
        found: dict[TurnId | None, list[Entries]] = {None: list(self._hand_as_notes())}
        for number, turn in enumerate(self.private.own):
            if (entries := _placed(turn, public)) is None:
                cards = tuple(card for one in turn.entries for card in one.cards)
                self.aside.append(SetAside("note", None, cards))
                continue
            after = turn.after if turn.after is None or turn.after in public.ids else (None, *public.ids)[-1]
            flagged = [replace(one, private=True) for one in entries]
            found.setdefault(after, []).append(grouped(flagged, f"n{number}"))
        return found

    def _hand_as_notes(self) -> Iterator[Entries]:
        public, private = self.public, self.private
        if self.me is not None or private.me not in public.keys:
            return
        seat = public.keys.index(private.me)
        if seat not in public.record.gone():
            self.aside.append(SetAside("hand"))
        if held := [Holds(seat, card, private=True) for card in private.hand if card in public.setup.cards]:
            yield grouped(held, "hand")

    def _turn(self, turn: PublicTurn) -> Entries:
        detail, entries = self.private.detail(turn.id), turn.entries
        if detail.mend and self._holds(*detail.mend, by_key(entries, self.public), turn.id):
            entries = by_seat(detail.mend[1], self.public) or entries
        first = entries[0]
        if isinstance(first, Question):
            first = self._question(first, detail)
        elif isinstance(first, Leaves):
            first = self._departure(first, detail)
        if lost := tuple(card for card in _cards_in(detail) if card not in _cards_seen(first)):
            self.aside.append(SetAside("card", turn.id, lost))
        rest = (self._question(one, Detail()) if isinstance(one, Question) else one for one in entries[1:])
        if detail.extra or detail.verdict is not None or detail.after_find is not None:
            first = replace(first, extra=detail.extra, after_find=detail.after_find, verdict=detail.verdict)
        return first, *rest

    def _question(self, question: Question, detail: Detail) -> Question:
        keys, shown = self.public.keys, list(question.shown)
        for seen in detail.seen:
            at = self._answer_for(seen, question, shown, detail.asker)
            if at is not None:
                shown[at] = replace(shown[at], card=seen.card)
        is_open = not detail.is_not_mine and self._may_have_shown(question)
        kept = tuple(
            one
            for one in shown
            if not (is_open and one.by is None and (one.card is None or self._may_hold(one.card)))
        )
        confirmed = tuple(seat for seat in question.passed if keys[seat] in detail.confirmed)
        if kept == question.shown and not confirmed:
            return question
        # "Someone or I holds one of them" says nothing to one who does, and a record's "someone" is never me.
        return replace(question, shown=kept, confirmed=confirmed, open_answer=len(kept) < len(shown))

    def _answer_for(
        self, seen: Shown, question: Question, shown: list[Shown], asker: int | None
    ) -> int | None:
        """Which of the answers the card that I saw belongs to, if it still can."""
        keys = self.public.keys
        is_witness = self.private.me in (seen.by, keys[question.by])
        if seen.card not in question.cards or not (is_witness or asker == keys[question.by]):
            return None
        for at, one in enumerate(shown):
            by = None if one.by is None else keys[one.by]
            if one.card is None and (by == seen.by or (seen.by is None and len(shown) == 1)):
                return at
        return None

    def _may_have_shown(self, question: Question) -> bool:
        named = (question.by, *question.passed, *(one.by for one in question.shown))
        if self.me is None or self.me in named or all(one.by is not None for one in question.shown):
            return False
        return any(map(self._may_hold, cards_meant(self.public.setup, question)))

    def _may_hold(self, card: Card) -> bool:
        return self.has_unknown_cards or card in self.hand

    def _departure(self, entry: Leaves, detail: Detail) -> Leaves:
        keys, to = self.public.keys, list(entry.to)
        for got in detail.got:
            free = (
                at
                for at, one in enumerate(to)
                if one.card is None and one.seat is not None and keys[one.seat] == got.seat
            )
            is_new = got.card in self.public.setup.cards and all(one.card != got.card for one in to)
            if is_new and (at := next(free, None)) is not None:
                to[at] = replace(to[at], card=got.card)
        mine = [one.card for one in to if one.seat == self.me and self.me is not None and not entry.ignored]
        self.hand.update(card for card in mine if card is not None)
        self.has_unknown_cards |= None in mine
        return replace(entry, to=tuple(to))


def _placed(note: OwnTurn, public: PublicLog) -> Entries | None:
    """By seat, or None while the set-up lacks a player, a card or a face-down card that it names."""
    if any(isinstance(one, Peek) and one.position >= public.setup.face_down for one in note.entries):
        return None
    return by_seat(note.entries, public)


def _cards_in(detail: Detail) -> tuple[Card, ...]:
    cards = (*(one.card for one in detail.seen), *(one.card for one in detail.got))
    return tuple(card for card in cards if card is not None)


def _cards_seen(entry: Entry) -> tuple[Card | None, ...]:
    if isinstance(entry, Question):
        return tuple(one.card for one in entry.shown)
    return entry.cards if isinstance(entry, Leaves) else ()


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
    homeless = (one for one in private.own if _placed(one, public) is None)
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
    detail = Detail(after_find=first.after_find, verdict=first.verdict, mend=mend, extra=extra)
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
