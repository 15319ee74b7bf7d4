"""Every number that steers `sharp` and `master`. See docs/maintainers/computer-players.md."""

# Routes.
TURNS_AHEAD = {2: 3, 1: 6, 0: 3}  # by the number of dice
NEXT_TURN = 0.6  # what something gained a turn later is worth
BONUS_SQUARE = 0.6  # as a share of the best room's worth
BONUS_SQUARE_ON_THE_WAY = 0.1  # as a share of reaching the centre
ADD_SIX = 0.2  # the card is played once it adds this share to a move's appeal

# What sharp expects to learn by testing a card: this, plus the card's odds of being in the case file.
ANY_OPEN_CARD = 0.3
ROOM_CARD = 1.5  # rooms are the hardest to ask about

# Master. Its questions are scored by the advice.
DEALS = 3000  # behind its belief
LEAST_GAIN = 0.01  # any question beats none
NEAR_CENTRE = 0.4  # a room's extra worth, times the chance of reaching the centre from it in one roll
SETBACK = 0.3  # it pulls a rival whose chance of winning next turn then falls by this much
BASE_RISK = 0.3  # of losing the race by waiting a turn, although no rival seems to know
BASE_RISK_WITH_NO_WALK = 0.5  # the same, where whoever knows accuses on the spot
QUESTION_ON_THE_WAY = 0.3  # times its doubt, as a share of reaching the centre
