"""Puts the advice into sentences. Every result is plain text."""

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
    """Never 0% or 100% for what is only nearly so."""
    if 0 < chance < 0.01:
        return Message("under 1%%").text(names.language)
    number = round(chance * 100) if chance == 1 else min(99, round(chance * 100))
    return Message("%(number)s%%", number=number).text(names.language)


def describe_question(suggestion: Suggestion, names: Names) -> str:
    reason = suggestion.reason
    cards, chance = _cards(reason.cards, names), percent(reason.chance, names)
    # The chance comes from sampled deals, so it is never worded as a certainty.
    if reason.kind == "settles" and reason.chance > 0.95:
        return Message("Will almost surely settle the case.").text(names.language)
    return {
        "settles": Message("May settle the case, with a chance of about %(chance)s.", chance=chance),
        "isolates": Message("You hold the rest, so the answer can only be about %(cards)s.", cards=cards),
        "presses": Message("Follows up on %(cards)s, which others have passed on.", cards=cards),
        "tests": Message("Tests %(cards)s, which may be in the case file.", cards=cards),
        "locates": Message("Helps to place %(cards)s, which explains other answers.", cards=cards),
        "waits": Message("Unlikely to teach you anything, but gives little away."),
    }[reason.kind].text(names.language)


def describe_guess(verdict: Verdict, names: Names) -> str:
    """The best guess with its odds, and the hunch apart from them."""
    cards = _cards(verdict.cards, names)
    values = {"cards": cards, "odds": percent(verdict.odds, names), "chance": percent(verdict.chance, names)}
    if verdict.chance == 1:
        message = Message("The case file holds %(cards)s.", cards=cards)
    elif verdict.exact:
        message = Message("Best guess: %(cards)s. Exact odds: %(odds)s. Hunch: %(chance)s.", **values)
    else:
        message = Message("Best guess: %(cards)s. Estimated odds: %(odds)s. Hunch: %(chance)s.", **values)
    return message.text(names.language)


def describe_timing(verdict: Verdict, names: Names) -> str:
    """Whether to go now, for someone who is still playing."""
    proven = verdict.chance == 1
    if verdict.set_off and proven:
        message = Message("Set off for the centre, and accuse.")
    elif verdict.set_off:
        message = Message("Set off for the centre. It is a gamble, but so is waiting.")
    elif verdict.now and proven:
        message = Message("Accuse now.")
    elif verdict.now:
        message = Message("Accuse now. It is a gamble, but waiting is a greater one.")
    elif verdict.ready:
        message = Message("Ask your question first. Then it may be time to accuse.")
    elif verdict.set_off is None:
        message = Message("Don't accuse yet. Keep asking.")
    else:
        message = Message("Don't set off for the centre yet. Keep asking.")
    return message.text(names.language)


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
            solved = names.all_of(map(names.category, rival.solved))
            lines.append(
                Message("Probably knows this much of the case file: %(categories)s.", categories=solved)
            )
    if rival.knows:
        lines.append(Message("Can know that you hold %(cards)s.", cards=_cards(rival.knows, names)))
    if rival.may_know:
        cards = _cards(rival.may_know, names)
        lines.append(Message("Can probably work out that you hold %(cards)s.", cards=cards))
    if names.record.hand and not rival.knows and not rival.may_know:
        lines.append(Message("Probably knows none of your cards."))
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
        "others_dropped": Message("The other candidates were dropped as soon as someone had answered."),
        "dropped": Message("%(player)s stopped asking about %(card)s once %(other)s had answered.", **values),
        "answered": Message("%(player)s has answered a question about %(card)s %(times)s.", **values),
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
        "unseen": Message("They are all new to %(player)s, and %(card)s tells least.", **values),
    }[showing.reason].text(names.language)


def describe_review(review: Review, names: Names) -> list[str]:
    """When I could have known, then my best and worst questions."""

    def values(question: AskedQuestion) -> dict[str, object]:
        return {**vars(question), "cards": _cards(question.cards, names)}

    if review.known_at is None:
        lines = [Message("You never had enough to be sure of the case file.")]
    elif review.known_at == 0:
        lines = [Message("You could have known from the start.")]
    else:
        lines = [Message("You could first have known after turn %(turn)s.", turn=review.known_at)]
    if review.best:
        lines.append(
            Message(
                "Your best question was about %(cards)s, in turn %(turn)s. "
                "The possible case files went from %(before)s to %(after)s.",
                **values(review.best),
            )
        )
    if review.worst and review.worst.before == review.worst.after:
        lines.append(
            Message(
                "Your weakest question was about %(cards)s, in turn %(turn)s. It ruled out no case file.",
                **values(review.worst),
            )
        )
    elif review.worst:
        lines.append(
            Message(
                "Your weakest question was about %(cards)s, in turn %(turn)s. "
                "The possible case files went from %(before)s to %(after)s.",
                **values(review.worst),
            )
        )
    if not review.complete:
        lines.append(Message("This game was too large to count in full, so some figures are upper limits."))
    return [line.text(names.language) for line in lines]


def _cards(cards: tuple[Card, ...], names: Names) -> str:
    return names.all_of(map(names.phrase, cards))


def _times(count: int) -> Message:
    """For a count of two or more."""
    words = {2: Message("twice"), 3: Message("three times"), 4: Message("four times")}
    return words.get(count) or Message("%(count)s times", count=count)
