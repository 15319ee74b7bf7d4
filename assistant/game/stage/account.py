"""A view's events as sentences with pictures: the running account, and the recap of the last round."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from assistant.engine import Bonus, Event, View, events
from assistant.game.stage.words import BONUS_NAMES, listed, spot_phrase
from assistant.language import Message
from assistant.record import Card, Names, Seat

# A round of six, with room for bonus cards.
_EVENTS = 60
_LOGGED = ("asked", "revealed", "accused")
_MOVEMENT = ("walked", "took_shortcut", "jumped", "stayed")


@dataclass(frozen=True)
class AccountLine:
    """`index` is the event's. Among `cards`, None is a card seen only from the back."""

    index: int
    suspect: Card
    kind: str
    text: str
    dice: tuple[int, ...] = ()
    cards: tuple[Card | None, ...] = ()
    opens_turn: bool = False
    turn: int = 0  # The number that the sheet's log gives it, if it has one.


@dataclass(frozen=True)
class Exchange(AccountLine):
    """A question and its answer, in one line. Its `text` names the cards."""

    asker: str = ""
    answer: str = ""


def lines(view: View, names: Names, last: int | None = None) -> list[AccountLine]:
    """For all events, or only the `last` so many."""
    start = 0 if last is None else max(len(view.events) - last, 0)
    return list(_Teller(view, names).lines(range(start, len(view.events))))


def numbered(view: View, names: Names) -> list[AccountLine]:
    turns = count(1)
    return [replace(one, turn=next(turns)) if one.kind in _LOGGED else one for one in lines(view, names)]


def sentence(view: View, names: Names, event: Event) -> str:
    message = _Teller(view, names).message(event)
    return message.text(names.language) if message else ""


def recap(view: View, names: Names) -> list[AccountLine]:
    starts = [index for index, event in enumerate(view.events) if isinstance(event, events.TurnBegan)]
    previous, current = ([0, 0, *starts])[-2:]
    kept: list[AccountLine] = []
    asked: tuple[int, Exchange] | None = None
    # A roll or a pass is told in its own turn only, and a walk in the next one too.
    told_after = dict.fromkeys(("rolled", "passed"), current) | dict.fromkeys(_MOVEMENT, previous)
    latest = range(len(view.events))[-_EVENTS:]
    for line in _Teller(view, names).lines(
        at for at in latest if at > told_after.get(view.events[at].type, -1)
    ):
        if line.index > current:
            kept.append(line)
        elif line.kind == "asked":
            if kept and kept[-1].kind in _MOVEMENT:
                kept.pop()
            asked = len(kept), _question(view, names, line)
        elif line.kind in ("showed", "unanswered") and asked:
            place, question = asked
            kept.insert(place, replace(question, answer=line.text, cards=tuple(filter(None, line.cards))))
        else:
            kept.append(replace(line, opens_turn=False))
    return kept


