"""What stands behind one cell: its reason, or its odds and the clues that bear on it."""

from dataclasses import dataclass, replace

from assistant.deduction.why import Sentence, clues_on, explain, sentences
from assistant.jobs import compute
from assistant.record import CASE_FILE, Card, Entry, Leaves, Names, Place, Question, Record
from assistant.record.statements import statements
from assistant.sheet.clash import in_doubt
from assistant.sheet.coach.marks import CellAt, clerical
from assistant.sheet.findings import Findings, findings
from assistant.sheet.notes import shows_deductions
from assistant.sheet.rows import CellState, state_of
from assistant.sheet.seen import who_has_seen


@dataclass(frozen=True)
class CellDetail:
    found: Findings
    state: CellState
    chance: float | None
    reasons: list[Sentence]
    is_cut_short: bool
    viewers: list[str] | None  # Who has been shown the card, if it is the writer's.
    place: Place
    doubted: Place | None  # Where I saw it, if that may be wrong.


def detail_of(names: Names, help_level: str, card: Card, place: Place | None) -> CellDetail:
    """With no place, of where the card is known to be, or else of the case file."""
    found = findings(names.record, help_level, patient=True)
    if place is None and (place := found.solution.place_of(card)) is None:
        place = CASE_FILE
    state = shown_state(found, help_level, card, place)
    grounds = found.record if found.is_deduced else _sightings(found.record, card)
    explanation = None if state == "open" else compute(explain, grounds, card, place, state == "has")
    if explanation:
        steps = explanation.steps
    else:
        steps = clues_on(found.record, found.solution, card, place) if found.is_deduced else ()
    odds, viewers = found.solution.odds, who_has_seen(found.record).get(card)
    return CellDetail(
        found,
        state,
        odds[card][place] if odds and state == "open" else None,
        sentences(steps, names),
        state != "open" and not (explanation and explanation.complete),
        None if viewers is None else [names.player(seat) for seat in viewers],
        place,
        in_doubt(found, names.record).get(card),
    )


def shown_state(found: Findings, help_level: str, card: Card, place: Place) -> CellState:
    """The coach crosses out a pass too."""
    if not shows_deductions(help_level) and clerical(found.record).get(CellAt(card, place)) is False:
        return "lacks"
    return state_of(found.solution, card, place)


def _sightings(record: Record, card: Card) -> Record:
    """With only what was seen, and who has denied this card, so that no reason rests on an unseen answer."""

    def sighting(entry: Entry) -> Entry:
        if isinstance(entry, Leaves):
            return entry
        claims = [stated.claim for stated in statements(entry, record)]
        denies = "none" in claims and card in entry.cards
        if not denies and "all" not in claims:
            return replace(entry, ignored=True)
        if isinstance(entry, Question):
            seen = tuple(one for one in entry.shown if one.card is not None)
            return replace(entry, passed=entry.passed if denies else (), shown=seen)
        return entry

    return record.with_log(map(sighting, record.log))
