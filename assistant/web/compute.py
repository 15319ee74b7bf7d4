"""Runs the core's heavy, pure functions for a request."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

Result = TypeVar("Result")


def compute(function: Callable[..., Result], *arguments: Hashable) -> Result:
    """`function(*arguments)`, remembered for a while. All of it must pickle, and the result is read-only."""
    result: Result = _remembered(function, arguments)
    return result


@lru_cache(maxsize=512)
def _remembered(function: Callable[..., Any], arguments: tuple[Hashable, ...]) -> Any:
    return function(*arguments)
