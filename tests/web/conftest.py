from functools import partial

import pytest
import segno


@pytest.fixture(autouse=True)
def quick_qr_codes(monkeypatch):
    """Any mask gives a valid code, and choosing the best takes most of the time."""
    monkeypatch.setattr(segno, "make_qr", partial(segno.make_qr, mask=0))
