"""Compiles the program on the phone's first start, which halves every later one.

The site can't hold compiled files, since only the phone's own Python makes the right ones.
"""

import importlib.util
import io
import marshal
import sys
import zipfile
from pathlib import Path

from flask import Flask

# The flags of a .pyc file that is never compared with its source, and room for that source's hash.
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)


def warm_up(app: Flask) -> None:
    """Loads what otherwise waits for its first use, so that it is compiled too."""
    for name in app.jinja_env.list_templates(["html"]):
        app.jinja_env.get_template(name)


def compiled_folder(folder: str) -> dict[str, bytes]:
    """The folder's files by their paths, with each loaded module compiled in place of its source."""
    loaded, files = _loaded(), {}
    for path in Path(folder).rglob("*"):
        if str(path) in loaded:
            cached = Path(importlib.util.cache_from_source(str(path)))
            files[f"{path}c"] = (
                cached.read_bytes() if cached.exists() else _compiled(path.read_bytes(), str(path))
            )
        elif path.is_file() and path.parent.name != "__pycache__":
            files[str(path)] = path.read_bytes()
    return files


def compiled_library(archive: str) -> bytes:
    """Python's own library, with the loaded modules added in compiled form."""
    loaded, result = _loaded(), io.BytesIO(Path(archive).read_bytes())
    with zipfile.ZipFile(archive) as sources, zipfile.ZipFile(result, "a") as both:
        for name in sources.namelist():
            if (path := f"{archive}/{name}") in loaded:
                both.writestr(f"{name}c", _compiled(sources.read(name), path))
    return result.getvalue()


def spent_files(folder: str) -> list[str]:
    """The folder's modules that are loaded, and so are never read again."""
    paths = (str(getattr(module, "__file__", "")) for module in list(sys.modules.values()))
    return list({path for path in paths if path.startswith(folder)})


def _loaded() -> set[str]:
    return {path for path in spent_files("/") if path.endswith(".py")}


def _compiled(source: bytes, path: str) -> bytes:
    code = compile(source, path, "exec", dont_inherit=True)
    return importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
