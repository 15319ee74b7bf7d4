#!/usr/bin/env python3
"""Sets Casefile up in `.venv` and starts it. Arguments are passed on, as in `run.py --port 8000`."""

import os
import signal
import subprocess
import sys

from environment import PYTHON, ROOT, prepare


def main() -> None:
    prepare("requirements.txt")
    command = [str(PYTHON), str(ROOT / "app.py"), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows can't replace a process. Ctrl-C reaches both, and this one waits for the server to end.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
