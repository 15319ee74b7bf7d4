"""What the pad asks one seat between turns, the most pressing first. Any of it can wait.

That is: new phones, a log that differs from the table's, a turn logged twice, the next game, what a
correction has set aside, mends that the table hasn't been told of, and this seat's blanks.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Any

from assistant import rosters
from assistant.language import Message
from assistant.notebook.fingerprints import fingerprint, turn_fingerprint
from assistant.notebook.pad import turn_to_edit
from assistant.notebook.sharing.book import SETUP, Book, card_topic
from assistant.notebook.sharing.game import SharedGame, name_of
from assistant.notebook.sharing.joining import SetAside
from assistant.notebook.sharing.lining_up import likeness
from assistant.notebook.sharing.private import by_key, by_seat
from assistant.notebook.sharing.public import Entries, PublicLog, TurnId
from assistant.notebook.turns import entries_in
from assistant.record import Accusation, Card, Leaves, Names, Question, Seat
from assistant.record.statements import statements
from assistant.rosters import Person, Roster

_MANY_BLANKS = 3
# Each reply has the latest so many, which is enough for a spell with no connection.
_MOST_BLANKS = 20
_SAID_BY_THE_PAD = ("insert", "replace", "delete", "ignore", "look", "mend", "size", "away", "undo", "redo")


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
    turn: TurnId | None = None  # Of a blank.
    is_skippable: bool = False


def prompts(game: SharedGame, person: Person, names: Names) -> list[Prompt]:
    book = game.books[person.name]
    dismissed = book.memo.dismissed
    blanks = list(islice(blank_prompts(book, names), _MOST_BLANKS))
    if sum(one.is_skippable for one in blanks) >= _MANY_BLANKS:
        for blank in blanks:
            blank.options.append(_sending(Message("Skip all"), "skip", upto=max(book.log.ids)))
    # A card waits for a turn that has yet to be settled.
    unsent = {
        turn for other in game.books.values() if other.seen and other is not book for turn in other.log.ids
    }
    awaited = unsent.difference(game.public.ids, *(one.seen.ids for one in game.books.values() if one.seen))
    awaited |= set(game.public.ids).difference((book.seen or game.public).ids)
    found = (
        *_at_the_door(game.roster, person.owner, names),
        *_catching_up(book, blanks),
        *_echo_prompts(book, names),
        *_next_game(game),
        *(_set_aside(book, one, names) for one in book.joined.set_aside if one.turn not in awaited),
        *_mended(book, names),
        *blanks,
    )
    return list({prompt.topic: prompt for prompt in found if prompt.topic not in dismissed}.values())


def _catching_up(book: Book, blanks: list[Prompt]) -> Iterator[Prompt]:
    """Only the card of the turn that has just been logged comes first, or it might never be seen."""
    if book.seen:
        yield from (one for one in blanks if one.turn == book.log.ids[-1] and one.turn not in book.seen.ids)
        text = Message("Your turns and the table's differ. Compare them to go on sharing.")
        yield Prompt("apart", text, [Option(Message("Compare"), {"open": "apart"})])


def blank_prompts(book: Book, names: Names) -> Iterator[Prompt]:
    """What only this seat can fill in, the latest first, while it is fresh in mind.

    Which are asked never depends on my hand, so a glance from across the table learns nothing.
    """
    joined, log, dismissed = book.joined, book.log, book.memo.dismissed
    record, me = joined.record, joined.record.me
    for index, turn in reversed(list(enumerate(joined.ids))):
        entry = record.log[record.turns[index].start]
        if turn is None or me is None or entry.ignored:
            continue
        if isinstance(entry, Leaves) and me in entry.unseen:
            yield from _which_cards(entry, index, turn, names)
        if not isinstance(entry, Question) or turn <= book.memo.skipped:
            continue
        answerers = [one.by for one in entry.shown]
        is_open = (entry.awaits_answerer or None in answerers) and me not in (*entry.passed, *answerers)
        if is_open and not book.part.detail(turn).is_not_mine and f"who {turn}" not in dismissed:
            yield _who_showed(log, entry, record.gone(record.turns[index].start), turn, names)
        for one in entry.shown:
            is_blank = one.card is None and me in (entry.by, one.by) and not one.overlooked
            if is_blank and one.by is not None and card_topic(turn, log.keys[one.by]) not in dismissed:
                yield _which_card(log, entry, one.by, turn, names)


def mends_of(book: Book) -> dict[TurnId, str]:
    """The turns that I have mended, and the set-up, each with a topic that changes with the mend."""
    part, public = book.part, book.log
    found: dict[TurnId, object] = {}
    sizes = tuple(player.cards for player in public.setup.players)
    if (part.face_up and part.face_up[0] == public.setup.face_up) or (part.sizes and part.sizes[0] == sizes):
        found[SETUP] = part.face_up, part.sizes
    for turn in public.turns:
        if (mend := part.detail(turn.id).mend) and mend[0] == by_key(turn.entries, public):
            found[turn.id] = mend
    return {turn: f"mend {turn} {fingerprint(repr(mend))}" for turn, mend in found.items()}


def giving_away(book: Book, mends: Iterable[TurnId], names: Names) -> Message | None:
    """Names the cards of mine that the table could tell from these mends."""
    part, public = book.part, book.log
    seat = public.keys.index(part.me) if part.me in public.keys else None

    def said(entries: Entries) -> tuple[set[Card], set[Card]]:
        """The cards that they say I don't hold, and those that they point to in my hand."""
        denied: set[Card] = set()
        claimed: set[Card] = set()
        for entry in by_seat(entries, public) or ():
            for stated in statements(entry, public.setup):
                if stated.claim == ("none" if seat in stated.places else "all"):
                    denied.update(stated.cards)
                elif tuple(stated.places) == (seat,):
                    claimed.update(stated.cards)
        return denied, claimed

    told: set[Card] = set()
    for turn in mends:
        if turn == SETUP and part.face_up:
            told.update(part.face_up[0])
        elif mend := part.detail(turn).mend:
            (was_denied, was_claimed), (denied, claimed) = map(said, mend)
            told |= (was_denied - denied) | (claimed - was_claimed)
    if cards := [card for card in names.record.current_hand if card in told]:
        return Message(
            "Telling the table may give away that you hold %(cards)s.",
            cards=names.all_of(map(names.phrase, cards)),
        )
    return None


