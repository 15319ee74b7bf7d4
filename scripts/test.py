#!/usr/bin/env python3
"""Sets up `.venv` and runs ruff, mypy and all tests. Arguments go to pytest, as in `test.py tests/store`."""

import os
import sys

import tools
from environment import PYTHON, prepare, run


def main() -> None:
    prepare("requirements-dev.txt")
    os.environ["CASEFILE_CHROMIUM"] = tools.chromium()
    os.environ["CASEFILE_CADDY"] = tools.caddy()
    missing = tools.other_browsers()
    # Three workers keep two cores busy, since a browser test often waits.
    checks = [
        ["ruff", "check", "."],
        ["ruff", "format", "--check", "."],
        ["mypy"],
        ["pytest", "-q", "-ra", "-n", "3", "--dist", "loadgroup", *sys.argv[1:]],
    ]
    failed = []
    for check in checks:
        print("\n== " + " ".join(check), flush=True)
        if run(PYTHON, "-m", *check):
            failed.append(" ".join(check))
    if missing:
        print("\nTests in Firefox or WebKit were skipped, for want of: " + ", ".join(missing))
        print("They are installed for you only on Debian.")
    if failed:
        sys.exit("\nFailed: " + "; ".join(failed))
    print("\nAll checks passed.")


if __name__ == "__main__":
    main()
