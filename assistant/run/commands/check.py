"""`casefile check`: how far the likeliest case file can be trusted, and which passes to ask about."""

from collections.abc import Iterator
from pathlib import Path

import click

from assistant.deduction.check import Check, double_check
from assistant.language import Message
from assistant.record import Names, Record
from assistant.run.commands.records import Answer, answer_each, file_argument, json_option, language_option
from assistant.run.commands.solve import describe, without_odds
from assistant.sheet.check import describe_trust, looks


@click.command("check")
@file_argument
@json_option
@language_option
def command(file: Path, as_json: bool, language: str) -> None:
    """Say which passes to ask about before accusing, for each record in FILE (- is standard input)."""

    def answer(record: Record) -> Answer:
        check, names = double_check(record), Names(record, language)
        if check.trust is None:
            unchecked = without_odds(record, check.solution)
            return unchecked if as_json else {"text": describe(names, unchecked)}
        if not as_json:
            return {"text": "\n".join(_for_people(check, names))}
        return {"cards": check.cards, "trust": check.trust, "ask": [doubt._asdict() for doubt in check.ask]}

    answer_each(file, as_json, language, answer, lambda _, result: str(result["text"]))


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
