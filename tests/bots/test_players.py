"""What holds for every level."""

from random import Random

import pytest

from assistant.bots import LEVELS, choose_move
from assistant.bots.arena import play_match
from assistant.engine import Accuse, Bonus, Draw, Look, Play, Shortcut, Stay, Walk, play, rewind, view
from assistant.engine.variant import DEFAULT_VARIANT
from tests.support.classic import CLASSIC
from tests.support.games import CASE_FILE, idle, position, random_game, then
from tests.support.redeal import redeal

LONGEST_GAME = 2000
every_level = pytest.mark.parametrize("level", LEVELS)


def choice(level, game, seed=1):
    return choose_move(level, view(game, game.state.awaited), Random(seed))


def knowing(**other):
    """Scarlett, in the bathroom, has just heard everyone pass on the case file."""
    return then(position(scarlett="g4", **other), "roll, dice 1 1, walk bathroom, ask plum wrench bathroom")


@every_level
@pytest.mark.parametrize(("seats", "bonus_cards"), [(2, False), (3, True), (6, True)])
def test_a_table_of_one_level_never_stalls(level, seats, bonus_cards):
    def choose(level, seen, rng):
        assert seen.number < LONGEST_GAME
        return choose_move(level, seen, rng)

    assert play_match([level] * seats, 1, seats, bonus_cards, choose).game.state.over


@every_level
@pytest.mark.parametrize("seats", [2, 3, 5])
def test_a_level_can_take_over_anyones_game_and_finish_it(level, seats):
    games = list(random_game(seats, seats))
    game, rng = games[len(games) * 3 // 4], Random(1)
    while (seat := game.state.awaited) is not None:
        assert game.number < LONGEST_GAME
        game = play(game, seat, choose_move(level, view(game, seat), rng), rng)


@every_level
@pytest.mark.parametrize(
    ("variant", "numbers"), [(DEFAULT_VARIANT, range(8, 40, 3)), (CLASSIC, range(4, 40, 5))]
)
def test_a_move_does_not_depend_on_hidden_cards(level, variant, numbers):
    finished = play_match(["sharp"] * 4, 1, 0, variant=variant).game
    games = [game for number in numbers if (game := rewind(finished, number)).state.awaited is not None]
    others = [redeal(game, game.state.awaited, Random(1)) for game in games]
    assert all(other.deal != finished.deal for other in others)
    assert [choice(level, game) for game in games] == [choice(level, other) for other in others]


@every_level
def test_a_seat_that_is_not_awaited_has_no_move(level):
    with pytest.raises(ValueError, match="no move"):
        choose_move(level, view(position(), 1), Random(1))


@every_level
def test_once_it_knows_it_walks_to_the_centre_and_accuses(level):
    game = then(idle(knowing(), 3), "roll, dice 6 6")
    assert choice(level, game) == Walk("centre")
    assert choice(level, then(game, "walk centre")) == Accuse(CASE_FILE)


@every_level
def test_it_does_not_accuse_blindly(level):
    assert choice(level, position()).type == "roll"


@every_level
def test_it_spends_add_six_to_reach_the_centre_but_not_when_the_roll_is_enough(level):
    game = idle(knowing(kept=[Bonus.ADD_SIX]), 3)
    assert choice(level, then(game, "roll, dice 2 2")) == Play(Bonus.ADD_SIX)
    assert choice(level, then(game, "roll, dice 6 6")) == Walk("centre")


@every_level
def test_it_draws_on_a_bonus_square_and_uses_what_it_gets(level):
    game = then(position(), "roll, dice 3 3, walk f9")
    assert choice(level, game) == Draw()
    for card in (Bonus.ANOTHER_TURN, Bonus.SPY):
        assert choice(level, then(game, f"draw, drawn {card}")) == Play(card)


@every_level
def test_it_takes_a_passage_to_a_room_worth_asking_in(level):
    assert choice(level, position(scarlett="garage", bonus_cards=False)) == Shortcut("kitchen")


@every_level
def test_pulled_into_a_room_worth_asking_in_it_stays(level):
    game = then(position(scarlett="g4"), "roll, dice 1 1, walk bathroom, ask mustard wrench bathroom")
    assert choice(level, then(game, "show mustard")) == Stay()


@every_level
def test_it_looks_at_a_face_down_card_that_it_has_not_seen(level):
    game = then(position(2), "roll, dice 3 3, walk courtyard, ask plum rope courtyard, look 2")
    game = then(idle(game), "roll, dice 6 6, walk games_room, ask plum rope games_room")
    assert {choice(level, game, seed) for seed in range(20)} == {Look(0), Look(1), Look(3)}


@pytest.mark.parametrize("level", ["sharp", "master"])
@pytest.mark.parametrize("card", ["green", "rope"])
def test_a_planner_shows_the_card_that_the_asker_has_seen(level, card):
    game = then(position(), f"roll, dice 3 3, walk courtyard, ask green rope courtyard, show {card}")
    game = then(idle(game, 3), "roll, dice 6 6, walk games_room, ask green rope games_room")
    assert choice(level, game).card == card


def test_casual_crosses_off_only_what_it_sees_while_sharp_deduces():
    # Green can only have shown Mustard the rope: Peacock lies face up, and Scarlett holds the courtyard.
    game = then(idle(position()), "roll, dice 3 3, walk courtyard, ask peacock rope courtyard, show rope")
    game = then(idle(game, 2), "roll, dice 6 6, walk kitchen")
    weapons = {level: {choice(level, game, seed).cards[1] for seed in range(40)} for level in LEVELS[:2]}
    assert weapons["casual"] == {"dagger", "lead_pipe", "pistol", "rope", "wrench"}
    assert "rope" not in weapons["sharp"]


@pytest.mark.parametrize(("level", "rival", "games"), [("sharp", "casual", 20), ("master", "sharp", 24)])
def test_each_level_wins_more_than_its_share_against_the_one_below(level, rival, games):
    matches = [play_match([level, rival, rival, rival], 1, number) for number in range(games)]
    assert sum(match.winning_entrant == 0 for match in matches) > games / 4
