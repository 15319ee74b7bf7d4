"""Adds a database of today's schema, and exports in today's formats, to `tests/fixtures/`.

Later releases must open them, so a folder that exists is left alone.
"""

import json
import tempfile
from dataclasses import asdict
from pathlib import Path

from assistant.engine import game_to_json
from assistant.record import FORMAT
from assistant.store import collection, tables
from assistant.store.backup import back_up
from assistant.store.database import FILE_NAME
from assistant.store.schema import Schema
from assistant.web import create_app
from assistant.web.context import Settings
from tests.support.household import move_in
from tests.support.sharing import share_a_game

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"


def _is_new(folder: Path) -> bool:
    print("Keeping" if folder.exists() else "Making", folder)
    if folder.exists():
        return False
    folder.mkdir(parents=True)
    return True


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data:
        app = create_app(Settings(Path(data)))
        household, database = move_in(app), app.extensions["database"]
        exports = {
            name: household.phone(app).get(f"{path}/export") for name, path in household.notebooks.items()
        }
        if _is_new(folder := FIXTURES / f"records-{FORMAT.partition('/')[2]}"):
            for name, export in exports.items():
                (folder / f"{name}.json").write_bytes(export.data)
        if _is_new(folder := FIXTURES / f"collection-{collection.FORMAT.partition('/')[2]}"):
            (folder / "household.json").write_bytes(household.phone(app).get("/export").data)
        if _is_new(folder := FIXTURES / f"schema-{Schema().latest}"):
            shared = share_a_game(app)
            back_up(database.path, folder / FILE_NAME)
            with database.read() as db:
                saved = {
                    name: tables.load(db, path.split("/")[-1]) for name, path in household.tables.items()
                }
            games = {name: one.table.game for name, one in saved.items() if one}
            contents = {
                "household": asdict(household),
                "shared": shared,
                "records": {name: export.json for name, export in exports.items()},
                "games": {name: game and game_to_json(game) for name, game in games.items()},
            }
            (folder / "contents.json").write_text(json.dumps(contents) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
