"""Words how a notebook differs from a code or from its table, for the page that asks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from assistant.language import Message
from assistant.notebook.readback import read_back
from assistant.notebook.sharing.lining_up import Version
from assistant.notebook.sharing.merge import Difference, Merge
from assistant.notebook.turns import entries_in
from assistant.record import Accusation, Names, Question, Record
from assistant.record.deck import Deck
from assistant.record.departures import span
from assistant.record.text import plain

_MOST_LINES = 6
_KEEP, _DELETE, _ADD, _LEAVE_OUT = Message("Keep"), Message("Delete"), Message("Add"), Message("Leave out")
_PICKS = {
    "new": {"theirs": _ADD, "mine": _LEAVE_OUT},
    "dropped": {"theirs": Message("Bring it back"), "mine": _LEAVE_OUT},
    "only_mine": {"mine": _KEEP, "theirs": _DELETE},
    "gone": {"mine": _KEEP, "theirs": _DELETE},
    "order": {"before": Message.within("a leaving", "Before"), "after": Message.within("a leaving", "After")},
}
_VERSIONS = {"mine": Message("Mine"), "one": Message("It is one turn"), "both": Message("They are two turns")}


@dataclass(frozen=True)
class TurnLine:
    text: str
    head: str = ""


@dataclass(frozen=True)
class WordedDifference:
    key: str
    title: Message
    sides: Sequence[tuple[Message | None, Sequence[TurnLine]]]
    question: Message | None
    picks: Mapping[str, Message]
    usual: str | None


def has_news(merge: Merge) -> bool:
    return not merge.is_code or any(one.usual != "mine" or one.kind == "dropped" for one in merge.differences)


def is_plain(merge: Merge) -> bool:
    """The code only goes on from where my log ends."""
    return [(one.kind, one.number) for one in merge.differences] == [("new", len(merge.mine.turns) + 1)]


def outcome(merge: Merge, has_other_id: bool = False) -> Message | None:
    if not merge.is_code:
        return Message("The others play on meanwhile. Your turns reach them once you have chosen.")
    if has_other_id and merge.mine.turns and not merge.pairs:
        return Message(
            "The code has none of this notebook's turns. If it is another game, start a new notebook."
        )
    if not merge.differences:
        return Message("Your notebook is up to date with this code.")
    if not has_news(merge):
        return Message("This code has nothing new. Show yours to the other phone, so that it catches up.")
    return (
        None
        if is_plain(merge)
        else Message("The two phones differ. Check what to keep. You can undo it afterwards.")
    )


def worded(one: Difference, merge: Merge, language: str) -> WordedDifference:
    own, other = _lines(one.mine, language), _lines(one.theirs, language)
    there, count = (
        Message("In the code") if merge.is_code else Message("At the table"),
        len(one.mine or one.theirs),
    )
    labels = _PICKS.get(one.kind) or {
        **_VERSIONS,
        "theirs": Message("The code's") if merge.is_code else Message("The table's"),
    }
    if one.kind == "setup":
        mine, theirs = merge.mine.setup, merge.theirs.setup
        facts = zip(_facts(theirs, mine, language), _facts(mine, theirs, language), strict=True)
        unlike = [pair for pair in facts if pair[0] != pair[1]]
        other, own = ([pair[at] for pair in unlike] for at in (0, 1))
    titles = {
        "new": Message.plural("%(num)s new turn", "%(num)s new turns", count),
        "only_mine": Message.plural(
            "%(num)s turn that only you have", "%(num)s turns that only you have", count
        ),
        "gone": Message("Another phone has deleted this turn"),
        "dropped": Message("You have deleted this turn"),
        "changed": Message("Two versions of turn %(number)s", number=one.number),
        "setup": Message("Two versions of the set-up"),
    }
    if leaving := one.leaving:
        who = Names(leaving.log.setup, language).brief(vars(leaving.turn.entries[0])["seat"])
        titles["order"] = Message("Was this before or after %(who)s left?", who=who)
    sides: Sequence[tuple[Message | None, Sequence[TurnLine]]] = [(None, own or other)]
    question = None
    if one.kind in ("changed", "setup"):
        sides = [(there, other), (Message("In your notebook"), own)]
        question = Message("Is it one turn, or two?") if "one" in one.picks else Message("Which is right?")
    usual = pick if (pick := merge.picks.get(one.key)) in one.picks else one.usual
    return WordedDifference(
        one.key, titles[one.kind], sides, question, {pick: labels[pick] for pick in one.picks}, usual
    )


def _lines(turns: Sequence[Version], language: str) -> list[TurnLine]:
    """The latest, which the player can still remember."""
    lines = []
    if len(turns) > _MOST_LINES:
        earlier, turns = turns[: 1 - _MOST_LINES], turns[1 - _MOST_LINES :]
        more = Message.plural("%(num)s turn, and then these:", "%(num)s turns, and then these:", len(earlier))
        lines.append(TurnLine(more.text(language)))
    for turn in turns:
        names = Names(record := turn.log.record, language, is_brief=True)
        entries = entries_in(record, record.turns[turn.at])
        text = read_back(entries, names)
        if entries[0].ignored:
            text = Message("Ignored: %(turn)s", turn=text).text(language)
        cards = entries[0].cards if isinstance(entries[0], Question | Accusation) else ()
        lines.append(TurnLine(text, " · ".join(map(names.short, cards))))
    return lines


def _facts(setup: Record, other: Record, language: str) -> Iterator[TurnLine]:
    """Each part of a set-up. Of the deck, only the cards that the other lacks."""
    names, deck = Names(setup, language), Deck.of(setup)

    def line(head: Message, *parts: str | Message) -> TurnLine:
        texts = [part if isinstance(part, str) else part.text(language) for part in parts]
        return TurnLine(", ".join(texts) or "–", head.text(language))

    seats = (f"{names.player(seat)} ({span(setup.players[seat].sizes)})" for seat in setup.seats)
    yield line(Message("Players"), *seats)
    yield line(Message("Short names"), *(plain(one.short) for one in setup.players if one.short))
    yield line(Message("Who starts?"), *(names.player(at) for at in setup.seats if at == setup.starter))
    yield line(Message("Not at the table"), *names.players(sorted(setup.absent)))
    yield line(Message("Face up"), *map(names.card, setup.face_up))
    yield line(Message("Face down"), str(setup.face_down))
    is_first, is_left = setup.rules.answers == "first", setup.rules.direction == "left"
    yield line(
        Message("Who shows a card"), Message("The first who can") if is_first else Message("Everyone who can")
    )
    yield line(Message("Answers go"), Message("To the left") if is_left else Message("To the right"))
    elsewhere = set(map(Names(other, language).card, other.cards))
    own = (name for name in map(names.card, setup.cards) if name not in elsewhere)
    yield line(Message("Cards"), deck.title or deck.edition.title(language), *own)
