"""The notebook's own changes in a shared game, to its log and its set-up.

Their public side rests on the public log alone, and the hand and the cards shown stay with their seat.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final

from assistant.language import Message, UserError
from assistant.notebook.edits import StaleChange, edit, when_made, without_passes
from assistant.notebook.fingerprints import is_turn
from assistant.notebook.sharing.game import Dispute, Logged, SharedGame, member_name
from assistant.notebook.sharing.joining import Joined, absorb, detail_of, join, shareable, turns_of
from assistant.notebook.sharing.placing import place_for, twin_of, unseen_by, version_of
from assistant.notebook.sharing.private import OwnTurn, PrivatePart, by_key
from assistant.notebook.sharing.public import (
    Entries,
    PublicLog,
    PublicTurn,
    TurnId,
    is_public,
    public_setup,
    public_side,
)
from assistant.notebook.turns import entries_in, keeping_looks, read_turn, savable
from assistant.record import Entry, Leaves, Record
from assistant.record.fields import Field
from assistant.record.finds import find_times, finds_in, latest_find
from assistant.record.setup_draft import SetupDraft

_KEPT_REQUESTS: Final = 40
Act = Callable[[SharedGame, str, Field, float], SharedGame]


def _add(game: SharedGame, member: str, change: Field, now: float) -> SharedGame:
    saw = change.key("saw", None)
    gap = unseen_by(game, member, None if saw.value is None else saw.count(), when_made(change, now))
    slot = gap.slot
    for entries in _read(game.public, slot, change):
        if not is_public(entries[0]):
            game = _with_note(game, member, slot, entries)
            continue
        turn = PublicTurn(game.last_id + 1, tuple(map(public_side, entries)))
        twin = twin_of(game, turn.entries, replace(gap, slot=slot))
        if twin is None:
            slot = place_for(game, turn.entries, replace(gap, slot=slot))
            game = _logging(
                game.with_public(spliced(game.public, slot, slot, [turn])), member, turn.id, gap.when
            )
            game = dating(game, turn.id, gap.when)
            slot += 1
        elif twin.agreed is None:
            turn = version_of(game, turn.entries, twin.turn)
            game = disputed(_logging(game, member, twin.turn.id, gap.when), member, turn, twin.turn)
        else:
            turn, at = replace(twin.turn, entries=twin.agreed), game.public.ids.index(twin.turn.id)
            game = _logging(
                game.with_public(spliced(game.public, at, at + 1, [turn])), member, turn.id, gap.when
            )
        game = _noting(_with_details(game, member, entries, turn), member, change, turn.id)
    return game


def dating(game: SharedGame, turn: TurnId, made: float) -> SharedGame:
    """Notes which finds came before a new turn. That is each seat's own, since a find may be."""
    told = find_times(one.entries[0] for one in game.public.turns)
    for member, part in game.parts.items():
        own = find_times(detail.mend[1][0] for detail in part.details.values() if detail.mend)
        if (after := latest_find([*told, *own], round(1000 * made))) is not None:
            game = game.with_part(
                member, part.with_detail(turn, replace(part.detail(turn), after_find=after))
            )
    return game


def _insert(game: SharedGame, member: str, change: Field, now: float) -> SharedGame:
    joined = game.joined(member)
    return _put(game, member, _public_index(joined, _chosen(joined, change)), None, change, now)


def _replace(game: SharedGame, member: str, change: Field, now: float) -> SharedGame:
    joined = game.joined(member)
    index = _chosen(joined, change)
    if joined.ids[index] is None:
        game = _delete(game, member, change, now)
    return _put(game, member, _public_index(joined, index), joined.ids[index], change, now)


def _amend(game: SharedGame, member: str, change: Field, now: float) -> SharedGame:
    at = _last(game, member, change)
    return _put(game, member, at, game.public.ids[at], change, now)


def _put(game: SharedGame, member: str, at: int, old: TurnId | None, change: Field, now: float) -> SharedGame:
    """Before the public turn at this index, or in its place if that is `old`."""
    public, read = game.public, _read(game.public, at, change)
    told = [entries for entries in read if is_public(entries[0])]
    turns = [PublicTurn(game.last_id + 1 + n, tuple(map(public_side, one))) for n, one in enumerate(told)]
    if old is not None and turns:
        turns[0] = _in_place_of(public.turns[at], turns[0].entries, game, member)
        joined = game.joined(member)
        mine = joined.record.log[joined.record.turns[joined.ids.index(old)].start]
        # The pad knows nothing of a card that I saw found in this turn.
        told[0] = (keeping_looks(mine, told[0][0]), *told[0][1:]) if finds_in(mine) else told[0]
    game = game.changed_by(member, spliced(public, at, at + (old is not None), turns))
    for entries, turn in zip(told, turns, strict=True):
        game = _with_details(game, member, entries, turn, is_whole=True)
        game = _noting(
            game if turn.id == old else _logging(game, member, turn.id, now), member, change, turn.id
        )
    for entries in read:
        game = game if is_public(entries[0]) else _with_note(game, member, at + len(turns), entries)
    return game


