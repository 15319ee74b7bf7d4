"""Typed reading of decoded JSON, where each refusal names the path to the value."""

from collections.abc import Collection
from typing import Any, NoReturn

from assistant.language import Message
from assistant.record.errors import malformed, quoted

_REQUIRED: Any = object()


class Field:
    """A JSON value and its path, such as `log[4].cards`."""

    __slots__ = ("_parent", "_step", "value")

    def __init__(self, value: Any, path: str | int = "", parent: "Field | None" = None) -> None:
        """With a `parent`, `path` is a key or an index in it."""
        self.value, self._step, self._parent = value, path, parent

    @property
    def path(self) -> str:
        """Put together only for a refusal, since every turn reads a whole record."""
        if self._parent is None:
            return str(self._step)
        before, step = self._parent.path, self._step
        if isinstance(step, int):
            return f"{before}[{step}]"
        label = step if step.isidentifier() and len(step) <= 60 else quoted(step)
        return f"{before}.{label}" if before else label

    def refuse(self, cause: Message) -> NoReturn:
        raise malformed(self.path or Message("the record"), cause)

    def mapping(self) -> dict[str, Any]:
        if not isinstance(self.value, dict):
            self.refuse(Message("expected an object, found %(found)s", found=quoted(self.value)))
        return self.value

    def key(self, name: str, default: Any = _REQUIRED) -> "Field":
        child = Field(self.mapping().get(name, default), name, self)
        if child.value is _REQUIRED:
            child.refuse(Message("this key is missing"))
        return child

    def other_keys(self, *known: str) -> dict[str, Any]:
        return {name: value for name, value in self.mapping().items() if name not in known}

    def items(self) -> list["Field"]:
        if not isinstance(self.value, list):
            self.refuse(Message("expected a list, found %(found)s", found=quoted(self.value)))
        return [Field(item, index, self) for index, item in enumerate(self.value)]

    @property
    def length(self) -> int:
        """Of a list, and 0 for anything else."""
        return len(self.value) if isinstance(self.value, list) else 0

    def text(self) -> str:
        if not isinstance(self.value, str):
            self.refuse(Message("expected text, found %(found)s", found=quoted(self.value)))
        return self.value

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            self.refuse(Message("expected true or false, found %(found)s", found=quoted(self.value)))
        return self.value

    def count(self) -> int:
        # Some programs write every number as a float.
        value = int(self.value) if isinstance(self.value, float) and self.value.is_integer() else self.value
        if type(value) is not int or not 0 <= value < 2**53:
            self.refuse(Message("expected a whole number from 0, found %(found)s", found=quoted(self.value)))
        return value

    def one_of(self, choices: Collection[str]) -> Any:
        if self.text() not in choices:
            self.refuse(
                Message(
                    "%(found)s is not one of %(choices)s",
                    found=quoted(self.value),
                    choices=", ".join(choices),
                )
            )
        return self.value
