"""Runs the app on waitress, set up for hundreds of phones that poll."""

import gc
import logging
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Flask, g
from jinja2 import TemplateError
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import WSGITask

from assistant import jobs
from assistant.hosting import loop
from assistant.hosting.workers import Workers
from assistant.web.guards import IMPORT_BYTES

THREADS = 16
# Windows has only select(), which takes 512 sockets.
CONNECTIONS = 480 if sys.platform == "win32" else 4000
_OTHER_FILES = 200
# Under the ten seconds that Docker allows before it kills.
STOP_SECONDS = 8.0
_ON_TOP = ("assistant.cli", "assistant.hosting", "assistant.service", "assistant.store", "assistant.web")


class _Task(WSGITask):
    """Keeps the connection after a 204 or 304, which waitress would close for want of a length."""

    def build_response_header(self) -> bytes:
        asked_to_close = self.get_environment().get("HTTP_CONNECTION", "").lower() == "close"
        if self.has_body or self.close_on_finish or asked_to_close or self.version != "1.1":
            return super().build_response_header()
        # Marked as closing already, it adds no `Connection: close`.
        self.close_on_finish = True
        header = super().build_response_header()
        self.close_on_finish = False
        return header


class _Channel(HTTPChannel):
    task_class = _Task

    def readable(self) -> bool:
        """A server that is stopping takes no more requests, even on an open connection."""
        return bool(self.server.accepting and super().readable())

    def writable(self) -> bool:
        """Not while a request's thread is writing: it sends what it can, and wakes the loop when it ends.

        Otherwise the loop spins on that thread's lock, and under load starves it of the interpreter.
        """
        is_waiting_for_loop = self.will_close or self.total_outbufs_len > self.adj.outbuf_high_watermark
        return bool(super().writable()) and (not self.requests or is_waiting_for_loop)


def bind(host: str, port: int) -> socket.socket:
    """Takes the port, without letting anyone in yet."""
    family, kind, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    listener = socket.socket(family, kind)
    try:
        # On Windows the same option would let two servers share the port.
        if sys.platform != "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except OSError:
        listener.close()
        raise
    return listener


def warm_up(app: Flask) -> None:
    """Starts the workers, and does now what would slow the first turn."""
    # Without Flask, a worker is smaller and starts sooner.
    core = [name for name in sys.modules if name.startswith("assistant.") and not name.startswith(_ON_TOP)]
    workers = Workers(core)

    @app.before_request
    def use_workers() -> None:
        jobs.elsewhere.set((workers, g.get("device_token")))

    for name in app.jinja_env.list_templates(["html"]):
        # A broken template fails its own page, not the whole server.
        with suppress(TemplateError):
            app.jinja_env.get_template(name)
    app.url_map.update()
    gc.freeze()
    # A request makes thousands of objects, and nearly all go without the collector.
    gc.set_threshold(20_000)
    workers.wait_until_ready()


def listen(app: Flask, listener: socket.socket, proxy: str | None) -> Callable[[], None]:
    """Opens the port, and gives the function that serves until Ctrl-C or `sys.exit`.

    Forwarded headers count only from the address `proxy`, and are dropped from any other.
    """
    sockets: dict[int, Any] = {}
    trust: dict[str, Any] = {
        "trusted_proxy": proxy,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-host", "x-forwarded-proto"},
    }
    server = create_server(
        app,
        sockets,
        sockets=[listener],
        threads=THREADS,
        connection_limit=_open_files(CONNECTIONS + _OTHER_FILES) - _OTHER_FILES,
        ident="Casefile",
        max_request_header_size=64 * 1024,
        # Above the app's own limit, so that a photo picked by mistake gets the app's message.
        max_request_body_size=2 * IMPORT_BYTES,
        log_socket_errors=False,
        **(trust if proxy else {}),
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = _Channel

    def serve() -> None:
        with suppress(KeyboardInterrupt, SystemExit):
            loop.run(sockets)
        # A second Ctrl-C doesn't wait.
        with suppress(KeyboardInterrupt, SystemExit):
            _finish_requests(server, sockets)
        server.task_dispatcher.shutdown(timeout=1)

    return serve


def _finish_requests(server: BaseWSGIServer, sockets: dict[int, Any]) -> None:
    """Answers those that have been read. Waitress would cancel the queued ones, and cut long replies off."""
    # The server's own `close` would also close the trigger, by which a request's thread wakes the loop.
    wasyncore.dispatcher.close(server)
    channels = [channel for channel in sockets.values() if isinstance(channel, _Channel)]
    deadline = time.monotonic() + STOP_SECONDS

    def is_done() -> bool:
        is_busy = any(one.connected and (one.requests or one.total_outbufs_len) for one in channels)
        return not is_busy or time.monotonic() > deadline

    loop.run(sockets, until=is_done)


def set_up_logging() -> None:
    """Warnings and errors only, and no paths, since an invitation's link is its secret."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("waitress").addFilter(_without_path)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)


def _without_path(line: logging.LogRecord) -> bool:
    if " while serving " in str(line.msg):
        line.msg = str(line.msg).partition(" while serving ")[0]
    return True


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
