"""Puts the advice into sentences. Every result is plain text."""

from collections.abc import Iterable

from assistant.advice import weights
from assistant.advice.accusing import Rival, Verdict
from assistant.advice.questions import Suggestion
from assistant.advice.showing import Showing
from assistant.advice.tells import Hunch
from assistant.language import Message
from assistant.record import Card, Names


def percent(chance: float, names: Names) -> str:
    """Never 0% or 100% for what is only nearly so. For running text: the screen has `sheet.rows`."""
    if 0 < chance < 0.01:
        return Message("under 1%%").text(names.language)
    number = round(chance * 100) if chance == 1 else min(99, round(chance * 100))
    return Message("%(number)s%%", number=number).text(names.language)


def describe_question(suggestion: Suggestion, names: Names) -> str:
    reason = suggestion.reason
    cards, count = _cards(reason.cards, names), len(reason.cards)
    why = {
        "bluffs": Message("A bluff: nobody can answer, so you learn nothing. It may mislead the others."),
        "peeks": Message("A bluff: nobody can answer, so you get to look at a face-down card."),
        "waits": Message("You already know where all of these cards are."),
        "unpromising": Message("A hunch says that the answer will teach you little."),
        "isolates": Message("You hold the rest, so the answer can only be about %(cards)s.", cards=cards),
        # Translators: The subject is the advised question. For "which", write "that card" or "those cards".
        "presses": Message.plural(
            "Follows up on %(cards)s, which someone else has passed on.",
            "Follows up on %(cards)s, which someone else has passed on.",
            count,
            cards=cards,
        ),
        "tests": Message.plural(
            "Tests %(cards)s, which may be in the case file.",
            "Tests %(cards)s, which may be in the case file.",
            count,
            cards=cards,
        ),
        "locates": Message.plural(
            "Tries to place %(cards)s, which can't be in the case file.",
            "Tries to place %(cards)s, which can't be in the case file.",
            count,
            cards=cards,
        ),
    }[reason.kind]
    if reason.chance == 1:
        return _text([why, Message("Any answer settles the case.")], names)
    # A lower bound is rounded down.
    if least := int(reason.chance * 100):
        odds = percent(least / 100, names)
        return _text(
            [why, Message("The odds that it settles the case are at least %(odds)s.", odds=odds)], names
        )
    return why.text(names.language)


def describe_guess(verdict: Verdict, names: Names) -> str:
    """The best guess with its odds, and the hunch apart from them."""
    cards = _cards(verdict.cards, names)
    # An estimate can come to 0 or 1 without proof.
    odds = percent(min(max(verdict.odds, 0.001), 0.999), names)
    if verdict.proven:
        return Message("The case file holds %(cards)s.", cards=cards).text(names.language)
    lines = [
        Message("Best guess: %(cards)s.", cards=cards),
        Message("Exact odds: %(odds)s.", odds=odds)
        if verdict.exact
        else Message("Estimated odds: %(odds)s.", odds=odds),
    ]
    if verdict.is_read:
        lines.append(Message("Hunch: %(chance)s.", chance=percent(verdict.chance, names)))
    return _text(lines, names)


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
        message = Message("A gamble: set off for the centre.")
    elif verdict.goes and verdict.arrived and verdict.proven:
        message = Message("You are in the centre. Accuse on your turn.")
    elif verdict.goes and verdict.arrived:
        message = Message("A gamble: accuse on your turn.")
    elif verdict.goes and verdict.proven:
        message = {
            "mine": Message("Accuse now."),
            "perhaps_mine": Message("Accuse if it is still your turn."),
            "theirs": Message("Accuse when it is your turn."),
        }[verdict.turn]
    elif verdict.goes and verdict.turn == "mine":
        message = Message("A gamble: accuse now.")
    elif verdict.goes:
        message = Message("Gamble if it is still your turn.")
    elif verdict.ready:
        message = Message("On your turn, ask first. Then it may be time to gamble.")
    elif verdict.set_off is None:
        message = Message("Don't accuse yet. Keep asking.")
    else:
        message = Message("Don't set off for the centre yet. Keep asking.")
    return message.text(names.language)


def describe_risk(verdict: Verdict, names: Names) -> str:
    """Empty unless the next step is a gamble."""
    if verdict.proven or not verdict.goes:
        return ""
    lines = [Message("It rests on a hunch about how the computers play.")] if verdict.is_read else []
    lines.append(Message("If it is wrong you are out, but waiting is a risk too."))
    if verdict.set_off:
        lines.append(Message("Check the advice again when you get there."))
    return _text(lines, names)


def describe_danger(rivals: Iterable[Rival], names: Names) -> str:
    """One short warning for the whole table. Empty if none is due."""
    close = [rival.seat for rival in rivals if rival.about_to_win]
    if len(close) > 1:
        many = Message.plural(
            "Hunch: %(num)s player may be about to win.",
            "Hunch: %(num)s players may be about to win.",
            len(close),
        )
        return many.text(names.language)
    warnings = (Message("Hunch: %(player)s may be about to win.", player=names.brief(seat)) for seat in close)
    return _text(warnings, names)


def describe_rival(rival: Rival, names: Names) -> list[str]:
    """A warning if one is due, then what they can know of the case file, and of my hand."""
    player = names.player(rival.seat)
    lines = [Message("%(player)s may be about to win.", player=player)] if rival.about_to_win else []
    if rival.case_files == 1:
        lines.append(Message("%(player)s can probably work out the whole case file.", player=player))
    else:
        lines.append(
            Message.plural(
                "%(player)s can narrow it down to about %(num)s possible solution.",
                "%(player)s can narrow it down to about %(num)s possible solutions.",
                rival.case_files,
                player=player,
            )
        )
        if rival.solved:
            solved = names.all_of(map(names.category, rival.solved))
            # Translators: This and the next two go on about the player who was just named.
            lines.append(Message("Can probably work out this much: %(categories)s.", categories=solved))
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


_SHOWING = {
    "seen": Message("%(player)s has already seen %(card)s."),
    "deducible": Message("%(player)s can already work out that you hold %(card)s."),
    "seen_by_others": Message("You have already shown %(card)s to someone else."),
    "hinted": Message("You have answered a question about %(card)s before."),
    "maybe_hinted": Message("You may have answered a question about %(card)s before."),
    "unseen": Message("You have no safer card than %(card)s, which you haven't answered about before."),
}


def describe_showing(showing: Showing, names: Names) -> str:
    told = _SHOWING[showing.reason].filled(
        player=names.player(showing.asker), card=names.phrase(showing.card)
    )
    return told.text(names.language)


def _text(sentences: Iterable[Message], names: Names) -> str:
    return " ".join(sentence.text(names.language) for sentence in sentences)


def _cards(cards: tuple[Card, ...], names: Names) -> str:
    return names.all_of(map(names.phrase, cards))


def _times(count: int) -> Message:
    """For a count of two or more."""
    # Translators: This and "3 times" are %(times)s in other sentences.
    return Message("twice") if count == 2 else Message.plural("%(num)s time", "%(num)s times", count)
