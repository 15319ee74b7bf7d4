"""The cards on the lines of one list."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from assistant.record.paste import doubts
from assistant.record.paste.cells import LAST_JOIN, REMARK, bare
from assistant.record.paste.lines import Line
from assistant.record.paste.pieces import Piece
from assistant.record.paste.words import AND, known_category, usual_category
from assistant.record.text import folded

_LEADING_JOIN = re.compile(rf"{AND} (?=\S)")


def cards_on(lines: Sequence[Line], is_inline: bool = False) -> list[Piece]:
    """`is_inline` says that the first line stood after its heading."""
    several = [line for line in lines if len(line.names) > 1]
    is_upright = len(lines) > 1 and not is_inline and len(several) * 2 < len(lines)
    has_remarks = len(lines) > 1 and sum(map(_is_described, lines)) * 2 >= len(lines) and not is_inline
    pieces: list[Piece] = []
    for line in lines:
        if has_remarks and _is_described(line) and not REMARK.search(line.names[0]):
            rest = Piece(", ".join(line.names[1:]), "out", line.number, glue=", ")
            pieces += [Piece(line.names[0], "card", line.number), rest]
        elif len(line.names) > 1 and not is_inline and len(lines) > 1 and REMARK.search(line.names[0]):
            pieces.append(Piece(bare(line.text), "card", line.number))
        elif len(line.names) > 1 and is_upright:
            pieces += _among_single_names(line)
        else:
            pieces += _along(line, is_inline or len(lines) == 1, is_last=line is lines[-1] and bool(several))
    runs_on = any(runs_into(*pair) for pair in pairwise(lines))
    if len(several) > 1 and not (is_upright or has_remarks or runs_on):
        beside = [piece for before, piece in pairwise(pieces) if piece.line == before.line]
        for piece in beside:
            piece.doubt = doubts.several_to_a_line(beside[0].text)
    return pieces


def typed_cards(line: Line) -> list[Piece]:
    """In a field that adds cards, where "Bow and arrow" alone is one."""
    if line.labelled and known_category(line.labelled[0]):
        line = replace(line, text=line.labelled[1])
    is_heading = line.marks & {"colon", "ruled"}
    return _along(line, is_whole=False, is_last=False) if line.names and not is_heading else []


def runs_into(line: Line, following: Line) -> bool:
    """Whether one list was wrapped over the two."""
    is_open = re.search(rf"(?:[,;]| {AND})$", line.text)
    return not following.gap and bool(is_open or _LEADING_JOIN.match(following.text))


def _is_described(line: Line) -> bool:
    """As in "Ann, the cook"."""
    first, *rest = line.names
    return bool(rest) and first[0].isupper() and rest[0][0].islower() and not any(map(usual_category, rest))


def _among_single_names(line: Line) -> list[Piece]:
    if (line.bullet or _is_described(line)) and not all(map(usual_category, line.names)):
        return [Piece(bare(line.text), "card", line.number, doubt=doubts.as_one(bare(line.text)))]
    pieces = _along(line, False, is_last=False)
    for piece in pieces[1:]:
        piece.doubt = doubts.as_two(line.text)
    return pieces


def _along(line: Line, is_whole: bool, is_last: bool) -> list[Piece]:
    pieces = [Piece(name, "card", line.number, glue=", ") for name in line.names]
    pieces[0].glue, last = " ", pieces[-1]
    if len(pieces) > 1 or is_last:
        last.text = re.sub(rf" {AND}$", "", last.text)
        # "en kniv" is a knife, and only Dutch ends a list with that word.
        if (found := _LEADING_JOIN.match(last.text)) and not _starts_alike(pieces):
            last.text = bare(last.text[found.end() :])
            return pieces
    joins = [found for found in LAST_JOIN.finditer(last.text) if "(" not in last.text[: found.start()]]
    if (
        not joins
        or not (is_whole or is_last or len(pieces) > 1)
        or re.search(r"[\t|]|[\"”»«’']\W*$", line.text)
    ):
        return pieces
    join = min(joins, key=lambda found: found[0] == " en ")
    whole, left, right = last.text, bare(last.text[: join.start()]), bare(last.text[join.end() :])
    # "Rope, Axe, Bow and arrow": the last name would have had a capital too.
    if len(pieces) > 1 and right[:1].islower() and all(piece.text[0].isupper() for piece in pieces):
        return pieces
    last.text = left
    return [*pieces, Piece(right, "card", line.number, glue=join[0], doubt=doubts.as_two(whole))]


def _starts_alike(pieces: Sequence[Piece]) -> bool:
    return any(piece.text.startswith(("en ", "et ")) for piece in pieces[:-1]) and pieces[-1].text.startswith(
        ("en ", "et ")
    )


def trust_joins(pieces: Sequence[Piece]) -> None:
    """A writer who ends several lists with "and" means it, and so does one who names a printed card."""
    joined = [pair for pair in pairwise(pieces) if LAST_JOIN.fullmatch(pair[1].glue)]
    for before, piece in joined:
        is_plain = not LAST_JOIN.search(piece.text)
        if is_plain and (len(joined) > 1 or usual_category(before.text) or usual_category(piece.text)):
            piece.doubt = None


def without_remarks(pieces: Sequence[Piece]) -> list[Piece]:
    """Takes "(red)" or "– the cook" off the names, if several have one and none needs it to be told apart."""
    cards = [piece for piece in pieces if piece.role == "card"]
    marks = {card: found for card in cards if (found := REMARK.search(card.text))}
    stems = {card: bare(card.text[: marks[card].start()]) if card in marks else card.text for card in cards}
    counts = Counter(map(folded, stems.values()))
    marks = {card: found for card, found in marks.items() if stems[card] and counts[folded(stems[card])] == 1}
    if len(marks) < 2 and not any(usual_category(stems[card]) for card in marks):
        marks = {}
    result = []
    for piece in pieces:
        result.append(piece)
        if found := marks.get(piece):
            result.append(Piece(piece.text[found.end() :], "out", piece.line, glue=found[0]))
            piece.text = stems[piece]
    remarks = [
        piece for before, piece in pairwise(result) if piece.role == "out" and piece.line == before.line
    ]
    remarks = [piece for piece in remarks if not piece.doubt and (piece.glue != " " or piece.text[:1] == "(")]
    for piece in remarks:
        piece.doubt = doubts.remarks(remarks[0].text)
    return result