def _sending(label: Message | str, action: str, **values: object) -> Option:
    return Option(label, {"change": {"action": action, **values}})


def _dismissing(label: Message, *topics: str) -> Option:
    return _sending(label, "dismiss", topics=topics)


def _dated(log: PublicLog, turn: TurnId, cards: tuple[Card, ...], text: Message, names: Names) -> Message:
    if turn == log.ids[-1] and not cards:
        return text
    number = log.ids.index(turn) + 1
    if not cards:
        return Message("Turn %(number)s: %(prompt)s", number=number, prompt=text)
    asked = ", ".join(map(names.short, cards))
    return Message("Turn %(number)s (%(cards)s): %(prompt)s", number=number, cards=asked, prompt=text)


def _at_the_door(roster: Roster, owner: str, names: Names) -> Iterator[Prompt]:
    refuse, let_in = Message("Refuse"), Message("Let it in")
    for claim in roster.open_claims:
        member = roster.person(claim.person).name
        name = name_of(member, names, is_brief=True)
        options = [_sending(refuse, "claim", claim=claim.id, yes=False)]
        topic = f"claim {claim.id} {claim.backed_by}"
        if may_back := rosters.may_back(roster, owner, claim):
            options.append(_sending(let_in, "claim", claim=claim.id, yes=True))
        if claim.backed_by:
            text = Message(
                "%(backer)s confirms that %(name)s has a new phone. It gets the seat in a moment.",
                backer=name_of(claim.backed_by, names, is_brief=True),
                name=name,
            )
        elif may_back and member == roster.member(owner).name:
            text = Message("A new phone asks for your seat and your cards. Is it yours?")
        elif may_back:
            text = Message(
                "A new phone asks for the seat and the cards of %(name)s. Is it really %(name)s?", name=name
            )
        else:
            topic += " waits"
            text = Message(
                "The new phone of %(name)s is waiting for another player to confirm it.", name=name
            )
            options.append(_dismissing(Message("That's fine"), topic))
        yield Prompt(topic, text, options)
    for person in rosters.newcomers(roster, owner):
        options = [_sending(Message("That's fine"), "newcomer", person=person.id, yes=True)]
        if rosters.may_shut_out(roster, owner, person):
            options.insert(0, _sending(Message("Shut it out"), "newcomer", person=person.id, yes=False))
        text = Message(
            "%(backer)s let a new phone in at the seat of %(name)s.",
            backer=name_of(person.let_in_by or "", names, is_brief=True),
            name=name_of(person.name, names, is_brief=True),
        )
        yield Prompt(f"newcomer {person.id}", text, options)


