import pytest

from assistant import rosters
from assistant.game import absence, sight
from assistant.game.absence import HOST_GRACE
from assistant.game.driver import next_due
from assistant.rosters import CLAIM_GRACE, Refused
from tests.support.table_games import scripted, seated

TABLE = seated(scripted(3), "anna", "bo", "cleo")
CLAIMED = rosters.claim(TABLE, "new", 2, now=100)
CLAIM = CLAIMED.claims[0].id


def test_a_claim_alone_never_gives_a_seat():
    assert sight.viewer(rosters.admit_claims(CLAIMED, 10**9), "new") is None
    with pytest.raises(Refused):
        rosters.back_claim(CLAIMED, "new", CLAIM)


def test_a_player_cannot_back_a_claim_made_from_their_own_phone():
    table = rosters.claim(TABLE, "anna", 2, now=0)
    with pytest.raises(Refused, match="Another phone"):
        rosters.back_claim(table, "anna", table.claims[0].id)


def test_the_seats_own_phone_lets_a_new_one_in_at_once():
    assert sight.viewer(rosters.back_claim(CLAIMED, "bo", CLAIM), "new").suspect == "mustard"


def backed_by(table, *owners):
    for owner in owners:
        table = rosters.back_claim(table, owner, table.claims[-1].id)
    return table


def gets_in(table, *backers, owner="new"):
    """At Bo's seat."""
    table = rosters.admit_claims(backed_by(rosters.claim(table, owner, 2, 0), *backers), 999)
    return "Bo" in [person.name for person in table.people_on(owner)]


@pytest.mark.parametrize(
    ("phones", "too_few", "enough"),
    [
        ("anna bo", "", "anna"),
        ("anna bo sharp", "", "anna"),
        ("anna bo cleo", "anna anna", "cleo anna"),
        ("anna bo cleo dan", "dan", "dan cleo"),
        ("passed bo passed", "", "passed"),
        ("passed bo passed dan", "passed passed", "passed dan"),
    ],
)
def test_without_the_old_phone_it_takes_two_other_players_wherever_there_are_two(phones, too_few, enough):
    table = seated(scripted(len(phones.split())), *phones.split())
    assert (gets_in(table, *too_few.split()), gets_in(table, *enough.split())) == (False, True)


def test_a_players_second_browser_is_no_second_word():
    table = backed_by(rosters.claim(TABLE, "spare", 1, 0), "anna")
    assert not gets_in(table, "anna", "spare")
    assert not gets_in(table, "anna", owner="spare")
    assert gets_in(table, "anna", "spare", "cleo")


@pytest.mark.parametrize("mover", [1, 3])
def test_moving_a_name_off_a_shared_phone_gives_its_holder_no_second_word(mover):
    table = seated(scripted(4), "passed", "bo", "passed", "dan")
    table = backed_by(rosters.claim(table, "spare", mover, 0), "passed")
    assert (gets_in(table, "passed", "spare"), gets_in(table, "spare", "dan")) == (False, True)
    alone = absence.leave(table, "dan")
    assert (gets_in(alone, "spare"), gets_in(alone, "spare", "passed")) == (False, True)


def test_handing_a_seat_to_the_computer_spares_no_word():
    assert not gets_in(absence.hand_to_computer(TABLE, "anna", "white", "sharp", 0), "anna")


def test_a_word_lapses_when_its_player_leaves_and_the_last_one_left_can_confirm_alone():
    table = rosters.claim(seated(scripted(4), "anna", "bo", "cleo", "dan"), "new", 2, 0)
    table = backed_by(absence.leave(backed_by(table, "anna"), "anna"), "cleo")
    assert rosters.claim_due(table) is None
    assert rosters.claim_due(backed_by(absence.leave(table, "dan"), "cleo")) == CLAIM_GRACE


def test_others_words_count_only_when_the_seats_phone_has_had_time_to_object():
    backed = backed_by(CLAIMED, "cleo", "anna")
    assert next_due(backed) == 100 + CLAIM_GRACE
    assert sight.viewer(rosters.admit_claims(backed, 99 + CLAIM_GRACE), "new") is None
    assert sight.viewer(rosters.admit_claims(backed, 100 + CLAIM_GRACE), "new").name == "Bo"
    assert sight.viewer(rosters.admit_claims(rosters.refuse_claim(backed, "bo", CLAIM), 999), "new") is None


def test_every_phone_is_told_who_let_a_new_one_in_and_the_old_one_can_shut_it_out():
    table = rosters.admit_claims(backed_by(CLAIMED, "cleo", "anna"), 999)
    newcomer = table.people[-1]
    assert newcomer.let_in_by == "Anna"
    table = rosters.notice_newcomers(table, "anna", newcomer.id)
    told = [owner for owner in ("anna", "bo", "cleo", "new") if rosters.newcomers(table, owner)]
    assert told == ["bo", "cleo"]
    assert sight.viewer(rosters.shut_out(table, "bo", newcomer.id), "new") is None
    for owner, person in (("new", 2), ("anna", 2), ("cleo", newcomer.id)):
        with pytest.raises(Refused, match="first phone"):
            rosters.shut_out(table, owner, person)


def test_a_seat_is_handed_over_by_the_host_or_its_own_player():
    for owner in ("anna", "bo"):
        handed = absence.hand_to_computer(TABLE, owner, "mustard", "sharp", 0)
        assert handed.computers == {"mustard": "sharp"}
        assert absence.hand_back(handed, owner, "mustard", 0) == TABLE
    with pytest.raises(Refused, match="Only the host"):
        absence.hand_to_computer(TABLE, "cleo", "mustard", "sharp", 0)


def test_a_computers_own_seat_cannot_be_emptied_during_a_game():
    with pytest.raises(Refused):
        absence.hand_back(seated(scripted(2), "anna", "sharp"), "anna", "mustard", 0)


def test_when_the_host_leaves_a_computer_plays_on_and_another_player_hosts():
    table = absence.leave(TABLE, "anna")
    assert (table.suspects, list(table.computers)) == (TABLE.suspects, ["scarlett"])
    assert table.is_host("bo")
    assert sight.viewer(table, "anna") is None


def test_a_host_who_vanishes_is_replaced_once_the_table_has_stood_still():
    with pytest.raises(Refused, match="stood still"):
        absence.take_over(TABLE, "cleo", HOST_GRACE - 1)
    assert [person.host for person in absence.take_over(TABLE, "cleo", HOST_GRACE).people] == [
        False,
        False,
        True,
    ]


def test_every_other_phone_is_told_who_left_until_it_puts_the_news_away_or_they_are_back():
    table = absence.drop(seated(scripted(4), "anna", "passed", "passed", "dan"), "passed", 2)
    assert [absence.leavers(table, owner) for owner in ("anna", "passed", "dan")] == [["Bo"], [], ["Bo"]]
    table = absence.leave(absence.put_news_away(table, "anna"), "dan")
    assert [absence.leavers(table, owner) for owner in ("anna", "passed", "dan")] == [["Dan"], ["Dan"], []]
    back = rosters.claim(
        absence.drop(TABLE.with_people(lambda one: one.id == 2, owner="anna"), "anna", 2), "anna", 2, 0
    )
    assert absence.leavers(back, "cleo") == []


def test_giving_up_an_old_phone_is_no_leaving():
    assert absence.leavers(absence.leave(rosters.back_claim(CLAIMED, "bo", CLAIM), "bo"), "anna") == []
