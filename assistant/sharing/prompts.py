"""What the pad asks one seat between turns, the most pressing first. Any of it can wait."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from assistant.language import Message
from assistant.notebook.fingerprints import fingerprint, turn_fingerprint
from assistant.notebook.pad import hands_after, seat_label
from assistant.notebook.turns import entries_in
from assistant.record import Accusation, Card, Entry, Leaves, Names, Question, Seat
from assistant.sharing.answers import SETUP, card_topic
from assistant.sharing.asks import Blank, asks
from assistant.sharing.game import Dispute, SharedGame
from assistant.sharing.joining import Joined, SetAside
from assistant.sharing.placing import is_echo
from assistant.sharing.private import by_key
from assistant.sharing.public import TurnId
from assistant.table import claims
from assistant.table.model import Person

_MANY_BLANKS = 3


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
    about: dict[str, Any] = field(
        default_factory=dict
    )  # For "Which card?": who asked, who showed, and which.


def prompts(game: SharedGame, person: Person, joined: Joined, names: Names) -> list[Prompt]:
    member, owner = person.name, person.owner
    dismissed = game.memo(member).dismissed
    blanks = [one for one in _blanks(game, member, joined, names) if one.topic not in dismissed]
    skippable = [one.topic for one in blanks if not one.topic.startswith("got")]
    if len(skippable) >= _MANY_BLANKS:
        for blank in blanks:
            blank.options.append(_dismissing(Message("Skip all"), *skippable))
    found = (
        *_at_the_door(game, owner, names),
        *(_dispute(game, rival, names) for rival in game.rivals),
        *_echo(game, member, joined),
        *_next_game(game),
        *(_set_aside(game, one, names) for one in joined.set_aside if _is_final(game, one)),
        *_mended(game, member, dismissed),
        *blanks,
    )
    return [prompt for prompt in found if prompt.topic not in dismissed]


def mends_of(game: SharedGame, member: str) -> dict[TurnId, str]:
    """The turns that I have mended, and the set-up, each with a topic that changes with the mend."""
    part, public = game.parts[member], game.public
    found: dict[TurnId, object] = {}
    sizes = tuple(player.cards for player in public.setup.players)
    if (part.face_up and part.face_up[0] == public.setup.face_up) or (part.sizes and part.sizes[0] == sizes):
        found[SETUP] = part.face_up, part.sizes
    for turn in public.turns:
        if (mend := part.detail(turn.id).mend) and mend[0] == by_key(turn.entries, public):
            found[turn.id] = mend
    return {turn: f"mend {turn} {fingerprint(repr(mend))}" for turn, mend in found.items()}


def _sending(label: Message | str, action: str, **values: object) -> Option:
    return Option(label, {"change": {"action": action, **values}})


def _dismissing(label: Message, *topics: str) -> Option:
    return _sending(label, "dismiss", topics=topics)


def _at_the_door(game: SharedGame, owner: str, names: Names) -> Iterator[Prompt]:
    roster, refuse, let_in = game.roster, Message("Refuse"), Message("Let it in")
    for claim in roster.open_claims:
        member = roster.person(claim.person).name
        name, options = (
            game.name_of(member, names, is_brief=True),
            [_sending(refuse, "claim", claim=claim.id, yes=False)],
        )
        if not claim.backed_by or roster.member(owner).name == member:
            options.append(_sending(let_in, "claim", claim=claim.id, yes=True))
        if claim.backed_by:
            text = Message(
                "%(backer)s confirms that %(name)s has a new phone. It gets the seat in a moment.",
                backer=game.name_of(claim.backed_by, names, is_brief=True),
                name=name,
            )
        else:
            text = Message(
                "A new phone asks for the seat and the cards of %(name)s. Is it really %(name)s?", name=name
            )
        yield Prompt(f"claim {claim.id} {claim.backed_by}", text, options)
    for person in claims.newcomers(roster, owner):
        options = [_sending(Message("That's fine"), "newcomer", person=person.id, yes=True)]
        if claims.may_shut_out(roster, owner, person):
            options.insert(0, _sending(Message("Shut it out"), "newcomer", person=person.id, yes=False))
        text = Message(
            "%(backer)s let a new phone in at the seat of %(name)s.",
            backer=game.name_of(person.let_in_by or "", names, is_brief=True),
            name=game.name_of(person.name, names, is_brief=True),
        )
        yield Prompt(f"newcomer {person.id}", text, options)


def _dispute(game: SharedGame, rival: Dispute, names: Names) -> Prompt:
    first, second = rival.against.entries[0], rival.turn.entries[0]
    options = [
        _sending(_difference(one, other, names), "settle", of=rival.turn.id, keep=keep)
        for keep, one, other in (("first", first, second), ("second", second, first))
    ]
    if not isinstance(first, Leaves):
        options.append(_sending(Message("Both happened"), "settle", of=rival.turn.id, keep="both"))
    number = game.public.ids.index(rival.against.id) + 1
    text = Message("Turn %(number)s was logged in two ways. Which is right?", number=number)
    return Prompt(f"rival {rival.turn.id}", text, options)


def _difference(one: Entry, other: Entry, names: Names) -> str:
    """What this version says that the other doesn't."""

    def listed(seats: list[Seat | None]) -> str:
        someone = Message("Someone").text(names.language)
        return names.all_of(someone if seat is None else names.brief(seat) for seat in seats)

    parts: list[Message | str] = [names.brief_card(card) for card in one.cards if card not in other.cards]
    if (
        isinstance(one, Question | Accusation)
        and isinstance(other, Question | Accusation)
        and one.by != other.by
    ):
        parts.insert(0, Message("%(who)s asked", who=names.brief(one.by)))
    if isinstance(one, Question) and isinstance(other, Question):
        if set(one.shown) != set(other.shown):
            who = listed([shown.by for shown in one.shown])
            parts.append(Message("%(who)s showed", who=who) if who else Message("Nobody showed"))
        elif one.by == other.by and set(one.passed) != set(other.passed):
            who = listed([*one.passed])
            parts.append(Message("%(who)s passed", who=who) if who else Message("Nobody passed"))
    if isinstance(one, Accusation) and isinstance(other, Accusation) and one.correct != other.correct:
        parts.append(Message("Right") if one.correct else Message("Wrong"))
    if isinstance(one, Leaves) and (to := [handed.seat for handed in one.to if handed.seat is not None]):
        parts.append(Message("To %(who)s", who=listed([*to])))
    told = [part if isinstance(part, str) else part.text(names.language) for part in parts]
    return ", ".join(told or map(names.brief_card, one.cards))


