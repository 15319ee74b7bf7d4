"""Lays out the site. Every file but the first page and the service worker has its hash in its address."""

import hashlib
import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from flask import Flask, render_template, url_for

from assistant.language import Message, UserError
from assistant.site import archives, downloads
from assistant.site.archives import Files, files_in
from assistant.site.licences import licences
from assistant.site.words import GONE, STATES
from assistant.web import assets, create_app
from assistant.web.art import manifest
from assistant.web.offline import VENDORED
from assistant.web.settings import Settings

_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_SCANNER = {"zxing.js": "iife/reader/index.js", "zxing_reader.wasm": "reader/zxing_reader.wasm"}
_STATIC = ("art/*", "css/*", "js/**/*", "phone/*", *VENDORED)
_SHELL_MODULES = (
    *(f"phone/{name}.js" for name in ("shell", "disk", "python", "release", "reopening", "shelves")),
    *("js/requests.js", "js/storage.js"),
)
# Lists what a build wrote, so that the next one removes that and nothing else.
_CONTENTS = "casefile-site.txt"


def build(folder: Path) -> None:
    """Into a new or empty folder, or over an earlier build."""
    listed = folder / _CONTENTS
    if folder.exists() and not listed.is_file() and any(not p.name.startswith(".") for p in folder.iterdir()):
        raise UserError(Message("%(folder)s holds other files. Choose a new or empty folder.", folder=folder))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        files = _site(create_app(Settings(Path(scratch))))
    earlier = listed.read_text("utf-8").splitlines() if listed.is_file() else []
    # The service worker comes last: a phone takes it as the sign that the rest is there.
    for name, content in {_CONTENTS: "\n".join(files).encode(), **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for name in set(earlier).intersection(files_in(folder)).difference(files):
        (folder / name).unlink()
        with suppress(OSError):
            os.removedirs((folder / name).parent)


def _site(app: Flask) -> Files:
    static, pyodide = Path(str(app.static_folder)), downloads.npm_package(*downloads.PYODIDE)
    # Without its list of packages, Pyodide has nothing to fetch from elsewhere.
    lock = {"info": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"], "packages": {}}
    parts = {
        "runtime": {
            # Some hosts don't know that .mjs is JavaScript.
            **{name.replace(".mjs", ".js"): (pyodide / name).read_bytes() for name in _RUNTIME},
            "python_stdlib.zip": archives.python_library(pyodide / "python_stdlib.zip"),
            "pyodide-lock.json": json.dumps(lock).encode(),
        },
        "libraries": {"libraries.txz": archives.libraries()},
        "program": {"program.txz": archives.program(app)},
    }
    folders = {part: f"python/{_hash(b''.join(files.values()))[:12]}/" for part, files in parts.items()}
    files = {folders[part] + name: content for part in parts for name, content in parts[part].items()}
    scanner = downloads.npm_package(*downloads.SCANNER) / "dist"
    folders["scanner"] = f"scanner/{_hash(downloads.SCANNER[2].encode())[:12]}/"
    files |= {folders["scanner"] + name: (scanner / path).read_bytes() for name, path in _SCANNER.items()}
    with app.test_request_context(base_url="http://site/app"):
        for pattern in _STATIC:
            for name, content in sorted(files_in(static, pattern).items()):
                files[_static(name)] = content
        files["licences.txt"] = licences(static / "vendor").encode()
        files["manifest.webmanifest"] = _manifest()
        release = {**folders, "stamp": assets.stamp()}
        page = render_template(
            "phone/shell.html",
            release=release,
            static=_static,
            states=STATES,
            gone=GONE,
            modules=_SHELL_MODULES,
        )
        checks = {name: [_hash(content), len(content)] for name, content in files.items()}
        worker = render_template("phone/service-worker.js", files=checks, page=page)
    return {**files, ".nojekyll": b"", "index.html": page.encode(), "service-worker.js": worker.encode()}


def _manifest() -> bytes:
    # An id is taken from the host's root, so sites in two folders would share one. The default is the start.
    contents = {key: value for key, value in manifest.contents("./").items() if key != "id"}
    return json.dumps(contents).replace('"/app/', '"app/').encode()


def _static(name: str) -> str:
    """Relative to the site."""
    return url_for("static", filename=name).lstrip("/")


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
