"""Each turn of the log in words."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from assistant.deduction.why.phrases import Phrases
from assistant.deduction.why.wording_statements import handed_to
from assistant.language import Message
from assistant.notebook.turns import Asking, asking_of, exposed_hand
from assistant.record import FACE_UP, Card, Entry, Names, Seat, model
from assistant.record.finds import finds_in

# What the pad has room for on a small phone, in a wide font.
_PAD_LETTERS = 32


def read_back_briefly(turn: Sequence[Entry], names: Names, is_on_pad: bool = False) -> str:
    """A list of names would push the answer out of view. The pad keeps its third line for when Redo shows."""
    text = read_back(turn, names)
    if len(text) > 2 * _PAD_LETTERS and (is_on_pad or len(textwrap.wrap(text, _PAD_LETTERS)) > 3):
        text = read_back(turn, names, is_brief=True)
    is_ignored = all(entry.ignored for entry in turn)
    return Message("Ignored: %(turn)s", turn=text).text(names.language) if is_ignored else text


def read_back(turn: Sequence[Entry], names: Names, is_brief: bool = False) -> str:
    """As in "Player 2 asked, Player 3 passed, Player 4 showed a card"."""
    text = joined((part.text(names.language) for part in _parts(turn, names, is_brief)), names.language)
    # A name stays as it was typed, also at the start of a sentence.
    typed = any(player.name and text.startswith(player.name.strip()) for player in names.record.players)
    return text if typed else text[:1].upper() + text[1:]


def clauses(turn: Sequence[Entry], names: Names) -> list[str]:
    """To hold against another version of the turn. A question's or an accusation's cards are left out."""
    parts = _parts(turn, names)
    if asking := asking_of(names.record, turn):
        parts[0] = _asked(asking.by, names)
    if turn[0].public:
        parts.append(Message("everyone saw it"))
    return [part.text(names.language) for part in parts]


def joined(parts: Iterable[str], language: str) -> str:
    """With a list of names inside a part, commas alone would blur who did what."""
    texts = list(parts)
    # Translators: What stands between the clauses of a log line. Keep the space after it.
    semicolon = Message.within("between clauses", "; ").text(language)
    return (semicolon if any(", " in part for part in texts) else ", ").join(texts)


def _parts(turn: Sequence[Entry], names: Names, is_brief: bool = False) -> list[Message]:
    if isinstance(first := turn[0], model.Question) and (asking := asking_of(names.record, turn)):
        had = [find.by for find in finds_in(first) if find.by is not None]
        parts = [*_question(asking, first.passed, names, is_brief, had), *_second_looks(first, names)]
    elif exposed := exposed_hand(turn):
        parts = [_holds(exposed[0].seat, [entry.card for entry in exposed], names)]
    elif is_brief and isinstance(turn[0], model.Leaves):
        mine = tuple(one for one in turn[0].to if one.seat is not None and one.seat == names.record.me)
        parts = list(_departure(replace(turn[0], to=mine), names))
    else:
        parts = [part for entry in turn for part in _entry(entry, names)]
    return parts


def _asked(seat: Seat, names: Names) -> Message:
    # Translators: A log line is a row of such clauses: "Anna asked, Bo passed, you showed the rope".
    return names.about(seat, Message("you asked"), Message("%(who)s asked"))


def _others(seats: Iterable[Seat | None], names: Names) -> list[str]:
    # Translators: The subject of "%(who)s showed a card", in place of a name.
    someone = Message("someone").text(names.language)
    return [someone if seat is None else names.player(seat) for seat in seats if not _is_you(seat, names)]


def _is_you(seat: Seat | None, names: Names) -> bool:
    return seat is not None and seat == names.you


def _each(seats: Sequence[Seat | None], names: Names, yours: Message, theirs: Message) -> Iterator[Message]:
    """A clause for the reader, and one for all the others."""
    others = _others(seats, names)
    if len(others) < len(seats):
        yield yours
    if others:
        yield theirs.filled(who=names.all_of(others), num=len(others))


def _question(
    asking: Asking,
    passed: Sequence[Seat],
    names: Names,
    is_brief: bool = False,
    had: Sequence[Seat] = (),
) -> Iterator[Message]:
    if len(asking.cards) < len(names.record.deck):
        yours = Message("you asked (not all cards were heard)")
        yield names.about(asking.by, yours, Message("%(who)s asked (not all cards were heard)"))
    else:
        yield _asked(asking.by, names)
    if passed and not (asking.shown or asking.excused or had):
        yield Message("nobody could answer")
    elif is_brief and len(passed) > 1:
        yield Message.plural("%(num)s player passed", "%(num)s players passed", len(passed))
    elif len(passed) > 1 and names.you in passed:
        # Translators: %(who)s is one name, or several with commas between them.
        yield Message("%(who)s and you passed", who=", ".join(_others(passed, names)))
    else:
        yield from _each(
            passed, names, Message("you passed"), Message.plural("%(who)s passed", "%(who)s passed", 1)
        )
    # They didn't have to answer, or a mend found that they overlooked a card.
    excused = sorted(asking.excused.difference(had))
    yield from _each(
        excused, names, Message("no pass is counted for you"), Message("no pass is counted for %(who)s")
    )
    unnamed, me = [shown.by for shown in asking.shown if shown.card is None], names.record.me
    # These are cards that I could have named.
    unknown = [seat for seat in unnamed if me is not None and me in (asking.by, seat)]
    if unseen := _others((seat for seat in unnamed if seat not in unknown), names):
        yield Message.plural(
            "%(who)s showed a card", "%(who)s showed a card", len(unseen), who=names.all_of(unseen)
        )
    theirs = Message.plural("%(who)s showed an unknown card", "%(who)s showed an unknown card", 1)
    yield from _each(unknown, names, Message("you showed an unknown card"), theirs)
    for shown in asking.shown:
        if shown.card is not None:
            told = _each(
                [shown.by], names, Message("you showed %(card)s"), Message("%(who)s showed %(card)s")
            )
            yield next(told).filled(card=names.phrase(shown.card))


def _holds(seat: Seat, cards: Sequence[Card], names: Names) -> Message:
    yours, theirs = (
        Message("you turned out to hold %(cards)s"),
        Message("%(who)s turned out to hold %(cards)s"),
    )
    return names.about(seat, yours, theirs, cards=names.all_of(map(names.phrase, cards)))


def _entry(entry: Entry, names: Names) -> Iterator[Message]:
    if isinstance(entry, model.Question):
        yield from _question(Asking(entry.by, entry.cards, entry.shown), entry.passed, names)
    elif isinstance(entry, model.Accusation) and entry.correct:
        yours = Message("you accused and solved the case")
        yield names.about(entry.by, yours, Message("%(who)s accused and solved the case"))
    elif isinstance(entry, model.Accusation):
        yield names.about(entry.by, Message("you accused wrongly"), Message("%(who)s accused wrongly"))
    elif isinstance(entry, model.Holds):
        yield _holds(entry.seat, [entry.card], names)
    elif isinstance(entry, model.Lacks):
        yours, theirs = Message("you didn't have %(card)s"), Message("%(who)s didn't have %(card)s")
        yield names.about(entry.seat, yours, theirs, card=names.phrase(entry.card))
    elif isinstance(entry, model.Peek):
        yield Message(
            "face-down card %(number)s was %(card)s", number=entry.position + 1, card=names.phrase(entry.card)
        )
    elif isinstance(entry, model.Cleared):
        yield Message("%(card)s was ruled out of the case file", card=names.phrase(entry.card))
    elif isinstance(entry, model.Unclaimed):
        yield Message("no player had %(card)s", card=names.phrase(entry.card))
    elif isinstance(entry, model.Leaves):
        yield from _departure(entry, names)
    else:
        assert_never(entry)


def _departure(entry: model.Leaves, names: Names) -> Iterator[Message]:
    # Translators: Left the game.
    yield Message("%(who)s left", who=names.player(entry.seat))
    for seat, count in Counter(one.seat for one in entry.to).items():
        cards = handed_to(FACE_UP if seat is None else seat, entry, Phrases(names))
        if seat is None:
            yield Message.plural("%(cards)s went face up", "%(cards)s went face up", count, cards=cards)
        else:
            yield names.about(
                seat, Message("you got %(cards)s"), Message("%(who)s got %(cards)s"), cards=cards
            )


def _second_looks(entry: model.Question, names: Names) -> Iterator[Message]:
    if seats := [find.by for find in finds_in(entry) if find.by is not None and not find.card]:
        yield Message.plural(
            "%(who)s had a card after all",
            "%(who)s had a card after all",
            len(seats),
            who=names.all_of(names.players(seats)),
        )
    for find in finds_in(entry):
        if find.by is not None and find.card:
            yield Message(
                "%(who)s had %(card)s after all", who=names.player(find.by), card=names.phrase(find.card)
            )
    if seats := [seat for seat in entry.passed if seat in entry.confirmed]:
        yield Message.plural(
            "%(who)s looked again and had none",
            "%(who)s looked again and had none",
            len(seats),
            who=names.all_of(names.players(seats)),
        )
