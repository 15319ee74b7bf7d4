"""One seat's notebook at a shared game, and what each of its phone's changes does to it.

The notebook's own table of edits does the work. The public side rests on the public log alone.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Final

from assistant.notebook import edits
from assistant.notebook.edits import StaleChange, edit, when_made, without_passes
from assistant.notebook.fingerprints import is_turn
from assistant.notebook.sharing.joining import Joined, absorb, detail_of, join, shareable, turns_of
from assistant.notebook.sharing.merge import Merged
from assistant.notebook.sharing.private import OwnTurn, PrivatePart, by_key, carry_over
from assistant.notebook.sharing.public import Entries, PublicLog, PublicTurn, TurnId, is_public, public_side
from assistant.notebook.turns import Asking, entries_in, keeping_looks, question_of, savable
from assistant.record import Question, Seat, Shown
from assistant.record.fields import Field
from assistant.record.finds import find_times, finds_in, latest_find

# Among the turns that a seat has mended, this stands for the set-up.
SETUP: Final = 0
_MOST_TOPICS: Final = 200
_KEPT_REQUESTS: Final = 40


@dataclass(frozen=True)
class Memo:
    """What a seat has been through, and no undo takes back."""

    turns: Mapping[str, TurnId] = field(default_factory=dict)  # What its latest requests logged.
    dismissed: frozenset[str] = frozenset()  # The topics of prompts.
    skipped: TurnId = 0  # "Skip all" put away the blanks up to this turn.
    twin: str | None = None  # The last request whose turn another phone had logged too.


@dataclass(frozen=True)
class Book:
    log: PublicLog
    part: PrivatePart
    memo: Memo = field(default_factory=Memo)
    # While it has a log of its own: the table's, as it had last seen that.
    seen: PublicLog | None = None

    @property
    def joined(self) -> Joined:
        return join(self.log, self.part)

    @property
    def saw(self) -> TurnId:
        """Ids only go up, so with this one number a phone says which turns it had at its first tap."""
        return max((self.seen or self.log).ids, default=0)

    def has_logged(self, turn: TurnId) -> bool:
        return turn in self.memo.turns.values()

    def with_log(self, log: PublicLog) -> "Book":
        return replace(self, log=log, part=carry_over(self.part, self.log, log))

    def with_detail(self, turn: TurnId, **values: object) -> "Book":
        detail = replace(self.part.detail(turn), **values)  # type: ignore[arg-type]
        return replace(self, part=self.part.with_detail(turn, detail))

    def dismissing(self, topics: Iterable[str]) -> "Book":
        return replace(self, memo=replace(self.memo, dismissed=self.memo.dismissed.union(topics)))

    def noting(self, turns: Mapping[str, TurnId]) -> "Book":
        latest = [*{**self.memo.turns, **turns}.items()][-_KEPT_REQUESTS:]
        return replace(self, memo=replace(self.memo, turns=dict(latest)))

    def renamed(self, became: Mapping[TurnId, TurnId]) -> "Book":
        """What it noted on a twin goes to the turn that stays. So will an answer that is still on its way."""
        book, moved = self, {str(old): str(new) for old, new in became.items()}
        if not became:
            return book
        for old, new in became.items():
            if old in book.part.details:
                details = {turn: one for turn, one in book.part.details.items() if turn != old}
                book = replace(
                    book, part=replace(book.part, details={**details, new: book.part.details[old]})
                )
            if book.has_logged(old):
                requests = [key for key, turn in book.memo.turns.items() if turn == old]
                book = book.noting(dict.fromkeys((f"turn {old}", *requests), new))
        own = tuple(
            replace(one, after=one.after and became.get(one.after, one.after)) for one in book.part.own
        )
        topics = (topic.split(" ") for topic in book.memo.dismissed)
        book = book.dismissing(
            " ".join([kind, moved[rest[0]], *rest[1:]]) for kind, *rest in topics if rest and rest[0] in moved
        )
        log = book.log.with_turns(
            replace(one, id=became[one.id]) if one.id in became else one for one in book.log.turns
        )
        return replace(book, log=log, part=replace(book.part, own=own))

    def taking(self, merged: Merged, source: PublicLog, made: Mapping[TurnId, float]) -> "Book":
        """With the merged log. Its new turns come from `source`, and are placed among this seat's finds.

        One that wasn't `made` at a known time is as late as the turn before it in that log.
        """
        book = self.renamed(merged.became)
        had, book = book.log, book.with_log(merged.log)
        mended = (one.mend[1][0] for one in book.part.details.values() if one.mend)
        times, after = [*merged.log.find_times, *find_times(mended)], 0
        known = set(had.ids) if times else set()
        for turn in (merged.became.get(key, key) for key in source.ids) if times else ():
            if turn in known or book.part.detail(turn).after_find is not None:
                after = book.part.detail(turn).after_find or 0
            elif turn in merged.log.ids:
                after = max(after, latest_find(times, round(1000 * made.get(turn, 0))) or 0)
                book = book.with_detail(turn, after_find=after)
        return book


@dataclass(frozen=True)
class Request:
    change: Field
    first_free: TurnId
    now: float


def changed(book: Book, request: Request) -> Book:
    """`book` has its `seen`. The change's action is one of `edits.ACTIONS` or `ANSWERS`."""
    change = request.change
    action = change.key("action").value
    if action in ANSWERS:
        return ANSWERS[action](book, request)
    if action in edits.PLAYER_EDITS:
        return book.with_log(replace(book.log, setup=savable(edit(book.log.record, change)).setup))
    if action == "mend":
        return _mended(book, request)
    if action not in edits.TURN_EDITS:
        return _privately(book, change, request.now)
    if action == "add" and change.key("saw", None).value is not None:
        book = _at_the_first_tap(book, change.key("saw").count())
    return _edited(book, request)


