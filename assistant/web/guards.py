"""What every request must pass, and the headers on every reply."""

from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

from assistant.record.limits import MAX_BYTES

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def init_app(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = 3 * MAX_BYTES

    @app.before_request
    def refuse_cross_site_writes() -> None:
        origin = request.headers.get("Origin")
        if request.method not in ("GET", "HEAD") and origin and urlsplit(origin).netloc != request.host:
            abort(403)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = POLICY
        if request.endpoint != "static":
            response.headers["Cache-Control"] = "private, no-store"
        return response
