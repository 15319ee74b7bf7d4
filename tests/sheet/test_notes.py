from assistant.sheet.notes import Notes


def test_a_mark_replaces_only_its_own_cell_and_leaves_the_earlier_notes_as_they_were():
    before = Notes("odds", {"rope": {"1": "no", "2": "maybe"}})
    assert before.with_mark("rope", "2", "yes") == Notes("odds", {"rope": {"1": "no", "2": "yes"}})
    assert before.marks == {"rope": {"1": "no", "2": "maybe"}}