def _at_the_first_tap(book: Book, saw: TurnId) -> Book:
    """A turn that came while this one was being tapped may be this one, so it counts as unseen."""
    assert book.seen
    if book.saw <= saw:
        return book
    late = {one for one in book.seen.turns if one.id > saw and not book.has_logged(one.id)}
    if not (late := late.intersection(book.log.turns)):
        return book
    log, seen = (
        one.with_turns(turn for turn in one.turns if turn not in late) for one in (book.log, book.seen)
    )
    return replace(book, log=log, seen=seen)


def _edited(book: Book, request: Request) -> Book:
    """The edit is made twice: to the public log for the table, and to my record for my cards and notes."""
    change, joined, log = request.change, book.joined, book.log
    action, index = change.key("action").value, _aimed_at(book, change)
    is_new = action in ("add", "insert")
    old = None if is_new else joined.ids[index]
    at = sum(turn is not None for turn in joined.ids[:index])
    own = edits.written(joined.record, edits.place(joined.record, index, is_new), change)
    said = edits.written(log.record, edits.place(log.record, at, old is None), change)
    mine = list(turns_of(joined.record.with_log(own)))
    sides = [tuple(map(public_side, one)) for one in turns_of(log.record.with_log(said)) if is_public(one[0])]
    aimed = Field({**change.mapping(), "turn": index}, change.path)
    # To count a turn again that only my own mend ignores is my own business too.
    if (old is None and not sides) or (action == "ignore" and sides == [log.turns[at].entries]):
        return _privately(book, aimed, request.now)
    if old is None and not is_new:
        book = _privately(book, Field({**aimed.mapping(), "action": "delete"}), request.now)
    turns = [PublicTurn(request.first_free + number, one) for number, one in enumerate(sides)]
    if old is not None and turns:
        turns[0] = log.turns[at] if _is_my_mend(book, log.turns[at], sides[0]) else PublicTurn(old, sides[0])
    book = book.with_log(spliced(log, at, at + (old is not None), turns))
    for entries, turn in zip((one for one in mine if is_public(one[0])), turns, strict=False):
        if action != "ignore":
            new = detail_of(entries, turn, book.log)
            # In an edit, "someone" may just be left as another had logged it.
            is_not_mine = book.part.detail(turn.id).is_not_mine or (new.is_not_mine and action == "add")
            book = book.with_detail(
                turn.id, asker=new.asker, seen=new.seen, got=new.got, is_not_mine=is_not_mine
            )
        if action == "add":
            made = round(1000 * when_made(change, request.now))
            book = book.with_detail(turn.id, after_find=latest_find(find_times(joined.record.log), made))
        if turn.id != old or action == "amend":
            book = book.noting({change.key("id").text(): turn.id})
    after = (None, *book.log.ids)[at + len(turns)]
    plain = (tuple(replace(entry, group=None, private=False) for entry in one) for one in mine)
    notes = [OwnTurn(after, by_key(one, log)) for one in plain if not is_public(one[0])]
    return replace(book, part=replace(book.part, own=(*book.part.own, *notes))) if notes else book


