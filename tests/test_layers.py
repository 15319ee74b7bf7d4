"""Imports run one way, and the core uses no server, database or clock."""

import ast
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "assistant"
BASE = {"language", "record"}
CORE = {
    "language": set(),
    "record": {"language"},
    "rosters": BASE,
    "deduction": BASE,
    "engine": BASE,
    "advice": BASE | {"deduction"},
    "sheet": BASE | {"deduction", "advice", "jobs"},
    "bots": BASE | {"deduction", "engine", "advice"},
    "game": BASE | {"engine", "bots", "advice", "jobs", "sheet", "rosters"},
    "notebook": BASE | {"deduction", "advice", "sheet", "rosters"},
}
OUTSIDE_WORLD = {"flask", "werkzeug", "sqlite3", "time", "datetime"}


def imported_by(part):
    for path in [*(PACKAGE / part).rglob("*.py"), *PACKAGE.glob(f"{part}.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("part", CORE)
def test_a_part_of_the_core_imports_only_what_lies_below_it(part):
    imports = list(imported_by(part))
    assert imports
    assert {name[1] for name in imports if name[0] == "assistant"} <= CORE[part] | {part}
    assert not {name[0] for name in imports} & OUTSIDE_WORLD


def test_storing_needs_no_request():
    names = {name[1] if name[0] == "assistant" else name[0] for name in imported_by("store")}
    assert "sqlite3" in names
    assert not names & {"flask", "werkzeug", "web", "run"}


def test_the_app_serves_a_notebook_with_no_part_of_hosting(tmp_path):
    program = """
import pathlib, sys
sys.modules.update(dict.fromkeys(["assistant.run", "uvicorn", "a2wsgi", "truststore", "ifaddr"]))
from assistant.web import create_app
from assistant.web.context import Settings
client = create_app(Settings(pathlib.Path(sys.argv[1]))).test_client()
print(client.get("/").status_code, client.post("/notebooks/example", follow_redirects=True).status_code)
"""
    ran = subprocess.run([sys.executable, "-c", program, tmp_path], cwd=PACKAGE.parent, capture_output=True)
    assert ran.stdout.split() == [b"200", b"200"], ran.stderr
    assert not [name for name in imported_by("web") if name[:2] == ["assistant", "run"]]


WRITES = re.compile(r"\s*(INSERT|UPDATE|DELETE|REPLACE)\b")


def writes_in(source):
    """The lines that take the write lock, or hold SQL that writes."""
    return [
        node.lineno
        for node in ast.walk(ast.parse(source))
        if (isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "write" and not node.args)
        or (isinstance(node, ast.Constant) and WRITES.match(str(node.value)) and " " in node.value)
    ]


def test_no_view_opens_a_write_transaction():
    assert len(writes_in("with database().write() as db:\n    db.execute('DELETE FROM decks')")) == 2
    views = {path: writes_in(path.read_text("utf-8")) for path in (PACKAGE / "web").rglob("*.py")}
    assert views
    assert {path: lines for path, lines in views.items() if lines} == {}


def test_no_public_class_name_stands_twice():
    trees = [ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")]
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []
