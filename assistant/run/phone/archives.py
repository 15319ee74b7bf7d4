"""Packs Python's side of the site, compiled: its own library, the other libraries, and the app.

The same files give the same bytes, so that an update downloads only what has changed.
"""

import hashlib
import io
import json
import lzma
import os
import re
import shutil
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from flask import Flask
from jinja2 import ModuleLoader

from assistant.language import CATALOGUES, COMPILED, LANGUAGES, English, UserError, compiled
from assistant.run.phone import bridge, downloads, importing
from assistant.web.art.icons import PORTRAITS, SPRITE

Files = Mapping[str, bytes]

_PACKAGE = Path(__file__).parents[2]
# What the app never loads. Each phone would download it. tests/run/phone/test_spares.py follows the imports.
_SPARE_IN_PYTHON = re.compile(
    r"(_pyrepl|dbm|multiprocessing|unittest|xmlrpc|venv|wsgiref|tomllib|xml/dom|xml/etree|email/mime)/"
    r"|(pdb|doctest|pydoc|_pydatetime|_pyio|pickletools|imaplib|mailbox|smtplib|optparse|configparser|bdb|cmd"
    r"|trace|pstats|profile|cProfile|timeit|modulefinder|compileall|wave|poplib|logging/(handlers|config))\.py"
    # Regional character sets. Zip files use cp437, and a QR code tries iso8859_1 and shift_jis.
    r"|encodings/(?!(cp437|iso8859_1|shift_jis)\.)(cp|iso|mac_|koi8|euc_|shift_|big5|gb|hp_|kz|palm|ptcp|tis)"
)
# numpy.ma stays, since a plain `np.unique` loads it.
_SPARE_IN_WHEELS = re.compile(
    r".*(\.dist-info/|/tests/|\.(pyi|pxd|c|h|a)$|_tests\.cpython|linux-gnu\.so$)|werkzeug/debug/"
    r"|numpy/(f2py|fft|polynomial|testing|_core/include|_core/lib|random/_examples|linalg/lapack_lite)\b"
    r"|numpy/(conftest|lib/recfunctions)\.py"
)
_SPARE_IN_APP = re.compile(r"(static|templates)/|.*(__pycache__|\.po$)")
# Always imported, slow to load, and of no use on a phone.
_HOLLOW = {
    "numpy/_core/_add_newdocs.py": b"",
    "numpy/_core/_add_newdocs_scalars.py": b"",
    "werkzeug/serving.py": b"run_simple = is_running_from_reloader = None",
}
_DAY_SECONDS = 24 * 60 * 60
# Only the phone's own Python makes the right bytecode, so Deno runs that.
_COMPILE = """
const [bundle, optimize] = given;
const pyodide = await loadPyodide({ indexURL, env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.writeFile("sources.zip", Deno.readFileSync("sources.zip"));
pyodide.runPython(`
import importlib.util, marshal, re, zipfile
bundle = {}
with zipfile.ZipFile("sources.zip") as sources, zipfile.ZipFile("compiled.zip", "w") as result:
    for name in sources.namelist():
        if not name.endswith(".py"):
            result.writestr(name, sources.read(name))
            continue
        code = marshal.dumps(compile(sources.read(name), name, "exec", optimize=${optimize}))
        # Python needs the first two before the bundles, and Jinja looks for files.
        if re.match("encodings/|sitecustomize|.*/templates/", name):
            result.writestr(name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + code)
        else:
            bundle[name] = code
    result.writestr("${bundle}", marshal.dumps(bundle))
`);
Deno.writeFileSync("result", pyodide.FS.readFile("compiled.zip"));
"""
# Loads the app as a phone does, and so fails here if it would there.
_REHEARSE = """
const [bridge, ...packs] = given;
const { ENVIRONMENT, unpack } = await import("./program.js");
const fsInit = async (FS) => packs.forEach((name) => unpack(FS, Deno.readFileSync(name).buffer, new Map()));
const pyodide = await loadPyodide({ indexURL, fsInit, env: { ...ENVIRONMENT, PYTHONHASHSEED: "0" } });
const made = pyodide.runPython(`
import marshal, sitecustomize, ${bridge}
${bridge}.Bridge("/data", "http://site/", "", "{}", print, print)
marshal.dumps(sitecustomize.bundles.generated)
`);
Deno.writeFileSync("result", made.toJs());
"""
_IN_DENO = """
const [runtime, indexURL, ...given] = Deno.args;
const { loadPyodide } = await import(runtime);
"""


def python_library() -> Files:
    return _unzipped([downloads.npm_package(*downloads.PYODIDE) / "python_stdlib.zip"], _SPARE_IN_PYTHON)


def libraries() -> Files:
    return {**_unzipped(downloads.wheels(), _SPARE_IN_WHEELS), **downloads.constraint_sources(), **_HOLLOW}


