"""Reads a table: a list in each column, a list in each row, or a card and its category in each row."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from assistant.record.deck import CATEGORIES
from assistant.record.paste import doubts
from assistant.record.paste.cells import bare
from assistant.record.paste.lines import lines_of
from assistant.record.paste.outline import open_lists, set_aside
from assistant.record.paste.pieces import Piece
from assistant.record.paste.words import hinted_category, known_category, named_category, usual_category
from assistant.record.text import folded

_WIDE_SPACE = "  "
# Commas and semicolons also divide the cards of a plain list, so they alone don't make a table.
_RULINGS = ("\t", "|", _WIDE_SPACE)
_TAG = re.compile(r"(.*\w.*?)(?: [-–—=] |: | ?\(| ?\[)([\w ]+)[)\]]?[.,]?")
_FILLING = re.compile(r"[\d\W]*|[xX]|TRUE|FALSE")


@dataclass(frozen=True)
class _Cell:
    text: str
    line: int

    def piece(self, is_heading: bool = False) -> Piece:
        return Piece(
            self.text.rstrip(":?") if is_heading else self.text,
            "heading" if is_heading else "card",
            self.line,
        )


_Grid = list[list[_Cell]]


def read_table(rows: list[str], turned: bool) -> list[Piece] | None:
    """None if the text is no table. `turned` takes the second best reading, where there are two."""
    for mark in (*_RULINGS, ";", ",", ""):
        grid = _useful(_body(_grid(rows, mark)))
        if len(grid) < 2 or len(grid[0]) < 2 or any(map(_is_lone_heading, grid[1:])):
            continue
        if not mark and not all(known_category(row[1].text) for row in grid):
            continue
        pieces = _by_tag(grid, mark in _RULINGS, turned) or (mark and _by_lists(grid, rows, mark, turned))
        if pieces:
            first, last = grid[0][0].line, grid[-1][0].line
            lines = lines_of(
                [row if not first <= number <= last else "" for number, row in enumerate(rows, 1)]
            )
            before = [line for line in lines if line.number < first]
            after = [line for line in lines if line.number > last]
            if sum(bool(named_category(line.text)) for line in lines) > 1:
                return None
            return set_aside(before, len(before) > 3) + pieces + set_aside(after, is_doubtful=True)
    return None


def _is_lone_heading(row: list[_Cell]) -> bool:
    return len(_filled(row)) == 1 and bool(known_category(row[0].text) or row[0].text.endswith(":"))


def _grid(rows: list[str], mark: str) -> _Grid:
    if not mark:
        split = [
            (number, list(found.groups()) if (found := _TAG.fullmatch(row.strip()[:200])) else [row])
            for number, row in enumerate(rows, 1)
        ]
    elif mark == _WIDE_SPACE:
        split = list(enumerate(_aligned(rows), 1))
    else:
        reader = csv.reader((f"{row}\n" for row in rows), delimiter=mark, skipinitialspace=True)
        split = [(reader.line_num, cells) for cells in reader]
    return [[_Cell(_tidy(text), number) for text in cells] for number, cells in split]


def _tidy(text: str) -> str:
    text = bare(re.sub(r"^(?:[-•*]|\d\d?[.)]) ", "", " ".join(text.split())))
    return text if any(map(str.isalnum, text)) else ""


def _aligned(rows: list[str]) -> list[list[str]]:
    """Columns that are lined up with spaces. A short row's cells go under the nearest of the widest row's."""
    found = [list(re.finditer(r"\S+(?: \S+)*", row)) for row in rows]
    starts = [cell.start() for cell in max(found, key=len)]
    grid = []
    for cells in found:
        places = [min(range(len(starts)), key=lambda at: abs(starts[at] - cell.start())) for cell in cells]
        by_place = dict(
            zip(places if len(set(places)) == len(cells) else range(len(cells)), cells, strict=True)
        )
        grid.append(
            [by_place[at][0] if at in by_place else "" for at in range(max(by_place, default=-1) + 1)]
        )
    return grid


def _body(grid: _Grid) -> _Grid:
    """Without the title above it and what follows after an empty line."""
    wide = [index for index, row in enumerate(grid) if len(_filled(row)) > 1]
    headed = [
        index for index in wide[:4] if len({known_category(cell.text) for cell in grid[index]} - {None}) > 1
    ]
    if not wide:
        return []
    end = next((index for index in range(wide[-1], len(grid)) if not _filled(grid[index])), len(grid))
    rows = [row for row in grid[(headed or wide)[0] : end] if _filled(row)]
    return [row for row in rows if not all(_FILLING.fullmatch(cell.text) for cell in row)]


def _useful(grid: _Grid) -> _Grid:
    """Without columns of numbers, ticks or bullets, and with all rows as long."""
    width = max(map(len, grid), default=0)
    grid = [row + [_Cell("", row[0].line)] * (width - len(row)) for row in grid]
    columns = [column for column in _turned(grid) if _says_something(column)]
    return _turned(columns)


def _says_something(column: Sequence[_Cell]) -> bool:
    top, *rest = (cell.text for cell in column)
    if not any(rest):
        # The end of the longest row.
        return not _FILLING.fullmatch(top)
    return bool(known_category(top)) or not all(len(text) < 2 or _FILLING.fullmatch(text) for text in rest)


def _turned(grid: _Grid) -> _Grid:
    return [list(column) for column in zip_longest(*grid)]


def _filled(cells: Sequence[_Cell]) -> list[_Cell]:
    return [cell for cell in cells if cell.text]


def _by_tag(grid: _Grid, is_ruled: bool, turned: bool) -> list[Piece] | None:
    """One column repeats a few categories, or gives each once and is empty below it."""
    columns = _turned(grid)
    for column in sorted(columns, key=lambda cells: -sum(bool(known_category(cell.text)) for cell in cells)):
        top, *below = (folded(cell.text) for cell in column)
        has_header = top not in below and bool(below[0]) and not known_category(top)
        tags = column[has_header:]
        if not tags[0].text or not 1 < _variety(tags) <= len(tags) / 2:
            continue
        is_merged = column is columns[0] and len(columns) == 2 and is_ruled and _has_holes([tags])
        others = [cells[has_header:] for cells in columns if cells is not column]
        others = [cells for cells in others if _variety(cells) > max(_variety(tags), len(tags) * 0.7)]
        if not others or not (is_merged or all(cell.text for cell in tags)):
            continue
        others.sort(key=_likeness_to_names, reverse=True)
        names = others[turned and len(others) > 1]
        pieces = _grouped(tags, names)
        if len(others) > 1 and not turned and _likeness_to_names(others[0])[0] < len(names) / 2:
            pieces[-1].doubt = doubts.column(_filled(names)[0].text)
        header = Piece(", ".join(cell.text for cell in _filled(grid[0])), "out", column[0].line)
        return [header, *pieces] if has_header else pieces
    return None


def _variety(cells: Sequence[_Cell]) -> int:
    return len({folded(cell.text) for cell in _filled(cells)})


def _likeness_to_names(cells: Sequence[_Cell]) -> tuple[int, int]:
    return sum(bool(usual_category(cell.text)) for cell in cells), sum(
        cell.text[:1].isupper() for cell in cells
    )


def _grouped(tags: Sequence[_Cell], names: Sequence[_Cell]) -> list[Piece]:
    lists: dict[str, list[Piece]] = {}
    for tag, name in zip(tags, names, strict=True):
        if tag.text:
            current = lists.setdefault(folded(tag.text), [tag.piece(is_heading=True)])
        current += [name.piece()] if name.text else []
    return [piece for part in lists.values() for piece in part]


def _by_lists(grid: _Grid, rows: list[str], mark: str, turned: bool) -> list[Piece] | None:
    columns = _turned(grid)
    across, down = (
        len({named_category(cell.text) for cell in cells} - {None}) for cells in (grid[0], columns[0])
    )
    is_labelled = sum(bool(re.search(r":(?: |$)", cell.text)) for cell in columns[0]) > 1
    # "Guests | Ann, Bo" is a heading and its list.
    holds_lists = len(columns) == 2 and sum("," in cell.text for cell in columns[1]) > len(grid) / 2
    if down > 1 or is_labelled or holds_lists:
        return None
    # A ruled line, as in Markdown, or capitals.
    is_marked = bool(re.fullmatch(r"[\s|:+]*[-=─][^\w]*", "".join(rows[grid[0][0].line :][:1])))
    is_marked |= all(cell.text.isupper() or cell.text.endswith((":", "?")) for cell in grid[0])
    hinted = {hinted_category(cell.text) for cell in grid[0][1:]} - {None}
    if (
        across > 1
        or (across and hinted and len(grid) > 2 and known_category(grid[0][0].text))
        or (is_marked and len(columns) > 2)
    ):
        return _headed(columns)
    # The same number of marks on each line is a saved spreadsheet, unless the lines are the three lists.
    is_even = len({rows[row[0].line - 1].count(mark) for row in grid}) == 1 and len(grid) > len(columns) > 2
    if (mark not in _RULINGS and not is_even) or sum(len(_filled(row)) > 1 for row in grid) * 2 < len(grid):
        return None
    evidence = _evidence(columns) - _evidence(grid)
    by_column = (evidence > 0 if evidence else len(grid) >= len(columns)) != turned
    lists = [_filled(cells) for cells in (columns if by_column else grid)]
    if any(known_category(cells[0].text) for cells in lists):
        pieces = _headed(lists)
    else:
        parts = [[cell.piece() for cell in cells] for cells in lists]
        open_lists(parts, are_cards=False)
        pieces = [piece for part in parts for piece in part]
    if abs(evidence) < 2 and not turned:
        pieces[-1].doubt = doubts.direction(by_column)
    return pieces


def _evidence(lists: _Grid) -> int:
    """That these are the lists: there are three, with no holes, and printed cards of one category in each."""
    mixed = any(len({usual_category(cell.text) for cell in cells} - {None}) > 1 for cells in lists)
    return 2 * (len(lists) == len(CATEGORIES)) - 3 * _has_holes(lists) - 4 * mixed


def _has_holes(lists: _Grid) -> bool:
    return any(not all(cell.text for cell in cells[: len(_filled(cells))]) for cells in lists)


def _headed(lists: _Grid) -> list[Piece]:
    pieces = []
    for top, *cells in lists:
        cards = [cell.piece() for cell in _filled(cells) if folded(cell.text) != folded(top.text)]
        if top.text:
            pieces.append(top.piece(is_heading=True))
        elif cards:
            cards[0].opens, cards[0].doubt = "", doubts.new_list(cards[0].text)
        pieces += cards
    return pieces