def _aimed_at(book: Book, change: Field) -> int:
    """The turn's index in my record. Others insert and delete too, so it may have moved."""
    action, joined = change.key("action").value, book.joined
    if action == "add":
        return len(joined.ids)
    if action in edits.OF_THE_LAST:
        base, last = change.key("base").value, (0, *joined.ids)[-1]
        turn = book.memo.turns.get(base, last) if isinstance(base, str) else last
        # A change that waited behind another can't know what else was logged.
        if turn not in joined.ids or (isinstance(base, str) and turn and not book.has_logged(turn)):
            raise StaleChange
        return len(joined.ids) - 1 if turn is None else joined.ids.index(turn)
    record, check = joined.record, change.key("check").text()
    turns = enumerate(zip(record.turns, joined.ids, strict=True))
    alike = [at for at, (turn, key) in turns if is_turn(check, entries_in(record, turn), f"t{key}")]
    if (index := change.key("turn").count()) not in alike and len(alike) != 1:
        raise StaleChange
    return index if index in alike else alike[0]


def _is_my_mend(book: Book, old: PublicTurn, entries: Entries) -> bool:
    """To name a card on a turn that I have mended doesn't tell of the mend."""
    mend, (first, *rest) = book.part.detail(old.id).mend, by_key(entries, book.log)
    is_in_force = mend and mend[0] == by_key(old.entries, book.log) and first.ignored == mend[0][0].ignored
    return bool(mend and is_in_force and mend[1] == (keeping_looks(mend[1][0], first), *rest))


def _mended(book: Book, request: Request) -> Book:
    """Only a leaving that is moved up is the table's at once: all saw it, and their turns have one order."""
    joined, log, name = book.joined, book.log, request.change.key("mend")
    mine = _privately(book, request.change, request.now)
    if name.key("slip").value != "left_earlier":
        return mine
    turns = zip(joined.ids, joined.record.turns, strict=True)
    span = [log.ids.index(key) for key, turn in turns if key and turn.start in name.key("entries").value]
    if len(span) < 2:
        return mine
    leaving = log.turns[span[-1]]
    rest = log.with_turns(turn for turn in log.turns if turn is not leaving)
    return book.with_log(spliced(rest, span[0], span[0], [leaving]))


def _privately(book: Book, change: Field, now: float) -> Book:
    joined = book.joined
    return replace(book, part=absorb(edit(joined.record, change, now), book.log, book.part, joined))


def spliced(log: PublicLog, start: int, stop: int, turns: Sequence[PublicTurn]) -> PublicLog:
    """Raises `UserError` if that leaves the log at odds with a player's leaving."""
    later = log.turns[stop:]
    if later and (gone := log.with_turns(turns).record.gone()):
        later = tuple(replace(turn, entries=tuple(without_passes(gone, turn.entries))) for turn in later)
    after = log.with_turns((*log.turns[:start], *turns, *later))
    savable(after.record)
    return after


def card_topic(turn: TurnId, key: int) -> str:
    return f"card {turn} {key}"


