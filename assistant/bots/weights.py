"""Every number that steers `sharp` and `master`. docs/computer-players.md says what each does."""

# Routes.
TURNS_AHEAD = 3
NEXT_TURN = 0.6  # what something gained a turn later is worth
BONUS_SQUARE = 0.6  # as a share of the best room's worth
BONUS_SQUARE_ON_THE_WAY = 0.1  # as a share of reaching the centre
ADD_SIX = 0.2  # the card is played once it adds this share to a move's appeal

# What sharp expects to learn by testing a card: this, plus the card's odds of being in the case file.
ANY_OPEN_CARD = 0.3
ROOM_CARD = 1.5  # rooms are the hardest to ask about

# What master expects of a question.
DEALS = 3000
BEST_GUESS = 110.0  # times the cube of the best guess's chance afterwards
CASE_FILE_BIT = 14.0
ANSWER_BIT = 11.0
TELLING_PASS = -50.0  # times the share of rivals newly seen to pass on a case-file card
OWN_CARD = 6.0
OPEN_ROOM = 9.0
SETBACK = 130.0  # times the fall in a pulled rival's chance of winning on their next turn
NEAR_CENTRE = 60.0  # times the chances of settling the case, and of then reaching the centre in one roll

# When master sets off.
NEXT_TURN_GAIN = 0.6  # the share of its doubt that one more question removes
BASE_RISK = 0.1  # of a rival winning in the next round although none seems to know
LOWEST_BAR = 0.45
QUESTION_ON_THE_WAY = 0.3  # times the doubt, as a share of reaching the centre
