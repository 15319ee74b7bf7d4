"""A real Casefile process on loopback."""

import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
# Not localhost, so that the browser withholds what it withholds from a phone on a home network.
LAN_NAME = "lan.test"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, data, *flags):
        self.data, self.flags, self.port = Path(data), flags, free_port()
        self.url = f"http://{LAN_NAME}:{self.port}"
        self.log = self.data.parent / f"server-{self.port}.log"

    def start(self):
        self.log.parent.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, ROOT / "app.py", "serve", "--host", "127.0.0.1", "--port", str(self.port)]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, "--data", self.data, *self.flags], stdout=log, stderr=log
            )
        for _ in range(3000):
            assert self.process.poll() is None, self.log.read_text("utf-8")
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.02)
        self.kill()
        raise TimeoutError("the server didn't start")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
