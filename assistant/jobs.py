"""Runs the core's heavy, pure functions: here, or on the runner that the host has given this request.

The function must be importable by name, and its arguments and result must pickle. Call from outside any
transaction.
"""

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


class Done(NamedTuple):
    result: Any
    size: int  # Of the job and its result, as pickles.


class Runner(Protocol):
    def admit(self, caller: Hashable) -> AbstractContextManager[None]: ...
    def run(self, function: Callable[..., Any], arguments: tuple[object, ...], caller: Hashable) -> Done: ...


# The runner, and who is asking.
elsewhere: ContextVar[tuple[Runner | None, Hashable]] = ContextVar("elsewhere", default=(None, None))
# For long work that only reads, to call between its steps. With one thread, a waiting tap raises in it.
give_way: ContextVar[Callable[[], None]] = ContextVar("give_way", default=lambda: None)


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


def _run(function: Callable[..., Any], arguments: tuple[object, ...]) -> Done:
    runner, caller = elsewhere.get()
    return runner.run(function, arguments, caller) if runner else Done(function(*arguments), _TYPICAL_BYTES)


# With a condition, a second request for the same result waits for the first.
_remembered = cached(LRUCache(CACHE_BYTES, lambda done: done.size), condition=threading.Condition())(_run)
