"""A game as a line of text: it comes back whole, and what isn't one is refused."""

import json
import random
import textwrap
import zlib
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import pytest

from assistant.notebook.codes import codec
from assistant.notebook.codes.codec import BadCode, GameCode, read_code, write_code
from assistant.record import Cleared, Question, parse_record, record_to_json
from assistant.record.deck import Deck
from assistant.record.editions import editions
from assistant.record.errors import MAX_ENTRIES
from tests.support.coded_games import own_deck, views
from tests.support.records import positions

GAME = "0123456789"
SIXTY = GameCode(GAME, views(60)[-1])
CODE = write_code(SIXTY)
LINK = f"https://family.example/games/#/code/{CODE}"
RELEASED = [
    json.loads(line) for line in Path(__file__).with_name("released.jsonl").read_text("utf-8").splitlines()
]


def refusal(pasted):
    with pytest.raises(BadCode) as caught:
        read_code(pasted)
    return caught.value.message.text("en")


def code_of(head, digits=b""):
    """With a sound checksum, as another program might write it."""
    packer = zlib.compressobj(wbits=-15)
    head = head if isinstance(head, bytes) else json.dumps(head).encode()
    return codec.spelled(bytes(5) + packer.compress(head) + packer.flush() + digits)


@pytest.mark.parametrize("case", RELEASED, ids=lambda case: case["about"])
def test_a_released_code_reads_as_it_always_did(case):
    code = read_code(case["code"])
    assert (code.game, record_to_json(code.record)) == (case["game"], case["record"])
    assert read_code(write_code(code)) == code


@pytest.mark.parametrize("edition", editions())
def test_sixty_turns_of_six_long_names_take_about_four_hundred_letters_in_every_edition(edition):
    code = GameCode(GAME, views(60, Deck.printed(edition))[-1])
    assert read_code(write_code(code)) == code
    assert len(write_code(code)) < 430


def test_an_own_deck_comes_back_with_its_names():
    code = GameCode(GAME, views(60, own_deck())[-1])
    deck = Deck.of(read_code(write_code(code)).record)
    assert (deck, deck.title) == (own_deck(), "Sommerhuset på Rømø")
    assert len(write_code(code)) < 800


@pytest.mark.parametrize("kind", ["standard", "wide", "gaps"])
def test_every_reference_log_comes_back_exactly(kind):
    for position in positions(kind):
        code = GameCode(GAME, replace(parse_record(position["record"]), me=None, hand=()))
        assert read_code(write_code(code)) == code


def test_the_longest_log_fits():
    code = GameCode(GAME, views(MAX_ENTRIES)[-1])
    assert read_code(write_code(code)) == code


def test_a_game_that_no_code_can_hold_says_so():
    rng = random.Random(1)
    log = [Cleared("rope", group=rng.randbytes(20).hex()) for _ in range(1000)]
    with pytest.raises(BadCode, match="too large for a code"):
        write_code(GameCode(GAME, SIXTY.record.with_log(log)))


@pytest.mark.parametrize(
    "pasted",
    [
        CODE,
        LINK.lower(),
        f"[20.14] Mor: Her er spillet {LINK} skynd jer\n[20.15] Far: Tak!",
        f"Se her ({LINK}).",
        "\r\n".join(textwrap.wrap(LINK, 19)),
        "\n".join(f"> > {line}" for line in textwrap.wrap(LINK, 72)),
        "\u200b".join(textwrap.wrap(LINK, 30)),
        f"https://mail.example/?url={quote(LINK, safe='')}&data=05",
        f"https://cf2-familienhansen.example/#/code/{CODE}",
        f"An hour ago: {write_code(GameCode(GAME, views(3)[-1]))}\nNow: {LINK}",
    ],
    ids=range(10),
)
def test_a_code_is_found_however_it_was_passed_on(pasted):
    assert read_code(pasted) == SIXTY


@pytest.mark.parametrize(
    ("pasted", "words"),
    [
        ("", "not a game's code"),
        ("https://family.example/games/", "not a game's code"),
        ("WIFI:S:Hansen;T:WPA;P:hunter2;;", "not a game's code"),
        (LINK[:-1], "end of this code is missing"),
        (LINK[:80] + "…", "end of this code is missing"),
        (LINK[:100] + "0" + LINK[101:], "damaged"),
        (LINK.replace("CF1-", "CF2-"), "newer Casefile"),
        ("CF1-" + "7" * 40, "larger than any"),
        (LINK + " " * 50_000, "too much text"),
    ],
    ids=range(9),
)
def test_what_is_no_sound_code_is_refused_with_its_cause(pasted, words):
    assert words in refusal(pasted)


def test_no_wrong_letter_and_no_missing_end_goes_unnoticed():
    # The last letter has spare bits.
    for at in range(len(CODE) - 1):
        assert refusal(CODE[:at] + ("A" if CODE[at] != "A" else "B") + CODE[at + 1 :])
        assert refusal(CODE[:at])


def test_a_small_code_that_unpacks_to_a_lot_is_refused():
    assert "larger than any" in refusal(code_of(b" " * 10_000_000))
    setup = record_to_json(SIXTY.record.with_log(()))
    assert "larger than any" in refusal(code_of([setup, [], 10**12]))


def test_a_code_cannot_give_a_hand():
    anna = record_to_json(views(0)[0])
    record = read_code(code_of([anna, [], 1])).record
    assert (record.me, record.hand, type(record.log[0])) == (None, (), Question)


def test_any_bytes_under_a_sound_checksum_are_a_record_or_are_refused():
    rng, outcomes = random.Random(1), set()
    contents = [codec.content_in(case["code"]) for case in RELEASED]
    for _ in range(600):
        content = bytearray(rng.choice(contents))
        at = rng.randrange(len(content))
        content[at : at + rng.randrange(3)] = rng.randbytes(rng.randrange(3))
        outcomes.add(outcome_of(codec.spelled(bytes(content))))
    assert outcomes == {"read", "refused"}


def test_any_json_under_a_sound_checksum_is_a_record_or_is_refused():
    rng, outcomes = random.Random(1), set()
    odd = [None, True, -1, 0, 99, 1.5, "", "rope", "\ud800", [], [[]], ["Rope"], [0, 0], {}, {"cards": 1}]
    for _ in range(600):
        unpacker = zlib.decompressobj(-15, zdict=codec._DICTIONARY.read_bytes())
        head = value = json.loads(unpacker.decompress(codec.content_in(rng.choice(RELEASED)["code"])[5:]))
        while True:
            key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
            if not (isinstance(value[key], dict | list) and value[key]) or rng.random() < 0.25:
                break
            value = value[key]
        value[key] = rng.choice(odd)
        outcomes.add(outcome_of(code_of(head, unpacker.unused_data)))
    assert outcomes == {"read", "refused"}


def outcome_of(code):
    try:
        record = read_code(code).record
    except BadCode:
        return "refused"
    assert parse_record(record_to_json(record)) == record
    return "read"
