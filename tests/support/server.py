"""A real Casefile process on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import time
from functools import cached_property
from pathlib import Path

from assistant.store.database import Database

ROOT = Path(__file__).parents[2]
# Not localhost, so that the browser withholds what it withholds from a phone on a home network.
LAN_NAME = "lan.test"
START_SECONDS = 90
# Chromium with no imitated graphics card, and with fewer processes to pass messages between.
LEAN = (
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    # RenderDocument builds a frame anew for each page. This replaces Playwright's list, so it repeats some.
    "--disable-features=RenderDocument,SpareRendererForSitePerProcess,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "AvoidCorsURLLoaderRestartOnRedirect,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,"
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch",
    # A page lives too briefly for optimised JavaScript or WebAssembly to pay.
    "--js-flags=--max-opt=1 --no-wasm-tier-up --no-wasm-dynamic-tiering",
)
# Pages are laid out, but there is no memory to draw their pixels in. A screenshot needs it left out.
UNDRAWN = "--force-gpu-mem-available-mb=0"
_SEEDED = """
from assistant.run.commands import main
from assistant.game.driver import Dealer
main(obj=Dealer(seed=1, pauses={}))
"""


def chromium() -> str | None:
    """The one named by CASEFILE_CHROMIUM, or one on PATH. With none, Playwright uses its own."""
    found = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))
    return os.environ.get("CASEFILE_CHROMIUM") or next(filter(None, found), None)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port: int = probe.getsockname()[1]
        return port


def wait_for_port(process: subprocess.Popen[bytes], port: int, log: Path) -> None:
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        assert process.poll() is None, log.read_text("utf-8")
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    process.kill()
    raise TimeoutError(f"nothing listens on port {port}")


class Server:
    def __init__(self, data: Path | str, *flags: str, root: Path = ROOT, pauses: float | None = 0) -> None:
        """Seeded, with computers that keep that share of their `pauses`. None is as users run it."""
        self.program = [str(root / "app.py")] if pauses is None else ["-c", _SEEDED.format(pauses)]
        self.root = root
        self.data, self.flags, self.port = Path(data), flags, free_port()
        self.url = f"http://{LAN_NAME}:{self.port}"
        self.log = self.data.parent / f"server-{self.port}.log"

    @cached_property
    def database(self) -> Database:
        """Opening one checks all of it, which takes longer with every test."""
        return Database(self.data)

    def launch(self) -> None:
        """Without waiting for it."""
        self.log.parent.mkdir(parents=True, exist_ok=True)
        place = ["--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.data)]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [sys.executable, *self.program, "serve", *place, *self.flags],
                cwd=self.root,
                stdout=log,
                stderr=log,
            )

    def wait(self) -> "Server":
        wait_for_port(self.process, self.port, self.log)
        return self

    def start(self) -> "Server":
        self.launch()
        return self.wait()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def restart(self) -> None:
        self.kill()
        self.start()

    def __enter__(self) -> "Server":
        return self.start()

    def __exit__(self, *error: object) -> None:
        self.kill()
