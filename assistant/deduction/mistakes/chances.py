"""How often each slip happens. These are guesses, which order the mends and decide nothing else."""

from assistant.deduction.mistakes.corrections import Correction, Slip
from assistant.record import Question, Record

# For one pass, one turn or one set-up. A wrong tap's chance is shared among the seats or cards it could hit.
_OVERLOOKED = 0.04
_ANSWERER = 0.025
_ASKER = 0.008
_SHOWN_CARD = 0.008
_NAMED_CARD = 0.002
_WRONG_NOTE = 0.01
_LEFT_EARLIER = 0.1
_EXTRA_CARD_ELSEWHERE = 0.05
_MISDEAL = 0.0002
_ANYTHING_ELSE = 0.00005
STUCK = 0.1  # That an overlooked card lay hidden all game.
MISPACKED = 0.0005
ANOTHER_SLIP = 0.005  # That a given turn is wrong too, in some way.

_MY_OWN = 0.1  # I seldom mistake what I did myself.
_NOBODY = 0.2  # A card that changes hands is hard to miss.
_LOOKED_AGAIN = 0.01
_IN_TURN = 5  # An asker who was next in turn is this much likelier to be the right one.


def chance(correction: Correction, record: Record) -> float:
    """That the table did as the correction says, and it was logged as it is."""
    if correction.slip is Slip.HAND_SIZE:
        old = [record.players[seat].cards for seat, _ in correction.sizes]
        is_trade = old[::-1] == [size for _, size in correction.sizes]
        return _EXTRA_CARD_ELSEWHERE if is_trade else _MISDEAL
    index, wrong, right = correction.indexes[0], correction.wrong, correction.right
    entry, others = record.log[index], max(len(record.players) - 2, 1)
    question = entry if isinstance(entry, Question) else None
    own = _MY_OWN if record.me is not None and record.me in (wrong, right) else 1
    match correction.slip:
        case Slip.OVERLOOKED:
            return _OVERLOOKED * own * (_LOOKED_AGAIN if question and wrong in question.confirmed else 1)
        case Slip.ANSWERER if question:
            return _ANSWERER / others * own * (_NOBODY if not question.shown or right == question.by else 1)
        case Slip.ASKER:
            due = _due(record, index)
            return _ASKER / others * own * (_IN_TURN if right == due else 1 / _IN_TURN if wrong == due else 1)
        case Slip.SHOWN_CARD:
            return _SHOWN_CARD / max(len(entry.cards) - 1, 1)
        case Slip.NAMED_CARD:
            return _NAMED_CARD / max(len(record.deck[record.category_of[str(wrong)]]) - 1, 1)
        case Slip.LEFT_EARLIER:
            return _LEFT_EARLIER
        case _:
            return _ANYTHING_ELSE if question or index in record.departures else _WRONG_NOTE


def _due(record: Record, index: int) -> int | None:
    """The seat after the last that asked. Turns go clockwise, whichever way the answers go."""
    earlier = (entry for entry in reversed(record.log[:index]) if isinstance(entry, Question))
    return next(((entry.by + 1) % len(record.players) for entry in earlier), None)
