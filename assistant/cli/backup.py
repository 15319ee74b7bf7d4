"""`casefile backup`: copies the database, also while a server runs."""

from pathlib import Path

import click

from assistant.cli.data_folder import data_option, failure, say, storage_errors_about
from assistant.language import Message
from assistant.store.backup import back_up
from assistant.store.database import FILE_NAME

_SQLITE_HEADER = b"SQLite format 3\0"


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def command(file: Path, data: Path) -> None:
    """Copy the database to FILE, also while the server runs.

    An earlier backup in FILE is replaced, once the new one is whole.
    """
    source = data / FILE_NAME
    if not source.is_file():
        raise failure(
            Message("There is no database in %(folder)s. Name its folder with --data.", folder=data)
        )
    if not file.parent.is_dir():
        raise failure(Message("The folder %(folder)s doesn't exist.", folder=file.parent))
    if not _may_write(file, source):
        raise failure(Message("%(file)s is in use or is not a backup. Choose another name.", file=file))
    with storage_errors_about(source, file):
        back_up(source, file.resolve())
    click.echo(say(Message("The backup is in %(file)s.", file=file)))


def _may_write(file: Path, source: Path) -> bool:
    is_own = file.resolve() in (Path(f"{source.resolve()}{end}") for end in ("", "-wal", "-shm", "-journal"))
    if is_own or Path(f"{file}-wal").exists():
        return False
    if not file.exists():
        return True
    if not file.is_file():
        return False
    with file.open("rb") as earlier:
        return earlier.read(len(_SQLITE_HEADER)) in (_SQLITE_HEADER, b"")
