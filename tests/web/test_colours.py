"""Every colour has a light and a dark value, written so that older phones can read them."""

import re

from tests.support.server import ROOT

PAIR = re.compile(r"var\(--light, (?:[^()]|\([^()]*\))+\) var\(--dark, (?:[^()]|\([^()]*\))+\)")


def lines_with(pattern, ignoring=None):
    return [
        f"{path.relative_to(ROOT)}:{number}"
        for folder in ("static", "templates", "assistant/web")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".css", ".html", ".js", ".py", ".svg") and "vendor" not in path.parts
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if re.search(pattern, ignoring.sub("", line) if ignoring else line)
    ]


def test_no_colour_needs_a_function_that_phones_from_before_2024_lack():
    assert lines_with(r"light-dark\(") == [], "write var(--light, A) var(--dark, B), as theme.css does"


def test_no_colour_is_given_for_one_theme_only():
    assert lines_with(PAIR)
    assert lines_with(r"var\(--(light|dark)\b[,)]", ignoring=PAIR) == []
