"""Packs Python's side of the site: its own library, the other libraries, and the app.

The same files give the same bytes, so that an update downloads only what has changed.
"""

import io
import re
import tarfile
import zipfile
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from flask import Flask

from assistant.language import COMPILED, LANGUAGES, compiled
from assistant.site import downloads
from assistant.web.art.icons import PORTRAITS, SPRITE

Files = Mapping[str, bytes]

_PACKAGE = Path(__file__).parents[1]
# What the app never loads. Each phone would download it. tests/phone/test_spares.py follows the imports.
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
_SPARE_IN_APP = re.compile(r"(cli|hosting|site|static|templates)/|.*(__pycache__|\.po$)")


def python_library(archive: Path) -> bytes:
    return _zip(_unpacked([archive], _SPARE_IN_PYTHON))


@cache
def libraries() -> bytes:
    return _tar({**_unpacked(downloads.wheels(), _SPARE_IN_WHEELS), **downloads.constraint_sources()})


def program(app: Flask) -> bytes:
    """Of the static files, Python itself reads only the icons and the portraits."""
    own = {name: content for name, content in files_in(_PACKAGE).items() if not _SPARE_IN_APP.match(name)}
    own |= {f"templates/{name}": text for name, text in files_in(Path(str(app.template_folder))).items()}
    own |= {f"language/catalogues/{code}/{COMPILED}": compiled(code) for code in LANGUAGES[1:]}
    own |= {f"static/{name}": Path(str(app.static_folder), name).read_bytes() for name in (SPRITE, PORTRAITS)}
    return _tar({f"assistant/{name}": content for name, content in own.items()})


def files_in(folder: Path, pattern: str = "**/*") -> dict[str, bytes]:
    paths = (path for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _unpacked(archives: Iterable[Path], spare: re.Pattern[str]) -> Files:
    files: dict[str, bytes] = {}
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            names = (name for name in archive.namelist() if not name.endswith("/") and not spare.match(name))
            files |= {name: archive.read(name) for name in names}
    return files


def _zip(files: Files) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, compresslevel=9)
    return packed.getvalue()


def _tar(files: Files) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:xz") as archive:
        for name in sorted(files):
            member = tarfile.TarInfo(name)
            member.size = len(files[name])
            archive.addfile(member, io.BytesIO(files[name]))
    return packed.getvalue()
