"""Which lines are headings."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from assistant.record.deck import CATEGORIES
from assistant.record.paste import doubts
from assistant.record.paste.cells import bare, names_in
from assistant.record.paste.lines import Line
from assistant.record.paste.pieces import Piece
from assistant.record.paste.words import (
    hinted_category,
    is_plural,
    known_category,
    named_category,
    usual_category,
)

_SURE_MARKS = {"ruled", "underlined", "colon", "edit"}


@dataclass
class Section:
    """A heading and the lines under it. Only a text's first section has no heading."""

    heading: Piece | None
    lines: list[Line] = field(default_factory=list)
    # The heading's line, unless the cards start on it.
    top: Line | None = None


def sections_of(lines: list[Line]) -> list[Section]:
    tops = _marked(lines)
    tops |= _named(lines, tops)
    tops |= _by_contrast(lines, tops)
    strangers = _strangers(lines, tops)
    tops |= strangers
    sections = [Section(None)]
    for index, line in enumerate(lines):
        if index in tops:
            sections.append(Section(Piece(bare(line.text), "heading", line.number), top=line))
        elif inline := _inline(line, sections[-1]):
            heading = Piece(inline[0], "heading", line.number)
            sections.append(Section(heading, [replace(line, text=inline[1], gap=False)]))
        else:
            sections[-1].lines.append(line)
    guessed = [
        part.heading for part in sections if part.heading and any(part.top is lines[at] for at in strangers)
    ]
    for piece in guessed:
        piece.doubt = doubts.first_lines(guessed)
    return _with_unmarked(sections)


def paragraphs_of(lines: Sequence[Line]) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    for line in lines:
        if line.gap or not paragraphs or (line.restarts and paragraphs[-1][-1].bullet == line.bullet):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _stands_alone(line: Line) -> bool:
    return len(line.names) == 1 and not line.labelled and not usual_category(line.names[0])


def _marked(lines: list[Line]) -> set[int]:
    marked = {index for index, line in enumerate(lines) if line.marks & _SURE_MARKS}
    # "Rope:" on every line of a clue sheet is a place to write.
    alike = {index for index in marked if {index - 1, index + 1} <= marked}
    cards = {
        lines[index].style
        for index in alike
        if len({line.style for line in lines[index - 1 : index + 2]}) == 1
    }
    marked = {index for index in marked if lines[index].style not in cards}
    known = {index for index, line in enumerate(lines) if _stands_alone(line) and known_category(line.text)}
    # "Category 1: Suspects"
    known |= {index for index, line in enumerate(lines) if line.labelled and known_category(line.labelled[1])}
    # Where the headings have no bullet, "- Rum" is a drink.
    if sum(not lines[index].bullet for index in known | marked) > 1:
        known = {index for index in known if not lines[index].bullet or lines[index].gap}
    # It is one too where "Rooms" follows.
    last = {hinted_category(lines[index].text): lines[index].text for index in sorted(known | marked)}
    for index in list(known):
        line = lines[index]
        if not (line.gap or line.marks or line.text == last[hinted_category(line.text)]):
            known.remove(index)
    return marked | known


def _named(lines: list[Line], tops: set[int]) -> set[int]:
    """Such as "Our weapons", if no other heading has taken the category."""
    taken = {hinted_category(lines[index].text) for index in tops}
    taken |= {named_category(line.labelled[0]) for line in lines if line.labelled}
    found: dict[str, int] = {}
    for index, line in sorted(enumerate(lines[:-1]), key=lambda pair: not pair[1].gap):
        category = hinted_category(line.text) if line.marks else named_category(line.text)
        if category and category not in taken and (_stands_alone(line) or line.is_prose):
            found.setdefault(category, index)
    is_one_of_many = len(found) + len(taken - {None}) > 1
    return {index for index in found.values() if is_one_of_many or lines[index].gap}


def _by_contrast(lines: list[Line], tops: set[int]) -> set[int]:
    """Lines that look like each other, and unlike the two or more cards that follow each."""
    ends = [line.gap for line in lines[1:]] + [True]
    looks: list[Callable[[int], Hashable]] = [
        lambda index: lines[index].style,
        lambda index: (lines[index].style, len(lines[index].names) > 1),
        lambda index: (lines[index].style, lines[index].gap and ends[index]),
    ]
    usual = {index for index in tops if hinted_category(lines[index].text)}
    for look in looks:
        seen = [look(index) for index in range(len(lines))]
        for style in dict.fromkeys(seen):
            alike = [index for index, other in enumerate(seen) if other == style]
            spans = [(start, end) for start, end in pairwise([*alike, len(lines)]) if end > start + 1]
            found = {start for start, _ in spans}
            if (
                len(found) > 1
                # The rest are a title or a farewell.
                and all(index < min(found) or index > max(found) for index in set(alike) - found)
                and all(_stands_alone(lines[index]) for index in found)
                and all(sum(len(line.names) for line in lines[start + 1 : end]) > 1 for start, end in spans)
                and (found & usual if usual else _opens_the_lists(lines, alike, found))
            ):
                return found
    return set()


