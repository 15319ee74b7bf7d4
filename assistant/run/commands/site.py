"""`casefile site`: builds the folder from which Casefile runs on a phone alone."""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import click
import truststore

from assistant.language import English, UserError
from assistant.run.commands.data import failure, say
from assistant.run.phone.build import build


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """A first visit asks for a hundred files."""


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--serve", is_flag=True, help="Then serve it on this computer, to try it out.")
@click.option("--port", type=click.IntRange(0, 65535), default=5051, show_default=True, help="For --serve.")
def command(folder: Path, serve: bool, port: int) -> None:
    """Build the site for phones in DIR. Any static HTTPS host can serve it."""
    # python.org's build for macOS has no certificates of its own.
    truststore.inject_into_ssl()
    try:
        build(folder)
    except UserError as error:
        raise failure(error.message) from error
    except OSError as error:
        raise failure(English("The site couldn't be written: %(cause)s", cause=error)) from error
    click.echo(say(English("The site is in %(folder)s.", folder=folder)))
    if serve:
        _serve(folder, port)


def _serve(folder: Path, port: int) -> None:
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(_Files, directory=str(folder)))
    except OSError as error:
        raise failure(
            English("Port %(port)s can't be used. Choose another with --port.", port=port)
        ) from error
    address = f"http://localhost:{server.server_port}/"
    click.echo(say(English("Open %(address)s on this computer. Stop with Ctrl-C.", address=address)))
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
