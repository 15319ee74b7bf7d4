"""The licences of all that the site holds, as one text."""

import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from assistant.site import downloads

_IN_PYODIDE = {
    "MPL-2.0": "Pyodide {version}. Its source is at https://github.com/pyodide/pyodide",
    "Python-2.0.1": "Python, in Pyodide, less some modules. Copyright (c) 2001 Python Software Foundation",
    "MIT": "Emscripten, musl, libffi and Expat, in Pyodide. Copyright (c) their authors",
    "BSD-2-Clause": "mpdecimal, in Pyodide. Copyright (c) Stefan Krah",
    "BSD-3-Clause": "Zstandard, in Pyodide. Copyright (c) Meta Platforms, Inc. and affiliates",
    "Zlib": "zlib, in Pyodide. Copyright (c) Jean-loup Gailly and Mark Adler",
    "bzip2-1.0.6": "bzip2, in Pyodide",
    "blessing": "SQLite, in Pyodide",
}
_IN_SCANNER = {
    "Apache-2.0": "zxing-cpp, in zxing-wasm. Copyright (c) its authors and the ZXing authors",
    "BSD-3-Clause": "Zint, in zxing-wasm. Copyright (c) Robin Stuart",
}
_IN_XZ = {"MIT": "xz-decompress. Copyright (c) Steve Sanderson, Igalia, S.L. and its other authors"}
_LICENCE = re.compile(r"\.dist-info/(licenses/.*[^/]|LICEN[CS]E.*)$")


def licences(vendor: Path) -> str:
    return "".join(f"{title}\n{'=' * 78}\n\n{text.strip()}\n\n\n" for title, text in _parts(vendor))


def _parts(vendor: Path) -> Iterator[tuple[str, str]]:
    texts = downloads.npm_package(*downloads.LICENCE_TEXTS) / "licenses"
    for name, title in (*_IN_PYODIDE.items(), *_IN_SCANNER.items(), *_IN_XZ.items()):
        text = json.loads((texts / f"{name}.json").read_bytes())["licenseText"]
        yield title.format(version=downloads.PYODIDE[1]), text
    yield downloads.SCANNER[0], (downloads.npm_package(*downloads.SCANNER) / "LICENSE").read_text("utf-8")
    for path in downloads.wheels():
        with zipfile.ZipFile(path) as wheel:
            for name in filter(_LICENCE.search, wheel.namelist()):
                yield name.replace(".dist-info/", ": "), wheel.read(name).decode(errors="replace")
    # Its licence opens its source.
    source = downloads.constraint_sources()["constraint/__init__.py"].decode()
    yield "python-constraint", source[source.index("# Copyright") : source.index('"""')]
    for path in sorted(vendor.glob("*/LICENSE")):
        yield path.parent.name, path.read_text("utf-8")
