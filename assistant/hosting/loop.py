"""An event loop for waitress whose cost doesn't grow with the idle connections.

Waitress's own asks every connection what it wants at every turn. With hundreds of phones that poll,
that took as long as answering them.
"""

import selectors
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from waitress import wasyncore

# Waitress marks connections that have timed out without telling anyone.
_SWEEP_SECONDS = 1.0
_HANDLERS = {selectors.EVENT_READ: wasyncore.read, selectors.EVENT_WRITE: wasyncore.write}


def run(sockets: dict[int, Any], until: Callable[[], bool] = lambda: False) -> None:
    """`sockets` is the server's map of its connections, its listener and its trigger."""
    selector = selectors.DefaultSelector()
    watched: dict[int, selectors.SelectorKey] = {}

    def watch(number: int) -> bool:
        """Whether what this socket waits for can change without an event on it."""
        channel, key = sockets.get(number), watched.get(number)
        events = _wanted(channel) if channel else 0
        if not key or (key.data, key.events) != (channel, events):
            if key:
                selector.unregister(watched.pop(number).fd)
            if channel and events:
                # A request's thread may have closed it just now.
                with suppress(OSError):
                    watched[number] = selector.register(number, events, channel)
        return channel is not None and (channel.accepting or events != selectors.EVENT_READ)

    stirring: set[int] = set()
    # Connections whose request is queued or running. Under load they are many, and get only a glance.
    serving: dict[int, Any] = {}
    next_sweep = 0.0
    while not until():
        if time.monotonic() > next_sweep:
            stirring.update(list(sockets), watched)
            next_sweep = time.monotonic() + _SWEEP_SECONDS
        for number in [number for number, channel in serving.items() if not channel.requests]:
            del serving[number]
            stirring.add(number)
        stirring = set(filter(watch, stirring))
        for number in stirring.difference(watched):
            if getattr(channel := sockets.get(number), "requests", None):
                serving[number] = channel
                stirring.remove(number)
        for key, events in selector.select(_SWEEP_SECONDS):
            stirring.add(key.fd)
            for event, handle in _HANDLERS.items():
                if events & event and key.fd in sockets and sockets[key.fd] is key.data:
                    handle(key.data)
            if key.data.accepting:
                stirring.update(set(sockets).difference(watched))


def _wanted(channel: Any) -> int:
    reads = selectors.EVENT_READ if channel.readable() else 0
    return reads | (selectors.EVENT_WRITE if channel.writable() else 0)
