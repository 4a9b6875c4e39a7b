"""All of one server's games: making them, reaching them, and waking them at their deadlines."""

import logging
import secrets
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from raspad import Game, RaspadError
from raspad.variants.folder import BUILT_IN, EXAMPLES
from raspad.web.errors import RefusedError
from raspad.web.library import Library
from raspad.web.links import hashed, new_secret
from raspad.web.shapes import NewGame, Settings
from raspad.web.store import Store
from raspad.web.table import Table

log = logging.getLogger("raspad")


class Host:
    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self.folder, self.clock = folder, clock
        self.store, self.library = Store(folder), Library()
        self._admin = ""

    def new_admin_secret(self) -> str:
        """It lasts until the server stops."""
        secret, self._admin = new_secret()
        return secret

    def is_admin(self, secret: str | None) -> bool:
        return secret is not None and secrets.compare_digest(hashed(secret), self._admin)

    def variants(self) -> dict[str, str | Path]:
        """A request names one of these, and never a path."""
        own = {file.parent.name: file.parent for file in sorted(self.folder.glob("variants/*/variant.toml"))}
        return {**{name: name for name in (*BUILT_IN, *EXAMPLES)}, **own}

    @contextmanager
    def reading(self, id_: str) -> Iterator[Table]:
        with self.store.reading() as db:
            yield Table(db, self.library, id_, self.clock())

    @contextmanager
    def writing(self, id_: str) -> Iterator[Table]:
        """The clock is read under the lock, so a submission is either before the deadline or after it."""
        table, turn = None, 0
        try:
            with self.store.writing() as db:
                table = Table(db, self.library, id_, self.clock())
                turn = table.row["turn"]
                yield table
                table.advance()
        except BaseException:
            if table and table.row["turn"] != turn:
                self.library.forget(id_)
            raise

    def create(self, wanted: NewGame) -> dict[str, Any]:
        variants = self.variants()
        if wanted.variant not in variants:
            raise RefusedError(400, f"there is no such variant; this server has {', '.join(variants)}")
        game = Game.new(
            variants[wanted.variant], rules=wanted.rules, favor=wanted.favor, corrections=wanted.corrections
        )
        return self.adopt(game, wanted.name, wanted.settings, {game.variant.player(power) for power in wanted.bots})

    def adopt(
        self, game: Game, name: str, settings: Settings, bots: Collection[str], paused: bool = False
    ) -> dict[str, Any]:
        id_ = secrets.token_hex(8)
        name = name.strip() or game.variant.name
        with self.store.writing() as db:
            row = (id_, name, settings.model_dump_json(), "", secrets.token_hex(16))
            db.execute("INSERT INTO games (id, name, settings, gm, salt) VALUES (?, ?, ?, ?, ?)", row)
            db.execute("INSERT INTO files VALUES (?, ?)", (id_, game.without_orders().to_json()))
            self.library.saved(id_, 0, game.without_orders())
            table = Table(db, self.library, id_, self.clock())
            table.take_orders(game)
            seats = [
                {"powers": side, "bot": bot, **(table.hand_over(side[0], bot) or {})}
                for side in table.summary.sides
                for bot in [side[0] in bots]
            ]
            table.start_clock(None)
            if paused:
                table.pause()
            table.advance()
            return {"id": id_, "name": name, "public": f"/games/{id_}", "gm": table.new_gm_link(), "seats": seats}

    def listing(self) -> list[dict[str, Any]]:
        with self.store.reading() as db:
            return [dict(row) for row in db.execute("SELECT id, name FROM games ORDER BY rowid DESC")]

    def tick(self) -> None:
        """Advance each game whose time has come. One that fails holds up no other."""
        with self.store.reading() as db:
            due = [row["id"] for row in db.execute("SELECT id FROM games WHERE wake <= ?", (self.clock(),))]
        for id_ in due:
            try:
                with self.writing(id_):
                    pass
            except Exception as error:
                log.error("game %s could not advance: %r", id_, error, exc_info=not isinstance(error, RaspadError))
