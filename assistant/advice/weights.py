"""Every number that steers the advice. docs/maintainers/advice.md says what each group does."""

from dataclasses import dataclass

# Work. Long logs and wide decks get fewer deals, so that the time stays bounded.
DEALS = 3000
FEWEST_DEALS = 600
READING_WORK = 200_000  # deals x entries x seats
MOST_READS = 40  # only the latest questions are read
MOST_ANSWERS = 10  # of each player, that the others are taken to reason from
SCORING_DEALS = 500
MOST_QUESTIONS = 1500
SETTLING_UNITS = 100_000
MOST_ANSWERS_CHECKED = 6  # by the solver, of those that seem to settle the case after one question


@dataclass(frozen=True)
class Style:
    """A way to play: how common it is, and how often each motive picks a card for its questions."""

    share: float
    deduces: bool = True
    stray: float = 0.0  # any card
    own: float = 0.0  # one of their own
    settled: float = 0.0  # one that they know isn't in the case file
    unseen: float = 0.0  # one that they haven't crossed off
    open: float = 0.0  # one that may be in the case file
    lean: float = 0.0  # an open card, the likelier the fewer players can hold it
    press: float = 0.0  # the open card that the fewest players can hold
    again: float = 0.0  # the card of their last question, whatever came of it
    pet: float = 0.0  # one of their own that they have named before
    blank_room: float = 0.0  # before all those, a room that nobody can show


COMPUTERS = (
    Style(0.15, deduces=False, stray=0.02, own=0.01, unseen=0.97),  # crosses off
    Style(0.07, deduces=False, stray=0.15, own=0.2, unseen=0.65),  # and bluffs
    Style(0.15, stray=0.02, own=0.01, open=0.97),  # deduces, and asks at random
    Style(0.15, stray=0.015, own=0.005, open=0.02, press=0.96),  # presses
    Style(0.15, stray=0.015, own=0.28, open=0.02, press=0.685),  # and bluffs
    Style(0.17, stray=0.01, own=0.01, lean=0.2, press=0.78),  # goes by the odds, as `sharp` does
    Style(0.09, stray=0.04, settled=0.08, lean=0.58, press=0.3, blank_room=0.5),  # seeks information
    Style(0.07, stray=0.1, own=0.2, settled=0.2, lean=0.5, blank_room=0.3),  # and misleads
)
# No style of a person's is sure of anything, and each can name one of their own cards again and again.
PEOPLE = (
    Style(0.33, deduces=False, stray=0.18, own=0.06, again=0.11, pet=0.03, unseen=0.62),
    Style(0.25, deduces=False, stray=0.14, own=0.14, again=0.08, pet=0.4, unseen=0.24),
    Style(0.17, stray=0.18, own=0.06, again=0.11, pet=0.03, open=0.62),
    Style(0.15, stray=0.14, own=0.14, again=0.08, pet=0.4, open=0.24),
    Style(0.1, stray=0.12, own=0.25, again=0.1, pet=0.08, lean=0.45),
)

# Table reads.
ALIKE = 0.5  # the chance that all the computers at a table play in one style
SUSPICION_PER_HOLDER = 0.5  # how suspicion of a card falls with each player who may hold it
ROOMS_IN_REACH = 3
ROOMS_IN_REACH_ON_A_BOARD = 2
STRAY_ROOMS_ON_A_BOARD = 0.3  # asked only because the player stands there
SHOW_AGAIN = 6.0  # how much likelier a card is shown once it has been shown to anyone
SHOW_AGAIN_TO_SAME = 30.0  # and once it has been shown to this asker
DAWDLES = 0.05  # the chance of playing on although the case is solved
ACCUSES_BLINDLY = 0.1  # the chance of accusing a card that the accuser can rule out
ANSWERS_AT_ODDS = 0.01  # for a deal in which no one missed card explains all the answers to a question
TEMPER = 0.92  # reads count to this power, since no style is quite right
TEMPER_WITH_PEOPLE = 0.5  # the same, where any other seat is a person's
DOUBT = 1.0  # the exact odds count as this many deals beside those that the reads leave

# Scoring a question.
BEST_GUESS = 120.0  # times the cube of the best guess's chance afterwards
CASE_FILE_BIT = 10.5
ANSWER_BIT = 8.5
TELLING_PASS = -52.0  # times the share of opponents newly seen to pass on a case-file card
MISLEADING_PASS = 9.0  # the same on a card of mine
MISLEADING_PASS_IN_DANGER = 50.0  # added in step with the danger
OWN_CARD = 6.0
OPEN_ROOM = 12.0

# Danger.
PERSON_FINISHES = 0.6  # how much of a person's danger counts in the race, since people ask less well
WARNING = 0.2  # the danger from which an opponent is called about to win

# Accusing.
NEXT_TURN_GAIN = 0.8  # the share of my doubt that one more turn removes
LOWEST_BAR = 0.45
LEAST_ODDS_WITH_PEOPLE = 0.5
HEAD_START = 0.05  # how far under the bar to set off, since the walk lets me hear more questions
SUREST_HUNCH = 0.99

# What is worth saying.
HUNCH_CHANCE = 0.4
PROBABLE = 0.6  # a hunch under this is worded as a possibility
HUNCH_LEAD = 0.25  # over the exact odds
MOST_HUNCHES = 5
LEAST_BITS = 0.01  # an answer that is expected to tell less isn't worth asking for
WORTH_A_MENTION = 0.1  # the odds of settling the case
LIKELY_KNOWN = 0.75
