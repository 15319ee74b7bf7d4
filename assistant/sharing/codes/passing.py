"""From a public log to its code and back. A code is made of nothing else, so it can give nothing away."""

from collections.abc import Callable
from dataclasses import replace

from assistant.record import Accusation, Entry, Leaves, Question, Seat
from assistant.record.older import upgraded
from assistant.sharing.codes.codec import GameCode, read_code, write_code
from assistant.sharing.public import PublicLog, PublicTurn
from assistant.sharing.splitting import shareable, split


def code_for(game: str, public: PublicLog) -> str:
    """The same log gives the same code, however it was typed and corrected. Raises `UserError`."""
    setup = shareable(public).setup

    def tidied(entry: Entry) -> Entry:
        order = setup.answer_order(entry.by) if isinstance(entry, Question) else ()
        return in_order(entry, lambda seat: order.index(seat) if seat in order else seat, setup.cards.index)

    turns = (PublicTurn(n, tuple(map(tidied, turn.entries))) for n, turn in enumerate(public.turns, 1))
    return write_code(GameCode(game, public.with_turns(turns).record))


def game_in(pasted: str) -> tuple[str, PublicLog]:
    """The game's id and its log. Whatever else another program wrote is dropped. Raises `UserError`."""
    code = read_code(pasted)
    return code.game, shareable(split(upgraded(code.record))[0])


def in_order(entry: Entry, seat_rank: Callable[[Seat], int], card_rank: Callable[[str], int | str]) -> Entry:
    """Without the order in which it was tapped."""

    def rank(seat: Seat | None) -> tuple[bool, int]:
        return seat is None, 0 if seat is None else seat_rank(seat)

    if isinstance(entry, Question):
        shown = tuple(sorted(entry.shown, key=lambda one: rank(one.by)))
        entry = replace(entry, passed=tuple(sorted(entry.passed, key=rank)), shown=shown)
    if isinstance(entry, Question | Accusation):
        return replace(entry, cards=tuple(sorted(entry.cards, key=card_rank)))
    if isinstance(entry, Leaves):
        return replace(entry, to=tuple(sorted(entry.to, key=lambda one: (rank(one.seat), one.card or ""))))
    return entry
