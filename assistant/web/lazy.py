"""Routes whose views are imported at first use, since a phone alone pays for each import at its start."""

from collections.abc import Callable, Iterable
from typing import Any

from werkzeug.utils import import_string


def add_routes(
    add_url_rule: Callable[..., None], package: str, routes: Iterable[tuple[str, str, str]]
) -> None:
    """Each route is a view as `module.function` in the package, a method and a path."""
    for view, method, path in routes:
        add_url_rule(path, view.partition(".")[2], _on_first_use(f"{package}.{view}"), methods=[method])


def _on_first_use(view: str) -> Callable[..., Any]:
    return lambda **variables: import_string(view)(**variables)
