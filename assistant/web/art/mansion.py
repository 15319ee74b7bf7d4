"""The mansion as an SVG board, and how a page uses it with the cards, the dice and their motion.

A page includes "art/head.html" in its head block. Then, in a template:

    {{ mansion(variant, tokens, names, reach=routes.paths, turn="plum", stars=setup.bonus_cards) }}

The board fills its container's width, or the box that CSS gives `.mansion`. Each place that can be chosen
has `data-spot="<spot>"`, and nothing else on the board takes a tap. To a screen reader the board is one
image, so offer the places as buttons too. Ids are stable, so morph it.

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

from flask import url_for
from markupsafe import Markup, escape

from assistant.engine import Spot, Variant
from assistant.game.stage.going import Tag, short_spot_name
from assistant.game.stage.words import spot_name
from assistant.language import Message
from assistant.record import Card, Names
from assistant.web.art import fittings, lights
from assistant.web.art.icons import SPRITE
from assistant.web.art.plan import FloorPlan, plan_of, stands
from assistant.web.art.shapes import CELL

# The games with a picture of their floors in static/art/. Any other gets plain floors.
PAINTED = frozenset({"2012", "classic"})
_MARGIN = 4
_SUSPECT = '<circle r="12.5"/><use href="{}#suspect-{}" x="-10.5" y="-11.5" width="21" height="21"/>'
_WEAPON = '<circle r="9.3"/><use href="{}#weapon-{}" x="-7" y="-7" width="14" height="14"/>'
_TURN = '<circle class="turn" r="16"/>'


def mansion(
    variant: Variant,
    tokens: Mapping[Card, Spot],
    names: Names,
    reach: Collection[Spot] = (),
    turn: Card | None = None,
    stars: bool = True,
    tags: Mapping[Spot, Tag] | None = None,
) -> Markup:
    """`tokens` places suspects and weapons. `turn` marks a suspect, and `stars` the bonus squares.

    A room that is in `tags` and not in `reach` is one to head for, and a square there has a halo.
    """
    plan, sprite = plan_of(variant.board), url_for("static", filename=SPRITE)
    frame, words = plan.whole.trimmed(-_MARGIN), tuple(short_spot_name(names, area) for area in plan.rooms)
    return Markup(
        f'<svg id="mansion" class="mansion" viewBox="{frame.numbers}" data-cell="{CELL}"'
        f' data-zoom="{plan.zoom:g}" role="img" aria-label="{escape(_description(plan, tokens, names))}">'
        f'<g id="mansion-floors">{_floors(variant.game, plan)}</g>'
        f'<g id="mansion-walls">{fittings.starts(plan, variant.suspects)}{fittings.walls(plan)}</g>'
        f'<g id="mansion-reach">{lights.places(plan, reach, tags or {})}</g>'
        f'<g id="mansion-labels">{fittings.labels(plan, words)}{fittings.stars(plan) if stars else ""}</g>'
        '<g id="mansion-route" class="route"><path/><path/><circle r="8"/></g>'
        f'<g id="mansion-tokens">{"".join(_tokens(variant, tokens, turn, sprite))}</g>'
        f'<g id="mansion-tags">{lights.tags(plan, tags or {}, sprite)}</g></svg>'
    )


def _floors(game: str, plan: FloorPlan) -> str:
    if game not in PAINTED:
        return fittings.plain_floors(plan)
    picture = url_for("static", filename=f"art/floors-{game}.svg")
    return f'<image href="{picture}" width="{plan.whole.width}" height="{plan.whole.height}"/>'


def _description(plan: FloorPlan, tokens: Mapping[Card, Spot], names: Names) -> str:
    groups: dict[str, list[str]] = {}
    for card, spot in tokens.items():
        square = Message("Square %(square)s", square=spot.upper())
        place = spot_name(names, spot) if spot in plan.rooms else square.text(names.language)
        groups.setdefault(place, []).append(names.card(card))
    lists = (f"{place}: {', '.join(cards)}." for place, cards in groups.items())
    return " ".join([Message("A plan of the mansion.").text(names.language), *lists])


def _tokens(variant: Variant, tokens: Mapping[Card, Spot], turn: Card | None, sprite: str) -> Iterator[str]:
    placed = stands(plan_of(variant.board), tokens, variant.suspects)
    for card in (*variant.weapons, *variant.suspects):
        if stand := placed.get(card):
            kind, shape = (f"tone-{card}", _SUSPECT) if card in variant.suspects else ("weapon", _WEAPON)
            yield (
                f'<g id="mansion-{card}" class="token {kind}" data-token="{card}" data-at="{tokens[card]}"'
                f' transform="translate({stand.x:.4g} {stand.y:.4g}) scale({stand.scale:.2f})">'
                f"{_TURN if card == turn else ''}{shape.format(sprite, card)}</g>"
            )
