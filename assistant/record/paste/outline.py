"""Reads a text that is no table: lists under headings, or else paragraphs or lines."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from assistant.record.deck import CATEGORIES
from assistant.record.paste import doubts
from assistant.record.paste.cards import cards_on, runs_into
from assistant.record.paste.cells import cuts
from assistant.record.paste.headings import Section, paragraphs_of, sections_of
from assistant.record.paste.lines import Line
from assistant.record.paste.pieces import Piece
from assistant.record.paste.words import hinted_category, is_plural, usual_category

_USUAL = len(CATEGORIES)


def read_outline(lines: list[Line]) -> list[Piece]:
    above, *sections = sections_of(lines)
    filled = [section for section in sections if _size(section.lines)]
    usual = [section for section in sections if section.heading and hinted_category(section.heading.text)]
    if not usual and len(filled) < 2 and all(section.top for section in sections):
        # A lone unknown heading is the title of the whole.
        tops = [section.top for section in sections if section.top]
        return sorted(set_aside(tops) + _unheaded([line for line in lines if line not in tops]), key=_line)
    # A title with a line or two under it.
    while (
        len(filled) > _USUAL and sections[0] not in usual and sections[0].top and _size(sections[0].lines) < 2
    ):
        title = sections.pop(0)
        above.lines += [line for line in (title.top, *title.lines) if line]
        filled = [section for section in filled if section is not title]
    missing = _USUAL - len({hinted_category(s.heading.text) or s.heading.text for s in filled if s.heading})
    pieces = _above(above.lines, missing > 0)
    for section in sections:
        if section.heading and section not in filled and section not in usual:
            section.heading.role = "out"
            if any(piece.role == "card" for piece in pieces):
                section.heading.doubt = doubts.left_out(section.heading.text)
        pieces += _under(section, missing > 0, is_last=section is sections[-1])
    if filled and usual and not above.lines:
        _doubt_title(filled[0], usual[0], pieces)
    return pieces


def _doubt_title(first: Section, usual: Section, pieces: list[Piece]) -> None:
    """An unknown first heading may be the title of the whole, with the real one right under it."""
    if first is usual or not (first.top and usual.top and first.lines[0].style == usual.top.style):
        return
    card = next(piece for piece in pieces if piece.role == "card")
    is_unlike = first.top.style != usual.top.style or len(first.top.text.split()) > len(
        usual.top.text.split()
    )
    if is_unlike and not usual_category(card.text):
        card.doubt = doubts.like_heading(card.text)


def _line(piece: Piece) -> int:
    return piece.line


def _size(lines: Sequence[Line]) -> int:
    return sum(len(line.names) for line in lines if not line.is_prose)


def set_aside(lines: Sequence[Line], is_doubtful: bool = False) -> list[Piece]:
    pieces = [Piece(line.text.strip(), "out", line.number) for line in lines]
    doubted = [piece for piece, line in zip(pieces, lines, strict=True) if is_doubtful and not line.is_prose]
    for piece in doubted:
        piece.doubt = doubts.left_out(" / ".join(piece.text for piece in doubted))
    return pieces


def _above(lines: list[Line], is_list_missing: bool) -> list[Piece]:
    """What stands above the first heading is a title or a greeting, unless the deck lacks a list."""
    *titles, last = paragraphs_of(lines) or [[]]
    if is_list_missing and _size(last) > 1:
        pieces = _list_of(last, False)
        start = next(piece for piece in pieces if piece.role == "card")
        start.doubt = doubts.unheaded(start.text)
        return set_aside([line for title in titles for line in title]) + pieces
    names = [name for line in lines for name in line.names]
    return set_aside(
        lines, any(_size(part) > 3 for part in (*titles, last)) or any(map(usual_category, names))
    )


def _under(section: Section, is_list_missing: bool, is_last: bool) -> list[Piece]:
    pieces = [section.heading] if section.heading else []
    paragraphs = paragraphs_of(section.lines)
    while paragraphs and not _size(paragraphs[0]) and section.top:
        pieces += set_aside(paragraphs.pop(0))
    first, *others = paragraphs or [[]]
    is_inline = not section.top
    if is_inline and len(first[0].names) > 1:
        # The list ended with its line, unless that was wrapped.
        ends = (at + 1 for at, pair in enumerate(pairwise(first)) if not _goes_on(*pair))
        end = next(ends, len(first))
        first, others = first[:end], [part for part in (first[end:], *others) if part]
    pieces += _list_of(first, is_inline)
    for paragraph in others:
        is_alike = bool(paragraph[0].bullet) and paragraph[0].style == first[-1].style
        has_printed = any(usual_category(name) for line in paragraph for name in line.names)
        is_list = _size(paragraph) > (1 if is_list_missing else 2)
        if not _size(paragraph) or (is_last and not (is_alike or has_printed or is_list)):
            pieces += set_aside(paragraph, is_doubtful=True)
            continue
        more = _list_of(paragraph, False)
        start = next(piece for piece in more if piece.role == "card")
        if is_list_missing and is_list:
            start.opens, start.doubt = "", doubts.new_list(start.text)
        elif not is_alike or is_list:
            start.doubt = doubts.after_gap(start.text)
        pieces += more
    return pieces


def _goes_on(line: Line, following: Line) -> bool:
    return runs_into(line, following) or (len(following.names) > 1 and not following.is_prose)


def _list_of(lines: list[Line], is_inline: bool) -> list[Piece]:
    """A sentence among the cards is left out."""
    tail = _after_bullets(lines)
    prose = [line for line in lines[is_inline:] if line.is_prose or line in tail]
    pieces = set_aside(prose)
    for piece in pieces:
        # A short one may be a card, such as "Boo!".
        if len(piece.text.split()) < 5 and not is_inline:
            piece.doubt = doubts.left_out(piece.text)
    cards = cards_on([line for line in lines if line not in prose], is_inline)
    if is_inline:
        for before, card in pairwise(cards):
            above = next(line for line in lines if line.number == before.line)
            is_broken = card.line != before.line and len(above.names) > 1 and card.text[0].islower()
            if is_broken and before.text[0].isupper() and not above.text.endswith((",", ";")):
                card.doubt = doubts.as_two(f"{before.text} {card.text}")
    return sorted(pieces + cards, key=_line)


def _after_bullets(lines: list[Line]) -> list[Line]:
    """Up to two plain lines under a list whose cards all have bullets, unless they name a printed card."""
    bulleted = list(takewhile(lambda line: line.bullet, lines))
    rest = lines[len(bulleted) :]
    has_cards = any(line.bullet or any(map(usual_category, line.names)) for line in rest)
    return rest if len(bulleted) > 1 and len(rest) < 3 and not has_cards else []


def _unheaded(lines: list[Line]) -> list[Piece]:
    """A list is a paragraph, or else a line."""
    by_line: list[list[Line]] = []
    for before, line in zip([None, *lines], lines, strict=False):
        if before and runs_into(before, line):
            by_line[-1].append(line)
        else:
            by_line.append([line])
    readings = [_trimmed(groups) for groups in (paragraphs_of(lines), by_line)]
    readings = [groups for groups in readings if len(groups) > 1 and all(_size(part) > 1 for part in groups)]
    if not readings:
        return _by_printed_cards(_list_of(lines, False))
    groups = min(readings, key=lambda groups: len(groups) != _USUAL)
    rest = [line for line in lines if all(line not in group for group in groups)]
    lists = [_list_of(group, False) for group in groups]
    is_bulleted = all(group[0].bullet for group in groups)
    is_along = all(len(group[0].names) > 1 and "\t" not in group[0].text for group in groups)
    cards = [[piece for piece in part if piece.role == "card"] for part in lists]
    open_lists(cards, is_bulleted or (is_along and not _are_strangers(cards)))
    # "Tools Rope, Axe": a heading that ran into its first card.
    if all(any(usual_category(right) for _, right in cuts(part[0].text)) for part in cards):
        for first, *_ in cards:
            first.doubt = first.doubt or doubts.as_one(first.text)
    is_doubtful = _size(rest) > 2 or any(line.number > groups[0][0].number for line in rest)
    return sorted(set_aside(rest, is_doubtful) + [piece for part in lists for piece in part], key=_line)


def _trimmed(groups: list[list[Line]]) -> list[list[Line]]:
    """Without a title before the lists and a farewell after them."""
    groups = [group for group in groups if _size(group)]
    for end in (0, -1):
        while len(groups) > 1:
            sizes = sorted(map(_size, groups))
            is_extra = len(groups) > _USUAL and _size(groups[end]) == 2 < sizes[-_USUAL]
            if _size(groups[end]) > 1 and not is_extra:
                break
            groups.pop(end)
    return groups


def _by_printed_cards(pieces: list[Piece]) -> list[Piece]:
    """One run of names shows its lists only if a printed card stands on both sides of each border."""
    cards = [piece for piece in pieces if piece.role == "card"]
    usual = [usual_category(card.text) for card in cards]
    starts = [
        card
        for card, pair in zip(cards[1:], pairwise(usual), strict=True)
        if all(pair) and len(set(pair)) > 1
    ]
    if len(starts) == _USUAL - 1:
        for card in starts:
            card.opens = ""
    return pieces


def _are_strangers(lists: Sequence[Sequence[Piece]]) -> bool:
    return all(len(cards) > 1 and usual_category(cards[1].text) for cards in lists)


def open_lists(lists: Sequence[Sequence[Piece]], are_cards: bool) -> None:
    """Starts lists whose first names carry no mark, and weighs whether those are headings anyway."""
    firsts = [cards[0] for cards in lists]
    for first in firsts:
        first.opens = ""
    if are_cards or any(usual_category(first.text) for first in firsts) or min(map(len, lists)) < 3:
        return
    # Headings are alike: one word each where the cards have more, plurals, or strangers among printed cards.
    lengths = [len(card.text.split()) for card in lists[0][1:]]
    are_words = all(" " not in first.text for first in firsts) and max(lengths) > 1
    are_plurals = all(is_plural(first.text) for first in firsts)
    for first in firsts:
        first.role = "heading" if are_words or are_plurals or _are_strangers(lists) else "card"
    for first in firsts:
        first.doubt = doubts.first_lines(firsts)
