"""Stands in for a web server, and for the cookie jar, which a service worker's replies can't reach."""

import builtins
import io
import json
import pickle
import sys
import traceback
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import unquote, urlsplit

from jinja2 import ModuleLoader

from assistant import jobs
from assistant.language import Message
from assistant.web import create_app
from assistant.web.context import ALL_WRITTEN, Settings
from assistant.web.device import COOKIE
from assistant.web.errors import try_later

# The site holds the templates compiled, in this folder of the package.
TEMPLATES = "templates/compiled"
# The database has one owner, so nothing in it can be orphaned by a lost cookie.
_DEVICE = {COOKIE: "alone".ljust(43, "-")}
_IMPORT = builtins.__import__
_NOT_SAVED = Message(
    "This phone's storage is full or blocked, so nothing new can be saved. Nothing saved is lost. "
    "Free some space, and export your games from the home page."
)


class _Interruptible:
    """Runs a job in place. A tap may cut in only there and at `give_way`, where all can be begun again."""

    def __init__(self, listen: Callable[[bool], None]) -> None:
        self._listen = listen

    def give_way(self) -> None:
        try:
            self._listen(True)
        finally:
            self._listen(False)

    def admit(self, caller: Hashable) -> AbstractContextManager[None]:
        return nullcontext()

    def run(self, function: Callable[..., Any], arguments: tuple[object, ...], caller: Hashable) -> jobs.Done:
        try:
            vars(builtins)["__import__"] = self._import_whole
            self._listen(True)
            result = function(*arguments)
        finally:
            builtins.__import__ = _IMPORT
            self._listen(False)
        return jobs.Done(result, len(pickle.dumps((arguments, result))))

    def _import_whole(self, name: str, *values: Any, **named: Any) -> ModuleType:
        """NumPy loads its parts at their first use, and one that is cut short may never load again."""
        if name in sys.modules:
            return _IMPORT(name, *values, **named)
        self._listen(False)
        builtins.__import__ = _IMPORT
        try:
            return _IMPORT(name, *values, **named)
        finally:
            vars(builtins)["__import__"] = self._import_whole
            self._listen(True)


class Bridge:
    def __init__(
        self,
        data: str,
        site: str,
        stamp: str,
        cookies: str,
        listen: Callable[[bool], None],
        save: Callable[[], None],
    ) -> None:
        """The app answers under `site` + "app/". While `listen` is on, a tap raises `KeyboardInterrupt`."""
        self.app = create_app(Settings(Path(data), 0, 0, lambda _: site.rstrip("/"), stamp))
        if (compiled := Path(str(self.app.template_folder)).parent / TEMPLATES).is_dir():
            self.app.jinja_env.loader = ModuleLoader(compiled)
        self._root = urlsplit(site).path + "app"
        self._cookies: dict[str, str] = json.loads(cookies)
        self._runner, self._save = _Interruptible(listen), save

    def answer(self, request: str, body: bytes) -> tuple[str, bytes] | None:
        """None if a tap cut in, and the request is to be sent again. Both heads are JSON."""
        environ = self._environ(json.loads(request), body)
        is_read = environ["REQUEST_METHOD"] == "GET"
        jobs.elsewhere.set((self._runner if is_read else None, None))
        before = jobs.give_way.set(self._runner.give_way if is_read else lambda: None)
        try:
            return self._reply(self.app, environ)
        except KeyboardInterrupt as interrupt:
            # Flask keeps it in a cycle, and with it the job's arrays. WebAssembly's memory never shrinks.
            traceback.clear_frames(interrupt.__traceback__)
            return None
        finally:
            jobs.give_way.reset(before)

    def refuse(self, request: str) -> tuple[str, bytes]:
        """For a change that didn't reach the disk, once the database's file has been put back."""
        self.app.extensions["database"].reopen()
        with self.app.request_context(environ := self._environ(json.loads(request), b"")):
            return self._reply(try_later(_NOT_SAVED), environ)

    def _environ(self, request: dict[str, Any], body: bytes) -> dict[str, Any]:
        url = urlsplit(request["url"])
        headers = {name.upper().replace("-", "_"): value for name, value in request["headers"].items()}
        return {
            **{f"HTTP_{name}": value for name, value in headers.items()},
            "HTTP_HOST": url.netloc,
            "HTTP_COOKIE": "; ".join(map("=".join, (self._cookies | _DEVICE).items())),
            "CONTENT_TYPE": headers.get("CONTENT_TYPE", ""),
            "CONTENT_LENGTH": str(len(body)),
            "REQUEST_METHOD": request["method"],
            # Left encoded, since Flask writes it into links as it is.
            "SCRIPT_NAME": self._root,
            "PATH_INFO": unquote(url.path.removeprefix(self._root), "latin-1"),
            "QUERY_STRING": url.query,
            "SERVER_NAME": url.hostname,
            "SERVER_PORT": str(url.port or ""),
            "SERVER_PROTOCOL": "HTTP/1.1",
            "wsgi.url_scheme": url.scheme,
            "wsgi.input": io.BytesIO(body),
            "wsgi.errors": sys.stderr,
            ALL_WRITTEN: self._save,
        }

    def _reply(self, app: Callable[..., Any], environ: dict[str, Any]) -> tuple[str, bytes]:
        started: list[Any] = []
        with closing(app(environ, lambda *head: started.extend(head))) as parts:
            body = b"".join(parts)
        status, headers = started
        for cookie in (value for name, value in headers if name == "Set-Cookie"):
            name, _, value = cookie.partition(";")[0].partition("=")
            if name != COOKIE:
                self._cookies[name] = value
        headers = [pair for pair in headers if pair[0] != "Set-Cookie"]
        return json.dumps({"status": int(status[:3]), "headers": headers, "cookies": self._cookies}), body