class _Teller:
    def __init__(self, view: View, names: Names) -> None:
        self.view = view
        self.names = names

    def lines(self, indices: Iterable[int]) -> Iterator[AccountLine]:
        happened = self.view.events
        for index in indices:
            event, before = happened[index], happened[index - 1] if index else None
            if isinstance(event, events.Passed):
                message = self._passes(happened, index)
            elif isinstance(event, events.TurnBegan) and isinstance(before, events.RolledForFirst | None):
                message = self._by(event, Message("You go first."), Message("%(name)s goes first."))
            else:
                message = self.message(event)
            if message:
                yield AccountLine(
                    index,
                    self.view.setup.suspects[event.seat],
                    event.type,
                    message.text(self.names.language),
                    event.dice if isinstance(event, events.Rolled | events.RolledForFirst) else (),
                    _pictured(event),
                    isinstance(before, events.TurnBegan),
                )

    def message(self, event: Event) -> Message | None:
        match event:
            case events.RolledForFirst(dice=dice) | events.Rolled(dice=dice):
                mine, theirs = Message("You roll %(total)s."), Message("%(name)s rolls %(total)s.")
                return self._by(event, mine, theirs, total=sum(dice))
            case events.Walked() | events.TookShortcut() | events.Jumped() | events.Stayed():
                return self._movement(event)
            case events.Waited():
                mine = Message("You are shut in by other tokens, and wait.")
                return self._by(event, mine, Message("%(name)s is shut in by other tokens, and waits."))
            case events.ClearedDoor(to=room):
                mine = Message("Your token goes into %(room)s, to clear the door.")
                theirs = Message("%(name)s goes into %(room)s, to clear the door.")
                return self._by(event, mine, theirs, room=self.names.phrase(room))
            case events.Asked(cards=cards):
                mine, theirs = Message("You ask about %(cards)s."), Message("%(name)s asks about %(cards)s.")
                return self._by(event, mine, theirs, cards=listed(self.names, cards))
            case events.Pulled() if self._is_my_token(event.token):
                room = self.names.phrase(event.to)
                return Message("The question brings your token to %(room)s.", room=room)
            case events.Showed():
                return self._showing(event)
            case events.Unanswered():
                return Message("Nobody can answer.")
            case events.Looked():
                return self._look(event)
            case events.Accused():
                return self._accusation(event)
            case events.Ended(winner=None):
                return Message("Everyone has accused wrongly, and the case stays unsolved.")
        return self._bonus(event)

    def _movement(
        self, event: events.Walked | events.TookShortcut | events.Jumped | events.Stayed
    ) -> Message:
        board = self.view.variant.board
        match event:
            case events.Walked() if self.view.setup.bonus_cards and event.path[-1] in board.bonus_squares:
                mine = Message("You stop on a bonus square.")
                return self._by(event, mine, Message("%(name)s stops on a bonus square."))
            case events.Walked() if event.path[-1] in board.squares:
                mine = Message("You stop in the corridor.")
                return self._by(event, mine, Message("%(name)s stops in the corridor."))
            case events.Stayed():
                return self._by(event, Message("You stay to ask."), Message("%(name)s stays to ask."))
            case events.TookShortcut(secret=True):
                mine = Message("You take the secret passage to %(room)s.")
                theirs = Message("%(name)s takes the secret passage to %(room)s.")
            case _:
                mine, theirs = Message("You go to %(room)s."), Message("%(name)s goes to %(room)s.")
        end = event.path[-1] if isinstance(event, events.Walked) else event.to
        return self._by(event, mine, theirs, room=spot_phrase(self.names, end))

    def _passes(self, happened: Sequence[Event], index: int) -> Message | None:
        """One sentence for a run of passes, told at the last of them."""
        if index + 1 < len(happened) and isinstance(happened[index + 1], events.Passed):
            return None
        first = index
        while isinstance(happened[first - 1], events.Passed):
            first -= 1
        if first == index:
            mine, theirs = Message("You have none of them."), Message("%(name)s has none of them.")
            return self._by(happened[index], mine, theirs)
        seats = [event.seat for event in happened[first : index + 1]]
        others = [self.names.player(seat) for seat in seats if seat != self.view.seat]
        who = self.names.all_of(others)
        if len(others) == 1:
            return Message("You and %(name)s have none of them.", name=who)
        if self.view.seat in seats:
            # Translators: %(names)s is a list with its own "and", as in "You, Anna and Bo".
            return Message("You, %(names)s have none of them.", names=who)
        return Message("%(names)s have none of them.", names=who)

    def _showing(self, event: events.Showed) -> Message:
        name, other = self.names.player(event.seat), self.names.player(event.to)
        if event.card is None:
            return Message("%(name)s shows %(other)s a card.", name=name, other=other)
        card = self.names.phrase(event.card)
        if event.to == self.view.seat:
            return Message("%(name)s shows you %(card)s.", name=name, card=card)
        if self.view.seat in event.spies:
            return Message(
                "You glimpse %(name)s showing %(card)s to %(other)s.", name=name, other=other, card=card
            )
        mine, theirs = (
            Message("You show %(card)s to %(other)s."),
            Message("%(name)s shows %(card)s to %(other)s."),
        )
        return self._by(event, mine, theirs, other=other, card=card)

    def _look(self, event: events.Looked) -> Message:
        number, name = event.position + 1, self.names.player(event.seat)
        if event.card is None:
            return Message("%(name)s looks at face-down card %(number)s.", name=name, number=number)
        mine = Message("Face-down card %(number)s is %(card)s.")
        theirs = Message("%(name)s sees that face-down card %(number)s is %(card)s.")
        return self._by(event, mine, theirs, number=number, card=self.names.phrase(event.card))

    def _accusation(self, event: events.Accused) -> Message:
        if event.correct:
            mine = Message("You name %(cards)s, and you are right!")
            theirs = Message("%(name)s names %(cards)s, and is right!")
        elif self._is_made_for_me(event):
            mine = theirs = Message(
                "The computer names %(cards)s in your place. That is wrong, and you are out."
            )
        else:
            mine = Message("You name %(cards)s. That is wrong, and you are out.")
            theirs = Message("%(name)s names %(cards)s. That is wrong, and %(name)s is out.")
        return self._by(event, mine, theirs, cards=listed(self.names, event.cards))

    def _bonus(self, event: Event) -> Message | None:
        match event:
            case events.Drew(bonus=bonus):
                mine = Message("You draw the bonus card “%(bonus)s”.")
                theirs = Message("%(name)s draws the bonus card “%(bonus)s”.")
            case events.Kept(bonus=bonus):
                mine = Message("You keep “%(bonus)s” for later.")
                theirs = Message("%(name)s keeps “%(bonus)s” for later.")
            case events.Played(bonus=Bonus.SPY):
                mine = Message("You will see the next card that passes between two others.")
                theirs = Message("%(name)s will see the next card that passes between two others.")
                return self._by(event, mine, theirs)
            case events.Played(bonus=bonus):
                mine, theirs = Message("You play “%(bonus)s”."), Message("%(name)s plays “%(bonus)s”.")
            case events.Picked(target=target):
                mine = Message("You must show everyone a card.")
                return self._of(target, mine, Message("%(name)s must show everyone a card."))
            case events.Revealed(card=card):
                mine = Message("You show everyone %(card)s.")
                theirs = Message("%(name)s shows everyone %(card)s.")
                return self._by(event, mine, theirs, card=self.names.phrase(card))
            case _:
                return None
        return self._by(event, mine, theirs, bonus=BONUS_NAMES[bonus])

    def _by(self, event: Event, mine: Message, theirs: Message, **values: object) -> Message:
        if self._is_made_for_me(event):
            # Translators: The subject of "%(name)s rolls 7" and the like, where it plays for the reader.
            return theirs.filled(name=Message("The computer"), **values)
        return self._of(event.seat, mine, theirs, **values)

    def _is_made_for_me(self, event: Event) -> bool:
        is_choice = not isinstance(event, events.Passed | events.ClearedDoor | events.TurnBegan)
        return event.seat == self.view.seat and is_choice and event.move in self.view.stand_in_moves

    def _of(self, seat: Seat, mine: Message, theirs: Message, **values: object) -> Message:
        return (mine if seat == self.view.seat else theirs).filled(name=self.names.player(seat), **values)

    def _is_my_token(self, token: Card) -> bool:
        return self.view.seat is not None and token == self.view.setup.suspects[self.view.seat]


def _pictured(event: Event) -> tuple[Card | None, ...]:
    match event:
        case events.Asked() | events.Accused():
            return event.cards
        case events.Showed() | events.Looked() | events.Revealed():
            return (event.card,)
    return ()


def _question(view: View, names: Names, line: AccountLine) -> Exchange:
    seat = view.events[line.index].seat
    asks = Message("You ask:") if seat == view.seat else Message("%(name)s asks:", name=names.brief(seat))
    cards = " · ".join(names.short(card) for card in line.cards if card)
    return Exchange(line.index, line.suspect, line.kind, cards, asker=asks.text(names.language))
