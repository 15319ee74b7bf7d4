"""What the site's archives leave out, against all that their modules may import, however late."""

import encodings.aliases
import re
import tarfile
import zipfile

import pytest

from assistant.site import downloads
from tests.support.imports import module_of, reached
from tests.support.server import ROOT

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
    "werkzeug.serving": {"werkzeug.debug"},
}
# Pyodide and Python's C parts import these, with no statement to be found.
UNSEEN = r"_?pyodide|site|encodings|_strptime|_pylong|_sysconfigdata.*|numpy\._core\._(exceptions|internal)"


@pytest.fixture(scope="module")
def kept(site):
    with zipfile.ZipFile(next(site.glob("python/*/python_stdlib.zip"))) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    for path in site.glob("python/*/*.txz"):
        with tarfile.open(path) as archive:
            files |= {member.name: archive.extractfile(member).read() for member in archive}
    return files


@pytest.fixture(scope="module")
def left_out(kept):
    paths = [path.relative_to(ROOT).as_posix() for path in ROOT.glob("assistant/**/*.py")]
    for whole in (downloads.npm_package(*downloads.PYODIDE) / "python_stdlib.zip", *downloads.wheels()):
        with zipfile.ZipFile(whole) as archive:
            paths += archive.namelist()
    return set(map(module_of, paths)) - set(map(module_of, kept)) - {None}


def test_no_module_that_the_app_may_come_to_imports_one_that_is_left_out(kept, left_out):
    # All of the app's own, since it loads some by their names.
    roots = [name for name in map(module_of, kept) if name and re.match(rf"(assistant|{UNSEEN})\b", name)]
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
        if re.fullmatch(users, path)
        for word in re.findall(rb"""["']([a-zA-Z][\w-]{2,})["']""", source)
    }
    named = {f"encodings.{encodings.aliases.aliases.get(word, word)}" for word in words}
    assert {"encodings.cp437", "encodings.shift_jis", "encodings.idna"} <= named
    assert named & left_out == set()
