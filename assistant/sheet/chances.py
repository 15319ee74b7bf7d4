"""Odds as people read them. One that isn't certain never reads as 0% or 100%."""

from assistant.language import Message

SHADES = 8


def percent_figure(chance: float) -> str:
    """For a chance that is neither certain nor impossible."""
    rounded = round(chance * 100)
    return "<1" if rounded < 1 else ">99" if rounded > 99 else str(rounded)


def percent(chance: float) -> Message:
    return Message("%(figure)s%%", figure=percent_figure(chance))


def shade(chance: float) -> int:
    """From 1 to `SHADES`."""
    return min(SHADES, 1 + int(chance * SHADES))


def in_words(chance: float) -> Message:
    if chance < 0.005:
        return Message("Very unlikely, but still possible.")
    if chance > 0.995:
        return Message("Almost certain, but not proven.")
    if 0.45 <= chance <= 0.55:
        return Message("About an even chance.")
    if chance < 0.27:
        return Message("Unlikely: about 1 chance in %(count)s.", count=round(1 / chance))
    if chance > 0.9:
        count = round(1 / (1 - chance))
        return Message("Very likely: about %(most)s chances in %(count)s.", most=count - 1, count=count)
    if chance < 0.5:
        return Message("Possible: about %(some)s chances in 10.", some=round(chance * 10))
    return Message("Likely: about %(some)s chances in 10.", some=round(chance * 10))
