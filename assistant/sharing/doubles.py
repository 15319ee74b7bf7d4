"""The prompts about a turn that two phones have logged."""

from collections.abc import Iterator

from assistant.language import Message
from assistant.notebook.fingerprints import turn_fingerprint
from assistant.notebook.turns import entries_in
from assistant.record import Accusation, Entry, Leaves, Names, Question, Seat
from assistant.sharing.game import Dispute, SharedGame
from assistant.sharing.joining import Joined
from assistant.sharing.options import Prompt, dismissing, sending
from assistant.sharing.placing import echoes


def dispute_prompt(game: SharedGame, rival: Dispute, names: Names) -> Prompt:
    first, second = rival.against.entries[0], rival.turn.entries[0]
    options = [
        sending(_difference(one, other, names), "settle", of=rival.turn.id, keep=keep)
        for keep, one, other in (("first", first, second), ("second", second, first))
    ]
    if _can_both_happen(first, second):
        options.append(sending(Message("Both happened"), "settle", of=rival.turn.id, keep="both"))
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


def echo_prompts(game: SharedGame, member: str, joined: Joined) -> Iterator[Prompt]:
    record, ids = joined.record, game.public.ids
    for turn in echoes(game, member):
        topic, index = f"echo {turn}", joined.ids.index(turn)
        check = turn_fingerprint(entries_in(record, record.turns[index]))
        options = [
            dismissing(Message("Asked twice"), topic),
            sending(Message("Delete mine"), "delete", turn=index, check=check),
        ]
        text = Message("Another phone had just logged these cards. Were they asked twice?")
        if turn != ids[-1]:
            text = Message("Turn %(number)s: %(prompt)s", number=ids.index(turn) + 1, prompt=text)
        yield Prompt(topic, text, options)
