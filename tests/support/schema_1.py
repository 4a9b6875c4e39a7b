"""Restarts a test server on a database of schema 1."""

import json

from raspad.hosting.store.migrations import MIGRATIONS
from tests.support.hosting import LocalSite, database


def restart_from_schema_1(site, *games, damaged=None):
    """Put the games in a new folder as schema 1 kept them, each as one file with its orders as text alone."""
    folder = site.folder / "old"
    folder.mkdir()
    with database(folder) as db:
        db.executescript(f"{MIGRATIONS[0]}; PRAGMA user_version = 1; ATTACH '{site.folder / 'raspad.sqlite3'}' AS new")
        for table in ("games", "seats", "orders"):
            columns = ", ".join(row[1] for row in db.execute(f"PRAGMA main.table_info({table})"))
            db.execute(f"INSERT INTO main.{table} SELECT {columns} FROM new.{table}")
        for game in games:
            file = game.call("GM", "GET", "/gm/export") | {"version": 1}
            file["now"]["submitted"] = {}
            for moment in (file["now"], *file["history"]):
                del moment["orders"]
            text = "x" + json.dumps(file) if game is damaged else json.dumps(file)
            db.execute("INSERT INTO main.files VALUES (?, ?)", (game.made["id"], text))
    restarted = LocalSite(folder)
    for game in games:
        game.site = restarted
    return restarted
