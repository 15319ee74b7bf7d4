"""What the pad asks one seat between turns, the most pressing first. Any of it can wait.

That is: new phones, turns logged in two ways or twice, the next game, what a correction has set aside,
mends that the table hasn't been told of, and the blanks that only this seat can fill in.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from assistant import rosters
from assistant.language import Message
from assistant.notebook.fingerprints import fingerprint, turn_fingerprint
from assistant.notebook.pad import hands_after
from assistant.notebook.sharing.answers import SETUP, card_topic
from assistant.notebook.sharing.game import Dispute, SharedGame
from assistant.notebook.sharing.joining import Joined, SetAside
from assistant.notebook.sharing.placing import echoes
from assistant.notebook.sharing.private import by_key, by_seat
from assistant.notebook.sharing.public import Entries, TurnId
from assistant.notebook.turns import entries_in
from assistant.record import Accusation, Card, Entry, Leaves, Names, Question, Seat
from assistant.record.statements import statements
from assistant.rosters import Person

_MANY_BLANKS = 3
_TOLD_NEWS = 3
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


def prompts(game: SharedGame, person: Person, joined: Joined, names: Names) -> list[Prompt]:
    member, owner = person.name, person.owner
    dismissed = game.memo(member).dismissed
    blanks = [one for one in blank_prompts(game, member, joined, names) if one.topic not in dismissed]
    skippable = [one.topic for one in blanks if not one.topic.startswith("got")]
    if len(skippable) >= _MANY_BLANKS:
        for blank in blanks:
            blank.options.append(_dismissing(Message("Skip all"), *skippable))
    found = (
        *_at_the_door(game, owner, names),
        *(_dispute_prompt(game, rival, names) for rival in game.rivals),
        *_echo_prompts(game, member, joined, names),
        *_next_game(game),
        *(_set_aside(game, one, names) for one in joined.set_aside if _is_final(game, one)),
        *_mended(game, member, dismissed, names),
        *blanks,
    )
    return [prompt for prompt in found if prompt.topic not in dismissed]


def blank_prompts(game: SharedGame, member: str, joined: Joined, names: Names) -> Iterator[Prompt]:
    """What only this seat can fill in, the latest first, while it is fresh in mind.

    Which are asked never depends on my hand, so a glance from across the table learns nothing.
    """
    record, me = joined.record, joined.record.me
    for index, turn in reversed(list(enumerate(joined.ids))):
        entry = record.log[record.turns[index].start]
        if turn is None or me is None or entry.ignored:
            continue
        if isinstance(entry, Leaves) and me in entry.unseen:
            yield from _which_cards(entry, index, turn, names)
        if not isinstance(entry, Question):
            continue
        answerers = [one.by for one in entry.shown]
        is_open = (entry.awaits_answerer or None in answerers) and me not in (*entry.passed, *answerers)
        if is_open and not game.parts[member].detail(turn).is_not_mine:
            yield _who_showed(game, entry, record.gone(record.turns[index].start), turn, names)
        for one in entry.shown:
            if one.card is None and one.by is not None and me in (entry.by, one.by) and not one.overlooked:
                yield _which_card(game, entry, one.by, turn, names)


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


def giving_away(game: SharedGame, member: str, mends: Iterable[TurnId], names: Names) -> Message | None:
    """Names the cards of mine that the table could tell from these mends."""
    part, public, seat = game.parts[member], game.public, game.seat_of(member)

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


def _dated(game: SharedGame, turn: TurnId, cards: tuple[Card, ...], text: Message, names: Names) -> Message:
    if turn == game.public.ids[-1] and not cards:
        return text
    number = game.public.ids.index(turn) + 1
    if not cards:
        return Message("Turn %(number)s: %(prompt)s", number=number, prompt=text)
    asked = ", ".join(map(names.short, cards))
    return Message("Turn %(number)s (%(cards)s): %(prompt)s", number=number, cards=asked, prompt=text)


def _at_the_door(game: SharedGame, owner: str, names: Names) -> Iterator[Prompt]:
    roster, refuse, let_in = game.roster, Message("Refuse"), Message("Let it in")
    for claim in roster.open_claims:
        member = roster.person(claim.person).name
        name, options = (
            game.name_of(member, names, is_brief=True),
            [_sending(refuse, "claim", claim=claim.id, yes=False)],
        )
        topic = f"claim {claim.id} {claim.backed_by}"
        if may_back := rosters.may_back(roster, owner, claim):
            options.append(_sending(let_in, "claim", claim=claim.id, yes=True))
        if claim.backed_by:
            text = Message(
                "%(backer)s confirms that %(name)s has a new phone. It gets the seat in a moment.",
                backer=game.name_of(claim.backed_by, names, is_brief=True),
                name=name,
            )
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
            backer=game.name_of(person.let_in_by or "", names, is_brief=True),
            name=game.name_of(person.name, names, is_brief=True),
        )
        yield Prompt(f"newcomer {person.id}", text, options)


def _dispute_prompt(game: SharedGame, rival: Dispute, names: Names) -> Prompt:
    first, second = rival.against.entries[0], rival.turn.entries[0]
    options = [
        _sending(_difference(one, other, names), "settle", of=rival.turn.id, keep=keep)
        for keep, one, other in (("first", first, second), ("second", second, first))
    ]
    if _can_both_happen(first, second):
        options.append(_sending(Message("Both happened"), "settle", of=rival.turn.id, keep="both"))
    number = game.public.ids.index(rival.against.id) + 1
    text = Message("Turn %(number)s was logged in two ways. Which is right?", number=number)
    return Prompt(f"rival {rival.turn.id}", text, options)


def _can_both_happen(one: Entry, other: Entry) -> bool:
    """Nobody leaves twice, or asks the same twice running with another outcome."""
    if isinstance(one, Question | Accusation) and isinstance(other, Question | Accusation):
        return (one.type, one.by, set(one.cards)) != (other.type, other.by, set(other.cards))
    return not isinstance(one, Leaves)


def _difference(one: Entry, other: Entry, names: Names) -> str:
    """What this version says that the other doesn't."""

    def listed(seats: list[Seat | None]) -> str:
        someone = Message("Someone").text(names.language)
        return names.all_of(someone if seat is None else names.brief(seat) for seat in seats)

    parts: list[Message | str] = [names.short(card) for card in one.cards if card not in other.cards]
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
    return ", ".join(told or map(names.short, one.cards))