def _echo(game: SharedGame, member: str, joined: Joined) -> Iterator[Prompt]:
    if is_echo(game, member):
        record, topic = joined.record, f"echo {game.public.ids[-1]}"
        index = joined.ids.index(game.public.ids[-1])
        check = turn_fingerprint(entries_in(record, record.turns[index]))
        options = [
            _dismissing(Message("Asked twice"), topic),
            _sending(Message("Delete mine"), "delete", turn=index, check=check),
        ]
        yield Prompt(
            topic, Message("Another phone had just logged these cards. Were they asked twice?"), options
        )


def _next_game(game: SharedGame) -> Iterator[Prompt]:
    if game.next_game:
        options = [
            _dismissing(Message("Not now"), "next"),
            Option(Message("Pick my cards"), {"open": "next"}),
        ]
        yield Prompt("next", Message("The table has begun its next game."), options)


def _is_final(game: SharedGame, aside: SetAside) -> bool:
    """A card of a disputed turn waits for the outcome."""
    return all(aside.turn not in (rival.turn.id, rival.against.id) for rival in game.rivals)


def _set_aside(game: SharedGame, aside: SetAside, names: Names) -> Prompt:
    if aside.kind == "hand":
        text = Message("Your hand doesn't fit the set-up as it was corrected.")
        return Prompt("hand", text, [Option(Message("Pick my cards"), {"open": "hand"})])
    ids = game.public.ids
    number = ids.index(aside.turn) + 1 if aside.turn in ids else None
    cards = names.all_of(names.phrase(card) for card in aside.cards if card in names.record.cards)
    if aside.kind == "mend":
        text = Message("The table changed what you had mended, so your mend is set aside.")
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
    turn = game.public.turns[number - 1].entries if number else None
    topic = f"aside {fingerprint(repr((aside, turn)))}"
    return Prompt(topic, text, [_dismissing(Message("That's fine"), topic)])


def _mended(game: SharedGame, member: str, dismissed: frozenset[str]) -> Iterator[Prompt]:
    if fresh := {turn: topic for turn, topic in mends_of(game, member).items() if topic not in dismissed}:
        options = [
            _dismissing(Message("Keep it to myself"), *fresh.values()),
            _sending(Message("Tell the table"), "tell", mends=list(fresh)),
        ]
        text = Message("Your mend has changed only your own sheet.")
        yield Prompt(next(iter(fresh.values())), text, options)


def _blanks(game: SharedGame, member: str, joined: Joined, names: Names) -> Iterator[Prompt]:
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
        _sending(label, "seen", of=turn, by=blank.by, seat=blank.seat, card=card) for label, card in labels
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
        options = [_sending(seat_label(seat, names), "who", of=turn, seat=seat) for seat in seats]
        text, last = Message("Who showed you a card?"), _dismissing(Message("Not sure"), topic)
    else:
        options = [_sending(Message("I did"), "who", of=turn, seat=record.me)]
        text = Message("Did you show %(who)s a card?", who=names.brief(blank.by))
        last = _sending(Message("Not me"), "not-me", of=turn)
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
