"""Runs the app on Uvicorn, set up for hundreds of phones that poll."""

import asyncio
import gc
import hashlib
import logging
import os
import socket
import sys
import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import Context
from functools import cache
from importlib import import_module
from tempfile import SpooledTemporaryFile
from typing import IO, Any

import uvicorn
from a2wsgi.wsgi import build_environ
from cachetools import FIFOCache
from flask import Flask, Response, g, request
from jinja2 import TemplateError
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.test import run_wsgi_app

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
_FRAMING = (b"content-length", b"transfer-encoding")
_ON_TOP = ("assistant.run", "assistant.store", "assistant.web")
_NOT_FROM_HOME = Message(
    "This Casefile takes only devices on its own network. Join the same Wi-Fi. "
    "To let in everyone who can reach it, start it with --host 0.0.0.0."
)

_Event = dict[str, Any]
_Receive = Callable[[], Awaitable[_Event]]


class Listener(socket.socket):
    """Hangs up on a connection that brings no request in time. Uvicorn would keep it for ever."""

    def __init__(self, family: int) -> None:
        # asyncio sends small replies without delay only if the socket names its protocol.
        super().__init__(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        self._idle: dict[object, tuple[socket.socket, asyncio.TimerHandle]] = {}

    def accept(self) -> tuple[socket.socket, Any]:
        connection, client = super().accept()
        self._wait_for(client[:2], connection)
        return connection, client

    @contextmanager
    def answering(self, client: object) -> Iterator[None]:
        connection = self._stop_waiting(client)
        try:
            yield
        finally:
            if connection:
                self._wait_for(client, connection)

    def _wait_for(self, client: object, connection: socket.socket) -> None:
        def hang_up() -> None:
            del self._idle[client]
            # Only this way, so that a reply on its way to a slow phone still arrives.
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RD)

        self._stop_waiting(client)
        self._idle[client] = connection, asyncio.get_running_loop().call_later(_IDLE_SECONDS, hang_up)

    def _stop_waiting(self, client: object) -> socket.socket | None:
        connection, timer = self._idle.pop(client, (None, None))
        if timer:
            timer.cancel()
        return connection


def bind(host: str, port: int) -> Listener:
    """Takes the port, without letting anyone in yet."""
    family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    listener = Listener(family)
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


def listen(app: Flask, listener: Listener, proxy: str | None) -> Callable[[], None]:
    """Opens the port, and gives the function that serves until Ctrl-C or SIGTERM.

    Forwarded headers count only from the address `proxy`.
    """
    proxied = ProxyFix(app, x_host=1)

    def run_app(scope: Any, body: Any) -> list[_Event]:
        """Gives the reply whole. a2wsgi's own way waits for the event loop at each piece of it."""
        environ: Any = build_environ(scope, body)
        is_trusted = proxy in ("*", environ.get("REMOTE_ADDR", ""))
        pieces, status, headers = run_wsgi_app(proxied if is_trusted else app, environ, buffered=True)
        raw = [(name.lower().encode(), value.encode("latin-1")) for name, value in headers]
        return _reply(int(status[:3]), raw, b"".join(pieces))

    config = uvicorn.Config(
        _Front(run_app, listener),
        interface="asgi3",
        loop="asyncio:SelectorEventLoop",
        # httptools would gather headers that never end.
        http="h11",
        h11_max_incomplete_event_size=_HEADER_BYTES,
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
        # Python would wait for the thread of a request that Uvicorn has given up on.
        ending = threading.Timer(1, os._exit, [0])
        ending.daemon = True
        ending.start()

    return serve


class _Front:
    """Keeps from the app's threads the polls that find nothing new, and phones that are slow."""

    def __init__(self, app: Callable[[_Event, IO[bytes]], list[_Event]], listener: Listener) -> None:
        self._app, self._listener, self._threads = app, listener, ThreadPoolExecutor(THREADS)
        self._polls: FIFOCache[bytes, tuple[Callable[[], bool], list[_Event]]] = FIFOCache(CONNECTIONS)

    async def __call__(
        self, scope: _Event, receive: _Receive, send: Callable[[_Event], Awaitable[None]]
    ) -> None:
        request = [scope[part] for part in ("method", "raw_path", "query_string", "headers")]
        key = hashlib.blake2b(repr((request, (scope["client"] or "")[:1])).encode()).digest()
        with self._listener.answering(scope["client"]):
            if (known := self._polls.get(key)) and known[0]():
                reply = known[1]
            else:
                self._polls.pop(key, None)
                reply = await self._answer(scope, receive)
        if STILL_UNCHANGED in scope and reply[0]["status"] == 204:
            # Two new devices may send the same request, and must not be given one cookie.
            plain = [header for header in reply[0]["headers"] if header[0] != b"set-cookie"]
            self._polls[key] = scope[STILL_UNCHANGED], _reply(204, plain)
        for event in reply:
            await send(event)

    async def _answer(self, scope: _Event, receive: _Receive) -> list[_Event]:
        with SpooledTemporaryFile(_BODY_BYTES_IN_MEMORY) as body, suppress(asyncio.CancelledError):
            if refusal := await _gather(scope, receive, body):
                return _reply(refusal, [(b"connection", b"close")])
            # X_Forwarded_For would pass a proxy, and then be taken for its own header.
            headers = [one for one in scope["headers"] if b"_" not in one[0] and one[0] not in _FRAMING]
            scope["headers"] = [*headers, (b"content-length", b"%d" % body.tell())]
            body.seek(0)
            return await asyncio.wrap_future(self._threads.submit(Context().run, self._app, scope, body))
        # The server is stopping, and waits no longer.
        return _reply(503, [])


def _reply(status: int, headers: list[tuple[bytes, bytes]], body: bytes = b"") -> list[_Event]:
    start = {"type": "http.response.start", "status": status, "headers": headers}
    return [start, {"type": "http.response.body", "body": body}]


async def _gather(scope: _Event, receive: _Receive, body: IO[bytes]) -> int | None:
    """Fills `body`, or gives the status that refuses the request."""
    if sum(len(name) + len(value) for name, value in scope["headers"]) > _HEADER_BYTES:
        return 431
    size = int(dict(scope["headers"]).get(b"content-length", 0))
    while max(size, body.tell()) <= _BODY_BYTES:
        event: _Event = {}
        with suppress(TimeoutError):
            async with asyncio.timeout(_IDLE_SECONDS):
                event = await receive()
        if "body" not in event:
            return 408
        body.write(event["body"])
        if not event["more_body"]:
            return None
    return 413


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