def _echo_prompts(game: SharedGame, member: str, joined: Joined, names: Names) -> Iterator[Prompt]:
    record = joined.record
    for turn in echoes(game, member):
        topic, index = f"echo {turn}", joined.ids.index(turn)
        check = turn_fingerprint(entries_in(record, record.turns[index]))
        options = [
            _dismissing(Message("Asked twice"), topic),
            _sending(Message("Delete mine"), "delete", turn=index, check=check),
        ]
        text = Message("Another phone had just logged these cards. Were they asked twice?")
        yield Prompt(topic, _dated(game, turn, (), text, names), options)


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
    turn = game.public.turns[number - 1].entries if number else None
    topic = f"aside {fingerprint(repr((aside, turn)))}"
    return Prompt(topic, text, [_dismissing(Message("That's fine"), topic)])


def _mended(game: SharedGame, member: str, dismissed: frozenset[str], names: Names) -> Iterator[Prompt]:
    if fresh := {turn: topic for turn, topic in mends_of(game, member).items() if topic not in dismissed}:
        options = [
            _dismissing(Message("Keep it to myself"), *fresh.values()),
            _sending(Message("Tell the table"), "tell", mends=list(fresh)),
        ]
        text = Message("Your fix has changed only your own sheet.")
        if warning := giving_away(game, member, fresh, names):
            text = Message("%(warning)s So far, your fix is only on your own sheet.", warning=warning)
        yield Prompt(next(iter(fresh.values())), text, options)


def _which_card(game: SharedGame, question: Question, seat: Seat, turn: TurnId, names: Names) -> Prompt:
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
        card_topic(turn, game.public.keys[seat]), _dated(game, turn, (), text, names), options, about
    )


def _who_showed(
    game: SharedGame, question: Question, gone: Iterable[Seat], turn: TurnId, names: Names
) -> Prompt:
    record, topic = names.record, f"who {turn}"
    if question.by == record.me:
        named = (*question.passed, *(shown.by for shown in question.shown), *gone)
        seats = (seat for seat in record.with_log(()).answer_order(question.by) if seat not in named)
        options = [_sending(names.brief(seat), "who", of=turn, seat=seat) for seat in seats]
        text, last = Message("Who showed you a card?"), _dismissing(Message("Not sure"), topic)
    else:
        options = [_sending(Message("I did"), "who", of=turn, seat=record.me)]
        text = Message("Did you show %(who)s a card?", who=names.brief(question.by))
        last = _sending(Message("Not me"), "not-me", of=turn)
    return Prompt(topic, _dated(game, turn, question.cards, text, names), [*options, last])


def _which_cards(entry: Leaves, index: int, turn: TurnId, names: Names) -> Iterator[Prompt]:
    """The pad edits the leaving, which changes nothing that the table sees."""
    record = names.record
    indexes = record.turns[index]
    if all(one.seat is not None for one in entry.to):
        receivers = [one.seat for one in entry.to if one.seat != record.me]
        edit = {
            "turn": index,
            "number": record.turn_numbers[indexes.start],
            "check": turn_fingerprint(entries_in(record, indexes)),
            "draft": {"kind": entry.type, "by": entry.seat, "step": "dealt", "receivers": receivers},
            "at": hands_after(record.with_log(record.log[: indexes.start])),
        }
        text = Message("You got cards when %(who)s left.", who=names.player(entry.seat))
        yield Prompt(f"got {turn}", text, [Option(Message("Pick my cards"), {"edit": edit})])


def pad_state(
    game: SharedGame, person: Person, names: Names, pages: Mapping[str, str], change: dict[str, Any] | None
) -> dict[str, Any]:
    """`pages` has the addresses that an option may open. `change` has just led here, if any has."""
    member, language = person.name, names.language

    def said(words: Message | str) -> str:
        return words if isinstance(words, str) else words.text(language)

    def offered(option: Option) -> dict[str, Any]:
        does = {"open": pages[option.does["open"]]} if "open" in option.does else option.does
        return {"label": said(option.label), "does": does}

    asked = [
        {"topic": one.topic, "text": said(one.text), "options": list(map(offered, one.options)), **one.about}
        for one in prompts(game, person, game.joined(member), names)
    ]
    news = [[one.number, one.texts.get(language, "")] for one in game.news if one.by != member]
    table = {"saw": game.last_id, "prompts": asked, "news": news[-_TOLD_NEWS:], "last": game.last_deed}
    state: dict[str, Any] = {"shared": {**table, "isNews": change is None}}
    if not game.has_logged_last(member):
        # "Wrong asker?" is for the phone whose guess it was. The others correct a turn in the log.
        state["lastQuestion"] = None
    if change and change["action"] not in _SAID_BY_THE_PAD:
        done = game.outcome(member, change["action"], change["id"])
        state["done"] = done and done.text(language)
    return state
