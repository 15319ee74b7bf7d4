"""The account under the board. Finished turns shrink to their questions, so a round is read at a glance."""

from dataclasses import dataclass, replace

from assistant.engine import View, events
from assistant.language import Message
from assistant.record import Names
from assistant.stage.account import AccountLine, lines

# A round of six, with room for bonus cards.
_EVENTS = 60
_MOVEMENT = ("walked", "took_shortcut", "jumped", "stayed")


@dataclass(frozen=True)
class Exchange(AccountLine):
    """A question and its answer, in one line. A face shows who asked, and `asker` says it."""

    asker: str = ""
    answer: str = ""


def recap(view: View, names: Names) -> list[AccountLine]:
    starts = [index for index, event in enumerate(view.events) if isinstance(event, events.TurnBegan)]
    previous, current = ([0, 0, *starts])[-2:]
    kept: list[AccountLine] = []
    asked: tuple[int, Exchange] | None = None
    for line in lines(view, names, last=_EVENTS):
        if line.index > current:
            kept.append(line)
        elif line.kind == "asked":
            if kept and kept[-1].kind in _MOVEMENT:
                kept.pop()
            asked = len(kept), _question(view, names, line)
        elif line.kind in ("showed", "unanswered") and asked:
            place, question = asked
            kept.insert(place, replace(question, answer=line.text, cards=tuple(filter(None, line.cards))))
        elif line.kind not in ("rolled", "passed") and (line.kind not in _MOVEMENT or line.index > previous):
            kept.append(replace(line, opens_turn=False))
    return kept


def _question(view: View, names: Names, line: AccountLine) -> Exchange:
    asker = Message("%(name)s asks", name=names.player(view.events[line.index].seat)).text(names.language)
    cards = " · ".join(names.short(card) for card in line.cards if card)
    return Exchange(line.index, line.suspect, line.kind, cards, asker=asker)
