"""Looking back, and the reason behind each thing that it says."""

from flask import abort, render_template, request

from assistant.deduction.why import sentences
from assistant.jobs import compute
from assistant.language import Message, UserError
from assistant.notebook.readback import read_back
from assistant.notebook.turns import entries_in
from assistant.record import FACE_UP, Names, Place
from assistant.sheet import rows
from assistant.sheet.rows import columns
from assistant.sheet.story import Provable, own_ticks, proof, tell, victory
from assistant.web.sheet.source import SheetSource, View, asking_first


def looking_back(source: SheetSource) -> str:
    winner = source.winner if source.winner and source.winner.seat != source.seat else None
    return render_template(
        "sheet/story.html",
        source=source,
        names=source.names,
        chances=rows,
        is_over=source.is_over,
        story=compute(tell, source.record, own_ticks(source.record, source.notes)),
        winner=winner,
        victory=winner and compute(victory, winner.record),
    )


def why(source: SheetSource) -> str:
    record, turn = source.record, request.args.get("turn", -1, int)
    places: dict[str, Place] = {FACE_UP: FACE_UP, **{str(place): place for place in columns(record)}}
    card, place = request.args.get("card", ""), request.args.get("place", "")
    if (
        card not in record.category_of
        or place not in places
        or not 0 <= turn <= max(record.turn_numbers, default=0)
    ):
        abort(400)
    claim = Provable(card, places[place], turn, "lacks" not in request.args)
    if not (explanation := compute(proof, record, claim)):
        raise UserError(Message("The log has changed. Open Looking back again."))
    return render_template(
        "sheet/story_why.html",
        source=source,
        names=source.names,
        claim=claim,
        reasons=sentences(explanation.steps, source.names),
        is_cut_short=not explanation.complete,
        last_clue=_turn_in_words(source.names, turn),
    )


def asking_in_mid_game(view: View) -> View:
    """A game that is over has nothing left to spoil."""
    return lambda source: (view if source.is_over else asking_first(view))(source)


def _turn_in_words(names: Names, turn: int) -> str:
    """Nothing for the deal, nor where a private note shares the number and may be the clue."""
    turns = [one for one in names.record.turns if names.record.turn_numbers[one.start] == turn]
    return read_back(entries_in(names.record, turns[0]), names) if len(turns) == 1 else ""
