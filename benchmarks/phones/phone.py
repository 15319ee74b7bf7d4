"""One phone's browser: a cookie, kept connections, and gzip."""

import asyncio
import gzip
import hashlib
import secrets
import time
from dataclasses import dataclass, field

from assistant.web.device import COOKIE

TIMEOUT_SECONDS = 15
Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class NoReply(Exception):
    """The request may or may not have been carried out."""


class Refused(Exception):
    """The reply's status is not one that the phone expected."""


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if "content-encoding" in self.headers else self.body).decode()


@dataclass
class Phone:
    port: int
    token: str = field(default_factory=lambda: secrets.token_urlsafe(32))
    # The kind and the seconds of each request, answered or not.
    timings: list[tuple[str, float]] = field(default_factory=list)
    _idle: list[Connection] = field(default_factory=list)

    @property
    def owner(self) -> str:
        return hashlib.sha256(self.token.encode()).hexdigest()

    async def send(
        self, kind: str, path: str, body: str | None = None, expect: tuple[int, ...] = (200,)
    ) -> Reply:
        """A body makes it a POST, of JSON or of a form."""
        start = time.perf_counter()
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                reply = await self._exchange(self._request(kind, path, body))
        except (OSError, EOFError) as error:
            raise NoReply(f"{kind}: {error!r}") from error
        finally:
            self.timings.append((kind, time.perf_counter() - start))
        if reply.status not in expect:
            raise Refused(f"{kind}: status {reply.status}")
        return reply

    def hang_up(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    def _request(self, kind: str, path: str, body: str | None) -> bytes:
        host = f"127.0.0.1:{self.port}"
        lines = [
            f"{'GET' if body is None else 'POST'} {path} HTTP/1.1",
            f"Host: {host}",
            "User-Agent: Mozilla/5.0 (Linux; Android 14) Mobile",
            "Accept: */*",
            "Accept-Encoding: gzip, deflate",
            "Accept-Language: en-GB,en;q=0.9",
            f"Cookie: {COOKIE}={self.token}",
        ]
        if kind != "page":
            lines.append("HX-Request: true")
        if body is not None:
            form = "json" if body.startswith("{") else "x-www-form-urlencoded"
            lines += [f"Origin: http://{host}", f"Content-Type: application/{form}"]
            lines.append(f"Content-Length: {len(body.encode())}")
        return "\r\n".join([*lines, "", body or ""]).encode()

    async def _exchange(self, request: bytes) -> Reply:
        reader, writer = (
            self._idle.pop() if self._idle else await asyncio.open_connection("127.0.0.1", self.port)
        )
        try:
            writer.write(request)
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
            headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
            body = await reader.readexactly(int(headers.get("content-length", 0)))
        except BaseException:
            writer.close()
            raise
        if headers.get("connection") == "close":
            writer.close()
        else:
            self._idle.append((reader, writer))
        return Reply(int(first.split()[1]), headers, body)
