"""Puts the advice into sentences. Every result is plain text."""

from collections.abc import Iterable, Iterator

from assistant.advice import weights
from assistant.advice.accusing import Verdict
from assistant.advice.hindsight import AskedQuestion, Review
from assistant.advice.opponents import Rival
from assistant.advice.questions import Suggestion
from assistant.advice.showing import Showing
from assistant.advice.tells import Hunch
from assistant.language import Message
from assistant.record import Card, Names


def percent(chance: float, names: Names) -> str:
    """Never 0% or 100% for what is only nearly so. For running text: the screen has `sheet.chances`."""
    if 0 < chance < 0.01:
        return Message("under 1%%").text(names.language)
    number = round(chance * 100) if chance == 1 else min(99, round(chance * 100))
    return Message("%(number)s%%", number=number).text(names.language)


def describe_question(suggestion: Suggestion, names: Names) -> str:
    reason = suggestion.reason
    cards = _cards(reason.cards, names)
    why = {
        "bluffs": Message("A bluff: nobody can answer, so you learn nothing. It may mislead the others."),
        "peeks": Message("A bluff: nobody can answer, so you get to look at a face-down card."),
        "waits": Message("You already know where all of these cards are."),
        "unpromising": Message("A hunch says that the answer will teach you little."),
        "isolates": Message("You hold the rest, so the answer can only be about %(cards)s.", cards=cards),
        "presses": Message("Follows up on %(cards)s, which someone else has passed on.", cards=cards),
        "tests": Message("Tests %(cards)s, which may be in the case file.", cards=cards),
        "locates": Message("Tries to place %(cards)s, which can't be in the case file.", cards=cards),
    }[reason.kind]
    if reason.chance == 1:
        return _text([why, Message("Any answer settles the case.")], names)
    if reason.chance:
        odds = percent(reason.chance, names)
        return _text(
            [why, Message("The odds that it settles the case are at least %(odds)s.", odds=odds)], names
        )
    return why.text(names.language)


def describe_guess(verdict: Verdict, names: Names) -> str:
    """The best guess with its odds, and the hunch apart from them."""
    cards = _cards(verdict.cards, names)
    # An estimate can come to 0 or 1 without proof.
    odds = percent(min(max(verdict.odds, 0.001), 0.999), names)
    values = {"cards": cards, "odds": odds, "chance": percent(verdict.chance, names)}
    if verdict.proven:
        message = Message("The case file holds %(cards)s.", cards=cards)
    elif verdict.exact:
        message = Message("Best guess: %(cards)s. Exact odds: %(odds)s. Hunch: %(chance)s.", **values)
    else:
        message = Message("Best guess: %(cards)s. Estimated odds: %(odds)s. Hunch: %(chance)s.", **values)
    return message.text(names.language)


def describe_difference(verdict: Verdict, favourites: Iterable[Card | None], names: Names) -> str:
    """Why the guess leaves out a card that the sheet's top line shows. Empty if it doesn't."""
    others = tuple(card for card in favourites if card and card not in verdict.cards)
    message = Message(
        "The sheet's top line shows %(cards)s, going by the odds of each card alone. "
        "This guess is a hunch about the whole case file, and also weighs how the others play.",
        cards=_cards(others, names),
    )
    return message.text(names.language) if others else ""


def describe_timing(verdict: Verdict, names: Names) -> str:
    """Whether to go now, for someone who is still playing."""
    lines = [describe_step(verdict, names)]
    if verdict.set_off:
        named = Message("The cards to name are %(cards)s.", cards=_cards(verdict.cards, names))
        lines.append(named.text(names.language))
    return " ".join([*lines, describe_risk(verdict, names)]).strip()


