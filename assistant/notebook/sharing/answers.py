"""What each answer to one of the pad's prompts does to a shared game."""

from dataclasses import replace
from typing import Final

from assistant.language import Message
from assistant.notebook.edits import StaleChange
from assistant.notebook.sharing.edits import Act, disputed, spliced
from assistant.notebook.sharing.game import Logged, SharedGame
from assistant.notebook.sharing.joining import detail_of, join, shareable, turns_of
from assistant.notebook.sharing.placing import version_of
from assistant.notebook.sharing.public import PublicTurn, TurnId, is_public, public_side, relabelled
from assistant.notebook.turns import Asking, question_of
from assistant.record import Question, Seat, Shown
from assistant.record.fields import Field

# Among the turns that a seat has mended, this stands for the set-up.
SETUP: Final = 0
_MOST_TOPICS: Final = 200


def card_topic(turn: TurnId, key: int) -> str:
    return f"card {turn} {key}"


def _seen(game: SharedGame, member: str, change: Field, now: float) -> SharedGame:
    """Kept even if the turn has changed since, so that the card is set aside and not lost."""
    request = change.key("request", None)
    turn = change.key("of").count() if request.value is None else game.memo(member).turns.get(request.text())
    if turn is None or turn > game.last_id:
        raise StaleChange
    asker, by = (game.public.keys[_seat(game, change.key(name))] for name in ("by", "seat"))
    if change.key("card").value is None:
        return game.dismissing(member, [card_topic(turn, by)])
    seen, part = Shown(by, change.key("card").one_of(game.public.setup.cards)), game.parts[member]
    detail = part.detail(turn)
    others = (one for one in detail.seen if one.by != by and detail.asker == asker)
    return game.with_part(member, part.with_detail(turn, replace(detail, asker=asker, seen=(*others, seen))))


def _not_me(game: SharedGame, member: str, change: Field, now: float) -> SharedGame:
    turn, part = game.public.ids[_index(game, change)], game.parts[member]
    return game.with_part(member, part.with_detail(turn, replace(part.detail(turn), is_not_mine=True)))


def _who(game: SharedGame, member: str, change: Field, now: float) -> SharedGame:
    """Names the "someone" who showed. If another has named somebody else, the table settles it."""
    public, at, seat = game.public, _index(game, change), _seat(game, change.key("seat"))
    turn = public.turns[at]
    question = turn.entries[0]
    if not isinstance(question, Question) or not question.shown:
        raise StaleChange
    if any(one.by == seat for one in question.shown):
        return game
    if public.setup.rules.answers == "first":
        before = public.record.with_log(public.record.log[: public.record.turns[at].start])
        named = question_of(before, Asking(question.by, question.cards, (Shown(seat),)))
        named = replace(named, ignored=question.ignored)
    elif seat in (question.by, *question.passed):
        raise StaleChange
    else:
        named = replace(question, shown=(*(one for one in question.shown if one.by is not None), Shown(seat)))
    if all(one.by is not None for one in question.shown):
        return disputed(game, member, version_of(game, (named,), turn), turn)
    return game.changed_by(member, spliced(public, at, at + 1, [replace(turn, entries=(named,))]))


def _settle(game: SharedGame, member: str, change: Field, now: float) -> SharedGame:
    """Whoever taps first settles it. The cards that went with either version go with the one that stays."""
    choice, wanted = change.key("keep").one_of(("first", "second", "both")), change.key("of").count()
    rival = next((one for one in game.rivals if one.turn.id == wanted), None)
    if rival is None:
        return game
    first, at = rival.against, game.public.ids.index(rival.against.id)
    game = replace(game, rivals=tuple(one for one in game.rivals if one != rival))
    if choice == "both":
        when = game.logged[first.id].when if first.id in game.logged else now
        game = replace(game, logged={**game.logged, rival.turn.id: Logged(when, (rival.by,))})
        return game.changed_by(member, spliced(game.public, at + 1, at + 1, [rival.turn]))
    game = game.as_one(rival.turn.id, first.id)
    if choice == "second":
        return game.changed_by(member, spliced(game.public, at, at + 1, [replace(rival.turn, id=first.id)]))
    return game.telling(
        member,
        lambda who: Message("%(who)s kept turn %(number)s as it was first logged.", who=who, number=at + 1),
    )


def _tell(game: SharedGame, member: str, change: Field, now: float) -> SharedGame:
    """Makes the mends of these turns the table's. The seat's other mends stay its own."""
    chosen, part, public = (
        {item.count() for item in change.key("mends").items()},
        game.parts[member],
        game.public,
    )
    told = replace(
        part,
        details={key: one if key in chosen else replace(one, mend=None) for key, one in part.details.items()},
        face_up=part.face_up if SETUP in chosen else None,
        sizes=part.sizes if SETUP in chosen else None,
    )
    record = join(public, told).record
    mine = [entries for entries in turns_of(record) if is_public(entries[0])]
    turns = [PublicTurn(key, tuple(map(public_side, one))) for key, one in zip(public.ids, mine, strict=True)]
    setup = replace(public.setup, players=record.players, face_up=record.face_up)
    after = replace(public, setup=setup, turns=tuple(turns))
    # A leaving that is moved up moves the turns between, and everyone's cards must go with those.
    if [turn.entries[0].type for turn in turns] != [turn.entries[0].type for turn in public.turns]:
        after = relabelled(after, like=public, first_free=game.last_id + 1)
    for entries, turn, old in zip(mine, after.turns, public.ids, strict=True):
        if old in chosen:
            part = part.with_detail(turn.id, detail_of(entries, turn, after))
    if SETUP in chosen:
        part = replace(part, face_up=None, sizes=None)
    return game.with_part(member, part).changed_by(member, shareable(after))


def _dismiss(game: SharedGame, member: str, change: Field, now: float) -> SharedGame:
    return game.dismissing(member, (item.text()[:80] for item in change.key("topics").items()[:_MOST_TOPICS]))


def _index(game: SharedGame, change: Field) -> int:
    if (turn := change.key("of").count()) not in game.public.ids:
        raise StaleChange
    return game.public.ids.index(turn)


def _seat(game: SharedGame, field: Field) -> Seat:
    if field.count() not in game.public.setup.seats:
        raise StaleChange
    return field.count()


ANSWERS: Final[dict[str, Act]] = {
    "seen": _seen,
    "not-me": _not_me,
    "who": _who,
    "settle": _settle,
    "tell": _tell,
    "dismiss": _dismiss,
}
