"""Correcting the set-up of a shared game: the hand stays with its seat, and the rest goes to the table."""

from dataclasses import replace

from assistant.language import Message, UserError
from assistant.notebook.sharing.game import SharedGame, member_name
from assistant.notebook.sharing.joining import join
from assistant.notebook.sharing.private import PrivatePart
from assistant.notebook.sharing.public import PublicLog, PublicTurn, public_setup, public_side
from assistant.notebook.sharing.splitting import shareable
from assistant.notebook.turns import entries_in
from assistant.record import Record
from assistant.record.setup_draft import SetupDraft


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
