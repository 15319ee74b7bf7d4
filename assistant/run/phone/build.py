"""Lays out the site. Every file but the first page and the service worker has its hash in its address."""

import hashlib
import json
import lzma
import os
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from flask import Flask, render_template, url_for

from assistant.language import English, Message, UserError
from assistant.run.phone import archives, bridge, downloads
from assistant.run.phone.archives import Files, files_in
from assistant.run.phone.downloads import licences
from assistant.web import assets, create_app, offline
from assistant.web.context import Settings

_STATIC = ("art/*", "css/*", "js/**/*", "phone/*", *offline.VENDORED)
# Lists what a build wrote, so that the next one removes that and nothing else.
_CONTENTS = "casefile-site.txt"

# What the site's own page says before Python runs. It is built in every language.
GONE = Message("This browser has removed Casefile's own files. Go online, close Casefile and open it again.")
# The state that the page is in, what it says then, and its button.
_AGAIN = Message("Try again")
STATES: dict[str, tuple[Message, Message | None]] = {
    "downloading": (Message("Casefile is being put on this phone. After that it needs no connection."), None),
    "starting": (Message("Casefile is starting…"), None),
    "home-screen": (
        Message(
            "Put Casefile on the home screen first. In the browser, an iPhone clears your games after a "
            "week unused.\n\n1. Tap Share in the browser's menu.\n2. Tap “Add to Home Screen”.\n3. Open "
            "Casefile from there."
        ),
        Message("Play in the browser anyway"),
    ),
    "invited": (
        Message(
            "Join from Casefile on the home screen. In the browser, an iPhone clears your games after a "
            "week unused.\n\n1. If it isn't there yet, tap Share in the browser's menu, and then “Add to "
            "Home Screen”.\n2. Open it, and tap “Scan a game's code”.\n3. Scan this invitation again, or "
            "paste its link."
        ),
        Message("Join in the browser anyway"),
    ),
    "lost": (
        Message(
            "Casefile has lost touch with the phone's storage. What was saved is kept, but your last tap "
            "may not have counted. If it happens again, close Casefile altogether and open it anew."
        ),
        Message("Carry on"),
    ),
    "cleared": (
        Message(
            "The browser has cleared Casefile's storage, and only this page still has your games. Save a "
            "copy before you close it, and then import that in Casefile. The copy leaves out unfinished "
            "games in which this phone is passed round."
        ),
        Message("Save a copy"),
    ),
    "elsewhere": (Message("Casefile is open in another tab. Everything is saved."), Message("Use it here")),
    "unreachable": (
        Message("The download didn't finish. Check the connection. What has arrived is kept."),
        _AGAIN,
    ),
    "full": (Message("There is no room for Casefile on this phone. Free about 100 MB."), _AGAIN),
    "blocked": (
        Message(
            "This browser doesn't let Casefile save anything. Leave private browsing, or allow this site "
            "to store data."
        ),
        _AGAIN,
    ),
    "insecure": (Message("Casefile runs on the phone only from an address that begins with https://."), None),
    "unsupported": (
        Message(
            "This browser can't run Casefile. It needs iOS 16.4, Chrome 111 or Firefox 121, or newer, with "
            "JavaScript on and Lockdown Mode off. Any games that are saved here are kept."
        ),
        None,
    ),
    "newer": (
        Message("Your games were saved by a newer Casefile, and are left as they are. Go online to update."),
        _AGAIN,
    ),
    "failed": (Message("Casefile stopped unexpectedly. Nothing that was saved is lost."), _AGAIN),
}


