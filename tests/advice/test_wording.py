from dataclasses import replace
from typing import get_args, get_type_hints

import pytest

from assistant import advice
from assistant.advice.questions import Purpose
from assistant.advice.tells import Tell
from assistant.record import Names, Player
from tests.support.advice import computers, fault, four

RECORD = replace(four(), players=(Player("100% %(card)s", 4), *four().players[1:]))
ENGLISH, DANISH = Names(RECORD), Names(RECORD, "da")


def kinds(kind, field):
    return get_args(get_type_hints(kind)[field])


REASONS = [
    *(
        (advice.describe_question, advice.Suggestion("garage", (), 0, Purpose(kind, ("rope",), 0.4)))
        for kind in kinds(Purpose, "kind")
    ),
    *(
        (advice.describe_tell, advice.Hunch("rope", 1, 0.8, 0.3, Tell(kind, (1, 2), 5)))
        for kind in kinds(Tell, "kind")
    ),
    *((advice.describe_showing, advice.Showing("rope", 1, kind)) for kind in kinds(advice.Showing, "reason")),
]


def test_every_reason_has_its_own_sentence_in_each_language():
    sentences = [describe(item, names) for describe, item in REASONS for names in (ENGLISH, DANISH)]
    assert len(set(sentences)) == len(sentences)
    assert all(sentence[0].isupper() and sentence.endswith(".") for sentence in sentences)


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
        "Player 3 can narrow it down to about 4 case files.",
        "Can probably work out the “Weapon” part.",
        "Can know that you hold Scarlett.",
        "Can probably work out that you hold the courtyard.",
    ]


def test_in_the_centre_a_gamble_has_no_walk():
    record = computers(fault("two-guesses"))
    verdict = advice.advise(record).accuse.standing(in_centre=True)
    assert advice.describe_timing(verdict, Names(record)) == (
        "A gamble: accuse on your turn. It rests on a hunch about how the computers play. "
        "If it is wrong you are out, but waiting is a risk too."
    )
