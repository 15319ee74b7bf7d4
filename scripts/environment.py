"""The project's own virtual environment, which `run.py` and `test.py` share.

Any Python 3 must be able to read this file, to be told that it is too old.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)


def make() -> None:
    """An empty environment, unless there is one that works."""
    if not succeeds(PYTHON, "-c", "import sys; sys.exit(sys.version_info < " + str(OLDEST) + ")"):
        _create("--clear")


def prepare(requirements: str) -> None:
    """Makes the environment and installs the file named. If that is done already, it needs no network."""
    make()
    if _is_installed(requirements):
        return
    if not succeeds(PYTHON, "-c", "import pip"):
        _create()
    print(
        "Installing " + requirements + " in .venv. This takes a minute, and needs the internet.", flush=True
    )
    # Python compiles the few modules that are used when it first loads them.
    options = ("--quiet", "--no-compile", "--disable-pip-version-check")
    if run(PYTHON, "-m", "pip", "install", *options, "-r", requirements):
        sys.exit("The installation failed. Check the connection and the message above, then try again.")
    for name in _included(requirements):
        _stamp(name).write_text(_fingerprint(name), encoding="utf-8")


def run(*command: object, folder: Path = ROOT) -> int:
    """The command's exit status."""
    return subprocess.call([str(part) for part in command], cwd=str(folder))


def succeeds(*command: object) -> bool:
    try:
        quiet = subprocess.DEVNULL
        return subprocess.call([str(part) for part in command], stdout=quiet, stderr=quiet) == 0
    except OSError:
        return False


def _create(*flags: str) -> None:
    if sys.version_info[:2] < OLDEST:
        sys.exit(
            "Casefile needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + ". "
            "Get a newer one from https://www.python.org/downloads/"
        )
    print("Making a virtual environment in .venv", flush=True)
    # A broken environment's own interpreter can't rebuild it.
    interpreter = getattr(sys, "_base_executable", sys.executable)
    if run(interpreter, "-m", "venv", *flags, VENV):
        sys.exit("It couldn't be made. On Debian or Ubuntu, first run: sudo apt install python3-venv")


def _included(requirements: str) -> "list[str]":
    lines = (ROOT / requirements).read_text(encoding="utf-8").splitlines()
    return [requirements, *(line[3:].strip() for line in lines if line.startswith("-r "))]


def _is_installed(requirements: str) -> bool:
    # Installing also fetches the browser's libraries, which git doesn't keep.
    return (ROOT / "static" / "vendor").is_dir() and all(
        _stamp(name).is_file() and _stamp(name).read_text(encoding="utf-8") == _fingerprint(name)
        for name in _included(requirements)
    )


def _stamp(requirements: str) -> Path:
    return VENV / (requirements + ".installed")


def _fingerprint(requirements: str) -> str:
    return hashlib.sha256(
        (ROOT / requirements).read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    ).hexdigest()
