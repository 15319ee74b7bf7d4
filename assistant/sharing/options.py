"""A prompt of the pad, and the options that answer it."""

from dataclasses import dataclass, field
from typing import Any

from assistant.language import Message


@dataclass(frozen=True)
class Option:
    """`does` has one key: a `change` to send, an `edit` of a turn to begin, or a page to `open`."""

    label: Message | str
    does: dict[str, Any]


@dataclass(frozen=True)
class Prompt:
    topic: str
    text: Message
    options: list[Option]
    # For "Which card?": who asked, who showed, and which.
    about: dict[str, Any] = field(default_factory=dict)


def sending(label: Message | str, action: str, **values: object) -> Option:
    return Option(label, {"change": {"action": action, **values}})


def dismissing(label: Message, *topics: str) -> Option:
    return sending(label, "dismiss", topics=topics)
