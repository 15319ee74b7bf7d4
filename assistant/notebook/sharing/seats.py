"""A phone's seat at a shared game: taking it, asking for a taken one, correcting the seating, and leaving."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final

from assistant import rosters
from assistant.language import Message, UserError
from assistant.notebook.fingerprints import turn_fingerprint
from assistant.notebook.sharing.book import ANSWERS, Book
from assistant.notebook.sharing.game import SharedGame, member_name
from assistant.notebook.sharing.joining import join, shareable
from assistant.notebook.sharing.merge import Merge
from assistant.notebook.sharing.private import PrivatePart, by_key
from assistant.notebook.sharing.prompts import blank_prompts
from assistant.notebook.sharing.public import PublicLog, PublicTurn, public_setup, public_side
from assistant.notebook.turns import entries_in
from assistant.record import Card, Names, Question, Record, Seat, Shown, entry_to_json
from assistant.record.departures import adding_up, cards_dealt, dealt_sizes
from assistant.record.fields import Field
from assistant.record.finds import finds_in
from assistant.record.setup_draft import SetupDraft
from assistant.rosters import Person, Refused, Roster


def opened(public: PublicLog, part: PrivatePart, owner: str) -> SharedGame:
    host = member_name(part.me)
    roster = Roster().with_arrival(owner, host, host=True)
    return SharedGame(public, roster, {host: Book(public, part)}, last_id=max(public.ids, default=0))


def without_old_blanks(game: SharedGame, member: str) -> SharedGame:
    """Whoever logged a turn alone was asked for its card then."""
    book = game.books[member]
    blanks = blank_prompts(book, Names(book.joined.record))
    return game.with_book(member, book.dismissing(blank.topic for blank in blanks if blank.about))


def person_on(game: SharedGame, owner: str) -> Person | None:
    return next(iter(game.roster.people_on(owner)), None)


def is_removed(game: SharedGame, owner: str) -> bool:
    return any(person.owner == owner for person in game.removed)


def _check_welcome(game: SharedGame, owner: str) -> None:
    if is_removed(game, owner):
        raise Refused(Message("The host took this phone off the table. Ask them to let it join again."))


def holder(game: SharedGame, seat: Seat) -> Person | None:
    return next(iter(game.roster.named(member_name(game.public.keys[seat]))), None)


def hand_sizes(setup: Record) -> list[range]:
    """How many cards each seat can have been dealt, by the set-up alone."""
    return adding_up(dealt_sizes(setup), cards_dealt(setup))


def checked_hand(setup: Record, seat: Seat, cards: Sequence[Card]) -> tuple[Card, ...]:
    """Only against the public set-up. To check it against another's hand would give that away."""
    hand, sizes = tuple(card for card in setup.cards if card in cards), hand_sizes(setup)[seat]
    if len(hand) < sizes[0]:
        raise UserError(Message("Your hand: pick %(count)s more.", count=sizes[0] - len(hand)))
    if len(hand) > sizes[-1]:
        raise UserError(Message("Your hand: %(count)s too many.", count=len(hand) - sizes[-1]))
    if set(hand) & set(setup.face_up):
        raise UserError(Message("A card can't be both in your hand and face up."))
    if any({*hand, *setup.face_up}.issuperset(cards) for cards in setup.deck.values()):
        raise UserError(Message("One card of each category must be left for the case file."))
    return hand


def sit(
    game: SharedGame, owner: str, seat: Seat, cards: Sequence[Card], earlier: Book | None = None
) -> SharedGame:
    """A phone that already has the seat picks its cards anew. One that had it has its `earlier` notebook."""
    _check_welcome(game, owner)
    key, person = game.public.keys[seat], person_on(game, owner)
    name = member_name(key)
    if person and person.name != name:
        raise Refused(Message("This phone already has another seat. Leave the table first."))
    if not person and holder(game, seat):
        raise Refused(Message("Another phone has taken that seat."))
    hand = checked_hand(game.public.setup, seat, cards)
    if not person:
        roster = withdraw(game, owner).roster.with_arrival(owner, name, since=game.last_id)
        game = replace(game, roster=roster)
    if (book := game.books.get(name)) is None:
        book, game = earlier or Book(game.public, PrivatePart(key)), game.telling("joined", name, by=name)
    game = game.with_book(name, replace(book, part=replace(book.part, hand=hand)))
    return game.sending(name) if book is earlier else game


