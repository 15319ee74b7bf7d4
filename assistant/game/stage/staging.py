"""Everything that one device may be shown of a table. Templates get this, and never the game."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from assistant import rosters
from assistant.advice import Showing
from assistant.engine import Accuse, Bonus, EndTurn, Event, Phase, Roll, View, events, move_text, view
from assistant.game import absence, lobby, play, sight
from assistant.game.model import Saved, Table
from assistant.game.stage.help import (
    CardStatus,
    Picking,
    best_to_show,
    help_for,
    name_the_answer,
    outlook,
    picking,
    statuses,
    undecided,
)
from assistant.game.stage.words import has_long_names, table_names
from assistant.language import Message
from assistant.record import Card, Names, Seat
from assistant.rosters import BEFORE_OPENING, Claim, Person
from assistant.sheet.notes import Notes, shows_deductions

Kind = Literal["join", "lobby", "cover", "playing", "ending"]

_HELPED = (Phase.START, Phase.WALK, Phase.JUMP, Phase.FINISH)
_MY_TASK: Mapping[Phase, Message] = {
    Phase.WALK: Message("Where to?"),
    Phase.JUMP: Message("Where to?"),
    Phase.ASK: Message("Ask a question"),
    Phase.ASK_ANYWHERE: Message("Ask a question"),
    Phase.ANSWER: Message("Show a card"),
    Phase.REVEAL: Message("Show a card"),
    Phase.LOOK: Message("Look at a card"),
}


@dataclass(frozen=True)
class Badge:
    """A seat in the row above the board. `answer` is to the latest question: passed, showed or nothing."""

    seat: Seat
    suspect: Card
    name: str
    brief: str
    is_awaited: bool
    is_out: bool
    is_stood_in_for: bool
    kept: tuple[Bonus, ...]
    is_spying: bool
    answer: str


@dataclass(frozen=True)
class Stage:
    kind: Kind
    id: str
    code: str | None
    version: int
    # What a move must carry.
    number: int
    # The table with its game taken out, and that game's win counted.
    seating: Table
    names: Names
    # The device's owner, or None for a shared screen.
    owner: str | None
    now: float
    leaving: Sequence[Message] = ()
    me: Person | None = None
    view: View | None = None
    news: Event | None = None
    # Who this phone should be passed to.
    wanted: Person | None = None
    # Who is awaited on another phone.
    holding_up: Person | None = None
    screen_has_seat: bool = False
    people_are_out: bool = False
    # With the coach, the choices are labelled by the seat's own marks.
    notes: Notes = field(default_factory=Notes)
    # The only card that I can show is about to be shown for me.
    is_answered_for: bool = False

    @property
    def page(self) -> str:
        """When this changes the page is loaded afresh, so that nothing of the last viewer's stays in it."""
        passed = "-passed" if self.kind == "playing" and self.is_passed_round else ""
        return f"{self.kind}-{self.seating.earlier_moves}-{self.view.seat if self.view else None}{passed}"

    @property
    def is_screen(self) -> bool:
        return self.owner is None

    @property
    def is_host(self) -> bool:
        return self.owner is not None and self.seating.is_host(self.owner)

    @property
    def mine(self) -> list[Person]:
        """The people on this device."""
        return self.seating.people_on(self.owner) if self.owner else []

    @property
    def is_passed_round(self) -> bool:
        return self.owner is not None and sight.is_passed_round(self.seating, self.owner)

    @property
    def is_stood_in_for(self) -> bool:
        return self.me is not None and self.me.suspect in self.seating.computers

    @property
    def is_opening(self) -> bool:
        return self.me is not None and self.me.seen == BEFORE_OPENING and not self.is_stood_in_for

    @property
    def is_before_opening(self) -> bool:
        """Whether this is a cover for someone who has yet to roll for first turn."""
        return self.kind == "cover" and self.wanted is not None and self.wanted.seen == BEFORE_OPENING

    def called(self, person: Person) -> str:
        """As the seats call them, where those go by short names."""
        is_brief = has_long_names(self.seating)
        return self.names.brief(self.seating.seat_of(person)) if is_brief else person.name

    @property
    def must_choose_help(self) -> bool:
        return self.me is not None and self.is_opening and bool(undecided(self.seating, self.me))

    @property
    def is_awaited(self) -> bool:
        return bool(self.view and self.view.legal) and not (self.is_stood_in_for or self.is_answered_for)

    @property
    def is_choosing(self) -> bool:
        """A turn can be finished over the card that was shown, with no tap to put that away first."""
        is_finishing = self.view is not None and self.view.state.phase is Phase.FINISH
        return self.is_awaited and not self.is_opening and (self.news is None or is_finishing)

    @property
    def onward(self) -> str | None:
        """The move that the page makes by itself after a moment, since it is no decision."""
        if self.view is None or self.kind != "playing" or self.is_opening:
            return None
        if not self.is_choosing:
            # The case file is no news to hurry past.
            is_card = self.news and not isinstance(self.news, events.Accused)
            return "continue" if is_card and not self.seating.shared else None
        moves = [move for move in self.view.legal if not isinstance(move, Accuse)]
        if moves not in ([Roll()], [EndTurn()]):
            return None
        return (
            move_text(moves[0]) if len(self.view.legal) == 1 or self._can_skip_accusing(self.view) else None
        )

    def _can_skip_accusing(self, seen: View) -> bool:
        """Never among friends, where a halt would tell them that the sheet has the answer."""
        if self.seating.shared or not seen.variant.rules.accuse_anywhere or self.knows_the_answer:
            return False
        # A coached player may know more than is marked, and the advice may be to gamble at the turn's end.
        if not shows_deductions(self.help_level):
            return False
        if seen.state.phase is Phase.START:
            return True
        if self.help_level == "advice" or not all(card.is_worked_out for card in self.statuses.values()):
            return False
        return seen.state.turn.question is None or isinstance(self.news, events.Showed)

    @property
    def open_seats(self) -> list[Card]:
        return lobby.open_seats(self.seating)

    @property
    def removable(self) -> list[Person]:
        """Who has a cross in the lobby: each name once, and not this phone's first."""
        people = (*(self.seating.people[::-1] if self.is_host else ()), *self.mine)
        once = {person.name: person for person in people}
        return [person for person in once.values() if person not in self.mine[:1]]

    def may_move_to(self, suspect: Card) -> list[Person]:
        """Who on this phone could sit there instead. A computer's seat has to be freed first."""
        is_open = suspect in self.open_seats and suspect not in self.seating.computers
        return [person for person in self.mine if is_open and person.suspect != suspect]

    @property
    def claims_need_confirming(self) -> bool:
        owner = self.owner or ""
        return not all(rosters.may_return(self.seating, owner, person.name) for person in self.claimable)

    @property
    def claimable(self) -> list[Person]:
        return rosters.claimable(self.seating, self.owner) if self.owner else []

    @property
    def my_claims(self) -> list[Claim]:
        return [claim for claim in self.seating.claims if claim.owner == self.owner]

    @property
    def others_claims(self) -> list[Claim]:
        return [claim for claim in self.seating.open_claims if self.mine and claim.owner != self.owner]

    @property
    def newcomers(self) -> list[Person]:
        return rosters.newcomers(self.seating, self.owner) if self.owner else []

    @property
    def new_host(self) -> Person | None:
        """The host, if this phone has gained or lost that role and hasn't put the news away."""
        if not any(person.host_changed for person in self.mine):
            return None
        return next((person for person in self.seating.people if person.host), None)

    @property
    def departures(self) -> list[Message]:
        """Who has left, until this phone has put the news away."""
        table = self.seating
        stood_in = {person.name for person in table.people if person.suspect in table.computers}
        return [
            Message("%(name)s has left the table, and the computer plays on in their place.", name=name)
            if name in stood_in and self.kind != "ending"
            else Message("%(name)s has left the table.", name=name)
            for name in (absence.leavers(table, self.owner) if self.owner else ())
        ]

    @property
    def seconds_until_stuck(self) -> int:
        return max(math.ceil(self.seating.moved + absence.HOST_GRACE - self.now), 0)

    @property
    def help_level(self) -> str:
        return help_for(self.seating, sight.onlookers(self.seating, self.me) if self.me else ())

    @cached_property
    def statuses(self) -> Mapping[Card, CardStatus]:
        is_helpful = self.view and self.is_choosing and self.view.state.phase in _HELPED
        return statuses(self.view, self.help_level, self.notes) if self.view and is_helpful else {}

    @cached_property
    def picking(self) -> Picking | None:
        names = self.view and Names(self.view.record, self.names.language)
        return picking(names, self.help_level, self.notes) if names else None

    @property
    def best_to_show(self) -> Showing | None:
        return best_to_show(self.view, self.help_level) if self.view else None

    @property
    def outlook_key(self) -> str | None:
        return outlook(self.view).key.strip() or None if self.view and self.help_level == "advice" else None

    @property
    def knows_the_answer(self) -> bool:
        return name_the_answer(self.statuses, self.seating.variant)

    @property
    def calls(self) -> bool:
        """Whether the phone should ask for attention."""
        is_reading_alone = self.is_opening and len(self.seating.owners) == 1
        return self.wanted is not None or (self.is_awaited and not is_reading_alone)

    @property
    def badges(self) -> list[Badge]:
        return badges(self.view, self.names, self.seating) if self.view else []

    @property
    def verdict(self) -> Message:
        """The ending's heading: who solved it."""
        winner = self.view.state.winner if self.view else None
        if self.view is None or winner is None:
            return Message("Nobody solved it")
        name, is_mine = self.names.player(winner), winner == self.view.seat and not self.is_passed_round
        if not self.seating.is_stood_in_for(self.view.setup.suspects[winner]):
            return Message("You solved it!") if is_mine else Message("%(name)s solved it", name=name)
        if is_mine:
            return Message("The computer solved it in your place")
        return Message("The computer solved it in place of %(name)s", name=name)

    @property
    def status(self) -> Message:
        """The heading: who is awaited."""
        if self.view is None:
            return Message("The table")
        state = self.view.state
        if state.awaited is None:
            return Message("The case is closed")
        if self.is_opening or self.is_before_opening:
            return Message("A new case")
        if self.kind == "cover" and self.wanted and self.seating.seat_of(self.wanted) != state.awaited:
            return Message("For your eyes only")
        if self.news and not self.is_awaited and len(self.seating.owners) == 1:
            return Message("For your eyes only")
        if self.is_awaited:
            return _MY_TASK.get(state.phase, Message("Your turn"))
        if self.is_answered_for:
            return Message("%(name)s asks", name=self.names.player(state.turn.seat))
        name = self.names.player(state.awaited)
        if state.phase in (Phase.ANSWER, Phase.REVEAL):
            return Message("%(name)s to show a card", name=name)
        # Translators: It is that player's turn.
        return Message("%(name)s to play", name=name)


