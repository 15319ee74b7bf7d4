"""Runs the core's heavy, pure functions: here, or on the runner that the host has given this request.

The function must be importable by name, and its arguments and result must pickle. Call from outside any
transaction.
"""

import pickle
import threading
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import Any, NamedTuple, Protocol, TypeVar

from cachetools import LRUCache, cached

Result = TypeVar("Result")

# Measured as pickles. The objects themselves take about ten times as much.
CACHE_BYTES = 4 * 1024 * 1024
_TYPICAL_BYTES = 8 * 1024


class Busy(Exception):
    """Too much work is waiting already."""


class Runner(Protocol):
    def admit(self, caller: Hashable) -> AbstractContextManager[None]: ...
    def run(self, job: bytes, caller: Hashable) -> bytes: ...


# The runner, and who is asking.
elsewhere: ContextVar[tuple[Runner | None, Hashable]] = ContextVar("elsewhere", default=(None, None))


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


def _admitted() -> AbstractContextManager[None]:
    runner, caller = elsewhere.get()
    return runner.admit(caller) if runner else nullcontext()


def _run(function: Callable[..., Any], arguments: tuple[object, ...]) -> _Done:
    runner, caller = elsewhere.get()
    if runner is None:
        return _Done(function(*arguments), _TYPICAL_BYTES)
    job = pickle.dumps((function, arguments))
    reply = runner.run(job, caller)
    result, error = pickle.loads(reply)
    if error:
        raise error
    return _Done(result, len(job) + len(reply))


# With a condition, a second request for the same result waits for the first.
_remembered = cached(LRUCache(CACHE_BYTES, lambda done: done.size), condition=threading.Condition())(_run)
