"""`casefile solve`: where each card can lie, and how likely each place is."""

from collections.abc import Iterable, Mapping

from assistant.deduction import Solution, solve
from assistant.deduction.clues import Layout
from assistant.deduction.mistakes import conflict_and_repairs
from assistant.language import Message
from assistant.record import CASE_FILE, Card, Names, Record
from assistant.run.commands.records import Answer, for_each_record


@for_each_record
def command(names: Names, as_json: bool) -> Answer | str:
    """Print the odds of every card's place, for each record in FILE (- is standard input)."""
    answer = _answer(names.record)
    return answer if as_json else describe(names, answer)


def without_odds(record: Record, solution: Solution) -> Answer:
    """For a record that is impossible, or too hard."""
    if solution.consistent is False:
        conflict, repairs = conflict_and_repairs(record)
        return {"consistent": False, "conflict": list(conflict), "repairs": list(repairs)}
    places = Layout(record).places
    possible = {
        card: [str(place) for place in places if place in left] for card, left in solution.possible.items()
    }
    return {"consistent": None, "too_hard": True, "possible": possible}


def _answer(record: Record) -> Answer:
    solution = solve(record)
    if solution.odds is None:
        return without_odds(record, solution)
    answer: Answer = {"consistent": True, "exact": solution.margin is None, "deals": solution.deals}
    if solution.margin is not None:
        answer["margin"] = solution.margin
    odds = {
        card: {str(place): share for place, share in shares.items()} for card, shares in solution.odds.items()
    }
    return answer | {"odds": odds}


def describe(names: Names, answer: Answer) -> str:
    if answer["consistent"] is False:
        return "\n".join(message.text(names.language) for message in _impossible(names, answer))
    place_names = {str(place): names.place(place) for place in Layout(names.record).places}
    if answer["consistent"] is None:
        head = [Message("This record is too hard to solve in full. These places are not yet ruled out.")]
        rows = {
            card: names.one_of(place_names[place] for place in places)
            for card, places in answer["possible"].items()
        }
    else:
        head = [_case_file(names, answer["odds"]), _basis(answer)]
        rows = {
            card: ", ".join(
                _with_odds(names, place_names[place], share)
                for place, share in sorted(shares.items(), key=lambda item: -round(item[1], 9))
            )
            for card, shares in answer["odds"].items()
        }
    return "\n".join([*(message.text(names.language) for message in head), *_aligned(names, rows)])


def _impossible(names: Names, answer: Answer) -> Iterable[Message]:
    yield Message("The log can't be true. Entries are counted from 0.")
    if answer["conflict"]:
        yield Message("Entries that clash: %(entries)s.", entries=names.all_of(map(str, answer["conflict"])))
    if answer["repairs"]:
        yield Message(
            "The log fits without entry %(entries)s.", entries=names.one_of(map(str, answer["repairs"]))
        )


def _case_file(names: Names, odds: Mapping[Card, Mapping[str, float]]) -> Message:
    shares = {card: places.get(CASE_FILE, 0) for card, places in odds.items()}
    best = [max(cards, key=lambda card: round(shares[card], 9)) for cards in names.record.deck.values()]
    cards = names.all_of(_with_odds(names, names.card(card), shares[card]) for card in best)
    if all(shares[card] == 1 for card in best):
        return Message("Solved. The case file holds %(cards)s.", cards=cards)
    return Message("Likeliest in the case file: %(cards)s.", cards=cards)


def _basis(answer: Answer) -> Message:
    if not answer["exact"]:
        return Message("There are too many deals to count, so the odds are estimates within 2 points.")
    # Spaces group digits in every language, where commas and full stops don't.
    count = f"{answer['deals']:_}".replace("_", " ")
    return Message("Deals that fit the log: %(count)s.", count=count)


def _with_odds(names: Names, name: str, share: float) -> str:
    if share == 1:
        return name
    percent = "<1" if share < 0.01 else ">99" if share > 0.99 else round(share * 100)
    return Message("%(name)s %(percent)s%%", name=name, percent=percent).text(names.language)


def _aligned(names: Names, rows: Mapping[Card, str]) -> Iterable[str]:
    width = max(len(names.card(card)) for card in rows)
    for category, cards in names.record.deck.items():
        yield ""
        yield names.category(category)
        for card in cards:
            yield f"  {names.card(card):<{width}}  {rows[card]}"
