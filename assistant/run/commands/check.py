"""`casefile check`: how far the likeliest case file can be trusted, and which passes to ask about."""

from collections.abc import Iterator

from assistant.deduction.check import Check, double_check
from assistant.language import Message
from assistant.record import Names
from assistant.run.commands.records import Answer, for_each_record
from assistant.run.commands.solve import describe, without_odds
from assistant.sheet.check import describe_trust, looks


@for_each_record
def command(names: Names, as_json: bool) -> Answer | str:
    """Say which passes to ask about before accusing, for each record in FILE (- is standard input)."""
    check = double_check(names.record)
    if check.trust is None:
        unchecked = without_odds(names.record, check.solution)
        return unchecked if as_json else describe(names, unchecked)
    if as_json:
        return {"cards": check.cards, "trust": check.trust, "ask": [doubt._asdict() for doubt in check.ask]}
    return "\n".join(_for_people(check, names))


def _for_people(check: Check, names: Names) -> Iterator[str]:
    language, cards = names.language, names.all_of(map(names.card, check.cards))
    if check.is_certain:
        yield Message("By the log, the case file holds %(cards)s.", cards=cards).text(language)
    else:
        yield Message("Likeliest in the case file: %(cards)s.", cards=cards).text(language)
    yield describe_trust(check).text(language)
    if check.ask:
        yield ""
        yield Message("Ask aloud, with all the cards. The others will guess that you are close.").text(
            language
        )
    for look in looks(check, names):
        yield "  " + " ".join(sentence.text(language) for sentence in (look.words, *look.notes))
    if check.question:
        cards = names.all_of(map(names.card, check.question))
        yield ""
        yield Message("To test it within the rules, ask about %(cards)s.", cards=cards).text(language)
