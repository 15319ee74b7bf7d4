#!/usr/bin/env python3
"""Sets up `.venv` and runs ruff, mypy and all tests. Arguments go to pytest, as in `test.py tests/store`."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import tools
from environment import PYTHON, prepare, run


def failures(*checks: "list[str]") -> "list[str]":
    failed = []
    for check in checks:
        print("\n== " + " ".join(check), flush=True)
        if run(PYTHON, "-m", *check):
            failed.append(" ".join(check))
    return failed


def main() -> None:
    # The system's packages are installed one after another, beside the work that needs none of them.
    with ThreadPoolExecutor(1) as system:
        others = system.submit(tools.other_browsers)
        prepare("requirements-dev.txt")
        chromium, caddy = system.submit(tools.chromium), system.submit(tools.caddy)
        failed = failures(["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"])
    os.environ.update(CASEFILE_CHROMIUM=chromium.result(), CASEFILE_CADDY=caddy.result())
    missing = others.result()
    # Three workers keep two cores busy, since a browser test often waits.
    failed += failures(["pytest", "-q", "-ra", "-n", "3", "--dist", "loadgroup", *sys.argv[1:]])
    if missing:
        print("\nTests in Firefox or WebKit were skipped, for want of: " + ", ".join(missing))
        print("They are installed for you only on Debian.")
    if failed:
        sys.exit("\nFailed: " + "; ".join(failed))
    print("\nAll checks passed.")


if __name__ == "__main__":
    main()