def stage_for(saved: Saved, owner: str | None, language: str, now: float) -> Stage:
    table, names = saved.table, table_names(language, saved.table)
    is_stranger = owner is not None and not table.people_on(owner)
    stage = Stage(
        "join" if is_stranger else "lobby",
        saved.id,
        saved.code,
        saved.version,
        table.number,
        replace(lobby.scored(table), game=None),
        names,
        owner,
        now,
        leaving=tuple(what_leaving_does(table, owner, names)) if owner else (),
        holding_up=absence.holding_up(table, owner) if owner else None,
    )
    if table.game is None:
        return stage
    me = None if owner is None else sight.viewer(table, owner)
    seen = view(
        table.game,
        table.seat_of(me) if me else None,
        list(map(names.in_full, table.game.setup.seats)),
        play.computer_seats(table),
    )
    seen = replace(seen, stand_in_moves=table.stand_in_moves)
    if is_stranger:
        return replace(stage, view=seen)
    if owner is not None and me is None:
        return replace(stage, kind="cover", view=seen, wanted=sight.wanted(table, owner))
    wanted = sight.wanted(table, me.owner) if me and table.under_way else None
    return replace(
        stage,
        wanted=wanted if me and wanted and wanted.suspect != me.suspect else None,
        kind="playing" if table.under_way else "ending",
        me=me,
        view=seen,
        news=sight.news(table, me) if me else None,
        people_are_out=play.people_are_out(table),
        # A game that was saved waiting for the tap isn't due to move on, and still gets it.
        is_answered_for=me is not None
        and saved.due is not None
        and sight.is_awaited(table, me)
        and play.answers_itself(table),
    )