def returning(game: SharedGame, log: PublicLog, part: PrivatePart, had: PublicLog) -> Book:
    """A notebook that has changed since it left. The table has the say on the turns that it `had` then."""
    log = log.numbered(first := game.last_id + 1)
    own = (replace(one, after=one.after and one.after + first - 1) for one in part.own)
    details = {turn + first - 1: detail for turn, detail in part.details.items()}
    old = Merge(had, log, had.with_turns(()), {}, is_code=True).pairs
    seen = log.with_turns(turn for turn in log.turns if turn.id in old)
    book = Book(log, replace(part, details=details, own=tuple(own)), seen=seen)
    for turn in seen.turns:
        if finds_in(turn.entries[0]):
            book = book.with_detail(turn.id, mend=(by_key(turn.entries, log),) * 2)
    return book


def claim(game: SharedGame, owner: str, seat: Seat | None, now: float) -> SharedGame:
    _check_welcome(game, owner)
    person = None if seat is None else holder(game, seat)
    if person is None:
        raise Refused(Message("That player is no longer at the table."))
    if person_on(game, owner):
        return game
    # A phone has one seat, and so one request.
    roster = game.roster.without_claims(
        lambda one: one.owner == owner and (one.refused or one.person != person.id)
    )
    roster = rosters.claim(roster, owner, person.id, now)
    if roster == game.roster:
        return game
    return replace(game, roster=roster).telling("claimed", person.name)


def standing(game: SharedGame, owner: str) -> str:
    """Of this phone's request for a seat, if it has one."""
    mine = [one for one in game.roster.claims if one.owner == owner]
    return rosters.standing(game.roster, mine[-1]) if mine else ""


def withdraw(game: SharedGame, owner: str) -> SharedGame:
    return replace(game, roster=game.roster.without_claims(lambda claim: claim.owner == owner))


def admitting(game: SharedGame, now: float) -> SharedGame:
    return replace(game, roster=rosters.admit_claims(game.roster, now))


def leave(game: SharedGame, person_id: int) -> SharedGame:
    """As at a virtual table, a phone that they changed from goes too, and a later one keeps the seat."""
    leaver = game.roster.person(person_id)
    game = _without(game, lambda person: person.name == leaver.name and person.id <= leaver.id)
    if game.roster.named(leaver.name):
        return game
    game = game.telling("left", leaver.name, by=leaver.name)
    heir = next((person for person in game.roster.people if person.host), None)
    return game.telling("host", heir.name) if leaver.host and heir else game


def remove(game: SharedGame, owner: str, person_id: int) -> SharedGame:
    rosters.check_host(game.roster, owner)
    host, guest = game.roster.member(owner), game.roster.person(person_id)
    if guest.name == host.name:
        raise Refused(Message("To go yourself, leave the table."))
    game = _keeping_out(game, game.roster.named(guest.name))
    game = _without(game, lambda person: person.name == guest.name)
    return replace(game, roster=rosters.reinviting(game.roster)).telling("removed", guest.name)


def readmit(game: SharedGame, owner: str) -> SharedGame:
    rosters.check_host(game.roster, owner)
    return replace(game, removed=())


def _keeping_out(game: SharedGame, people: Sequence[Person]) -> SharedGame:
    """Each under a fresh number, as the one that it had goes with its notebook."""
    last = game.roster.last_id
    removed = (Person(number, one.owner, one.name) for number, one in enumerate(people, last + 1))
    return replace(
        game, roster=replace(game.roster, last_id=last + len(people)), removed=(*game.removed, *removed)
    )


def _without(game: SharedGame, chosen: Callable[[Person], bool]) -> SharedGame:
    """A seat's secrets go with its last phone, so whoever takes it next gets none of them."""
    roster = rosters.with_a_host(game.roster.without_people(chosen))
    staying = {person.name for person in roster.people}
    return replace(
        game, roster=roster, books={name: game.books[name] for name in staying & game.books.keys()}
    )


