import io
import re

from assistant.record import Names
from assistant.record.files import read_with_lines
from tests.support.server import ROOT


def test_the_record_in_the_docs_is_well_formed():
    example = re.search(r"```json\n(.*?)```", (ROOT / "docs/record-format.md").read_text("utf-8"), re.DOTALL)
    [(_, record)] = read_with_lines(io.BytesIO(example[1].encode()))
    assert Names(record).players(record.seats) == ["Ida", "Oskar", "Player 3"]
