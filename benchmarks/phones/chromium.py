"""Chromium as a phone, driven over its own pipe. Playwright would watch and keep every reply."""

import json
import os
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from tests.support.server import chromium

PATIENCE_SECONDS = 180
THROTTLE = 4
_MOST_RIVALS = 8 * (os.cpu_count() or 1)
_FLAGS = (
    "--headless --remote-debugging-pipe --no-first-run --no-proxy-server --disable-gpu --disable-quic "
    "--disable-background-networking --disable-component-update --disable-sync --disable-extensions"
)
# Nearly all of this is Python's time, in its worker.
_WORK = """(async () => {
  const start = performance.now(), request = { url: `${location.href}app/rules`, method: "GET", headers: {} };
  for (let count = 0; count < 20; count++) await phone.answer(request, new Uint8Array());
  return performance.now() - start;
})()"""
_SPIN = """
import os, sys, time
os.sched_setaffinity(0, [int(sys.argv[1])])
parent, until = os.getppid(), time.monotonic() + 600
while time.monotonic() < until and os.getppid() == parent: pass
"""


class ScriptFailed(Exception):
    """Also when the page went away under it."""


class Chromium:
    def __init__(self, profile: Path) -> None:
        program = chromium()
        if not program:
            sys.exit("This needs a Chromium. Give its path in CASEFILE_CHROMIUM.")
        flags = [*_FLAGS.split(), f"--user-data-dir={profile}", *["--no-sandbox"] * (os.geteuid() == 0)]
        # It reads commands from descriptor 3, and answers on 4.
        self._process = subprocess.Popen(
            [
                "sh",
                "-c",
                'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1',
                "sh",
                program,
                *flags,
                "about:blank",
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        self._sent, self._unread = 0, b""
        self._page = self._attach("page")
        self.send(
            "Emulation.setDeviceMetricsOverride", width=360, height=640, deviceScaleFactor=1, mobile=True
        )

    def send(self, method: str, session: str | None = None, **values: object) -> Any:
        """To the page, or with an empty `session` to the browser."""
        assert self._process.stdin and self._process.stdout
        self._sent += 1
        command: dict[str, object] = {"id": self._sent, "method": method, "params": values}
        if session != "":
            command["sessionId"] = session or self._page
        os.write(self._process.stdin.fileno(), json.dumps(command).encode() + b"\0")
        while True:
            while b"\0" not in self._unread:
                if not (more := os.read(self._process.stdout.fileno(), 1 << 16)):
                    raise EOFError("Chromium has ended")
                self._unread += more
            line, _, self._unread = self._unread.partition(b"\0")
            if (reply := json.loads(line)).get("id") == self._sent:
                if "error" in reply or "exceptionDetails" in reply["result"]:
                    raise ScriptFailed(reply)
                return reply["result"]

    def run(self, script: str) -> Any:
        reply = self.send("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        return reply["result"].get("value")

    def wait_for(self, script: str) -> Any:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with suppress(ScriptFailed):
                if value := self.run(script):
                    return value
            time.sleep(0.1)
        raise TimeoutError(script)

    def open_site(self, url: str) -> None:
        self.send("Page.navigate", url=url)
        self.wait_for("phone.isReady && splash.hidden")

    def before_each_page(self, script: str) -> None:
        """Also waits out the browser's own start, which is not the site's."""
        self.send("Page.enable")
        self.send("Page.addScriptToEvaluateOnNewDocument", source=script)
        time.sleep(1)

    def cpu_seconds(self) -> float:
        """Of all its processes, the ended ones too."""
        browser, total = psutil.Process(self._process.pid), 0.0
        for process in (browser, *browser.children(recursive=True)):
            with suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])
        return total

    def megabytes(self) -> tuple[float, float]:
        """The largest renderer, which holds the pages and Python, and all processes, as PSS."""
        sizes = []
        browser = psutil.Process(self._process.pid)
        for process in (browser, *browser.children(recursive=True)):
            with suppress(psutil.Error):
                is_renderer = "--type=renderer" in " ".join(process.cmdline())
                sizes.append((is_renderer, process.memory_full_info().pss / 1e6))
        return max(size for is_renderer, size in sizes if is_renderer), sum(size for _, size in sizes)

    @contextmanager
    def throttled(self) -> Iterator[float]:
        """Its own throttle spares workers, so busy processes are added until the worker is slow enough.

        Gives how many times slower it then is.
        """
        before = statistics.median(self.run(_WORK) for _ in range(3))
        rivals: list[subprocess.Popen[bytes]] = []
        slowing = 1.0
        try:
            while slowing < THROTTLE and len(rivals) < _MOST_RIVALS:
                rivals += [
                    subprocess.Popen([sys.executable, "-c", _SPIN, str(core)], start_new_session=True)
                    for core in os.sched_getaffinity(0)
                ]
                time.sleep(1)
                slowing = statistics.median(self.run(_WORK) for _ in range(3)) / before
            yield slowing
        finally:
            for rival in rivals:
                rival.kill()
                rival.wait()

    def kill(self) -> None:
        """Every process at once, so that none gets to finish a write."""
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.communicate()

    def _attach(self, kind: str) -> str:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            for target in self.send("Target.getTargets", "")["targetInfos"]:
                if target["type"] == kind:
                    attached = self.send(
                        "Target.attachToTarget", "", targetId=target["targetId"], flatten=True
                    )
                    return str(attached["sessionId"])
            time.sleep(0.05)
        raise TimeoutError(kind)

    def __enter__(self) -> "Chromium":
        return self

    def __exit__(self, *error: object) -> None:
        if self._process.poll() is None:
            with suppress(EOFError, OSError, subprocess.TimeoutExpired):
                self.send("Browser.close", "")
                self._process.wait(30)
            self.kill()
