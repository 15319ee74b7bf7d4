"""What `solve`, `why`, `advise` and `check` share: read records, answer each, and report the malformed."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

from assistant.language import DEFAULT_LANGUAGE, LANGUAGES, UserError
from assistant.record import MalformedRecord, Names, Record
from assistant.record.files import at_line, read_with_lines

Answer = dict[str, Any]


def for_each_record(answer: Callable[..., Answer | str]) -> click.Command:
    """The command that prints `answer(names, as_json)` for each record: its JSON, or text for people."""

    @click.command(answer.__module__.rpartition(".")[2])
    @click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
    @click.option("--json", "as_json", is_flag=True, help="Print one JSON line per record.")
    @click.option(
        "--language",
        type=click.Choice(LANGUAGES),
        default=DEFAULT_LANGUAGE,
        help="The language of sentences.",
    )
    @wraps(answer)
    def command(file: Path, as_json: bool, language: str, **own: object) -> None:
        _answer_each(file, as_json, language, partial(answer, as_json=as_json, **own))

    return command


def _answer_each(file: Path, as_json: bool, language: str, answer: Callable[[Names], Answer | str]) -> None:
    """Any refusal gives exit status 2."""
    refused = False
    for number, (line, record) in enumerate(_records(file)):
        if number and not as_json:
            print()
        try:
            if isinstance(record, MalformedRecord):
                raise record
            start = time.perf_counter()
            result = answer(Names(record, language))
            ms = round((time.perf_counter() - start) * 1000, 3)
            print(result if isinstance(result, str) else json.dumps(result | {"ms": ms}), flush=True)
        except UserError as error:
            refused = True
            # The reader's own refusals have their line already.
            text = at_line(error.message, 1 if error is record else line).text(language)
            if as_json:
                print(json.dumps({"error": text}), flush=True)
            else:
                print(text, file=sys.stderr, flush=True)
    if refused:
        sys.exit(2)


def _records(file: Path) -> Iterator[tuple[int, Record | MalformedRecord]]:
    if str(file) == "-":
        yield from read_with_lines(sys.stdin.buffer, live=True)
    else:
        with file.open("rb") as stream:
            yield from read_with_lines(stream)
