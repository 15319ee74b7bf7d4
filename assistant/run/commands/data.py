"""The data folder: its option, its errors in the system's language, and `backup` and `restore`."""

import locale
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from assistant.language import DEFAULT_LANGUAGE, LANGUAGES, English, Message
from assistant.store.backup import ENDINGS, back_up, reading, restore
from assistant.store.database import FILE_NAME, default_folder
from assistant.store.errors import Damaged, Locked, NotCasefile, StorageError
from assistant.store.schema import Schema

_SQLITE_HEADER = b"SQLite format 3\0"
_WORTH_KEEPING = ("notebooks", "tables", "decks")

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


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup_command(file: Path, data: Path) -> None:
    """Copy the database to FILE, also while the server runs.

    An earlier backup in FILE is replaced, once the new one is whole.
    """
    source = data / FILE_NAME
    if not source.is_file():
        raise failure(
            English("There is no database in %(folder)s. Name its folder with --data.", folder=data)
        )
    if not file.parent.is_dir():
        raise failure(English("The folder %(folder)s doesn't exist.", folder=file.parent))
    if not _may_write(file, source):
        raise failure(English("%(file)s is in use or is not a backup. Choose another name.", file=file))
    with storage_errors_about(source, file):
        with reading(source) as db:
            Schema().recognise(db)
            is_empty = not _holds_games(db)
        if is_empty and _is_backup_of_games(file):
            raise failure(
                English(
                    "The database holds no games, so the backup in %(file)s, which does, has been kept. "
                    "Check --data, or choose another name.",
                    file=file,
                )
            )
        back_up(source, file.resolve())
    click.echo(say(English("The backup is in %(file)s.", file=file)))


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def restore_command(file: Path, data: Path) -> None:
    """Put the backup in FILE in the database's place, once the server is stopped.

    The database that it replaces is kept in the data folder.
    """
    schema = Schema()

    def accept(db: sqlite3.Connection) -> None:
        schema.recognise(db)
        schema.version(db)

    with storage_errors_about(file, data / FILE_NAME):
        try:
            kept = restore(file, data / FILE_NAME, accept)
        except Locked as error:
            raise failure(
                English("Casefile is running with the games in %(folder)s. Stop it first.", folder=data)
            ) from error
        except (Damaged, NotCasefile) as error:
            raise failure(
                English("%(file)s is damaged or is not a backup, so nothing was restored.", file=file)
            ) from error
    click.echo(say(English("The backup is restored in %(folder)s. Start Casefile again.", folder=data)))
    if kept:
        click.echo(say(English("The database that it replaced is kept in %(folder)s.", folder=kept)))


def _holds_games(db: sqlite3.Connection) -> bool:
    tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master") if name in _WORTH_KEEPING]
    return any(db.execute(f"SELECT 1 FROM {table}").fetchone() for table in tables)


def _is_backup_of_games(file: Path) -> bool:
    if file.exists():
        with suppress(Damaged), reading(file) as db:
            return _holds_games(db)
    return False


def _may_write(file: Path, source: Path) -> bool:
    is_own = file.resolve() in (Path(f"{source.resolve()}{end}") for end in ENDINGS)
    if is_own or Path(f"{file}-wal").exists():
        return False
    if not file.exists():
        return True
    if not file.is_file():
        return False
    with file.open("rb") as earlier:
        return earlier.read(len(_SQLITE_HEADER)) in (_SQLITE_HEADER, b"")
