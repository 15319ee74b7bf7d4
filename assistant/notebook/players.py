"""What is learnt about a player in mid-game, and is no turn: a hand's size, and that they are away."""

from collections.abc import Callable
from dataclasses import replace

from assistant.language import Message, UserError
from assistant.record import Player, Record, Seat
from assistant.record.departures import cards_dealt, dealt_sizes, total_of
from assistant.record.fields import Field


def _settle_size(record: Record, change: Field) -> Record:
    seat, size = _seat(record, change), change.key("cards").count()
    settled = _with_player(record, seat, replace(record.players[seat], cards=size))
    if size not in dealt_sizes(record)[seat] or cards_dealt(settled) not in total_of(dealt_sizes(settled)):
        raise UserError(Message("The hands would then not add up to the deck."))
    return settled


def _set_away(record: Record, change: Field) -> Record:
    seat = _seat(record, change)
    extra = {key: value for key, value in record.players[seat].extra.items() if key != "away"}
    return _with_player(
        record, seat, replace(record.players[seat], away=change.key("away").flag(), extra=extra)
    )


def _seat(record: Record, change: Field) -> Seat:
    if (seat := change.key("seat").count()) not in record.seats:
        raise UserError(Message("It names a player who is no longer in the game."))
    return seat


def _with_player(record: Record, seat: Seat, player: Player) -> Record:
    return replace(record, players=(*record.players[:seat], player, *record.players[seat + 1 :]))


PLAYER_EDITS: dict[str, Callable[[Record, Field], Record]] = {"size": _settle_size, "away": _set_away}
