"""`casefile serve`: runs the app on waitress."""

from pathlib import Path

import click
import waitress

from assistant.web import create_app
from assistant.web.settings import Settings


@click.command()
@click.option("--host", default="0.0.0.0")
@click.option("--port", default=5050)
@click.option("--data", type=click.Path(file_okay=False, path_type=Path))
def command(host: str, port: int, data: Path | None) -> None:
    """Serve the app."""
    waitress.serve(create_app(Settings(data) if data else None), host=host, port=port, threads=8)
