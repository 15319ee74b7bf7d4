"""Starts Casefile from a checkout. `flask --app app run` finds the factory here too."""

from typing import TYPE_CHECKING

from assistant.run.commands import main

if TYPE_CHECKING:
    from flask import Flask


def create_app() -> "Flask":
    # Imported late, so that `solve` and the other commands start without Flask.
    from assistant import web

    return web.create_app()


if __name__ == "__main__":
    main()
