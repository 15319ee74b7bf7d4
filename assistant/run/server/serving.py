"""Runs the app on Uvicorn, set up for hundreds of phones that poll."""

import asyncio
import gc
import hashlib
import io
import logging
import os
import socket
import sys
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import cache
from importlib import import_module
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote
from wsgiref.types import WSGIApplication

import uvicorn
from cachetools import FIFOCache
from flask import Flask, Response, g, request
from jinja2 import TemplateError
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.wsgi import ClosingIterator

from assistant import jobs
from assistant.language import Message
from assistant.run.server import network
from assistant.run.server.workers import Workers
from assistant.web.context import STILL_UNCHANGED
from assistant.web.guards import IMPORT_BYTES
from assistant.web.preferences import say

THREADS = 16
# Windows has only select(), which takes 512 sockets.
CONNECTIONS = 480 if sys.platform == "win32" else 4000
_OTHER_FILES = 200
# Under the ten seconds that Docker allows before it kills.
STOP_SECONDS = 8
_IDLE_SECONDS = 120
_HEADER_BYTES = 64 * 1024
# Above the app's own limit, so that a photo picked by mistake gets the app's message.
_BODY_BYTES = 2 * IMPORT_BYTES
_BODY_BYTES_IN_MEMORY = 512 * 1024
_ON_TOP = ("assistant.run", "assistant.store", "assistant.web")
_NOT_FROM_HOME = Message(
    "This Casefile takes only devices on its own network. Join the same Wi-Fi. "
    "To let in everyone who can reach it, start it with --host 0.0.0.0."
)

_Event = dict[str, Any]
_Receive = Callable[[], Awaitable[_Event]]
_Reply = tuple[int, list[tuple[bytes, bytes]], bytes]


def bind(host: str, port: int) -> socket.socket:
    """Takes the port, without letting anyone in yet."""
    # asyncio sends small replies without delay only if the socket names its protocol.
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
    family, kind, _, _, address = min(found)
    listener = socket.socket(family, kind, socket.IPPROTO_TCP)
    try:
        # On Windows the same option would let two servers share the port.
        if sys.platform != "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except OSError:
        listener.close()
        raise
    return listener


def refuse_public_clients(app: Flask) -> None:
    warn_once = cache(logging.getLogger(__name__).warning)

    @app.before_request
    def refuse() -> Response | None:
        if network.is_nearby(request.remote_addr or ""):
            return None
        warn_once("A device with a public address was refused. To let such in, start with --host 0.0.0.0.")
        return Response(f"{say(_NOT_FROM_HOME)}\n", 403, mimetype="text/plain")


def warm_up(app: Flask) -> None:
    """Starts the workers, and does now what would slow the first turn."""
    # Without Flask, a worker is smaller and starts sooner.
    core = [name for name in sys.modules if name.startswith("assistant.") and not name.startswith(_ON_TOP)]
    workers = Workers(core)

    @app.before_request
    def use_workers() -> None:
        jobs.elsewhere.set((workers, g.get("device_token")))

    # The app itself loads these at their first use, for a phone's sake.
    import_module("assistant.web.sharing.views")
    for name in app.jinja_env.list_templates(["html"]):
        # A broken template fails its own page, not the whole server.
        with suppress(TemplateError):
            app.jinja_env.get_template(name)
    app.url_map.update()
    gc.freeze()
    # Every phone waits for the collector. So it looks at few objects at a time, and at older ones seldom.
    gc.set_threshold(2000, 100)
    # While a page is being drawn, a poll would wait 5 ms for the interpreter after each system call.
    sys.setswitchinterval(0.0005)


def listen(app: Flask, listener: socket.socket, proxy: str | None) -> Callable[[], None]:
    """Opens the port, and gives the function that serves until Ctrl-C or SIGTERM.

    Forwarded headers count only from the address `proxy`.
    """
    config = uvicorn.Config(
        _Gateway(app, proxy),
        interface="asgi3",
        loop="asyncio:SelectorEventLoop",
        http=_Connection,
        ws="none",
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        log_config=None,
        # An invitation's link is its secret.
        access_log=False,
        limit_concurrency=_open_files(CONNECTIONS + _OTHER_FILES) - _OTHER_FILES,
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=STOP_SECONDS,
    )
    listener.listen(config.backlog)

    def serve() -> None:
        # Once it has stopped, Uvicorn raises the signal again.
        with suppress(KeyboardInterrupt, SystemExit):
            uvicorn.Server(config).run([listener])

    return serve