def _opens_the_lists(lines: list[Line], alike: list[int], found: set[int]) -> bool:
    has_labels = sum(bool(line.labelled and len(names_in(line.labelled[1])) > 1) for line in lines) > 1
    # Two names in capitals among the others are no headings.
    return not has_labels and min(found) <= 3 and len(alike) - len(found) <= 3 and _are_apart(lines, found)


def _are_apart(lines: list[Line], found: set[int]) -> bool:
    starts = {index for index, line in enumerate(lines) if line.gap and index > min(found)}
    return len(found) >= len(CATEGORIES) and (not starts or bool(starts & found))


def _strangers(lines: list[Line], tops: set[int]) -> set[int]:
    """In one unbroken run, the unknown word that stands before each category's first printed card."""
    if len(tops) >= len(CATEGORIES) or any(line.gap or len(line.names) > 1 for line in lines[1:]):
        return set()
    firsts: dict[str | None, int] = {}
    for index, line in enumerate(lines):
        firsts.setdefault(usual_category(line.names[0]), index)
    taken = {hinted_category(lines[index].text) for index in tops}
    found = {firsts.get(category, 0) - 1 for category in CATEGORIES if category not in taken}
    are_words = all(
        index >= 0
        and _stands_alone(lines[index])
        and (" " not in lines[index].names[0] or hinted_category(lines[index].text))
        for index in found
    )
    is_likely = are_words and (len(found) > 1 or all(is_plural(lines[index].text) for index in found))
    return found - tops if is_likely else set()


def _inline(line: Line, above: Section) -> tuple[str, str] | None:
    """The heading that starts a line, and the rest."""
    is_free = not above.top or not hinted_category(above.top.text) or (line.gap and bool(above.lines))
    label, rest = line.labelled or ("", "")
    if not label and is_free and len(line.names) > 1:
        # No mark at all, or only a cell's edge.
        found = re.fullmatch(r"[\s|]*([^\t|]+)[\t|](.*)" if "\t" in line.text else r"(\w+) (\D.*)", line.text)
        is_heading = found and named_category(found[1]) and names_in(found[2])
        return (bare(found[1]), found[2]) if found and is_heading else None
    if not label or not names_in(rest) or usual_category(label):
        return None
    is_list = len(names_in(rest)) > 1 or bool(re.search(r" (?:and|og) ", rest) and hinted_category(label))
    if known_category(label) or (is_list and (is_free or named_category(label))):
        return label, rest
    unnumbered = label.rstrip("0123456789 #")
    return (unnumbered, rest) if is_free and known_category(unnumbered) else None


def _with_unmarked(sections: list[Section]) -> list[Section]:
    """Where headings start paragraphs, the first line of another paragraph is one too."""
    models = [section for section in sections if section.top and section.lines and not section.lines[0].gap]
    models = [section for section in models if section.top and hinted_category(section.top.text)]
    if not models:
        return sections
    styles = {section.top.style for section in models if section.top}
    result: list[Section] = []
    guessed: list[Piece] = []
    count = sum(bool(section.heading and section.lines) for section in sections)
    below = max(
        count, sum(len(part) > 1 for section in sections[1:] for part in paragraphs_of(section.lines))
    )
    for section in sections:
        result.append(replace(section, lines=[]))
        paragraphs = paragraphs_of(section.lines)
        # Above the first heading, there is room only for the lists that are missing.
        titles = [] if section.heading else paragraphs[: max(0, len(paragraphs) + below - len(CATEGORIES))]
        for paragraph in paragraphs:
            first, *rest = paragraph
            is_list = sum(len(line.names) for line in rest) > 1 and not any(
                line.is_prose for line in paragraph
            )
            is_apart = first.gap and (result[-1].lines or not result[-1].heading)
            is_wanted = first.style in styles and paragraph not in titles
            is_unlike = is_list and first.style != rest[0].style and not first.bullet
            if is_list and is_apart and _stands_alone(first) and (is_wanted or is_unlike):
                guessed.append(Piece(first.names[0], "heading", first.number))
                result.append(Section(guessed[-1], rest, first))
            else:
                result[-1].lines += paragraph
    for piece in guessed:
        is_likely = hinted_category(piece.text) or is_plural(piece.text)
        if count + len(guessed) > len(CATEGORIES) or not is_likely:
            piece.doubt = doubts.guessed_heading(piece.text)
    return result