def _in_place_of(old: PublicTurn, entries: Entries, game: SharedGame, member: str) -> PublicTurn:
    """An ignored turn stays ignored. To name a card on a turn that I have mended doesn't tell of the mend."""
    mend = game.parts[member].detail(old.id).mend
    if mend and mend[0] == by_key(old.entries, game.public):
        first, *rest = by_key(entries, game.public)
        if mend[1] == (keeping_looks(mend[1][0], first), *rest):
            return old
    is_ignored = all(entry.ignored for entry in old.entries)
    return replace(old, entries=tuple(replace(entry, ignored=is_ignored) for entry in entries))


def _delete(game: SharedGame, member: str, change: Field, now: float) -> SharedGame:
    joined = game.joined(member)
    index = _chosen(joined, change)
    if joined.ids[index] is None:
        return _privately(game, member, _retargeted(change, index, action="delete"), now)
    at = _public_index(joined, index)
    return game.changed_by(member, spliced(game.public, at, at + 1, ()))


def _ignore(game: SharedGame, member: str, change: Field, now: float) -> SharedGame:
    joined, ignored = game.joined(member), change.key("ignored").flag()
    index = _chosen(joined, change)
    at = _public_index(joined, index)
    # To count a turn again that only my own mend ignores is my own business too.
    if joined.ids[index] is None or all(one.ignored == ignored for one in game.public.turns[at].entries):
        return _privately(game, member, _retargeted(change, index), now)
    turn = game.public.turns[at]
    turn = replace(turn, entries=tuple(replace(entry, ignored=ignored) for entry in turn.entries))
    return game.changed_by(member, spliced(game.public, at, at + 1, [turn]))


def _change_asker(game: SharedGame, member: str, change: Field, now: float) -> SharedGame:
    at = _last(game, member, change)
    after = edit(game.public.record, change)
    turn = replace(game.public.turns[at], entries=tuple(map(public_side, entries_in(after, after.turns[-1]))))
    return game.changed_by(member, spliced(game.public, at, at + 1, [turn]))


def _last(game: SharedGame, member: str, change: Field) -> int:
    """A change that waited behind the turn that it is about can't know what else was logged."""
    ids, mine = game.public.ids, game.memo(member).turns.values()
    if not ids or (isinstance(change.key("base").value, str) and ids[-1] != next(reversed([*mine]), None)):
        raise StaleChange
    return len(ids) - 1


def _of_a_player(game: SharedGame, member: str, change: Field, now: float) -> SharedGame:
    after = savable(edit(game.public.record, change))
    return game.changed_by(member, replace(game.public, setup=after.with_log(())))


def _privately(game: SharedGame, member: str, change: Field, now: float) -> SharedGame:
    joined = game.joined(member)
    return game.with_part(
        member, absorb(edit(joined.record, change, now), game.public, game.parts[member], joined)
    )


def spliced(public: PublicLog, start: int, stop: int, turns: Sequence[PublicTurn]) -> PublicLog:
    """Raises `UserError` if that leaves the log at odds with a player's leaving."""
    later = public.turns[stop:]
    if start < stop and turns and turns[0].id == public.ids[start]:
        first, *rest = turns[0].entries
        kept = (keeping_looks(public.turns[start].entries[0], first), *rest)
        turns = [replace(turns[0], entries=kept), *turns[1:]]
    entries = [entry for turn in turns for entry in turn.entries]
    if gone := frozenset(one.seat for one in entries if isinstance(one, Leaves) and not one.ignored):
        later = tuple(replace(turn, entries=tuple(without_passes(gone, turn.entries))) for turn in later)
    after = public.with_turns((*public.turns[:start], *turns, *later))
    savable(after.record)
    return after


def disputed(game: SharedGame, member: str, turn: PublicTurn, against: PublicTurn) -> SharedGame:
    if turn.id <= game.last_id:
        rivals = (replace(one, turn=turn) if one.turn.id == turn.id else one for one in game.rivals)
        return replace(game, rivals=tuple(rivals))
    number = game.public.ids.index(against.id) + 1
    game = replace(game, rivals=(*game.rivals, Dispute(turn, against, member)), last_id=turn.id)
    return game.telling(
        member, lambda who: Message("%(who)s has logged turn %(number)s differently.", who=who, number=number)
    )


