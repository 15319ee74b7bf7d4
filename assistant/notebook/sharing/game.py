"""A shared game: the table's log, who has a phone at it, and each seat's own notebook."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Final

from assistant.language import Message, UserError
from assistant.notebook.history import deed
from assistant.notebook.sharing.book import Book
from assistant.notebook.sharing.joining import absorb
from assistant.notebook.sharing.merge import Merge, Merged, Picks
from assistant.notebook.sharing.public import PublicLog, TurnId
from assistant.record import Names, Record, Seat
from assistant.rosters import Person, Roster
from assistant.sheet.story import keeping_verdict

# A member is known by their player's key as text. The one who invited may only be looking on.
_ONLOOKER: Final = "-"
_NEWS: Final = {
    "joined": Message("%(who)s has joined the table."),
    "left": Message("The phone of %(who)s has left the table."),
    "removed": Message("The host took the phone of %(who)s off the table."),
    "claimed": Message("A new phone asks for the seat of %(who)s."),
    "host": Message("%(who)s is now the host."),
    "changed": Message("%(who)s made a change: “%(deed)s”"),
    "undid": Message("%(who)s undid this: “%(deed)s”"),
}


@dataclass(frozen=True)
class Notice:
    """What happened, and to whom. It is put into words only when it is read."""

    kind: str
    about: str
    by: str | None  # It is no news to them.
    before: Record  # The public log, or only its set-up.
    after: Record | None = None

    def text(self, reader: str, language: str) -> str:
        if self.kind == "host" and reader == self.about:
            return Message("You are now the host.").text(language)
        done = self.after and deed(self.before, self.after, language).text(language)
        who = name_of(self.about, Names(self.before, language))
        return _NEWS[self.kind].filled(who=who, deed=done).text(language)


@dataclass(frozen=True)
class SharedGame:
    public: PublicLog
    roster: Roster  # Its names are those of members.
    # A member who came along from the last game has none until they have picked their cards.
    books: Mapping[str, Book]
    last_id: TurnId = 0  # No id is used twice.
    news: tuple[Notice, ...] = ()  # Since it was loaded.
    next_game: str | None = None
    removed: tuple[Person, ...] = ()  # Phones that the host took off, and that the invitation doesn't let in.

    def seat_of(self, member: str) -> Seat | None:
        return seat_in(self.public, member)

    def with_book(self, member: str, book: Book) -> "SharedGame":
        last_id = max(self.last_id, max(book.log.ids, default=0))
        return replace(self, books={**self.books, member: book}, last_id=last_id)

    def telling(self, kind: str, about: str, by: str | None = None) -> "SharedGame":
        return replace(self, news=(*self.news, Notice(kind, about, by, self.public.setup)))

    def beside(self, member: str, picks: Picks) -> Merge:
        book = self.books[member]
        return Merge(book.log, self.public, book.seen or book.log, picks)

    def caught_up(
        self, member: str, picks: Picks | None = None, action: str = "", made: Mapping[TurnId, float] = {}
    ) -> "SharedGame":
        """The seat's own log and the table's become one. Raises `UserError` while it has to settle something.

        `action` is the seat's last, and `made` says when it logged a turn, where that is known.
        """
        book, table = self.books[member], self.public
        if book.seen is None:
            return self
        if book.seen in (table, book.log):
            merged = Merged(book.log if book.seen == table else table)
        else:
            merged = self.beside(member, picks or {}).merged()
        self.check_seats(merged.log)
        if merged.log == table:
            merged = replace(merged, log=table)
        books = {
            name: one if one.seen else one.taking(merged, book.log, made)
            for name, one in self.books.items()
            if merged.log is not table or merged.became
        }
        mine = replace(book.taking(merged, table, {}), seen=None)
        game = replace(self, public=merged.log, books={**self.books, **books, member: mine})
        # New turns are no news, unless settling them has overruled the table.
        is_overruled = bool(picks) and not merged.log.includes(table)
        is_routine = book.log.goes_on_from(book.seen) and not is_overruled and action != "redo"
        if merged.log is table or is_routine or len(self.roster.people) == 1:
            return game
        records = (merged.log.record, table.record) if action == "undo" else (table.record, merged.log.record)
        notice = Notice("undid" if action == "undo" else "changed", member, member, *records)
        return replace(game, news=(*self.news, notice))

    def sending(self, member: str, action: str = "", made: Mapping[TurnId, float] = {}) -> "SharedGame":
        """Caught up if that has one reading. If not, the seat keeps its own log, and the table plays on."""
        with suppress(UserError):
            return self.caught_up(member, None, action, made)
        return self

    def editing(self, member: str, book: Book) -> "SharedGame":
        """With a change that a page has made to the seat's log."""
        old = self.books[member]
        self.check_seats(book.log)
        return self.with_book(member, replace(book, seen=old.seen or old.log)).sending(member)

    def check_seats(self, log: PublicLog) -> None:
        names = {person.name for person in self.roster.people}
        if any(self.seat_of(name) is not None and seat_in(log, name) is None for name in names):
            raise UserError(
                Message("That player has a phone at the table. It must leave or be removed first.")
            )

    def keeping_verdicts(self, before: "SharedGame") -> "SharedGame":
        """Each accuser's stays in their own part, since it rests on their hand."""
        game = self
        for member, book in self.books.items():
            accusers = {one.by for one in book.log.accusations}
            if member in before.books and seat_in(book.log, member) in accusers:
                now = book.joined
                if (kept := keeping_verdict(before.books[member].joined.record, now.record)) != now.record:
                    game = game.with_book(member, replace(book, part=absorb(kept, book.log, book.part, now)))
        return game


def member_name(key: int | None) -> str:
    return _ONLOOKER if key is None else str(key)


def seat_in(log: PublicLog, member: str) -> Seat | None:
    return next((seat for seat, key in enumerate(log.keys) if str(key) == member), None)


def name_of(member: str, names: Names, is_brief: bool = False) -> str:
    if (seat := seat_in(PublicLog(names.record), member)) is None:
        return Message("The onlooker").text(names.language)
    return names.brief(seat) if is_brief else names.player(seat)
