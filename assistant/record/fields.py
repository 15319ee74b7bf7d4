"""Between JSON and typed values, dataclasses too. Each refusal names the path to the value."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import MISSING, fields
from functools import cache
from itertools import repeat
from types import GenericAlias, UnionType
from typing import Any, NoReturn, TypeVar, Union, cast, get_args, get_origin

from assistant.language import English, Message
from assistant.record.errors import malformed, quoted
from assistant.record.keys import as_fields, entry_to_json
from assistant.record.model import Extensible

_REQUIRED: Any = object()
_T = TypeVar("_T")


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
        raise malformed(self.path or English("the record"), cause)

    def mapping(self) -> dict[str, Any]:
        if not isinstance(self.value, dict):
            self.refuse(English("expected an object, found %(found)s", found=quoted(self.value)))
        return self.value

    def key(self, name: str, default: Any = _REQUIRED) -> "Field":
        child = Field(self.mapping().get(name, default), name, self)
        if child.value is _REQUIRED:
            child.refuse(English("this key is missing"))
        return child

    def other_keys(self, *known: str) -> dict[str, Any]:
        return {name: value for name, value in self.mapping().items() if name not in known}

    def items(self) -> list["Field"]:
        if not isinstance(self.value, list):
            self.refuse(English("expected a list, found %(found)s", found=quoted(self.value)))
        return [Field(item, index, self) for index, item in enumerate(self.value)]

    @property
    def length(self) -> int:
        """Of a list, and 0 for anything else."""
        return len(self.value) if isinstance(self.value, list) else 0

    def text(self) -> str:
        if not isinstance(self.value, str):
            self.refuse(English("expected text, found %(found)s", found=quoted(self.value)))
        return self.value

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            self.refuse(English("expected true or false, found %(found)s", found=quoted(self.value)))
        return self.value

    def count(self) -> int:
        # Some programs write every number as a float.
        value = int(self.value) if isinstance(self.value, float) and self.value.is_integer() else self.value
        if type(value) is not int or not 0 <= value < 2**53:
            self.refuse(English("expected a whole number from 0, found %(found)s", found=quoted(self.value)))
        return value

    def number(self) -> float:
        if type(self.value) not in (int, float) or not abs(self.value) < 2**53:
            self.refuse(English("expected a number, found %(found)s", found=quoted(self.value)))
        return cast(float, self.value)

    def read(self, kind: type[_T], **given: Any) -> _T:
        """As its annotations have it. A dataclass takes the `given` fields as they are."""
        return cast(_T, _read(self, kind, given))

    def one_of(self, choices: Collection[str]) -> Any:
        if self.text() not in choices:
            self.refuse(
                English(
                    "%(found)s is not one of %(choices)s",
                    found=quoted(self.value),
                    choices=", ".join(choices),
                )
            )
        return self.value


def compact(value: object) -> str:
    """JSON with no spaces, in which a dataclass is an object and a set is a list."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_plain)


def _plain(value: Any) -> Any:
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, Extensible):
        return entry_to_json(cast(Any, value))
    return fields_of(value)


def fields_of(value: Any) -> dict[str, Any]:
    """Unlike `vars`, without cached properties."""
    return {name: getattr(value, name) for name in _fields(value.__class__)}


@cache
def _fields(kind: Any) -> Mapping[str, tuple[Any, bool]]:
    """Each field's type, and whether it has no default."""
    return {one.name: (one.type, one.default is one.default_factory is MISSING) for one in fields(kind)}


@cache
def _parts(kind: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(kind), get_args(kind)


def _read(found: Field, kind: Any, given: Mapping[str, Any] = {}) -> Any:
    value = found.value
    if kind is Any or (type(value) is kind and kind is not float):
        return value
    if kind in _SIMPLE:
        return _SIMPLE[kind](found)
    origin, parts = _parts(kind)
    if origin in (Union, UnionType):
        return value if type(value) in parts else _read(found, _chosen(value, parts))
    if origin in (dict, Mapping):
        # Keys that aren't text are written as a list of pairs.
        if parts[0] is not str:
            return dict(_read(pair, GenericAlias(tuple, parts)) for pair in found.items())
        return {name: _read(found.key(name), parts[1]) for name in found.mapping()}
    if origin:
        kinds = parts if origin is tuple and parts[-1] is not ... else repeat(parts[0])
        return origin(map(_read, found.items(), kinds))
    keys = dict(zip(kind.__match_args__, value, strict=False)) if type(value) is list else found.mapping()
    if issubclass(kind, Extensible):
        given = as_fields(
            kind, {k: v for k, v in keys.items() if k not in ("type", "ignored", *kind.__match_args__)}
        )
    values = dict(given)
    for name, (own, is_needed) in _fields(kind).items():
        if name not in given and (is_needed or name in keys):
            # Most values are of their type as they stand, and every turn reads hundreds.
            is_plain = type(item := keys.get(name)) is own and own is not float
            values[name] = item if is_plain else _read(Field(keys, found._step, found._parent).key(name), own)
    return kind(**values)


def _chosen(value: Any, kinds: tuple[Any, ...]) -> Any:
    """An entry says which kind it is, and a list is a tuple."""
    if isinstance(value, dict):
        return next((kind for kind in kinds if getattr(kind, "type", "") == value.get("type")), kinds[0])
    return next((kind for kind in kinds if (_parts(kind)[0] is tuple) == isinstance(value, list)), kinds[0])


_SIMPLE: Mapping[Any, Callable[[Field], Any]] = {
    str: Field.text,
    bool: Field.flag,
    int: Field.count,
    float: Field.number,
}
