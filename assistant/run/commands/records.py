"""What `solve`, `why`, `advise` and `check` share: read records, answer each, and report the malformed."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from assistant.language import DEFAULT_LANGUAGE, LANGUAGES, UserError
from assistant.record import MalformedRecord, Record
from assistant.record.files import at_line, read_with_lines

Answer = dict[str, Any]

file_argument = click.argument(
    "file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON line per record.")
language_option = click.option(
    "--language", type=click.Choice(LANGUAGES), default=DEFAULT_LANGUAGE, help="The language of sentences."
)


def answer_each(
    file: Path,
    as_json: bool,
    language: str,
    answer: Callable[[Record], Answer],
    describe: Callable[[Record, Answer], str],
) -> None:
    """Print `answer` for each record, as JSON or through `describe`. Any refusal gives exit status 2."""
    refused = False
    for number, (line, record) in enumerate(_records(file)):
        if number and not as_json:
            print()
        try:
            if isinstance(record, MalformedRecord):
                raise record
            start = time.perf_counter()
            result = answer(record)
            result["ms"] = round((time.perf_counter() - start) * 1000, 3)
            print(json.dumps(result) if as_json else describe(record, result), flush=True)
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
