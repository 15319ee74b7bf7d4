"""Each turn of the log in words."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from assistant.deduction.why.phrases import Phrases
from assistant.deduction.why.wording_statements import handed_to
from assistant.language import Message
from assistant.notebook.turns import Asking, asking_of, exposed_hand
from assistant.record import FACE_UP, Card, Entry, Names, Seat, model
from assistant.record.finds import finds_in

_YOU = Message("you")
# What the pad has room for on a small phone, in a wide font.
_PAD_LINES, _PAD_LETTERS = 3, 32


class _CurtNames(Names):
    """A long name gives way to the short one."""

    def player(self, seat: Seat) -> str:
        return self.brief(seat)


def _fits_pad(text: str) -> bool:
    return len(text) <= 2 * _PAD_LETTERS or len(textwrap.wrap(text, _PAD_LETTERS)) <= _PAD_LINES


def read_back_briefly(turn: Sequence[Entry], names: Names, is_on_pad: bool = False) -> str:
    """A list of long names would push the answer out of view. Only the pad needs short names too."""
    text = read_back(turn, names)
    if not _fits_pad(text):
        text = read_back(turn, names, is_brief=True)
    if is_on_pad and not _fits_pad(text):
        text = read_back(turn, _CurtNames(names.record, names.language), is_brief=True)
    is_ignored = all(entry.ignored for entry in turn)
    return Message("Ignored: %(turn)s", turn=text).text(names.language) if is_ignored else text


def read_back(turn: Sequence[Entry], names: Names, is_brief: bool = False) -> str:
    """As in "Player 2 asked, Player 3 passed, Player 4 showed a card"."""
    text = joined(part.text(names.language) for part in _parts(turn, names, is_brief))
    # A name stays as it was typed, also at the start of a sentence.
    typed = any(player.name and text.startswith(player.name.strip()) for player in names.record.players)
    return text if typed else text[:1].upper() + text[1:]


def clauses(turn: Sequence[Entry], names: Names) -> list[str]:
    """To hold against another version of the turn. A question's or an accusation's cards are left out."""
    parts = _parts(turn, names)
    if asking := asking_of(names.record, turn):
        parts[0] = Message("%(who)s asked", who=_who(asking.by, names))
    if turn[0].public:
        parts.append(Message("everyone saw it"))
    return [part.text(names.language) for part in parts]


def joined(parts: Iterable[str]) -> str:
    """With a list of names inside a part, commas alone would blur who did what."""
    texts = list(parts)
    return ("; " if any(", " in part for part in texts) else ", ").join(texts)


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


def _who(seat: Seat | None, names: Names) -> str:
    if seat is None:
        return Message("someone").text(names.language)
    return _YOU.text(names.language) if seat == names.you else names.player(seat)


def _question(
    asking: Asking,
    passed: Sequence[Seat],
    names: Names,
    is_brief: bool = False,
    had: Sequence[Seat] = (),
) -> Iterator[Message]:
    if len(asking.cards) < len(names.record.deck):
        yield Message("%(who)s asked (not all cards were heard)", who=_who(asking.by, names))
    else:
        yield Message("%(who)s asked", who=_who(asking.by, names))
    if passed and not (asking.shown or asking.excused or had):
        yield Message("nobody could answer")
    elif is_brief and len(passed) > 1:
        yield Message("%(count)s players passed", count=len(passed))
    elif passed:
        yield Message("%(who)s passed", who=names.all_of(_who(seat, names) for seat in passed))
    if excused := names.all_of(_who(seat, names) for seat in sorted(asking.excused.difference(had))):
        # They didn't have to answer, or a mend found that they overlooked a card.
        yield Message("no pass is counted for %(who)s", who=excused)
    unnamed = [shown.by for shown in asking.shown if shown.card is None]
    # These are cards that I could have named.
    unknown = [
        seat for seat in unnamed if names.record.me is not None and names.record.me in (asking.by, seat)
    ]
    if unseen := [_who(seat, names) for seat in unnamed if seat not in unknown]:
        yield Message("%(who)s showed a card", who=names.all_of(unseen))
    if unknown:
        yield Message(
            "%(who)s showed an unknown card", who=names.all_of(_who(seat, names) for seat in unknown)
        )
    for shown in asking.shown:
        if shown.card is not None:
            yield Message("%(who)s showed %(card)s", who=_who(shown.by, names), card=names.phrase(shown.card))


def _holds(seat: Seat, cards: Sequence[Card], names: Names) -> Message:
    return Message(
        "%(who)s turned out to hold %(cards)s",
        who=_who(seat, names),
        cards=names.all_of(map(names.phrase, cards)),
    )


def _entry(entry: Entry, names: Names) -> Iterator[Message]:
    if isinstance(entry, model.Question):
        yield from _question(Asking(entry.by, entry.cards, entry.shown), entry.passed, names)
    elif isinstance(entry, model.Accusation) and entry.correct:
        yield Message("%(who)s accused and solved the case", who=_who(entry.by, names))
    elif isinstance(entry, model.Accusation):
        yield Message("%(who)s accused wrongly", who=_who(entry.by, names))
    elif isinstance(entry, model.Holds):
        yield _holds(entry.seat, [entry.card], names)
    elif isinstance(entry, model.Lacks):
        yield Message(
            "%(who)s didn't have %(card)s", who=_who(entry.seat, names), card=names.phrase(entry.card)
        )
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
    yield Message("%(who)s left", who=_who(entry.seat, names))
    for seat in dict.fromkeys(one.seat for one in entry.to):
        cards = handed_to(FACE_UP if seat is None else seat, entry, Phrases(names))
        if seat is None:
            yield Message("%(cards)s went face up", cards=cards)
        else:
            yield Message("%(who)s got %(cards)s", who=_who(seat, names), cards=cards)


def _second_looks(entry: model.Question, names: Names) -> Iterator[Message]:
    if seats := [find.by for find in finds_in(entry) if find.by is not None and not find.card]:
        yield Message("%(who)s had a card after all", who=names.all_of(names.players(seats)))
    for find in finds_in(entry):
        if find.by is not None and find.card:
            yield Message(
                "%(who)s had %(card)s after all", who=names.player(find.by), card=names.phrase(find.card)
            )
    if seats := [seat for seat in entry.passed if seat in entry.confirmed]:
        yield Message("%(who)s looked again and had none", who=names.all_of(names.players(seats)))
