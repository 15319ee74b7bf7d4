"""Imports run one way, and the core uses no server, database or clock."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "assistant"
BASE = {"language", "record"}
CORE = {
    "language": set(),
    "record": {"language"},
    "deduction": BASE,
    "engine": BASE,
    "advice": BASE | {"deduction"},
    "notebook": BASE | {"deduction"},
    "bots": BASE | {"deduction", "engine", "advice"},
    "table": BASE | {"engine", "bots"},
}
OUTSIDE_WORLD = {"flask", "werkzeug", "sqlite3", "time", "datetime"}


def imported_by(part):
    for path in (PACKAGE / part).rglob("*.py"):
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