def describe_step(verdict: Verdict, names: Names) -> str:
    """The timing alone, for a place that shows the cards beside it."""
    if verdict.set_off and verdict.proven:
        message = Message("Set off for the centre, and accuse.")
    elif verdict.set_off:
        message = Message("A gamble: set off for the centre, on a hunch.")
    elif verdict.goes and verdict.arrived and verdict.proven:
        message = Message("You are in the centre. Accuse on your turn.")
    elif verdict.goes and verdict.arrived:
        message = Message("A gamble: accuse on your turn, on a hunch.")
    elif verdict.goes and not verdict.proven:
        message = Message("A gamble: accuse now, on a hunch.")
    elif verdict.goes:
        message = Message("Accuse now.") if verdict.in_turn else Message("Accuse when it is your turn.")
    elif verdict.ready:
        message = Message("On your turn, ask first. Then it may be time to gamble on a hunch.")
    elif verdict.set_off is None:
        message = Message("Don't accuse yet. Keep asking.")
    else:
        message = Message("Don't set off for the centre yet. Keep asking.")
    return message.text(names.language)


def describe_risk(verdict: Verdict, names: Names) -> str:
    """Empty unless the next step is a gamble."""
    if verdict.proven or not verdict.goes:
        return ""
    lines = [Message("If it is wrong you are out, but waiting is a risk too.")]
    if verdict.set_off:
        lines.append(Message("Check the advice again when you get there."))
    return _text(lines, names)


def describe_danger(rivals: Iterable[Rival], names: Names) -> str:
    """One short warning for the whole table. Empty if none is due."""
    close = [rival.seat for rival in rivals if rival.about_to_win]
    if len(close) > 1:
        return Message("Hunch: %(count)s players may be about to win.", count=len(close)).text(names.language)
    warnings = (
        Message("Hunch: %(player)s may be about to win.", player=names.player(seat)) for seat in close
    )
    return _text(warnings, names)


def describe_rival(rival: Rival, names: Names) -> list[str]:
    """A warning if one is due, then what they can know of the case file, and of my hand."""
    player = names.player(rival.seat)
    lines = [Message("%(player)s may be about to win.", player=player)] if rival.about_to_win else []
    if rival.case_files == 1:
        lines.append(Message("%(player)s can probably name the whole case file.", player=player))
    else:
        lines.append(
            Message(
                "%(player)s is down to about %(count)s case files.", player=player, count=rival.case_files
            )
        )
        if rival.solved:
            parts = (Message("the “%(category)s” part", category=names.category(one)) for one in rival.solved)
            solved = names.all_of(part.text(names.language) for part in parts)
            lines.append(Message("Has probably solved %(categories)s.", categories=solved))
    if rival.knows:
        lines.append(Message("Can know that you hold %(cards)s.", cards=_cards(rival.knows, names)))
    if rival.may_know:
        cards = _cards(rival.may_know, names)
        lines.append(Message("Can probably work out that you hold %(cards)s.", cards=cards))
    return [line.text(names.language) for line in lines]


def describe_hunch(hunch: Hunch, names: Names) -> str:
    """The hunch itself, without its figures or its reason."""
    card, probable = names.phrase(hunch.card), hunch.chance >= weights.PROBABLE
    if isinstance(hunch.place, int):
        player = names.player(hunch.place)
        if probable:
            message = Message("%(player)s probably holds %(card)s.", player=player, card=card)
        else:
            message = Message("%(player)s may well hold %(card)s.", player=player, card=card)
    elif probable:
        message = Message("The case file probably holds %(card)s.", card=card)
    else:
        message = Message("The case file may well hold %(card)s.", card=card)
    return message.text(names.language)


def describe_tell(hunch: Hunch, names: Names) -> str:
    """The reason for a hunch."""
    tell = hunch.reason
    players = [names.player(seat) for seat in tell.seats] or [""]
    values = {
        "card": names.phrase(hunch.card),
        "player": players[0],
        "other": players[-1],
        "players": names.all_of(players),
        "times": _times(tell.times),
    }
    return {
        "repeated": Message("%(player)s has asked about %(card)s %(times)s.", **values),
        "shared": Message("%(players)s have each asked about %(card)s.", **values),
        "pressed": Message("%(player)s asked about %(card)s after a pass on that card.", **values),
        "others_dropped": Message(
            "For each other candidate, a player stopped asking once they got an answer."
        ),
        "dropped": Message("%(player)s stopped asking about %(card)s once %(other)s had answered.", **values),
        "answered": Message(
            "%(player)s has answered a question about %(card)s %(times)s, with a card that you didn't see.",
            **values,
        ),
        "avoided": Message("%(player)s has asked %(times)s, but never about %(card)s.", **values),
        "pattern": Message("That best explains what the others have chosen to ask and show."),
    }[tell.kind].text(names.language)


def describe_showing(showing: Showing, names: Names) -> str:
    values = {"player": names.player(showing.asker), "card": names.phrase(showing.card)}
    return {
        "seen": Message("%(player)s has already seen %(card)s.", **values),
        "deducible": Message("%(player)s can already work out that you hold %(card)s.", **values),
        "seen_by_others": Message("You have already shown %(card)s to someone else.", **values),
        "hinted": Message("You have answered a question about %(card)s before.", **values),
        "maybe_hinted": Message("You may have answered a question about %(card)s before.", **values),
        "unseen": Message(
            "You have no safer card than %(card)s, which you haven't answered about before.", **values
        ),
    }[showing.reason].text(names.language)


def describe_review(review: Review, names: Names) -> list[str]:
    """When I could have known, then the best and worst questions.

    They are the seat's, since at a virtual table a computer may have stood in for a while.
    """
    lines = []
    if review.out_at:
        wrong = Message(
            "The accusation from your seat in turn %(turn)s was wrong. "
            "The look in the case file is left out here.",
            turn=review.out_at,
        )
        lines.append([wrong])
    lines.append([_when_known(review)])
    if (best := review.best) and best.before == best.after:
        lines.append([Message("No question from your seat ruled out a case file when it was asked.")])
    elif best:
        opening = Message("The best question from your seat was in turn %(turn)s.", turn=best.turn)
        lines.append([opening, *_what_it_did(best, names)])
    if worst := review.worst:
        opening = Message("The weakest was in turn %(turn)s.", turn=worst.turn)
        lines.append([opening, *_what_it_did(worst, names)])
    if not review.complete:
        lines.append([Message("This game was too large to count in full, so some figures are upper limits.")])
    return [_text(line, names) for line in lines]


def _what_it_did(question: AskedQuestion, names: Names) -> Iterator[Message]:
    if question.cards:
        yield Message("It was about %(cards)s.", cards=_cards(question.cards, names))
    if question.before == question.after:
        yield Message("It ruled out no case file.")
    else:
        yield Message(
            "The possible case files went from %(before)s to %(after)s.",
            before=question.before,
            after=question.after,
        )


def _when_known(review: Review) -> Message:
    turn = review.known_at
    if turn == 0:
        return Message("You could have known from the start.")
    if turn and review.complete:
        return Message("You could first have known after turn %(turn)s.", turn=turn)
    if turn:
        return Message("You could have known after turn %(turn)s at the latest.", turn=turn)
    if not review.complete:
        return Message("The count found no turn after which you could be sure of the case file.")
    if review.over:
        return Message("You never had enough to be sure of the case file.")
    return Message("The clues so far aren't enough to be sure of the case file.")


def _text(sentences: Iterable[Message], names: Names) -> str:
    return " ".join(sentence.text(names.language) for sentence in sentences)


def _cards(cards: tuple[Card, ...], names: Names) -> str:
    return names.all_of(map(names.phrase, cards))


def _times(count: int) -> Message:
    """For a count of two or more."""
    words = {2: Message("twice"), 3: Message("three times"), 4: Message("four times")}
    return words.get(count) or Message("%(count)s times", count=count)
