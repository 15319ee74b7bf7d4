from dataclasses import replace
from functools import partial
from typing import get_args, get_type_hints

import pytest

from assistant import advice
from assistant.advice.adviser import Outlook
from assistant.advice.questions import Purpose
from assistant.advice.tells import Tell
from assistant.record import Names, Player
from tests.support.advice import computers, fault, four

RECORD = replace(four(), players=(Player("100% %(card)s", 4), *four().players[1:]))
ENGLISH, DANISH = Names(RECORD), Names(RECORD, "da")


def kinds(kind, field):
    return get_args(get_type_hints(kind)[field])


# The words that set each kind of reason apart.
PURPOSES = {
    "bluffs": "you learn nothing",
    "peeks": "look at a face-down card",
    "waits": "already know where",
    "unpromising": "teach you little",
    "isolates": "only be about the rope",
    "presses": "the rope, which someone else has passed on",
    "tests": "the rope, which may be in",
    "locates": "the rope, which can't be in",
}
TELLS = {
    "repeated": "Player 2 has asked about the rope 5 times",
    "shared": "Player 2 and Player 3 have each asked",
    "pressed": "Player 2 asked about the rope after a pass",
    "others_dropped": "each other candidate",
    "dropped": "Player 2 stopped asking about the rope once Player 3",
    "answered": "Player 2 has answered a question about the rope 5 times",
    "avoided": "Player 2 has asked 5 times, but never",
    "pattern": "best explains",
}
SHOWINGS = {
    "seen": "Player 2 has already seen",
    "deducible": "Player 2 can already work out",
    "seen_by_others": "to someone else",
    "hinted": "You have answered",
    "maybe_hinted": "You may have answered",
    "unseen": "no safer card",
}


def test_every_kind_of_reason_gets_its_own_sentence():
    def asked(kind):
        return advice.Suggestion("garage", (), 0, Purpose(kind, ("rope",), 0.4))

    def read(kind):
        return advice.Hunch("rope", 1, 0.8, 0.3, Tell(kind, (1, 2), 5))

    for every, words, describe, reason in (
        (kinds(Purpose, "kind"), PURPOSES, advice.describe_question, asked),
        (kinds(Tell, "kind"), TELLS, advice.describe_tell, read),
        (
            kinds(advice.Showing, "reason"),
            SHOWINGS,
            advice.describe_showing,
            partial(advice.Showing, "rope", 1),
        ),
    ):
        assert [kind for kind in every if words[kind] not in describe(reason(kind), ENGLISH)] == []
        assert len({describe(reason(kind), DANISH) for kind in every}) == len(every)


def test_a_name_is_written_as_typed():
    showing = advice.Showing("rope", 0, "seen")
    assert advice.describe_showing(showing, ENGLISH) == "100% %(card)s has already seen the rope."


@pytest.mark.parametrize(
    ("chance", "text"), [(0, "0%"), (0.001, "under 1%"), (0.456, "46%"), (0.999, "99%"), (1, "100%")]
)
def test_a_near_certainty_is_not_rounded_to_a_certainty(chance, text):
    assert advice.percent(chance, ENGLISH) == text


def test_a_rival_is_described_with_the_warning_first():
    rival = advice.Rival(2, 0.6, True, 4, ("weapon",), ("scarlett",), ("courtyard",))
    assert advice.describe_rival(rival, ENGLISH) == [
        "Player 3 may be about to win.",
        "Player 3 can narrow it down to about 4 possible solutions.",
        "Can probably work out this much: Weapon.",
        "Can know that you hold Scarlett.",
        "Can probably work out that you hold the courtyard.",
    ]


def test_in_the_centre_a_gamble_has_no_walk():
    record = computers(fault("two-guesses"))
    verdict = Outlook(in_centre=True).fit(advice.advise(record)).accuse
    assert advice.describe_timing(verdict, Names(record)) == (
        "A gamble: accuse on your turn. It rests on a hunch about how the computers play. "
        "If it is wrong you are out, but waiting is a risk too."
    )
