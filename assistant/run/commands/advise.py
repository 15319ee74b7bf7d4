"""The `advise` command: what to ask and whether to accuse, for each record."""

from assistant import advice
from assistant.deduction import fits
from assistant.language import Message
from assistant.record import Names, Record
from assistant.run.commands.records import Answer, for_each_record


@for_each_record
def command(names: Names, as_json: bool) -> Answer | str:
    """Say what to ask, and whether to accuse."""
    try:
        result = advice.advise(names.record)
    except advice.NoAdvice as refusal:
        return _without_advice(names.record) if as_json else refusal.message.text(names.language)
    return _as_json(result, names) if as_json else _for_people(result, names)


def _without_advice(record: Record) -> Answer:
    """An impossible log is an answer, not an error, and so is one that is too hard."""
    outcome: Answer = (
        {"consistent": False} if fits(record) is False else {"consistent": None, "too_hard": True}
    )
    return {**outcome, "questions": []}


def _as_json(result: advice.Advice, names: Names) -> Answer:
    verdict = result.accuse
    return {
        "questions": [
            {"cards": item.cards, "score": item.score, "reason": advice.describe_question(item, names)}
            for item in result.questions
        ],
        "accuse": {"cards": verdict.cards, "chance": verdict.chance, "now": verdict.now, "odds": verdict.odds}
        | ({} if verdict.set_off is None else {"set_off": verdict.set_off}),
    }


def _for_people(result: advice.Advice, names: Names) -> str:
    timing = [advice.describe_timing(result.accuse, names)] if result.playing else []
    sections = {
        Message("When to accuse"): [advice.describe_guess(result.accuse, names), *timing],
        Message("What to ask"): _questions(result, names),
        Message("Who is close, on a hunch"): [
            " ".join(advice.describe_rival(rival, names)) for rival in result.rivals
        ],
        Message("Hunches"): [_hunch(hunch, names) for hunch in result.hunches],
    }
    return "\n\n".join(
        "\n  ".join([title.text(names.language), *lines]) for title, lines in sections.items() if lines
    )


def _questions(result: advice.Advice, names: Names) -> list[str]:
    width = max(len(_asked(item, names)) for item in result.questions)
    lines = []
    for item in result.questions:
        lines.append(
            f"{item.score:4.0f}  {_asked(item, names):{width}}  {advice.describe_question(item, names)}"
        )
        if item.instead:
            honest = Message("An honest question there: %(cards)s.", cards=_asked(item.instead, names))
            lines.append(f"{'':{width + 8}}{honest.text(names.language)}")
    return lines


def _asked(question: advice.Suggestion, names: Names) -> str:
    return ", ".join(map(names.card, question.cards))


def _hunch(hunch: advice.Hunch, names: Names) -> str:
    chance, odds = advice.percent(hunch.chance, names), advice.percent(hunch.odds, names)
    figures = Message("Hunch: %(chance)s. Odds: %(odds)s.", chance=chance, odds=odds).text(names.language)
    return f"{advice.describe_hunch(hunch, names)} {figures} {advice.describe_tell(hunch, names)}"
