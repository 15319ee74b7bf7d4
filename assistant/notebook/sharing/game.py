"""A shared game: its public log, who has a phone at it, and what each of them keeps to themselves."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Final

from assistant.language import LANGUAGES, Message, UserError
from assistant.notebook.history import deed
from assistant.notebook.sharing.joining import Joined, absorb, join
from assistant.notebook.sharing.private import PrivatePart, carry_over
from assistant.notebook.sharing.public import PublicLog, PublicTurn, TurnId
from assistant.record import Accusation, Names, Question, Seat
from assistant.rosters import Person, Roster
from assistant.sheet.story import keeping_verdict

# A member is known by their player's key as text. The one who invited may only be looking on.
_ONLOOKER: Final = "-"
_KEPT_NEWS: Final = 30


@dataclass(frozen=True)
class Logged:
    when: float
    by: tuple[str, ...]


@dataclass(frozen=True)
class Dispute:
    """Another version of a turn, logged at the same time. The first stands until somebody settles it."""

    turn: PublicTurn
    against: PublicTurn
    by: str


@dataclass(frozen=True)
class Notice:
    number: int
    by: str | None  # It is no news to them.
    texts: Mapping[str, str]  # By language.


@dataclass(frozen=True)
class Memo:
    """What a seat has been through, and no undo takes back."""

    turns: Mapping[str, TurnId] = field(default_factory=dict)  # What its latest requests logged.
    dismissed: frozenset[str] = frozenset()  # The topics of prompts.
    idle_request: str | None = None  # The last one that left nothing to undo.


@dataclass(frozen=True)
class SharedGame:
    public: PublicLog
    roster: Roster  # Its names are those of members.
    # A member who came along from the last game has none until they have picked their cards.
    parts: Mapping[str, PrivatePart]
    memos: Mapping[str, Memo] = field(default_factory=dict)
    last_id: TurnId = 0  # No id is used twice, so a phone says what it had seen with this one number.
    logged: Mapping[TurnId, Logged] = field(default_factory=dict)
    rivals: tuple[Dispute, ...] = ()
    news: tuple[Notice, ...] = ()
    next_game: str | None = None
    removed: tuple[Person, ...] = ()  # Phones that the host took off, and that the invitation doesn't let in.

    def joined(self, member: str) -> Joined:
        return join(self.public, self.parts[member])

    def memo(self, member: str) -> Memo:
        return self.memos.get(member, Memo())

    def seat_of(self, member: str) -> Seat | None:
        return next((seat for seat, key in enumerate(self.public.keys) if str(key) == member), None)

    def name_of(self, member: str, names: Names, is_brief: bool = False) -> str:
        seat = self.seat_of(member)
        if seat is None:
            return Message("The onlooker").text(names.language)
        return names.brief(seat) if is_brief else names.player(seat)

    @property
    def last_deed(self) -> dict[str, object] | None:
        """The latest question or accusation, by which a pad sees that its half-made one is logged already."""
        for turn in reversed(self.public.turns):
            if isinstance(entry := turn.entries[0], Question | Accusation):
                return {"id": turn.id, "kind": entry.type, "by": entry.by}
        return None

    def has_logged_last(self, member: str) -> bool:
        return any(turn in self.logged and member in self.logged[turn].by for turn in self.public.ids[-1:])

    def outcome(self, member: str, action: str, request: str) -> Message | None:
        """What to say of a request of this member's, where the pad doesn't show it."""
        if action == "tell":
            return Message("The table has your correction.")
        logged = self.logged.get(self.memo(member).turns.get(request, 0)) if action == "add" else None
        return (
            Message("Another phone had logged that turn too. It counts once.")
            if logged and len(logged.by) > 1
            else None
        )

    def with_part(self, member: str, part: PrivatePart) -> "SharedGame":
        return replace(self, parts={**self.parts, member: part})

    def with_memo(self, member: str, memo: Memo) -> "SharedGame":
        return replace(self, memos={**self.memos, member: memo})

    def dismissing(self, member: str, topics: Iterable[str]) -> "SharedGame":
        memo = self.memo(member)
        return self.with_memo(member, replace(memo, dismissed=memo.dismissed.union(topics)))

    def with_public(self, public: PublicLog) -> "SharedGame":
        """A dispute lasts until its two versions agree. Raises `UserError` rather than lose one of them."""
        parts = {member: carry_over(part, self.public, public) for member, part in self.parts.items()}
        game = replace(self, public=public, parts=parts, rivals=(), last_id=max((self.last_id, *public.ids)))
        is_seated_alike = public.keys == self.public.keys and public.setup.deck == self.public.setup.deck
        for rival in self.rivals:
            if not (is_seated_alike and rival.against.id in public.ids):
                raise UserError(
                    Message(
                        "Turn %(number)s was logged in two ways. Choose the right one first.",
                        number=self.public.ids.index(rival.against.id) + 1,
                    )
                )
            against = public.turns[public.ids.index(rival.against.id)]
            if against.entries == rival.turn.entries:
                game = game.as_one(rival.turn.id, against.id)
            else:
                game = replace(game, rivals=(*game.rivals, replace(rival, against=against)))
        return game

    def keeping_verdicts(self, before: "SharedGame") -> "SharedGame":
        """Each accuser's stays in their own part, since it rests on their hand."""
        game, log = self, self.public.record.log
        accusers = {member_name(self.public.keys[one.by]) for one in log if isinstance(one, Accusation)}
        for member in accusers.intersection(self.parts, before.parts):
            now = self.joined(member)
            if (kept := keeping_verdict(before.joined(member).record, now.record)) != now.record:
                game = game.with_part(member, absorb(kept, self.public, self.parts[member], now))
        return game

    def as_one(self, gone: TurnId, kept: TurnId) -> "SharedGame":
        """What each seat noted on a version that goes moves to the one that stays."""
        game = self
        for member, part in self.parts.items():
            if gone in part.details:
                details = {key: value for key, value in part.details.items() if key != gone}
                game = game.with_part(member, replace(part, details={**details, kept: part.details[gone]}))
            memo = self.memo(member)
            turns = {request: kept if turn == gone else turn for request, turn in memo.turns.items()}
            game = game.with_memo(member, replace(memo, turns=turns))
        return game

    def telling(
        self, by: str | None, say: Callable[[str], Message], about: str | None = None
    ) -> "SharedGame":
        """`say` gets the name of the member that it is `about`, or else `by`."""
        member = about or by or _ONLOOKER
        names = {language: self.name_of(member, Names(self.public.setup, language)) for language in LANGUAGES}
        return self._told(by, {language: say(name).text(language) for language, name in names.items()})

    def changed_by(self, member: str, public: PublicLog, is_undo: bool = False) -> "SharedGame":
        """With a corrected log, of which everyone is told."""
        if public == self.public:
            return self
        records = (public.record, self.public.record) if is_undo else (self.public.record, public.record)
        texts = {}
        for language in LANGUAGES:
            who, done = (
                self.name_of(member, Names(self.public.setup, language)),
                deed(*records, language).text(language),
            )
            message = (
                Message("%(who)s undid this: “%(deed)s”", who=who, deed=done)
                if is_undo
                else Message("%(who)s made a change: “%(deed)s”", who=who, deed=done)
            )
            texts[language] = message.text(language)
        return self.with_public(public)._told(member, texts)

    def _told(self, by: str | None, texts: Mapping[str, str]) -> "SharedGame":
        number = self.news[-1].number + 1 if self.news else 1
        return replace(self, news=(*self.news[1 - _KEPT_NEWS :], Notice(number, by, texts)))


def member_name(key: int | None) -> str:
    return _ONLOOKER if key is None else str(key)