def _seen(book: Book, request: Request) -> Book:
    """Kept even if the turn has changed since, so that the card is set aside and not lost."""
    change = request.change
    logged = change.key("request", None)
    turn = _turn(book, change) if logged.value is None else book.memo.turns.get(logged.text())
    if turn is None or turn >= request.first_free:
        raise StaleChange
    asker, by = (book.log.keys[_seat(book, change.key(name))] for name in ("by", "seat"))
    if change.key("card").value is None:
        return book.dismissing([card_topic(turn, by)])
    seen, detail = Shown(by, change.key("card").one_of(book.log.setup.cards)), book.part.detail(turn)
    others = (one for one in detail.seen if one.by != by and detail.asker == asker)
    return book.with_detail(turn, asker=asker, seen=(*others, seen))


def _not_me(book: Book, request: Request) -> Book:
    return book.with_detail(book.log.ids[_index(book, request.change)], is_not_mine=True)


def _who(book: Book, request: Request) -> Book:
    """Names the "someone" who showed."""
    log, at, seat = book.log, _index(book, request.change), _seat(book, request.change.key("seat"))
    question = log.turns[at].entries[0]
    if isinstance(question, Question) and any(one.by == seat for one in question.shown):
        return book
    if not isinstance(question, Question) or all(one.by is not None for one in question.shown):
        raise StaleChange
    if log.setup.rules.answers == "first":
        before = log.record.with_log(log.record.log[: log.record.turns[at].start])
        named = question_of(before, Asking(question.by, question.cards, (Shown(seat),)))
        named = replace(named, ignored=question.ignored)
    elif seat in (question.by, *question.passed):
        raise StaleChange
    else:
        named = replace(question, shown=(*(one for one in question.shown if one.by is not None), Shown(seat)))
    entries = (keeping_looks(question, named) if finds_in(question) else named,)
    return book.with_log(spliced(log, at, at + 1, [replace(log.turns[at], entries=entries)]))


def _tell(book: Book, request: Request) -> Book:
    """Makes the mends of these turns the table's. The seat's other mends stay its own."""
    chosen, part, log = {item.count() for item in request.change.key("mends").items()}, book.part, book.log
    told = replace(
        part,
        details={key: one if key in chosen else replace(one, mend=None) for key, one in part.details.items()},
        face_up=part.face_up if SETUP in chosen else None,
        sizes=part.sizes if SETUP in chosen else None,
    )
    record = join(log, told).record
    mine = [entries for entries in turns_of(record) if is_public(entries[0])]
    turns = [PublicTurn(key, tuple(map(public_side, one))) for key, one in zip(log.ids, mine, strict=True)]
    after = PublicLog(replace(log.setup, players=record.players, face_up=record.face_up), tuple(turns))
    for entries, turn in zip(mine, turns, strict=True):
        if turn.id in chosen:
            part = part.with_detail(turn.id, detail_of(entries, turn, after))
    if SETUP in chosen:
        part = replace(part, face_up=None, sizes=None)
    return replace(book, part=part).with_log(shareable(after))


def _dismiss(book: Book, request: Request) -> Book:
    return book.dismissing(item.text()[:80] for item in request.change.key("topics").items()[:_MOST_TOPICS])


def _skip(book: Book, request: Request) -> Book:
    skipped = min(request.change.key("upto").count(), request.first_free - 1)
    return replace(book, memo=replace(book.memo, skipped=max(skipped, book.memo.skipped)))


def _turn(book: Book, change: Field) -> TurnId:
    turn = change.key("of").count()
    return book.memo.turns.get(f"turn {turn}", turn)


def _index(book: Book, change: Field) -> int:
    if (turn := _turn(book, change)) not in book.log.ids:
        raise StaleChange
    return book.log.ids.index(turn)


def _seat(book: Book, field: Field) -> Seat:
    if field.count() not in book.log.setup.seats:
        raise StaleChange
    return field.count()


ANSWERS: Final[dict[str, Callable[[Book, Request], Book]]] = {
    "seen": _seen,
    "not-me": _not_me,
    "who": _who,
    "tell": _tell,
    "dismiss": _dismiss,
    "skip": _skip,
}
