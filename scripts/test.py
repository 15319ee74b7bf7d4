#!/usr/bin/env python3
"""Sets up `.venv` and runs ruff, mypy and all tests. Arguments go to pytest, as in `test.py tests/store`."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import tools
from environment import PYTHON, ROOT, make, prepare, run

CHECKS = ("ruff check .", "ruff format --check .", "mypy")


def quietly(check: str) -> "subprocess.CompletedProcess[bytes]":
    """At low priority where there is `nice`, so that it fills the moments in which the tests wait."""
    command = [*(["nice", "-n", "19"] if shutil.which("nice") else []), str(PYTHON), "-m", *check.split()]
    return subprocess.run(command, cwd=str(ROOT), stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def main() -> None:
    # The tests start Python some hundred times, and without bytecode each would compile all that it imports.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # The system's packages are installed one after another, beside the work that needs none of them.
    with ThreadPoolExecutor(1) as system, ThreadPoolExecutor(1) as beside:
        others = system.submit(tools.other_browsers)
        # Caddy is unpacked into the environment. That, and compiling, use the core that pip leaves idle.
        make()
        caddy = system.submit(tools.caddy)
        beside.submit(quietly, "compileall -q assistant tests/support")
        prepare("requirements-dev.txt")
        chromium = system.submit(tools.chromium)
        checks = {check: beside.submit(quietly, check) for check in CHECKS}
        os.environ.update(CASEFILE_CHROMIUM=chromium.result(), CASEFILE_CADDY=caddy.result())
        missing = others.result()
        print("\n== pytest", flush=True)
        # Three workers keep two cores busy, since a browser test often waits.
        # Each takes whole files, so that a file's server or phone is made once.
        options = ("-q", "-ra", "-n", "3", "--dist", "loadfile", "--no-loadscope-reorder")
        failed = ["pytest"] if run(PYTHON, "-m", "pytest", *options, *sys.argv[1:]) else []
    for check, done in checks.items():
        print("\n== " + check, flush=True)
        sys.stdout.buffer.write(done.result().stdout)
        if done.result().returncode:
            failed.append(check)
    if missing:
        print("\nTests in Firefox or WebKit were skipped, for want of: " + ", ".join(missing))
        print("They are installed for you only on Debian.")
    if failed:
        sys.exit("\nFailed: " + "; ".join(failed))
    print("\nAll checks passed.")


if __name__ == "__main__":
    main()
