import json
import re

import pytest

from assistant.web.home import EXAMPLE
from tests.support.notebooks import Pad, question

# What on the sheet calls for each line of the key.
SIGNS = {
    "has": 'class="has',
    "lacks": 'class="lacks',
    "figure": "<b>",
    "letter": "<i>",
    "eye": " shown",
    "frame": ' new"',
    "mine": "card-name mine",
    "struck": 'class="cleared"',
    "red-tick": 'class="in-file"',
}


@pytest.mark.parametrize("level", ["coach", "deduce", "odds"])
def test_the_key_has_the_marks_that_the_sheet_has_at_each_level(app, level):
    pad = Pad(app, json.loads(EXAMPLE.read_bytes()))
    pad.add(question(1, "green rope kitchen", 3))
    pad.post("/sheet/help", help=level)
    grid = pad.get("/sheet").text.partition('id="grid"')[2]
    explained = set(re.findall(r'id="key-([\w-]+)"', pad.get("/sheet/key").text))
    assert explained & set(SIGNS) == {line for line, sign in SIGNS.items() if sign in grid}