def _echo_prompts(book: Book, names: Names) -> Iterator[Prompt]:
    """For my turns that repeat the cards of another phone's just before, which may have come unnoticed."""
    log, joined, mine = book.log, book.joined, set(book.memo.turns.values())
    arrivals = sorted(log.turns, key=lambda turn: turn.id)
    # The turn that came last may have been put before another.
    for before, turn in (*pairwise(log.turns), *pairwise(arrivals)):
        if turn.id not in mine or before.id in mine or before.entries[0].ignored or turn.entries[0].ignored:
            continue
        if likeness(before.entries[0], turn.entries[0], log.setup) == "repeat":
            topic, index = f"echo {turn.id}", joined.ids.index(turn.id)
            check = turn_fingerprint(entries_in(joined.record, joined.record.turns[index]))
            options = [
                _dismissing(Message("Asked twice"), topic),
                _sending(Message("Delete mine"), "delete", turn=index, check=check),
            ]
            text = Message("Another phone had just logged these cards. Were they asked twice?")
            yield Prompt(topic, _dated(log, turn.id, (), text, names), options)


def _next_game(game: SharedGame) -> Iterator[Prompt]:
    if game.next_game:
        options = [
            _dismissing(Message("Not now"), "next"),
            Option(Message("Pick my cards"), {"open": "next"}),
        ]
        yield Prompt("next", Message("The table has begun its next game."), options)


def _set_aside(book: Book, aside: SetAside, names: Names) -> Prompt:
    if aside.kind == "hand":
        text = Message("Your hand doesn't fit the set-up as it was corrected.")
        return Prompt("hand", text, [Option(Message("Pick my cards"), {"open": "hand"})])
    ids = book.log.ids
    number = ids.index(aside.turn) + 1 if aside.turn in ids else None
    cards = names.all_of(names.phrase(card) for card in aside.cards if card in names.record.cards)
    if aside.kind == "mend":
        text = Message("The table changed what you had fixed, so your fix is set aside.")
    elif aside.kind == "note" or not cards:
        text = Message("Something that you noted doesn't fit the corrected set-up, so it is set aside.")
    elif number:
        text = Message(
            "Turn %(number)s has changed. You had noted %(cards)s, which is set aside.",
            number=number,
            cards=cards,
        )
    else:
        text = Message("A turn is gone. You had noted %(cards)s there, which is set aside.", cards=cards)
    turn = book.log.turns[number - 1].entries if number else None
    topic = f"aside {fingerprint(repr((aside, turn)))}"
    return Prompt(topic, text, [_dismissing(Message("That's fine"), topic)])


def _mended(book: Book, names: Names) -> Iterator[Prompt]:
    dismissed = book.memo.dismissed
    if fresh := {turn: topic for turn, topic in mends_of(book).items() if topic not in dismissed}:
        options = [
            _dismissing(Message("Keep it to myself"), *fresh.values()),
            _sending(Message("Tell the table"), "tell", mends=list(fresh)),
        ]
        text = Message("Your fix has changed only your own sheet.")
        if warning := giving_away(book, fresh, names):
            text = Message("%(warning)s So far, your fix is only on your own sheet.", warning=warning)
        yield Prompt(next(iter(fresh.values())), text, options)