def _read(public: PublicLog, at: int, change: Field) -> list[Entries]:
    """The passes follow from who was at the table before that turn."""
    record = public.record
    before = record.with_log(record.log[: record.turns[at].start]) if at < len(public.turns) else record
    entries: list[Entry] = [replace(one, group="new") for one in read_turn(before, change.key("entries"))]
    return list(turns_of(record.with_log(entries)))


def _chosen(joined: Joined, change: Field) -> int:
    """Others insert and delete turns too, so the one that the phone showed may have moved."""
    record, check = joined.record, change.key("check").text()
    turns = enumerate(zip(record.turns, joined.ids, strict=True))
    alike = [at for at, (turn, key) in turns if is_turn(check, entries_in(record, turn), f"t{key}")]
    if (index := change.key("turn").count()) in alike:
        return index
    if len(alike) != 1:
        raise StaleChange
    return alike[0]


def _retargeted(change: Field, index: int, **values: object) -> Field:
    return Field({**change.mapping(), "turn": index, **values}, change.path)


def _public_index(joined: Joined, index: int) -> int:
    return sum(turn is not None for turn in joined.ids[:index])


def _with_note(game: SharedGame, member: str, before: int, entries: Entries) -> SharedGame:
    part = game.parts[member]
    plain = tuple(replace(entry, group=None, private=False) for entry in entries)
    note = OwnTurn(game.public.ids[before - 1] if before else None, by_key(plain, game.public))
    return game.with_part(member, replace(part, own=(*part.own, note)))


def _with_details(
    game: SharedGame, member: str, entries: Entries, turn: PublicTurn, is_whole: bool = False
) -> SharedGame:
    """The cards in the turn as I typed it. Unless it `is_whole`, one that I noted before stays."""
    part = game.parts[member]
    old, new = part.detail(turn.id), detail_of(entries, turn, game.public)
    if is_whole or new.seen or new.got:
        old = replace(old, asker=new.asker, seen=new.seen, got=new.got)
    # In an edit, "someone" may just be left as another had logged it.
    is_not_mine = old.is_not_mine or (new.is_not_mine and not is_whole)
    return game.with_part(member, part.with_detail(turn.id, replace(old, is_not_mine=is_not_mine)))


def _logging(game: SharedGame, member: str, turn: TurnId, when: float) -> SharedGame:
    logged = game.logged.get(turn, Logged(when, ()))
    return replace(game, logged={**game.logged, turn: replace(logged, by=(*logged.by, member))})


def _noting(game: SharedGame, member: str, change: Field, turn: TurnId) -> SharedGame:
    """The card that was shown may be waiting behind its turn, and knows it by the request."""
    memo = game.memo(member)
    turns = [*memo.turns.items(), (change.key("id").text(), turn)]
    return game.with_memo(member, replace(memo, turns=dict(turns[-_KEPT_REQUESTS:])))


EDITS: Final[dict[str, Act]] = {
    "add": _add,
    "insert": _insert,
    "replace": _replace,
    "amend": _amend,
    "delete": _delete,
    "ignore": _ignore,
    "asker": _change_asker,
    "size": _of_a_player,
    "away": _of_a_player,
    "look": _privately,
    "mend": _privately,
}


def correctable(game: SharedGame, member: str) -> Record:
    """What the form starts from. It has none of my mends, since saving it would tell the table of them."""
    part = game.parts[member]
    mine = join(PublicLog(game.public.setup), PrivatePart(part.me, part.hand)).record
    return replace(game.public.record, me=mine.me, hand=mine.hand)


def corrected(game: SharedGame, member: str, record: Record, draft: SetupDraft) -> SharedGame:
    """`record` is what the draft made of `correctable`."""
    before = correctable(game, member)
    if draft.me != before.me:
        raise UserError(
            Message("In a shared notebook you keep your seat. To take another, leave the table first.")
        )
    setup = public_setup(_with_open_sizes(record, before, draft))
    turns = (tuple(map(public_side, entries_in(record, turn))) for turn in record.turns)
    public = shareable(PublicLog(setup, tuple(map(PublicTurn, game.public.ids, turns))))
    for name in game.parts.keys() | {person.name for person in game.roster.people}:
        if game.seat_of(name) is not None and name not in map(member_name, public.keys):
            raise UserError(
                Message("That player has a phone at the table. It must leave or be removed first.")
            )
    if record.me is not None:
        game = game.with_part(member, replace(game.parts[member], hand=record.hand))
    return game.changed_by(member, public)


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
