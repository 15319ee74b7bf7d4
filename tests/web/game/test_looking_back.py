"""The story at a game's ending. The winner's side of it is for then, and for the players, alone."""

import html
import re
from random import Random

from assistant.engine import parse_move, view
from assistant.game import play
from tests.support.notebooks import Pad
from tests.support.table_games import asking, scripted, seated, then

WIN = "accuse plum rope study"
SHOWN = scripted(3, *asking("plum", "rope", "garage"), "show garage")
# Bo asks for the case file, and nobody answers. Cleo and Anna then accuse wrongly.
KNOWN = then(SHOWN, *asking("plum", "rope", "study"))
OTHERS_OUT = then(
    KNOWN, "accuse green rope study", "roll", "dice 6 6", "walk centre", "accuse plum rope garage"
)
WON = then(OTHERS_OUT, "roll", "dice 6 6", "walk centre", WIN)
REVIEW = "/seats/0/sheet/review"


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def links(page):
    return [html.unescape(url) for url in re.findall(r'data-panel="([^"]*)"', page)]


def test_a_winner_who_knew_is_explained_from_their_own_hand_with_links_to_their_own_log(room):
    anna, *_ = room.seat(WON, "anna", "bo", "cleo")
    story = anna.page(REVIEW)
    assert (
        "How Bo knew Everyone else had accused wrongly. Bo could know the whole answer after turn 2."
        in words(story)
    )
    assert "you were wrong. The clues already showed that it couldn't be right." in words(story)
    reasons = [anna.client.get(url) for url in links(story)]
    assert {reply.status_code for reply in reasons} == {200}
    winners = [reply.text for reply in reasons if "as Bo saw it" in reply.text]
    assert len(winners) == 3
    assert all("Bo doesn't hold" in words(page) for page in winners)
    log = anna.client.get(links(winners[0])[0]).text
    assert not re.search(r"\b[Yy]our?\b", words("".join([*winners, log])))
    assert all("/winner/log?turn=" in url for page in winners for url in links(page))
    assert log.count("aria-current") == 1


def test_a_winner_who_guessed_is_given_the_odds_that_they_had(room):
    anna, bo, _ = room.seat(scripted(3, WIN), "anna", "bo", "cleo")
    # Anna holds two cards of each kind, which leaves 4 suspects, 4 weapons and 7 rooms.
    assert (
        "Anna guessed Anna didn't have enough clues to be sure. The chance of being right was 1%."
        in words(bo.page("/seats/1/sheet/review"))
    )
    assert "It was a guess. The chance of being right was 1%." in words(anna.page(REVIEW))
    assert "story-winner" not in anna.page(REVIEW)


def test_the_winners_side_does_not_exist_before_the_end_nor_in_an_unsolved_case_nor_for_a_stranger(room):
    paths = [f"/seats/0/sheet/winner/{page}?spoil&card=garage&place=1&turn=1" for page in ("why", "log")]
    unsolved = then(OTHERS_OUT, "roll", "dice 6 6", "walk centre", "accuse green rope study")
    for game, status in ((OTHERS_OUT, 404), (unsolved, 404), (WON, 200)):
        anna, *_ = room.seat(game, "anna", "bo", "cleo")
        assert [anna.client.get(anna.url + path).status_code for path in paths] == [status] * 2
        assert ("story-winner" in anna.page(REVIEW)) == (status == 200)
        assert {room.phone().client.get(anna.url + path).status_code for path in paths} == {404}


def test_at_the_coach_it_asks_first_only_in_mid_game_and_then_names_the_late_tick(room):
    (anna, *_), coach = room.seat(SHOWN, "anna", "bo", "cleo"), {"Anna": "coach"}
    anna.post("seats/0/sheet/help", help="coach")
    for path in (REVIEW, "/seats/0/sheet/why?card=garage&place=1&turn=1"):
        assert "Show deductions?" in anna.page(path)
    anna, *_ = room.seat(WON, "anna", "bo", "cleo", help_levels=coach)
    assert "story-answer" in anna.page(REVIEW) and "story-missed" not in anna.page(REVIEW)
    anna.post("seats/0/sheet/mark", card="rope", place="0", mark="maybe")
    assert "story-missed" in anna.page(REVIEW)


def test_a_notebook_whose_log_clashes_leads_to_mend(app):
    pad = Pad(app, view(SHOWN, 0).record)
    pad.add({"type": "holds", "seat": 2, "card": "garage"})
    page = pad.get("/sheet/review").text
    assert links(page) == [f"{pad.url}/mends"] and "story-answer" not in page
    assert "The log has changed" in pad.get("/sheet/why", card="garage", place=1, turn=2).text


def test_a_notebook_offers_its_story_above_the_sheet_once_someone_has_won(app):
    pad = Pad(app, view(SHOWN, 0).record)
    assert "story-line" not in pad.get("/sheet").text
    won = pad.add({"type": "accusation", "by": 1, "cards": ["plum", "rope", "study"], "correct": True})
    assert "story-line" in won.text
    assert "You never had enough clues to be sure." in pad.get("/sheet/review").text


def test_a_stand_ins_win_is_the_computers_to_the_person_and_to_the_others(room):
    anna, bo, _ = room.seat(WON, "anna", "bo", "cleo", computers={"mustard": "sharp"})
    theirs, mine = words(anna.page(REVIEW)), words(bo.page("/seats/1/sheet/review"))
    assert (
        "The computer won in place of Bo" in theirs and "Bo knew" not in theirs and "Bo could" not in theirs
    )
    assert "The computer accused in your place" in mine and "You accused" not in mine


def test_a_stand_ins_wrong_accusation_is_not_the_persons_once_they_have_the_seat_back(room):
    handed = seated(scripted(3), "anna", "bo", "cleo", computers={"scarlett": "sharp"})
    after = play.computer_move(handed, parse_move("accuse plum rope garage"), Random(0), 0)
    anna, bo, _ = room.seat(after.game, "anna", "bo", "cleo", accused_for=after.accused_for)
    story = words(anna.page(f"{REVIEW}?spoil"))
    assert "The accusation from your seat" in story and "You accused" not in story
    bo.move("accuse plum rope study")
    assert "The computer accused wrongly" in bo.page() and "Accused wrongly" not in bo.page()
