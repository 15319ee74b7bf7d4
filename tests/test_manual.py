"""The manual's promises: its Python names work, its links lead somewhere, and players meet no code."""

import ast
import dataclasses
import importlib
import inspect
import re
from pathlib import Path

import pytest

from assistant.deduction import fits
from assistant.record import parse_record

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
PYTHON = DOCS / "python.md"
FOR_MAINTAINERS = [DOCS / "architecture.md", DOCS / "figures.md", *sorted(DOCS.glob("maintainers/*.md"))]
FOR_PLAYERS = [page for page in PAGES[1:] if page not in (PYTHON, *FOR_MAINTAINERS)]
SOURCE = ("assistant", "benchmarks", "scripts", "static", "templates", "tests")
KEPT_LINKS = {"/", "/health", "/rules", "/join", "/notebooks/ID", "/notebooks/ID/export", "/tables/ID"}
IMPOSSIBLE = {
    "format": "casefile/1",
    "deck": {"suspect": ["white", "plum"], "weapon": ["pistol", "rope"], "room": ["garage", "study"]},
    "players": [{"name": "Ida", "cards": 1}, {"name": "Oskar", "cards": 2}],
    "me": 0,
    "hand": ["white"],
    "log": [{"type": "holds", "seat": 1, "card": "rope"}, {"type": "lacks", "seat": 1, "card": "rope"}],
}


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def text(page):
    return page.read_text("utf-8")


def prose(page):
    return re.sub(r"```.*?```", "", text(page), flags=re.DOTALL)


def quoted(words):
    return re.findall(r"`([^`]+)`", words)


def listed():
    """Each name in a table's first column, with its heading's module and what the `has` column gives it."""
    for module, section in re.findall(r"^## `(.+?)`\n(.*?)(?=^## |\Z)", prose(PYTHON), re.DOTALL | re.M):
        for table in re.findall(r"(?:^\|.*\n)+", section, re.M):
            head, _, *rows = [line.split("|")[1:] for line in table.splitlines()]
            for row in rows:
                members = quoted(row[1]) if head[1].strip() == "has" else []
                yield from ((module, name, members) for name in quoted(row[0]))


def split_call(shown):
    call = re.fullmatch(r"(\w+)\((.*)\)", shown)
    return call.groups() if call else (shown, None)


def assert_takes(function, arguments):
    shown = inspect.signature(eval(f"lambda {arguments}: None")).parameters.values()
    real = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    assert [one.name for one in real[: len(shown)]] == [one.name for one in shown]
    for promised, actual in zip(shown, real, strict=False):
        assert promised.default in (promised.empty, actual.default)
        assert actual.kind in (promised.kind, actual.POSITIONAL_ONLY)
    inspect.signature(lambda: None).replace(parameters=real).bind(*[None] * len(shown))


@pytest.fixture(scope="module")
def examples():
    program = "\n".join(re.findall(r"```python\n(.*?)```", text(PYTHON), re.DOTALL))
    values = {}
    exec(program.replace("SystemRandom()", "Random(1)").replace("SystemRandom", "Random"), values)
    return values


def test_the_examples_play_a_game_and_mend_a_record(examples):
    assert examples["game"].state.over
    assert fits(examples["mended"](parse_record(IMPOSSIBLE)))


@pytest.mark.parametrize(("module", "shown", "members"), list(listed()), ids=str)
def test_a_listed_name_imports_with_its_arguments_and_fields(module, shown, members, examples):
    name, arguments = split_call(shown)
    module = importlib.import_module(module)
    # A value whose class has no public name comes from the examples.
    from_examples = members and not name[0].isupper()
    value = eval(name, dict(examples if from_examples else vars(module)))
    if arguments is not None:
        assert_takes(value, arguments)
    fields = {field.name for field in dataclasses.fields(value)} if dataclasses.is_dataclass(value) else ()
    for member, arguments in map(split_call, members):
        assert member in fields or hasattr(value, member), member
        if arguments is not None:
            assert_takes(getattr(value, member), arguments)


def test_the_examples_import_only_listed_names():
    program = ast.parse("\n".join(re.findall(r"```python\n(.*?)```", text(PYTHON), re.DOTALL)))
    imports = [node for node in program.body if isinstance(node, ast.ImportFrom) and node.module != "random"]
    imported = {(node.module, alias.name) for node in imports for alias in node.names}
    assert imported
    assert imported <= {(module, split_call(name)[0]) for module, name, _ in listed()}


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
