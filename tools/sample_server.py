"""Makes the sample of the server's newest schema, by upgrading the first sample and using it a little.

    python tools/sample_server.py

Run it whenever the schema changes, until that schema is released. After that its sample must stay as it is.
"""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from raspad.hosting.game import clock, log, seats
from raspad.hosting.host import Host
from raspad.hosting.lobby import accounts, offers, programs
from raspad.hosting.store.database import FILE_NAME
from raspad.hosting.store.migrations import MIGRATIONS
from raspad.hosting.store.tables.venues import DiscordIds

SAMPLES = Path(__file__).parents[1] / "tests" / "samples"
NOW = 1_000_000.0  # when the first sample was made


def use(host: Host) -> None:
    """Leave rows that schema 1 had no place for: events, a read mark, an invitation, a program and a venue."""
    (game,) = host.games()
    with host.writing(game.id) as hosted:
        offers.offer(hosted, "Blue")
        log.mark_seen(hosted, seats.identify(hosted, "sample-red"), seen=1)
        programs.declare(hosted, seats.identify(hosted, "sample-red"), "A sample program")
        clock.pause(hosted, by_gm=True)
        clock.extend(hosted, seconds=3600)
        hosted.repository.venues.add(game.id, server=1, home=2, private_orders=False)
        hosted.repository.venues.save_ids(game.id, "Red", DiscordIds(channel=3, role=4))
        hosted.repository.venues.mark_read(game.id, channel=3, message=5)
        accounts.attach(hosted, "6", "sample-red")


def main() -> None:
    version = len(MIGRATIONS)
    with tempfile.TemporaryDirectory() as folder, closing(sqlite3.connect(Path(folder, FILE_NAME))) as database:
        database.executescript((SAMPLES / "server-v1.sql").read_text(encoding="utf-8"))
        use(Host(Path(folder), now=lambda: NOW))
        lines = [*database.iterdump(), f"PRAGMA user_version = {version};"]
    (SAMPLES / f"server-v{version}.sql").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
