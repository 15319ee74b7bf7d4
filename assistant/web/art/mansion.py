"""The mansion as an SVG board, and how a page uses it with the cards, the dice and their motion.

A page includes "art/head.html" in its head block. Then, in a template:

    {{ mansion(tokens, language(), reach=routes.paths, turn="plum") }}

The board is a square that fills its container's width, or the box that CSS gives `.mansion`. Each
place in reach has `data-spot="<spot>"`, and nothing else on the board takes a tap. To a screen reader
the board is one image, so offer the places as buttons too. Ids are stable, so morph it.

    {% from "art/parts.html" import playing_card, card_back, flip_card, bonus_card, dice %}
    playing_card(card, category, name, size="small")      sizes: "small" (68 px wide), "large" (132 px)
    card_back(size="small", label="")                     CSS may set any width with --card-width
    flip_card(card, category, name, size="large", turned=false, id=none)    face down until it turns
    bonus_card(bonus, name, effect, size="large")         a small one shows only its name
    dice(values, id=none)                                 CSS may set --die, the side of one die

All are spans, so they may stand inside a button. A flip card holds its face: send one only to a seat
that may see it. The modules in static/js/art/ return promises. `speed` is 1 by default, 2 is twice as
fast, and Infinity or reduced motion goes straight to the end.

    import { walk, jump } from "../art/tokens.js";
    await walk(board, "plum", ["study", "g3", "g4"], speed);    // the <svg>, and a path with both ends
    await jump(board, "rope", "kitchen", speed);                // a passage, a bonus card or a question
    import { roll } from "../art/dice.js";
    await roll(diceElement, [3, 5], speed);
    import { turnOver } from "../art/cards.js";
    await turnOver(flipCardElement, speed);

A token starts from where it is drawn. So animate on the old board and then morph in the new one, or
start from the new one, where `walk` first puts the token back at the start of its path.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import cache

from flask import url_for
from markupsafe import Markup, escape

from assistant.engine import BOARD, CENTRE, DECK, SUSPECTS, WEAPONS, Spot
from assistant.engine.board import SIDES, Door
from assistant.language import Message
from assistant.record import Card, Names, Record
from assistant.web.art import plan
from assistant.web.art.icons import SPRITE

_MARGIN = 4
# The typewriter's average letter, in ems. Each label is then stretched to fit its plate exactly.
_LETTER_WIDTH = 0.55
_NAME_SIZE = 14
_SIGN_SIZE = 10
_STAR = "m0-7 2 4.6 5 .5-3.8 3.3 1.1 4.9-4.3-2.6-4.3 2.6 1.1-4.9-3.8-3.3 5-.5z"
_SUSPECT = '<circle r="12.5"/><use href="{}#suspect-{}" x="-10.5" y="-11.5" width="21" height="21"/>'
_WEAPON = '<circle r="9.3"/><use href="{}#weapon-{}" x="-7" y="-7" width="14" height="14"/>'
_TURN = '<circle class="turn" r="17"/>'
_STAIRS = "m-6-4h3v3h3v3h3v3m-2-8h6m-2-2 2 2-2 2"


def mansion(
    tokens: Mapping[Card, Spot],
    language: str,
    reach: Collection[Spot] = (),
    turn: Card | None = None,
    id: str = "mansion",
) -> Markup:
    """`tokens` says where each suspect and weapon is, and `turn` is the suspect to mark."""
    name = escape(id)
    frame = plan.WHOLE.trimmed(-_MARGIN)
    return Markup(
        f'<svg id="{name}" class="mansion" viewBox="{_numbers(frame)}" data-cell="{plan.CELL}" role="img"'
        f' aria-label="{escape(_description(tokens, language))}">'
        f'<image id="{name}-floors" href="{url_for("static", filename="art/floors.svg")}"'
        f' width="{plan.WHOLE.width}" height="{plan.WHOLE.height}"/>'
        f'<g id="{name}-walls">{_walls()}</g>'
        f'<g id="{name}-reach" class="reach">{_lights(reach)}</g>'
        f'<g id="{name}-labels">{_labels(language)}</g>'
        f'<g id="{name}-tokens">{"".join(_tokens(tokens, turn, name))}</g></svg>'
    )


def _spot_name(spot: Spot, language: str) -> str:
    if spot in BOARD.rooms:
        return _names(language).card(spot)
    if spot == CENTRE:
        return Message("Centre").text(language)
    return Message("Square %(square)s", square=spot.upper()).text(language)


@cache
def _names(language: str) -> Names:
    return Names(Record(DECK, (), None, ()), language)


def _description(tokens: Mapping[Card, Spot], language: str) -> str:
    names = _names(language)
    groups = (
        f"{_spot_name(spot, language)}: {', '.join(names.card(card) for card in tokens if tokens[card] == spot)}."
        for spot in dict.fromkeys(tokens.values())
    )
    return " ".join([Message("A plan of the mansion.").text(language), *groups])


def _numbers(box: plan.Box) -> str:
    return f"{box.x:g} {box.y:g} {box.width:g} {box.height:g}"


def _path(kind: str, *shapes: str) -> str:
    return f'<path class="{kind}" d="{"".join(shapes)}"/>'


@cache
def _walls() -> str:
    return (
        _path("night", plan.WHOLE.outline)
        + _path("wall", plan.WHOLE.outline, *(plan.box(area).outline for area in BOARD.areas))
        + _path("outer wall", plan.WHOLE.trimmed(-1).outline)
    )


def _lights(reach: Collection[Spot]) -> str:
    if not reach:
        return ""
    shade = _path(
        "shade", plan.WHOLE.outline, *(plan.box(spot).outline for spot in reach if spot in BOARD.areas)
    )
    return shade + "".join(map(_light, reach))


@cache
def _light(spot: Spot) -> str:
    kind = ' class="area"' if spot in BOARD.areas else ""
    return f'<path data-spot="{spot}"{kind} d="{plan.box(spot).trimmed(1).outline}"/>'


@cache
def _labels(language: str) -> str:
    bonus = [plan.box(square) for square in BOARD.bonus_squares]
    return "".join(
        [
            _path("doorway", *(plan.doorway(door).outline for door in BOARD.doors + BOARD.adjoining_doors)),
            _path("way-in", *map(_way_in, BOARD.doors), *map(_both_ways, BOARD.adjoining_doors)),
            _path("bonus", *(square.trimmed(2.5).outline for square in bonus)),
            _path("star", *("M{:g} {:g}".format(*square.middle) + _STAR for square in bonus)),
            *(_name_plate(area, language) for area in BOARD.areas),
            *_passage_signs(language),
        ]
    )


def _way_in(door: Door, towards_room: int = 1) -> str:
    """An arrowhead on the threshold."""
    (x, y), (dx, dy) = plan.doorway(door).middle, SIDES[door.side]
    dx, dy = dx * towards_room, dy * towards_room
    return f"M{x - 5 * dx:g} {y - 5 * dy:g}l{5 * dx + 4 * dy} {5 * dy + 4 * dx}l{-8 * dy} {-8 * dx}z"


def _both_ways(door: Door) -> str:
    return _way_in(door) + _way_in(door, -1)


def _name_plate(area: Spot, language: str) -> str:
    """It also tells tokens.js where the room is, and where in it a token may stand."""
    name, row = _spot_name(area, language), plan.name_row(area)
    width = min(round(len(name) * _NAME_SIZE * _LETTER_WIDTH) + 8, row.width - 2)
    plate = plan.Box(row.middle[0] - width / 2, row.y, width, row.height)
    return (
        f'<g data-area="{area}" data-box="{_numbers(plan.box(area))}" data-floor="{_numbers(plan.floor(area))}">'
        f"{_path('plate', plate.outline)}{_text(name, plate.trimmed(3.5), _NAME_SIZE)}</g>"
    )


def _passage_signs(language: str) -> Iterator[str]:
    """Steps down in the passage's corner, beside the name of the room that they lead to."""
    for passage in BOARD.passages:
        if row := plan.sign_row(passage.room):
            name = _spot_name(passage.to, language)
            width = min(round(len(name) * _SIGN_SIZE * _LETTER_WIDTH) + 23, row.width)
            at_left = passage.x == BOARD.areas[passage.room].x
            sign = plan.Box(row.x if at_left else row.x + row.width - width, row.y, width, row.height)
            words = plan.Box(sign.x + 20, sign.y, width - 23, sign.height)
            stairs = _path("stairs", f"M{sign.x + 9:g} {sign.middle[1]:g}{_STAIRS}")
            yield f'<g class="sign">{_path("plate", sign.outline)}{stairs}{_text(name, words, _SIGN_SIZE)}</g>'


def _text(words: str, box: plan.Box, size: int) -> str:
    baseline = box.middle[1] + size * 0.33
    return (
        f'<text x="{box.x:g}" y="{baseline:.0f}" font-size="{size}" textLength="{box.width:g}"'
        f' lengthAdjust="spacingAndGlyphs">{escape(words)}</text>'
    )


def _tokens(tokens: Mapping[Card, Spot], turn: Card | None, board: str) -> Iterator[str]:
    sprite, stands = url_for("static", filename=SPRITE), plan.stands(tokens)
    for card in (*WEAPONS, *SUSPECTS):
        if stand := stands.get(card):
            kind, shape = (f"tone-{card}", _SUSPECT) if card in SUSPECTS else ("weapon", _WEAPON)
            yield (
                f'<g id="{board}-{card}" class="token {kind}" data-token="{card}" data-at="{tokens[card]}"'
                f' transform="translate({stand.x:.4g} {stand.y:.4g}) scale({stand.scale:.2g})">'
                f"{_TURN if card == turn else ''}{shape.format(sprite, card)}</g>"
            )
