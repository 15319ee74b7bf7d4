"""What `serve` and `backup` share: the data folder, and messages in the system's language."""

import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from assistant.language import DEFAULT_LANGUAGE, LANGUAGES, Message
from assistant.store.database import default_folder
from assistant.store.errors import StorageError

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=default_folder,
    metavar="DIR",
    help="The folder with the database.  [default: your data folder]",
)


def say(message: Message) -> str:
    names = [*map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")), locale.setlocale(locale.LC_CTYPE)]
    name = next(filter(None, names), "")
    # Windows spells the language out, as in Danish_Denmark.
    code = locale.normalize(name.partition("_")[0]).partition("_")[0]
    return message.text(code if code in LANGUAGES else DEFAULT_LANGUAGE)


def failure(message: Message) -> click.ClickException:
    return click.ClickException(say(message))


@contextmanager
def storage_errors_about(*paths: Path) -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        cause = f" ({error.__cause__})" if error.__cause__ else ""
        files = " -> ".join(map(str, paths))
        raise click.ClickException(f"{say(error.message)}\n{files}{cause}") from error
