"""What the site's archives leave out, against all that their modules may import, however late."""

import encodings.aliases
import os
import re
import subprocess
import sys
import zipfile

import pytest

from assistant.run.phone import archives, downloads
from assistant.web import create_app
from tests.support.apps import new_app
from tests.support.imports import module_of, reached
from tests.support.server import ROOT
from tests.support.site import SEEDED

# Imports that stand in the source, but that the app never comes to.
DORMANT = {
    "heapq": {"doctest"},  # When run as a script
    "constraint": {"doctest"},
    "datetime": {"_pydatetime"},  # If its C part is missing
    "markupsafe": {"markupsafe._speedups"},  # It has a fallback
    "concurrent.futures.process": {"multiprocessing"},
    "numpy": {"numpy.f2py", "numpy.fft", "numpy.polynomial", "numpy.testing"},  # When first named
    "numpy.ma.core": {"numpy.testing"},  # For others' tests
    "numpy.lib._utils_impl": {"pydoc"},  # For a prompt or a debugger, like the rest
    "_sitebuiltins": {"pydoc"},
    "site": {"_pyrepl"},
    "click.testing": {"pdb"},
}
# Pyodide and Python's C parts import these, with no statement to be found.
UNSEEN = r"_?pyodide|site|encodings|_strptime|_pylong|_sysconfigdata.*|numpy\._core\._(exceptions|internal)"
# Runs the phone's program natively, with nothing of the checkout beside it, and names what it has loaded.
PLAY = f"""
import pathlib, sys
{SEEDED}
app = Bridge("data", "http://localhost/", "v-000000000000", "{{}}", print, print).app
assert pathlib.Path(app.static_folder).is_relative_to(pathlib.Path.cwd())
app.testing = True
client = app.test_client()
client.post("/notebooks/example", follow_redirects=True)
table = client.post("/play").location
page = client.post(table + "/move", data=dict(move="choose coach"), follow_redirects=True)
assert "playing-card" in page.text
print(*sys.modules)
"""


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return archives.program(new_app(tmp_path_factory.mktemp("data")))


@pytest.fixture(scope="module")
def kept(program):
    return {**archives.python_library(), **archives.libraries(), **program}


@pytest.fixture(scope="module")
def left_out(kept):
    paths = [path.relative_to(ROOT).as_posix() for path in ROOT.glob("assistant/**/*.py")]
    for whole in (downloads.npm_package(*downloads.PYODIDE) / "python_stdlib.zip", *downloads.wheels()):
        with zipfile.ZipFile(whole) as archive:
            paths += archive.namelist()
    return set(map(module_of, paths)) - set(map(module_of, kept)) - {None}


def test_the_program_has_every_file_and_module_that_it_may_come_to(program, kept, left_out, tmp_path):
    for name, content in program.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    alone = os.environ | {"PYTHONPATH": ""}
    ran = subprocess.run(
        [sys.executable, "-c", PLAY], cwd=tmp_path, env=alone, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr[-2000:]
    roots = [name for name in ran.stdout.split() if name.startswith("assistant")]
    # The parts of the web app load some of their modules by name.
    roots += [name for name in map(module_of, program) if name and name.startswith(create_app.__module__)]
    roots += [name for name in map(module_of, kept) if name and re.match(rf"({UNSEEN})\b", name)]
    missing = {}
    for module, names in reached(kept, roots).items():
        if lacking := {name for name in names & left_out if name.rpartition(".")[0] not in left_out}:
            missing[module] = lacking
    assert missing == DORMANT
    assert [name for name in left_out if re.fullmatch(UNSEEN, name)] == []


def test_each_character_set_that_the_app_or_its_libraries_use_is_kept(kept, left_out):
    users = r"(assistant|flask|werkzeug|jinja2|json|zipfile|zipimport|tarfile|pickle|segno/encoder)\b.*\.py"
    words = {
        word.decode().lower().replace("-", "_")
        for path, source in kept.items()
        if re.fullmatch(users, path) and "/templates/" not in path
        for word in re.findall(rb"""["']([a-zA-Z][\w-]{2,})["']""", source)
    }
    named = {f"encodings.{encodings.aliases.aliases.get(word, word)}" for word in words}
    assert {"encodings.cp437", "encodings.shift_jis", "encodings.idna"} <= named
    assert named & left_out == set()