def build(folder: Path, entry: str = "") -> None:
    """Into a new or empty folder, or over an earlier build.

    Tests give an `entry`, the source of a module that the phone then loads in place of the bridge.
    """
    listed = folder / _CONTENTS
    if folder.exists() and not listed.is_file() and any(not p.name.startswith(".") for p in folder.iterdir()):
        raise UserError(English("%(folder)s holds other files. Choose a new or empty folder.", folder=folder))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        files = _site(create_app(Settings(Path(scratch))), entry)
    earlier = listed.read_text("utf-8").splitlines() if listed.is_file() else []
    # The service worker comes last: a phone takes it as the sign that the rest is there.
    for name, content in {_CONTENTS: "\n".join(files).encode(), **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for name in set(earlier).intersection(files_in(folder)).difference(files):
        (folder / name).unlink()
        with suppress(OSError):
            os.removedirs((folder / name).parent)


def _site(app: Flask, entry: str) -> Files:
    static = Path(str(app.static_folder))
    if absent := [name for name in offline.VENDORED if not (static / name).is_file()]:
        raise UserError(English("%(file)s is missing. Install Casefile again.", file=static / absent[0]))
    parts = _large_parts(app)
    if entry:
        parts["entry"] = {"entry.pack.xz": lzma.compress(archives.pack({"entry.py": entry.encode()}))}
    folders = {part: f"{part}/{_hash(b''.join(files.values()))[:12]}/" for part, files in parts.items()}
    files = {folders[part] + name: content for part in parts for name, content in parts[part].items()}
    packs = [name.removesuffix(".xz") for name in files if name.endswith(".pack.xz")]
    unpacker = downloads.npm_package(*downloads.XZ) / "dist/package/xz-decompress.min.js"
    with app.test_request_context(base_url="http://site/app"):
        for pattern in _STATIC:
            for name, content in sorted(files_in(static, pattern).items()):
                files[_static(name)] = content
        files["licences.txt"] = licences(static / "vendor").encode()
        files["manifest.webmanifest"] = _manifest()
        first = "entry" if entry else bridge.__name__
        release = {**folders, "packs": packs, "bridge": first, "stamp": assets.stamp()}
        shell = partial(
            render_template, "phone/shell.html", release=release, static=_static, states=STATES, gone=GONE
        )
        # From the host, the modules would crowd out the first words.
        first_page, page = shell(modules=()), shell(modules=_modules(static, "phone/shell.js"))
        checks = {name: [_hash(content), len(content)] for name, content in files.items()}
        worker = render_template(
            "phone/service-worker.js", files=checks, page=page, unpacker=unpacker.read_text("utf-8")
        )
    return {
        **files,
        ".nojekyll": b"",
        "index.html": first_page.encode(),
        "service-worker.js": worker.encode(),
    }


def _large_parts(app: Flask) -> dict[str, Files]:
    """The service worker unpacks each .xz, so the download is as small from a host that doesn't compress."""
    pyodide = downloads.npm_package(*downloads.PYODIDE)
    scanner = downloads.npm_package(*downloads.SCANNER) / "dist"
    # Without its list of packages, Pyodide has nothing to fetch from elsewhere.
    lock = {"info": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"], "packages": {}}
    # Here, so that the threads don't each fetch it.
    downloads.deno()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        python = pool.submit(archives.compiled_pack, "python", archives.python_library(), is_ours=False)
        libraries = pool.submit(archives.compiled_pack, "libraries", archives.libraries(), is_ours=False)
        program = pool.submit(archives.compiled_pack, "program", archives.program(app), is_ours=True)
        large = (
            pyodide / "pyodide.asm.wasm",
            pyodide / "pyodide.asm.mjs",
            scanner / "reader/zxing_reader.wasm",
        )
        engine, glue, reader = pool.map(archives.squeezed, large)
    loader = Path(str(app.static_folder), "phone", "program.js").read_bytes()
    generated = archives.generated_pack([python.result(), libraries.result(), program.result()], loader)
    return {
        "runtime": {
            "pyodide.asm.wasm.xz": engine,
            "python.pack.xz": python.result(),
            # Some hosts don't know that .mjs is JavaScript.
            "pyodide.asm.js.xz": glue,
            "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),
            "pyodide-lock.json": json.dumps(lock).encode(),
            # Pyodide asks for it, but loose files load faster.
            "python_stdlib.zip": archives.zipped({}),
        },
        "libraries": {"libraries.pack.xz": libraries.result()},
        "program": {"program.pack.xz": program.result(), "generated.pack.xz": generated},
        "scanner": {
            "zxing_reader.wasm.xz": reader,
            "zxing.js": (scanner / "iife/reader/index.js").read_bytes(),
        },
    }


def _modules(static: Path, first: str) -> list[str]:
    """A script and all that it imports, so that a browser can ask for them at once."""
    found = [(static / first).resolve()]
    for path in found:
        for name in re.findall(r'^import .* from "(.+)";', path.read_text("utf-8"), re.M):
            if (imported := (path.parent / name).resolve()) not in found:
                found.append(imported)
    return [path.relative_to(static.resolve()).as_posix() for path in found]


def _manifest() -> bytes:
    # An id is taken from the host's root, so sites in two folders would share one. The default is the start.
    contents = {key: value for key, value in offline.manifest("./").items() if key != "id"}
    return json.dumps(contents).replace('"/app/', '"app/').encode()


def _static(name: str) -> str:
    """Relative to the site."""
    return url_for("static", filename=name).lstrip("/")


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
