"""The differences between a code and a notebook, in words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from assistant.language import Message
from assistant.notebook.codes.comparing import Comparison, Difference, Pick
from assistant.notebook.readback import read_back
from assistant.notebook.sharing.public import PublicLog, PublicTurn
from assistant.record import Accusation, Names, Question, Record
from assistant.record.deck import Deck
from assistant.record.departures import span

_MOST_LINES = 6
_IN_CODE, _IN_MINE = Message("In the code"), Message("In your notebook")
_VERSIONS: Mapping[Pick, Message] = {
    "code": Message("The code's"),
    "mine": Message("Mine"),
    "both": Message("They are two turns"),
}


@dataclass(frozen=True)
class TurnLine:
    text: str
    head: str = ""


@dataclass(frozen=True)
class WordedDifference:
    key: str
    title: Message
    sides: Sequence[tuple[Message | None, Sequence[TurnLine]]]
    picks: Mapping[Pick, Message]
    usual: Pick | None


def outcome(comparison: Comparison) -> Message | None:
    if not comparison.differences:
        return Message("Your notebook is up to date with this code.")
    if not comparison.has_news:
        return Message("This code has nothing new. Show yours to the other phone, so that it catches up.")
    if comparison.is_plain:
        return None
    return Message("The two phones differ. Check what to keep. You can undo it afterwards.")


def worded(one: Difference, comparison: Comparison, language: str) -> WordedDifference:
    mine, theirs = comparison.mine, comparison.theirs
    own, other = _lines(one.mine, mine, language), _lines(one.theirs, theirs, language)
    picks: Mapping[Pick, Message] = {pick: _VERSIONS[pick] for pick in one.picks}
    sides: Sequence[tuple[Message | None, Sequence[TurnLine]]] = [(_IN_CODE, other), (_IN_MINE, own)]
    if one.kind == "new":
        title = Message("New in the code: %(turns)s", turns=_numbers(one, comparison))
        sides, picks = [(None, other)], {"code": Message("Add"), "mine": Message("Leave out")}
    elif one.kind == "only_mine":
        title = Message("Only in your notebook: %(turns)s", turns=_numbers(one, comparison))
        sides, picks = [(None, own)], {"mine": Message("Keep"), "code": Message("Delete")}
    elif one.kind == "changed":
        title = Message("Two versions of %(turns)s", turns=_numbers(one, comparison))
    else:
        title = Message("Two versions of the set-up")
        facts = zip(
            _facts(theirs.setup, mine.setup, language),
            _facts(mine.setup, theirs.setup, language),
            strict=True,
        )
        unlike = [pair for pair in facts if pair[0] != pair[1]]
        sides = [(side, [pair[at] for pair in unlike]) for at, side in enumerate((_IN_CODE, _IN_MINE))]
    return WordedDifference(one.key, title, sides, picks, one.usual)


def _numbers(one: Difference, comparison: Comparison) -> Message:
    """As they would be with every turn kept, since each phone's own numbers would clash."""
    sizes = [
        len(part.mine or part.theirs) if isinstance(part, Difference) else 1 for part in comparison.parts
    ]
    at = comparison.parts.index(one)
    first, last = sum(sizes[:at]) + 1, sum(sizes[: at + 1])
    if first == last:
        return Message("turn %(number)s", number=first)
    return Message("turns %(first)s to %(last)s", first=first, last=last)


def _lines(turns: Sequence[PublicTurn], log: PublicLog, language: str) -> list[TurnLine]:
    """The latest, which the player can still remember."""
    names, lines = Names(log.record, language), []
    if len(turns) > _MOST_LINES:
        earlier, turns = turns[: 1 - _MOST_LINES], turns[1 - _MOST_LINES :]
        lines.append(TurnLine(Message("%(count)s turns, and then these:", count=len(earlier)).text(language)))
    for turn in turns:
        indexes = log.record.turns[log.ids.index(turn.id)]
        entries = log.record.log[indexes.start : indexes.stop]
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
