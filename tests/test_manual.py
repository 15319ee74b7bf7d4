"""The manual's promises: its Python names work, its links lead somewhere, and players meet no code."""

import importlib
import re
from operator import attrgetter
from pathlib import Path

import pytest

from tests.support.messages import used_messages

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
PYTHON = DOCS / "python.md"
FOR_MAINTAINERS = [DOCS / "architecture.md", DOCS / "figures.md", *sorted(DOCS.glob("maintainers/*.md"))]
FOR_PLAYERS = [page for page in PAGES[1:] if page not in (PYTHON, *FOR_MAINTAINERS)]
SOURCE = ("assistant", "benchmarks", "scripts", "static", "templates", "tests")
KEPT_LINKS = {"/", "/health", "/rules", "/join", "/notebooks/ID", "/notebooks/ID/export", "/tables/ID"}


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def text(page):
    return page.read_text("utf-8")


def prose(page):
    return re.sub(r"```.*?```", "", text(page), flags=re.DOTALL)


def quoted(words):
    return re.findall(r"`([^`]+)`", words)


def test_each_name_that_was_released_is_at_its_path_or_has_an_upgrade_step():
    steps = set(re.findall(r"`(\w+)", text(ROOT / "CHANGELOG.md")))
    for line in text(ROOT / "tests" / "fixtures" / "python-names-1.txt").splitlines():
        module, *names = line.split()
        assert {name for name in names if not hasattr(importlib.import_module(module), name)} <= steps


def test_the_examples_run_and_the_names_beside_them_exist(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.json").write_text(
        re.search(r"```json\n(.*?)```", text(DOCS / "record-format.md"), re.DOTALL)[1]
    )
    values = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", text(PYTHON), re.DOTALL)), values)
    assert values["game"].state.winner == 0
    imports = re.findall(r"`(\w+)`,? (?:from|in) `(assistant[\w.]+)`", prose(PYTHON))
    assert len(imports) == 4
    assert all(hasattr(importlib.import_module(module), name) for name, module in imports)
    attrgetter("margin", "too_hard")(values["solution"])
    attrgetter("seat", "hand", "events", "state.phase", "state.tokens")(values["seen"])


@each([page for page in PAGES if page != PYTHON])
def test_no_other_page_shows_python(page):
    assert "```python" not in text(page)
    assert [words for words in quoted(prose(page)) if re.search(r"\w\(|\bassistant\.", words)] == []


@each(PAGES)
def test_every_relative_link_leads_to_a_file_and_its_heading(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.+)", prose(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings], link


@each(PAGES)
def test_every_source_path_exists(page):
    for path in re.findall(rf"(?<![\w/.])(?:{'|'.join(SOURCE)})/[\w/.<>-]*", text(page)):
        assert list(ROOT.glob(re.sub(r"<\w+>|NNN_name", "*", path).rstrip("./"))), path
    for words in quoted(prose(page)):
        if re.fullmatch(r"\w[\w/]*(\.py|/)", words) and not (ROOT / words).exists():
            assert list((ROOT / "assistant").rglob(words.rstrip("/"))), words


@each(FOR_PLAYERS)
def test_a_page_for_players_names_no_module_and_no_internal_route(page):
    code = re.findall(r"\b(?:assistant|tests|benchmarks|templates)[/.]\w+|[\w/]+\.py\b", text(page))
    assert set(code) <= {"app.py", "scripts/run.py", "run.py"}
    routes = re.findall(r"`(?:GET |POST )?(/(?!etc/)[^`]*)`", prose(page))
    assert set(routes) <= KEPT_LINKS


def test_the_readme_leads_to_every_page():
    assert [
        page for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in text(PAGES[0])
    ] == []


def test_players_never_meet_the_solvers_own_words():
    jargon = re.compile(r"provisional|\bmend(s|ed|ing)?\b|\bcase files\b", re.IGNORECASE)
    on_screen = [f"{english} {plural}" for (_, english), (plural, _) in used_messages().items()]
    assert [words for words in on_screen if jargon.search(words)] == []
    assert [page.name for page in (PAGES[0], *FOR_PLAYERS) if jargon.search(text(page))] == []
