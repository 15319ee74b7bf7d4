"""The `why` command: for each card whose place is certain, the entries that force it and the reasoning."""

import textwrap

import click

from assistant.deduction import Budget, certainties
from assistant.deduction.why import Explanation, Fact, explain_each, sentences
from assistant.language import Message, UserError
from assistant.record import Card, Names, Record
from assistant.record.errors import quoted
from assistant.run.commands.records import Answer, for_each_record

_SEARCH_UNITS = 1_500_000


@for_each_record
@click.argument("card", required=False)
def command(names: Names, as_json: bool, card: Card | None) -> Answer | str:
    """Explain where CARD is, or every card whose place is certain."""
    answer = _answer(names.record, card, names)
    return answer if as_json else _describe(answer, card, names)


def _answer(record: Record, only: Card | None, names: Names) -> Answer:
    if only is not None and only not in record.cards:
        raise UserError(Message("%(card)s is not in the deck", card=quoted(only)))
    solution = certainties(record, Budget(_SEARCH_UNITS))
    if solution.consistent is False:
        return {"why": {}, "consistent": False}
    places = {card: solution.place_of(card) for card in record.cards if only in (None, card)}
    facts = [Fact(card, place, True) for card, place in places.items() if place is not None]
    why = {
        fact.card: _reason(str(fact.place), explanation, names)
        for fact, explanation in zip(facts, explain_each(record, facts), strict=True)
        if explanation
    }
    cut_short = solution.too_hard or any("too_hard" in reason for reason in why.values())
    return {"why": why, "too_hard": True} if cut_short else {"why": why}


def _reason(place: str, explanation: Explanation, names: Names) -> Answer:
    steps = ["  " * sentence.depth + sentence.text for sentence in sentences(explanation.steps, names)]
    reason = {"place": place, "entries": list(explanation.entries), "steps": steps}
    return reason if explanation.complete else {**reason, "too_hard": True}


def _describe(answer: Answer, only: Card | None, names: Names) -> str:
    blocks = []
    for card, reason in answer["why"].items():
        place = int(reason["place"]) if reason["place"].isdecimal() else reason["place"]
        steps = textwrap.indent("\n".join(reason["steps"]), "  ")
        blocks.append(f"{names.card(card)}: {names.place(place)}\n{steps}")
    if remark := _remark(answer, only, names):
        blocks.append(remark.text(names.language))
    return "\n".join(blocks)


def _remark(answer: Answer, only: Card | None, names: Names) -> Message | None:
    if "consistent" in answer:
        return Message(
            "The log can't be true, so nothing follows from it. The solve command shows what clashes."
        )
    if "too_hard" in answer:
        return Message("This record is too hard to explain in full. What is shown is proven.")
    if answer["why"]:
        return None
    if only is None:
        return Message("No card's place is certain yet.")
    return Message("It isn't certain yet where %(card)s is.", card=names.phrase(only))
