"""The routes that every sheet has, Looking back too, under whatever path its notebook or game gives it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue
from htmx_flask import make_response

from assistant.advice import advise, wording
from assistant.advice.adviser import race
from assistant.deduction.why import sentences
from assistant.jobs import compute
from assistant.language import Message, UserError
from assistant.notebook.pad import log_lines
from assistant.notebook.readback import read_back
from assistant.notebook.turns import entries_in
from assistant.record import FACE_UP, Card, Holds, Lacks, Names, Place
from assistant.record.departures import dealt_sizes
from assistant.sheet import rows
from assistant.sheet.cell import detail_of
from assistant.sheet.findings import findings
from assistant.sheet.news import turn_by_turn
from assistant.sheet.notes import HELP_LEVELS, MARKS, Notes, shows_deductions
from assistant.sheet.rows import columns
from assistant.sheet.story import Provable, lessons, own_ticks, proof, tell, victory
from assistant.sheet.supposing import settled, suppose
from assistant.sheet.whole import sheet_of
from assistant.web.sheet import coach
from assistant.web.sheet.source import SheetSource, View, asking_first


def render(template: str, source: SheetSource, **values: Any) -> str:
    return render_template(
        template, source=source, names=source.names, chances=rows, wording=wording, **values
    )


def _sheet(source: SheetSource) -> str:
    with_grid = request.args.get("only") != "cards"
    sheet = sheet_of(source.names, source.notes, "patient" in request.args, with_grid)
    return render("sheet/sheet.html", source, **vars(sheet))


def _cell(source: SheetSource) -> str:
    """With no place, it is about the whole card."""
    is_whole = "place" not in request.args
    card, place = (_chosen_card(source), None) if is_whole else _chosen_cell(source)
    detail = detail_of(source.names, source.notes.help or "", card, place)
    mark = source.notes.marks.get(card, {}).get(source.mark_key(detail.place), "")
    return render(
        "sheet/cell.html", source, card=card, is_whole=is_whole, mark=mark, marks=MARKS, **vars(detail)
    )


def _player(source: SheetSource) -> str:
    if (seat := request.args.get("seat", -1, int)) not in source.record.seats:
        abort(404)
    sheet = sheet_of(source.names, source.notes, patient=True, with_grid=False)
    sizes = sheet.open_hands.get(seat) or dealt_sizes(source.record)[seat]
    return render("sheet/player.html", source, seat=seat, known=sheet.known, sizes=sizes)


def _set_mark(source: SheetSource) -> Response:
    card, place = _chosen_cell(source)
    if (mark := request.form.get("mark")) not in MARKS:
        abort(400)
    turns = len(source.record.turns)
    return _noted(source, lambda notes: notes.with_mark(card, source.mark_key(place), mark, turns))


def _levels(source: SheetSource) -> str:
    return render("sheet/help.html", source, levels=HELP_LEVELS, chosen=source.notes.help)


def _set_level(source: SheetSource) -> Response:
    if (level := request.form.get("help", "")) not in HELP_LEVELS:
        abort(400)
    # Before the first clue, the level that is left has told nothing.
    if source.record.log:
        source.use_help(source.notes.help)
    return _noted(source, lambda notes: replace(notes, help=level))


def _log(source: SheetSource) -> str:
    chosen = request.args.getlist("turn", type=int)
    deduces = shows_deductions(source.notes.help) and not source.is_winners
    found = findings(source.record, "deduce") if deduces else None
    discovered = compute(turn_by_turn, found.record) if found and not found.diagnosis else {}
    return render(
        "sheet/log.html", source, lines=log_lines(source.names), chosen=chosen, discovered=discovered
    )


def _advice(source: SheetSource) -> str:
    if not shows_deductions(source.notes.help):
        abort(404)
    given = source.outlook.fit(compute(advise, source.record))
    source.use_help("advice")
    return render("sheet/advice.html", source, advice=given, race=race(given, source.record))


def _suppose(source: SheetSource) -> str:
    guess = _chosen_guess(source)
    return render("sheet/suppose.html", source, guess=guess, **vars(suppose(source.names, guess)))


def _supposed(source: SheetSource) -> str:
    guess = _chosen_guess(source)
    is_so = settled(source.record, source.notes.help or "", guess)
    return render("sheet/supposed.html", source, guess=guess, is_so=is_so)


def _chosen_guess(source: SheetSource) -> Holds | Lacks:
    """The player comes by the key of their pencil marks, since a supposition outlasts a reseating."""
    record = source.record
    seats = {source.mark_key(seat): seat for seat in record.seats if seat != record.me}
    if (seat := seats.get(request.args.get("place", ""))) is None:
        abort(400)
    return (Lacks if "lacks" in request.args else Holds)(seat, _chosen_card(source, 400))


def _chosen_card(source: SheetSource, refusal: int = 404) -> Card:
    card = request.values.get("card", "")
    return card if card in source.record.category_of else abort(refusal)


def _chosen_cell(source: SheetSource, refusal: int = 404) -> tuple[Card, Place]:
    places: dict[str, Place] = {str(place): place for place in columns(source.record)}
    places[FACE_UP] = FACE_UP
    if (place := request.values.get("place")) not in places:
        abort(refusal)
    return _chosen_card(source, refusal), places[place]


def _noted(source: SheetSource, change: Callable[[Notes], Notes]) -> Response:
    source.change_notes(change)
    return make_response("", 204, trigger="sheet:changed")


def _looking_back(source: SheetSource) -> str:
    winner = source.winner if source.winner and source.winner.seat != source.seat else None
    story = compute(tell, source.record, own_ticks(source.record, source.notes))
    return render(
        "sheet/story.html",
        source,
        is_over=source.is_over,
        story=story,
        # In mid-game, a better question would be advice.
        lessons=story and compute(lessons, source.record, source.is_over or source.is_out),
        winner=winner,
        victory=winner and compute(victory, winner.record),
    )


def _why(source: SheetSource) -> str:
    record, turn = source.record, request.args.get("turn", -1, int)
    if not 0 <= turn <= max(record.turn_numbers, default=0):
        abort(400)
    claim = Provable(*_chosen_cell(source, 400), turn, "lacks" not in request.args)
    if not (explanation := compute(proof, record, claim)):
        raise UserError(Message("The log has changed. Open Looking back again."))
    return render(
        "sheet/story_why.html",
        source,
        claim=claim,
        reasons=sentences(explanation.steps, source.names),
        is_cut_short=not explanation.complete,
        last_clue=_turn_in_words(source.names, turn),
    )


def _asking_in_mid_game(view: View) -> View:
    """A game that is over has nothing left to spoil."""
    return lambda source: (view if source.is_over else asking_first(view))(source)


def _turn_in_words(names: Names, turn: int) -> str:
    """Nothing for the deal, nor where a private note shares the number and may be the clue."""
    turns = [one for one in names.record.turns if names.record.turn_numbers[one.start] == turn]
    return read_back(entries_in(names.record, turns[0]), names) if len(turns) == 1 else ""


_ROUTES: tuple[tuple[str, str, str, View], ...] = (
    ("sheet", "GET", "", _sheet),
    ("cell", "GET", "/cell", _cell),
    ("mark", "POST", "/mark", _set_mark),
    ("levels", "GET", "/help", _levels),
    ("set_level", "POST", "/help", _set_level),
    ("player", "GET", "/player", _player),
    ("log", "GET", "/log", _log),
    ("advice", "GET", "/advice", _advice),
    ("suppose", "GET", "/suppose", _asking_in_mid_game(_suppose)),
    ("supposed", "GET", "/supposed", _supposed),
    ("review", "GET", "/review", _asking_in_mid_game(_looking_back)),
    ("why", "GET", "/why", _asking_in_mid_game(_why)),
)


def add_sheet_routes(blueprint: Blueprint, prefix: str, load: Callable[..., SheetSource]) -> None:
    """`load` gets the URL variables of `prefix`, and must refuse a device that may not see the sheet."""

    def loading(view: View) -> Callable[..., ResponseReturnValue]:
        return lambda **variables: view(load(**variables))

    for name, method, path, view in (*_ROUTES, *coach.ROUTES):
        blueprint.add_url_rule(prefix + path, f"sheet_{name}", loading(view), methods=[method])


def add_winner_routes(blueprint: Blueprint, prefix: str, load: Callable[..., SheetSource]) -> None:
    """For a virtual table's sheets: the reasons and the log as its winner saw them, once it has one."""

    def loading(view: View) -> Callable[..., ResponseReturnValue]:
        return lambda **variables: view(load(**variables).winner or abort(404))

    for name, view in (("why", _why), ("log", _log)):
        blueprint.add_url_rule(f"{prefix}/winner/{name}", f"winners_{name}", loading(view))