def next_game(game: SharedGame, owner: str, fresh: SharedGame, draft: SetupDraft) -> SharedGame:
    """`fresh`, with a seat kept for each other phone. The draft's rows began as this game's seats."""
    starter, roster = game.roster.member(owner), replace(fresh.roster, invitation=game.roster.invitation)
    seats = {row.key: seat for seat, row in enumerate(draft.seated)}
    for person in game.roster.people:
        old = game.seat_of(person.name)
        if person.owner == owner or old not in seats:
            continue
        name = member_name(fresh.public.keys[seats[old]])
        if name != roster.people[0].name or person.name == starter.name:
            roster = roster.with_arrival(person.owner, name, host=person.name == starter.name)
    return _keeping_out(replace(fresh, roster=roster), game.removed)


def correctable(book: Book) -> Record:
    """What the form starts from. It has none of my mends, since saving it would tell the table of them."""
    mine = join(PublicLog(book.log.setup), PrivatePart(book.part.me, book.part.hand)).record
    return replace(book.log.record, me=mine.me, hand=mine.hand)


def corrected(game: SharedGame, member: str, record: Record, draft: SetupDraft) -> SharedGame:
    """`record` is what the draft made of `correctable`."""
    before = correctable(book := game.books[member])
    if draft.me != before.me:
        raise UserError(
            Message("In a shared notebook you keep your seat. To take another, leave the table first.")
        )
    setup = public_setup(_with_open_sizes(record, before, draft))
    turns = (tuple(map(public_side, entries_in(record, turn))) for turn in record.turns)
    public = shareable(PublicLog(setup, tuple(map(PublicTurn, book.log.ids, turns))))
    part = book.part if record.me is None else replace(book.part, hand=record.hand)
    return game.editing(member, replace(book, part=part).with_log(public))


def _with_open_sizes(record: Record, before: Record, draft: SetupDraft) -> Record:
    """The form counts my cards, and narrows the other hands by that. The table isn't told of it."""
    if before.me is None or record.me is None:
        return record
    mine = before.players[before.me]
    if (
        len(mine.sizes) == 1
        or len(record.hand) not in mine.sizes
        or len(record.players) != len(before.players)
    ):
        return record
    sizes = (mine.sizes if row.key == draft.me else row.sizes for row in draft.seated)
    return replace(
        record,
        players=tuple(
            replace(player, cards=own[0] if len(own) == 1 else (own[0], own[-1]))
            for player, own in zip(record.players, sizes, strict=True)
        ),
    )


def _answer_claim(roster: Roster, owner: str, change: Field) -> Roster:
    number = change.key("claim").count()
    if all(one.id != number for one in roster.open_claims):
        return roster
    return (rosters.back_claim if change.key("yes").flag() else rosters.refuse_claim)(roster, owner, number)


def _answer_newcomer(roster: Roster, owner: str, change: Field) -> Roster:
    number = change.key("person").count()
    return (rosters.notice_newcomers if change.key("yes").flag() else rosters.shut_out)(roster, owner, number)


DOOR: Final[dict[str, Callable[[Roster, str, Field], Roster]]] = {
    "claim": _answer_claim,
    "newcomer": _answer_newcomer,
}


def as_edit(record: Record, change: Field) -> Field:
    """For a change that still waited on a phone when it was taken off the table.

    A card goes on the latest question that it fits. Any other answer to a prompt raises `UserError`.
    """
    action = change.key("action").value
    if action not in (*ANSWERS, *DOOR):
        return change
    if action == "seen":
        by, seat, card = change.key("by").count(), change.key("seat").count(), change.key("card").value
        for index, turn in reversed(list(enumerate(record.turns))):
            entry = record.log[turn.start]
            if not isinstance(entry, Question) or len(turn) > 1 or entry.ignored:
                continue
            if entry.by == by and Shown(seat) in entry.shown and card in entry.cards:
                shown = tuple(Shown(seat, card) if one.by == seat else one for one in entry.shown)
                edit = {
                    "action": "replace",
                    "turn": index,
                    "check": turn_fingerprint([entry]),
                    "entries": [entry_to_json(replace(entry, shown=shown))],
                }
                return Field({**change.mapping(), **edit}, change.path)
    raise UserError(Message("This phone is no longer at the table, so this was not done."))
