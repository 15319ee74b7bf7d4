"""`/health`, for a proxy or a monitor: 200 while the database can be read."""

from flask import Flask, Response

from assistant.store.errors import StorageError
from assistant.web.context import database


def init_app(app: Flask) -> None:
    @app.get("/health")
    def health() -> Response:
        try:
            database().probe()
        except StorageError as error:
            return Response(f"{error}\n", 503, mimetype="text/plain")
        return Response("ok\n", mimetype="text/plain")
