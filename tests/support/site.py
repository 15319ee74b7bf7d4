"""The built site on a plain static host on loopback, under a sub-path and with no special headers."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

SUB_PATH = "/games/casefile/"
# For `build`: the same deal each time, and computers that don't pause.
SEEDED = """
from functools import partial
from assistant.run.phone import bridge
from assistant.run.phone.bridge import Bridge
from assistant.game.driver import Dealer
bridge.Settings = partial(bridge.Settings, dealer=Dealer(seed=1, pauses=0))
"""


class _Files(SimpleHTTPRequestHandler):
    server: "Host"

    def translate_path(self, path: str) -> str:
        self.directory = str(self.server.folder)
        return super().translate_path(
            path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "/missing"
        )

    def do_GET(self) -> None:
        self.server.asked.append(self.path)
        if self.server.is_up:
            super().do_GET()
        else:
            self.close_connection = True

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Host(ThreadingHTTPServer):
    """Give it another `folder` to publish a release. Without `is_up` it hangs up on everyone."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Files)
        self.folder, self.is_up = folder, True
        self.asked: list[str] = []
        self.url = f"http://localhost:{self.server_port}{SUB_PATH}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that is killed leaves broken pipes."""

    def __exit__(self, *error: object) -> None:
        self.shutdown()
        self.server_close()