def program(app: Flask) -> Files:
    """With the templates as modules. Of the static files, Python reads only the icons and the portraits."""
    downloads.check_jinja()
    own = {name: content for name, content in files_in(_PACKAGE).items() if not _SPARE_IN_APP.match(name)}
    catalogues = CATALOGUES.relative_to(_PACKAGE).as_posix()
    own |= {f"{catalogues}/{code}/{COMPILED}": compiled(code) for code in LANGUAGES[1:]}
    own |= {f"static/{name}": Path(str(app.static_folder), name).read_bytes() for name in (SPRITE, PORTRAITS)}
    templates = files_in(Path(str(app.template_folder)), "**/*.html")

    def modules() -> bytes:
        files = {}
        for name, text in templates.items():
            module = app.jinja_env.compile(text.decode(), name, name, raw=True, defer_init=True)
            files[ModuleLoader.get_module_filename(name)] = module.encode()
        return zipped(files)

    made = _kept("templates", [version("jinja2").encode(), zipped(own), zipped(templates)], modules)
    own |= {f"{bridge.TEMPLATES}/{name}": text for name, text in _unzipped([io.BytesIO(made)]).items()}
    first = {"sitecustomize.py": Path(importing.__file__).read_bytes()}
    return first | {f"{_PACKAGE.name}/{name}": content for name, content in own.items()}


def compiled_pack(part: str, files: Files, is_ours: bool) -> bytes:
    """In xz. Others' code loses its docstrings and assertions."""
    given, sources = [part + importing.BUNDLE, "0" if is_ours else "2"], zipped(files)

    def make() -> bytes:
        result = _in_deno(_COMPILE, given, {"sources.zip": sources})
        return lzma.compress(pack(_unzipped([io.BytesIO(result)])))

    return _kept(part, [f"{downloads.PYODIDE} {_COMPILE} {given}".encode(), sources], make)


def generated_pack(packs: list[bytes], loader: bytes) -> bytes:
    """The code that Python would generate and compile at each start. `loader` is program.js."""

    def make() -> bytes:
        files = {f"{number}.pack": lzma.decompress(one) for number, one in enumerate(packs)}
        bundle = _in_deno(_REHEARSE, [bridge.__name__, *files], files | {"program.js": loader})
        return lzma.compress(pack({f"generated{importing.BUNDLE}": bundle}))

    return _kept("generated", [_REHEARSE.encode(), *packs], make)


def squeezed(file: Path) -> bytes:
    content = file.read_bytes()
    return _kept(file.name, [content], lambda: lzma.compress(content))


def pack(files: Files) -> bytes:
    """A line with each file's name and size, and then their contents. static/phone/program.js reads it."""
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names])
    return b"".join([index.encode(), b"\n", *(files[name] for name in names)])


def zipped(files: Files) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return packed.getvalue()


def files_in(folder: Path, pattern: str = "**/*") -> dict[str, bytes]:
    paths = (path for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _kept(name: str, inputs: list[bytes], make: Callable[[], bytes]) -> bytes:
    """From the cache folder, if an earlier build had the same inputs."""

    def write(folder: Path) -> None:
        folder.mkdir()
        (folder / "file").write_bytes(make())

    folder = downloads.cached(f"built-{name}", hashlib.sha256(b"".join(inputs)).hexdigest(), write)
    # Each edit of the app leaves one behind.
    folder.touch()
    for other in folder.parent.glob(f"built-{name}-*"):
        with suppress(OSError):
            if other.stat().st_mtime < time.time() - _DAY_SECONDS:
                shutil.rmtree(other)
    return (folder / "file").read_bytes()


def _in_deno(script: str, given: list[str], files: Files) -> bytes:
    """The file `result` that the script writes. It has no leave to use the network."""
    runtime = downloads.npm_package(*downloads.PYODIDE) / "pyodide.mjs"
    options = "run --no-config --no-prompt --allow-read --allow-write=. --allow-env --allow-sys=uid main.js"
    # In the cache, since Deno refuses a temporary folder in memory, under /dev.
    with tempfile.TemporaryDirectory(dir=runtime.parents[1]) as scratch:
        for name, content in {**files, "main.js": (_IN_DENO + script).encode()}.items():
            Path(scratch, name).write_bytes(content)
        ran = subprocess.run(
            [downloads.deno(), *options.split(), runtime.as_uri(), runtime.parent, *given],
            cwd=scratch,
            env={**os.environ, "DENO_DIR": scratch, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        if ran.returncode:
            raise UserError(English("The site couldn't be compiled: %(cause)s", cause=ran.stderr.strip()))
        return Path(scratch, "result").read_bytes()


def _unzipped(archives: Iterable[Path | io.BytesIO], spare: re.Pattern[str] | None = None) -> Files:
    files: dict[str, bytes] = {}
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            names = (name for name in archive.namelist() if not (spare and spare.match(name)))
            files |= {name: archive.read(name) for name in names if not name.endswith("/")}
    return files
