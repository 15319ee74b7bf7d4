"""All the advice on one position, and how it follows what a virtual table knows beyond the record."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from math import log, prod, sqrt
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from assistant.advice import weights
from assistant.advice.accusing import Rival, Verdict, rivals, verdict
from assistant.advice.belief import Belief, believe
from assistant.advice.questions import Suggestion, best_questions
from assistant.advice.tells import Hunch, hunches
from assistant.deduction import Budget, certainties
from assistant.record import CASE_FILE, Card, Place, Question, Record, Seat, Shown

_Answer: TypeAlias = tuple[tuple[Seat, Card], ...]  # who shows what


class Settling:
    """The odds that a question proves the case. They rest on the deals that fit, and on no table read."""

    def __init__(self, belief: Belief) -> None:
        self._belief, self._record = belief, belief.position.record
        self._budget = Budget(weights.SETTLING_UNITS)
        self._order = self._record.answer_order(belief.position.asker)
        self._where, self._files = belief.where, belief.case_file
        self._has_every_deal = False
        if belief.solution.deals and belief.solution.deals <= len(self._files):
            rows = np.ascontiguousarray(self._where.T)
            _, distinct = np.unique(rows.view(f"V{rows[0].nbytes}"), return_index=True)
            if len(distinct) == belief.solution.deals:
                self._where, self._files = self._where[:, distinct], self._files[distinct]
                self._has_every_deal = True

    def odds(self, cards: tuple[Card, ...]) -> float:
        """A lower limit, or 0 if not worth a mention. A deal counts only if every answer in it settles."""
        layouts: list[tuple[int, list[_Answer]]] = []
        files: dict[_Answer, set[int]] = defaultdict(set)
        for places, count, extremes in self._layouts(cards):
            layouts.append((count, self._answers(places)))
            for answer in layouts[-1][1]:
                files[answer] |= extremes

        def share(settling: set[_Answer]) -> float:
            found = sum(count for count, answers in layouts if settling.issuperset(answers)) / len(
                self._files
            )
            # Three standard errors, at their widest.
            found -= 0 if self._has_every_deal else 1.5 / sqrt(len(self._files))
            return found if found >= weights.WORTH_A_MENTION else 0.0

        settling = {answer for answer, left in files.items() if len(left) == 1}
        if self._has_every_deal or not share(settling):
            return share(settling)
        # The draw may have missed a second case file, so the solver has the last word.
        often: Counter[_Answer] = Counter()
        for count, answers in layouts:
            if settling.issuperset(answers):
                often.update(dict.fromkeys(answers, count))
        checked = often.most_common(weights.MOST_ANSWERS_CHECKED)
        return share({answer for answer, _ in checked if self._proves(cards, answer)})

    def _layouts(self, cards: tuple[Card, ...]) -> Iterator[tuple[dict[Card, Place], int, set[int]]]:
        """Each way that these cards lie, in how many deals, and the lowest and highest case file there."""
        places = self._belief.places
        where = self._where[[self._belief.position.index[card] for card in cards]]
        order = np.lexsort((self._files, *where))
        where, files = where[:, order], self._files[order]
        ends = (np.flatnonzero((where[:, 1:] != where[:, :-1]).any(axis=0)) + 1).tolist()
        for start, end in zip([0, *ends], [*ends, len(files)], strict=True):
            layout = {card: places[at] for card, at in zip(cards, where[:, start].tolist(), strict=True)}
            yield layout, end - start, {int(files[start]), int(files[end - 1])}

    def _answers(self, places: Mapping[Card, Place]) -> list[_Answer]:
        held = set(places.values())
        holders = [seat for seat in self._order if seat in held]
        if self._record.rules.answers == "first":
            del holders[1:]
        return list(product(*([(seat, card) for card in places if places[card] == seat] for seat in holders)))

    def _proves(self, cards: tuple[Card, ...], answer: _Answer) -> bool:
        record, shown = self._record, dict(answer)
        heard = self._order
        if answer and record.rules.answers == "first":
            heard = heard[: heard.index(answer[0][0])]
        passed = tuple(seat for seat in heard if seat not in shown)
        asked = Question(self._belief.position.asker, cards, passed, tuple(Shown(*one) for one in answer))
        possible = certainties(record.with_log([*record.log, asked]), self._budget).possible
        return sum(CASE_FILE in places for places in possible.values()) == len(record.deck)


@dataclass(frozen=True)
class Advice:
    questions: tuple[Suggestion, ...]  # one for each room, best first
    accuse: Verdict
    rivals: tuple[Rival, ...]  # the closest first
    hunches: tuple[Hunch, ...]
    playing: bool  # False for a spectator, a player who is out, or a solved case
    case_files: int = 0  # how many I am left to choose between, counted as a rival's are
    in_reach: tuple[Card, ...] = ()  # rooms that come first, where a virtual table knows them

    @property
    def honest(self) -> Suggestion | None:
        """The best question that asks for a card in earnest, in reach if there is one."""
        found = [one.honest for one in self.questions if one.honest]
        return max(found, key=lambda one: (one.room in self.in_reach, one.score), default=None)


class Contender(NamedTuple):
    seat: Seat
    case_files: int
    progress: float  # From 0 with every case file left, to 1 with one. Each halving counts the same.


def race(advice: Advice, record: Record) -> list[Contender]:
    """Those who are still in the game, the closest to the answer first."""
    left = {record.me: advice.case_files} if advice.playing and record.me is not None else {}
    left |= {rival.seat: max(rival.case_files, 1) for rival in advice.rivals}
    whole = log(max(prod(map(len, record.deck.values())), 2))
    return [
        Contender(seat, left[seat], 1 - log(left[seat]) / whole)
        for seat in sorted(left, key=left.__getitem__)
    ]


def advise(record: Record) -> Advice:
    """Raises `NoAdvice` if the record is impossible or too hard."""
    belief = believe(record)
    questions, accuse = best_questions(belief), verdict(belief)
    if belief.position.playing and not accuse.proven:
        settling = Settling(belief)
        questions = tuple(_with_odds(one, settling) for one in questions)
    possible = belief.solution.possible
    mine = prod(sum(CASE_FILE in possible[card] for card in cards) for cards in record.deck.values())
    return Advice(questions, accuse, rivals(belief), hunches(belief), belief.position.playing, mine)


def _with_odds(suggestion: Suggestion, settling: Settling) -> Suggestion:
    """Not part of `best_questions`, since computer players need no reasons."""
    if suggestion.instead:
        return replace(suggestion, instead=_with_odds(suggestion.instead, settling))
    if not suggestion.reason.seeks:
        return suggestion
    return replace(suggestion, reason=replace(suggestion.reason, chance=settling.odds(suggestion.cards)))


@dataclass(frozen=True)
class Outlook:
    # The rooms where my next question can be asked, or probably can.
    rooms: tuple[Card, ...] = ()
    # How far my turn has come, in a game with no walk before an accusation.
    turn: Literal["waiting", "begun", "ending"] | None = None
    # I have moved, so no other room is of use.
    has_arrived: bool = False
    # I have no walk ahead before an accusation.
    in_centre: bool = False

    @property
    def key(self) -> str:
        """It changes whenever the advice may."""
        return " ".join([self.turn or "", *self.rooms])

    def fit(self, advice: Advice) -> Advice:
        questions = tuple(sorted(advice.questions, key=lambda one: one.room not in self.rooms))
        questions = questions[:1] if self.has_arrived else questions
        verdict = advice.accuse
        if self.turn:
            now = verdict.ready and (verdict.proven or self.turn == "ending")
            verdict = replace(verdict, now=now, turn="theirs" if self.turn == "waiting" else "mine")
        if self.in_centre:
            verdict = replace(verdict, set_off=None, arrived=True)
        return replace(advice, questions=questions, accuse=verdict, in_reach=self.rooms)