def _which_card(log: PublicLog, question: Question, seat: Seat, turn: TurnId, names: Names) -> Prompt:
    """It offers every card that was asked, so it looks the same whether I had a choice or not."""
    if seat == names.record.me:
        text = Message("Which card did you show %(who)s?", who=names.player(question.by))
        unknown = Message("Not sure")
    else:
        text = Message("Which card did %(who)s show you?", who=names.player(seat))
        unknown = Message("Didn't see")
    options = [
        _sending(
            names.short(card) if card is not None else unknown,
            "seen",
            of=turn,
            by=question.by,
            seat=seat,
            card=card,
        )
        for card in (*question.cards, None)
    ]
    about = {"by": question.by, "seat": seat, "cards": question.cards}
    return Prompt(
        card_topic(turn, log.keys[seat]), _dated(log, turn, (), text, names), options, about, turn, True
    )


def _who_showed(
    log: PublicLog, question: Question, gone: Iterable[Seat], turn: TurnId, names: Names
) -> Prompt:
    record, topic = names.record, f"who {turn}"
    if question.by == record.me:
        named = (*question.passed, *(shown.by for shown in question.shown), *gone)
        seats = (seat for seat in record.setup.answer_order(question.by) if seat not in named)
        options = [_sending(names.brief(seat), "who", of=turn, seat=seat) for seat in seats]
        text, last = Message("Who showed you a card?"), _dismissing(Message("Not sure"), topic)
    else:
        options = [_sending(Message("I did"), "who", of=turn, seat=record.me)]
        text = Message("Did you show %(who)s a card?", who=names.brief(question.by))
        last = _sending(Message("Not me"), "not-me", of=turn)
    return Prompt(topic, _dated(log, turn, question.cards, text, names), [*options, last], {}, turn, True)


def _which_cards(entry: Leaves, index: int, turn: TurnId, names: Names) -> Iterator[Prompt]:
    """The pad edits the leaving, which changes nothing that the table sees."""
    record = names.record
    if all(one.seat is not None for one in entry.to):
        receivers = [one.seat for one in entry.to if one.seat != record.me]
        draft = {"kind": entry.type, "by": entry.seat, "step": "dealt", "receivers": receivers}
        edit = turn_to_edit(record, index) | {"draft": draft}
        text = Message("You got cards when %(who)s left.", who=names.player(entry.seat))
        yield Prompt(f"got {turn}", text, [Option(Message("Pick my cards"), {"edit": edit})], turn=turn)


def pad_state(
    game: SharedGame, person: Person, names: Names, pages: Mapping[str, str], change: dict[str, Any] | None
) -> dict[str, Any]:
    """`pages` has the addresses that an option may open. `change` has just led here, if any has."""
    book, language = game.books[person.name], names.language

    def said(words: Message | str) -> str:
        return words if isinstance(words, str) else words.text(language)

    def offered(option: Option) -> dict[str, Any]:
        does = {"open": pages[option.does["open"]]} if "open" in option.does else option.does
        return {"label": said(option.label), "does": does}

    asked = [
        {"topic": one.topic, "text": said(one.text), "options": list(map(offered, one.options)), **one.about}
        | ({"skippedBy": one.turn} if one.is_skippable else {})
        for one in prompts(game, person, names)
    ]
    # By the latest question or accusation, a pad sees that its half-made one is logged already.
    deeds = (turn for turn in reversed(book.log.turns) if isinstance(turn.entries[0], Question | Accusation))
    last = next(
        ({"id": one.id, "kind": one.entries[0].type, "by": vars(one.entries[0])["by"]} for one in deeds), None
    )
    state: dict[str, Any] = {
        "shared": {"saw": book.saw, "prompts": asked, "last": last, "isNews": not change}
    }
    if not any(map(book.has_logged, book.log.ids[-1:])):
        # With no connection, a phone corrects only the turn that it has logged itself.
        state["lastQuestion"] = None
    if change and change["action"] not in _SAID_BY_THE_PAD:
        done = (
            Message("The table has your correction.")
            if change["action"] == "tell" and not book.seen
            else None
        )
        if change["id"] == book.memo.twin:
            done = Message("Another phone had logged that turn too. It counts once.")
        state["done"] = done and done.text(language)
    return state
