"""Abandoned games go only when the host asks for it."""

import time

from assistant.store import library
from tests.support.disks import run_sql
from tests.support.waiting import eventually

COUNTS = "SELECT " + ", ".join(
    f"(SELECT count(*) FROM {table})" for table in ("notebooks", "notebook_states", "sheet_notes", "tables")
)


def start_games(client):
    notebook = client.post("/notebooks/example").location
    client.post(f"{notebook}/sheet/mark", data={"card": "rope", "place": "1", "mark": "maybe"})
    return notebook, client.post("/play").location


def test_only_games_older_than_the_limit_go_with_all_their_rows(app):
    database, old, recent = app.extensions["database"], app.test_client(), app.test_client()
    old_games, recent_games = start_games(old), start_games(recent)
    for games, days in ((old_games, 31), (recent_games, 29)):
        for table, path in zip(("notebooks", "tables"), games, strict=True):
            then = time.time() - days * library.DAY_SECONDS
            run_sql(database.path, f"UPDATE {table} SET updated = {then} WHERE id = '{path.split('/')[-1]}'")
    assert run_sql(database.path, COUNTS) == [(2, 2, 2, 2)]

    library.keep_expiring(database, days=30)
    eventually(lambda: run_sql(database.path, COUNTS) == [(1, 1, 1, 1)])
    assert [old.get(path).status_code for path in old_games] == [404, 404]
    assert [recent.get(path).status_code for path in recent_games] == [200, 200]