def what_leaving_does(table: Table, owner: str, names: Names) -> list[Message]:
    """It is read off the table as it would be afterwards, so the words can't drift from the rule."""
    after = absence.leave(table, owner)
    staying = {person.name for person in after.people if person.is_present}
    mine = table.people_on(owner)
    going = [person.name for person in mine if person.name not in staying]
    if not table.shared:
        return [Message("The game is deleted, and can't be brought back.")]
    if not mine:
        # Translators: "It" is the game, here and in the next sentences.
        return [Message("It goes off your list.")]
    if not going:
        return [Message("It goes off this phone's list, and you keep your seat on your newer phone.")]
    if not staying:
        outcome = Message("Nobody else is at the table, so the game is deleted and can't be brought back.")
    elif table.under_way:
        outcome = Message("It goes off your list, and the others play on without you.")
    else:
        outcome = Message("It goes off your list, and the table stays open for the others.")
    if len(going) == 1:
        return [outcome]
    return [Message("%(names)s share this phone, and leave together.", names=names.all_of(going)), outcome]


def badges(seen: View, names: Names, seating: Table) -> list[Badge]:
    state, answers = seen.state, _answers(seen)
    return [
        Badge(
            seat,
            suspect,
            names.in_full(seat),
            names.brief(seat) if len(seen.setup.seats) > lobby.TEAMS else names.player(seat),
            is_awaited=seat == state.awaited,
            is_out=seat in state.out,
            is_stood_in_for=seating.is_stood_in_for(suspect),
            kept=state.bonus.kept[seat],
            is_spying=seat in state.bonus.spies,
            answer=answers.get(seat, ""),
        )
        for seat, suspect in enumerate(seen.setup.suspects)
    ]


def _answers(seen: View) -> dict[Seat, str]:
    """They stand until the next player does something."""
    answers: dict[Seat, str] = {}
    for event in reversed(seen.events):
        if isinstance(event, events.Passed | events.Showed):
            answers[event.seat] = event.type
        elif not isinstance(event, events.TurnBegan | events.Unanswered | events.Looked | events.Pulled):
            break
    return answers
