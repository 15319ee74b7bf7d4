"""The mansion as an SVG board, and how a page uses it with the cards, the dice and their motion.

A page includes "art/head.html" in its head block. Then, in a template:

    {{ mansion(tokens, language(), reach=routes.paths, turn="plum", stars=setup.bonus_cards) }}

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

from assistant.engine import BOARD, SUSPECTS, WEAPONS, Spot
from assistant.language import Message
from assistant.record import Card
from assistant.web.art import fittings, plan
from assistant.web.art.icons import SPRITE

_MARGIN = 4
_SUSPECT = '<circle r="12.5"/><use href="{}#suspect-{}" x="-10.5" y="-11.5" width="21" height="21"/>'
_WEAPON = '<circle r="9.3"/><use href="{}#weapon-{}" x="-7" y="-7" width="14" height="14"/>'
_TURN = '<circle class="turn" r="16"/>'


def mansion(
    tokens: Mapping[Card, Spot],
    language: str,
    reach: Collection[Spot] = (),
    turn: Card | None = None,
    id: str = "mansion",
    stars: bool = True,
) -> Markup:
    """`tokens` places suspects and weapons. `turn` marks a suspect, and `stars` the bonus squares."""
    name = escape(id)
    frame = plan.WHOLE.trimmed(-_MARGIN)
    return Markup(
        f'<svg id="{name}" class="mansion" viewBox="{frame.numbers}" data-cell="{plan.CELL}" role="img"'
        f' aria-label="{escape(_description(tokens, language))}">'
        f'<image id="{name}-floors" href="{url_for("static", filename="art/floors.svg")}"'
        f' width="{plan.WHOLE.width}" height="{plan.WHOLE.height}"/>'
        f'<g id="{name}-walls">{fittings.walls()}</g>'
        f'<g id="{name}-reach">{_lights(reach)}</g>'
        f'<g id="{name}-labels">{fittings.labels(language)}{fittings.stars() if stars else ""}</g>'
        f'<g id="{name}-tokens">{"".join(_tokens(tokens, turn, name))}</g></svg>'
    )


def _description(tokens: Mapping[Card, Spot], language: str) -> str:
    names = fittings.card_names(language)
    groups: dict[Spot, list[str]] = {}
    for card, spot in tokens.items():
        groups.setdefault(spot, []).append(names.card(card))
    lists = (f"{fittings.spot_name(spot, language)}: {', '.join(cards)}." for spot, cards in groups.items())
    return " ".join([Message("A plan of the mansion.").text(language), *lists])


def _lights(reach: Collection[Spot]) -> str:
    """A shade over the board with holes for the rooms in reach, and a light on each place."""
    if not reach:
        return ""
    holes = (plan.box(spot).outline for spot in reach if spot in BOARD.areas)
    return fittings.path("shade", plan.WHOLE.outline, *holes) + "".join(map(_light, reach))


@cache
def _light(spot: Spot) -> str:
    kind = ' class="area"' if spot in BOARD.areas else ""
    return f'<path data-spot="{spot}"{kind} d="{plan.box(spot).trimmed(1).outline}"/>'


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
