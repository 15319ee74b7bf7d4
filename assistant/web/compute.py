"""Runs the core's heavy, pure functions for a request, in worker processes where the app has them.

The function must be importable by name, and its arguments and result must pickle. Call from outside any
transaction. When too much work is waiting, the request is answered with 503.
"""

import pickle
import threading
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache, cached
from flask import current_app, g, has_app_context

from assistant.web.workers import Workers

Result = TypeVar("Result")

# Measured as pickles. The objects themselves take about ten times as much.
CACHE_BYTES = 4 * 1024 * 1024
_TYPICAL_BYTES = 8 * 1024


class _Done(NamedTuple):
    result: Any
    size: int


def compute(function: Callable[..., Result], *arguments: Hashable) -> Result:
    """`function(*arguments)`, remembered for a while, so the result is read-only."""
    with _admitted():
        result: Result = _remembered(function, arguments).result
    return result


def offload(function: Callable[..., Result], *arguments: object) -> Result:
    """`function(*arguments)`, not remembered. What it changes in its arguments is lost."""
    with _admitted():
        result: Result = _run(function, arguments).result
    return result


def _workers() -> Workers | None:
    return current_app.extensions.get("workers") if has_app_context() else None


def _admitted() -> AbstractContextManager[None]:
    workers = _workers()
    return workers.admit(_caller()) if workers else nullcontext()


def _caller() -> Hashable:
    caller: Hashable = g.get("device_token", threading.get_ident())
    return caller


def _run(function: Callable[..., Any], arguments: tuple[object, ...]) -> _Done:
    if (workers := _workers()) is None:
        return _Done(function(*arguments), _TYPICAL_BYTES)
    job = pickle.dumps((function, arguments))
    reply = workers.run(job, _caller())
    result, error = pickle.loads(reply)
    if error:
        raise error
    return _Done(result, len(job) + len(reply))


# With a condition, a second request for the same result waits for the first.
_remembered = cached(LRUCache(CACHE_BYTES, lambda done: done.size), condition=threading.Condition())(_run)