class _Connection(HttpToolsProtocol):
    """Uvicorn would gather headers that never end, and wait for ever for those that never come."""

    _unparsed = 0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._close_if_idle()

    def _close_if_idle(self) -> None:
        if not self.cycle or self.cycle.response_complete:
            self.timeout_keep_alive_task = self.loop.call_later(self.timeout_keep_alive, self.transport.close)

    def data_received(self, data: bytes) -> None:
        self._unparsed += len(data)
        super().data_received(data)
        self._close_if_idle()
        if self._unparsed > _HEADER_BYTES:
            self.transport.write(b"HTTP/1.1 431 Request Header Fields Too Large\r\n\r\n")
            self.transport.close()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._unparsed = 0
        super().on_message_complete()


class _Gateway:
    """Gives the app a whole request, and takes its whole reply, so that a slow phone holds no thread.

    Ready-made gateways stream both ways, which also costs each poll several changes of thread.
    """

    def __init__(self, app: WSGIApplication, proxy: str | None) -> None:
        self._app, self._proxied, self._proxy = app, ProxyFix(app, x_host=1), proxy
        self._threads = ThreadPoolExecutor(THREADS)
        # Most requests are polls that find nothing new. Those need neither Flask nor a thread.
        self._polls: FIFOCache[bytes, tuple[Callable[[], bool], _Reply]] = FIFOCache(CONNECTIONS)

    async def __call__(
        self, scope: _Event, receive: _Receive, send: Callable[[_Event], Awaitable[None]]
    ) -> None:
        request = scope["method"], scope["raw_path"], scope["query_string"], scope["headers"]
        key = hashlib.blake2b(repr((request, _client(scope))).encode()).digest()
        if (known := self._polls.get(key)) and known[0]():
            status, headers, content = known[1]
        else:
            try:
                status, headers, content = await self._answer(scope, receive, key)
            except asyncio.CancelledError:
                # The server has stopped waiting for this request, but Python would wait for its thread.
                threading.Timer(1, os._exit, [0]).start()
                status, headers, content = 503, [], b""
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    async def _answer(self, scope: _Event, receive: _Receive, key: bytes) -> _Reply:
        self._polls.pop(key, None)
        with SpooledTemporaryFile(_BODY_BYTES_IN_MEMORY) as body:
            if refusal := await _read(scope, receive, body):
                return refusal, [(b"connection", b"close")], b""
            environ, loop = _environ(scope, body), asyncio.get_running_loop()
            status, headers, content = await loop.run_in_executor(self._threads, self._ask, environ)
        if status == 204 and STILL_UNCHANGED in environ:
            # Two new devices may send the same request, and must not be given one cookie.
            plain = [header for header in headers if header[0] != b"Set-Cookie"]
            self._polls[key] = environ[STILL_UNCHANGED], (status, plain, content)
        return status, headers, content

    def _ask(self, environ: dict[str, Any]) -> _Reply:
        content = io.BytesIO()
        head: list[Any] = []

        def start(*given: Any) -> Callable[[bytes], object]:
            head[:] = given[:2]
            return content.write

        app = self._proxied if self._proxy in ("*", environ["REMOTE_ADDR"]) else self._app
        with closing(ClosingIterator(app(environ, start))) as parts:
            content.writelines(parts)
        headers = [(name.encode(), value.encode("latin-1")) for name, value in head[1]]
        return int(head[0][:3]), headers, content.getvalue()


async def _read(scope: _Event, receive: _Receive, body: IO[bytes]) -> int | None:
    """Fills `body`, or gives the status that refuses the request."""
    headers = dict(scope["headers"])
    if sum(len(name) + len(value) for name, value in scope["headers"]) > _HEADER_BYTES:
        return 431
    if int(headers.get(b"content-length", 0)) > _BODY_BYTES:
        return 413
    is_more = b"content-length" in headers or b"transfer-encoding" in headers
    while is_more:
        event: _Event = {}
        with suppress(TimeoutError):
            async with asyncio.timeout(_IDLE_SECONDS):
                event = await receive()
        if "body" not in event:
            return 408
        body.write(event["body"])
        if body.tell() > _BODY_BYTES:
            return 413
        is_more = event["more_body"]
    return None


def _client(scope: _Event) -> str:
    return str(scope["client"][0]) if scope["client"] else ""


def _environ(scope: _Event, body: IO[bytes]) -> dict[str, Any]:
    environ: dict[str, Any] = {}
    for name, value in scope["headers"]:
        # X_Forwarded_For would pass a proxy, and then be taken for its own header.
        if b"_" not in name and name != b"transfer-encoding":
            key, text = f"HTTP_{name.decode().upper().replace('-', '_')}", value.decode("latin-1")
            environ[key] = f"{environ[key]}, {text}" if key in environ else text
    environ |= {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(scope["raw_path"], "latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": environ.pop("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(body.tell()),
        "REMOTE_ADDR": _client(scope),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.url_scheme": "http",
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
    }
    body.seek(0)
    return environ


def _open_files(wanted: int) -> int:
    """Raises the limit on open files towards `wanted`, and says how far it got. macOS starts at 256."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
