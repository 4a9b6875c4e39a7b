"""One hosted game, within one database transaction: its seats, orders, clock and turns."""

import sqlite3
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from raspad import Game, ReadBack
from raspad.bots import Strategist, order_for
from raspad.model.phase import Phase
from raspad.web import schedule
from raspad.web.errors import RefusedError
from raspad.web.library import Library
from raspad.web.links import GM, Who, hashed, link, new_secret
from raspad.web.shapes import Orders, Settings

PHASES_AT_ONCE = 3
BOT_YEARS = 60  # a game left to bots alone pauses after this many


class Table:
    def __init__(self, db: sqlite3.Connection, library: Library, id_: str, now: float) -> None:
        row = db.execute("SELECT * FROM games WHERE id = ?", (id_,)).fetchone()
        if row is None:
            raise RefusedError(404, "there is no such game")
        self.db, self.library, self.id, self.now = db, library, id_, now
        self.row: dict[str, Any] = dict(row)
        self.settings = Settings.model_validate_json(row["settings"])
        self.summary = library.summary(db, id_, row["turn"])

    @property
    def game(self) -> Game:
        """The position, with no orders in and only enough history for a briefing."""
        return self.summary.game.copy()

    def whole(self) -> Game:
        """With all of its history, and no orders in."""
        return self.library.whole(self.db, self.id, self.row["turn"])

    def _set(self, **columns: object) -> None:
        self.row.update(columns)
        names = ", ".join(f"{name} = ?" for name in columns)
        self.db.execute(f"UPDATE games SET {names} WHERE id = ?", (*columns.values(), self.id))

    # Seats

    @cached_property
    def seats(self) -> dict[str, sqlite3.Row]:
        return {row["power"]: row for row in self.db.execute("SELECT * FROM seats WHERE game = ?", (self.id,))}

    def side(self, power: str) -> tuple[str, ...]:
        """The powers played from the same seat, which is named for the first."""
        return next((side for side in self.summary.sides if power in side), ())

    def is_bot(self, power: str) -> bool:
        side = self.side(power)
        return bool(side) and self.seats[side[0]]["link"] is None

    def identify(self, secret: str | None) -> Who:
        if secret is None:
            return Who()
        key = hashed(secret)
        if key == self.row["gm"]:
            return Who(GM)
        for power, seat in self.seats.items():
            if seat["link"] == key:
                return Who(power, self.side(power))
        raise RefusedError(401, "this link is not for this game, or the seat has been handed on")

    def hand_over(self, power: str, bot: bool) -> dict[str, str] | None:
        """Any old link dies. A person inherits the seat's orders; a bot starts afresh."""
        side = self.side(power)
        if not side:
            raise RefusedError(409, f"nobody plays {power}")
        secret, key = new_secret()
        self.db.execute("REPLACE INTO seats VALUES (?, ?, ?, 0)", (self.id, side[0], None if bot else key))
        change = "DELETE FROM orders" if bot else "UPDATE orders SET ready = 0"
        self.db.executemany(f"{change} WHERE game = ? AND power = ?", [(self.id, member) for member in side])
        if bot:  # one voter fewer must not end the game unasked
            self.db.execute("UPDATE seats SET draw = 0 WHERE game = ?", (self.id,))
        self.__dict__.pop("seats", None)
        return None if bot else link(self.id, secret)

    def new_gm_link(self) -> dict[str, str]:
        secret, key = new_secret()
        self._set(gm=key)
        return link(self.id, secret)

    def vote_draw(self, who: Who, draw: bool) -> None:
        self._require_playing()
        if not set(who.powers) & set(self.summary.survivors):
            raise RefusedError(403, "an eliminated player has no say in a draw (§5.3)")
        self.db.execute("UPDATE seats SET draw = ? WHERE game = ? AND power = ?", (draw, self.id, who.name))
        del self.seats

    def _draw_is_agreed(self) -> bool:
        voters = {self.side(power)[0] for power in self.summary.survivors if not self.is_bot(power)}
        return bool(voters) and all(self.seats[power]["draw"] for power in voters)

    # Orders

    def orders(self) -> dict[str, sqlite3.Row]:
        rows = self.db.execute("SELECT * FROM orders WHERE game = ? AND phase = ?", (self.id, self.summary.phase))
        return {row["power"]: row for row in rows}

    def text_of(self, power: str) -> str:
        query = "SELECT text FROM orders WHERE game = ? AND phase = ? AND power = ?"
        row = self.db.execute(query, (self.id, self.summary.phase, power)).fetchone()
        return row["text"] if row else ""

    def _require_playing(self) -> None:
        if self.summary.game.outcome:
            raise RefusedError(409, "the game is over")

    def require_phase(self, phase: str) -> None:
        self._require_playing()
        if str(Phase.parse(phase)) != self.summary.phase:
            raise RefusedError(409, f"the game is now in {self.summary.phase}, not {phase}; nothing was changed")

    def _require_open(self, phase: str) -> None:
        self.require_phase(phase)
        closes = self._closing_time(self.orders())
        if closes is not None and self.now >= closes:
            raise RefusedError(409, f"the deadline for {phase} has passed; nothing was changed")

    def submit(self, power: str, orders: Orders) -> tuple[ReadBack, bool]:
        """The read-back, and whether it was saved: text with no readable order leaves the earlier one."""
        self._require_open(orders.phase)
        text, ready = orders.text, orders.ready
        if orders.replaces not in (None, self.text_of(power)):
            raise RefusedError(412, "these orders were changed elsewhere meanwhile; nothing was saved")
        back, key = self.game.submit(text, power), (self.id, self.summary.phase, power)
        if not text.strip():
            self.db.execute("DELETE FROM orders WHERE game = ? AND phase = ? AND power = ?", key)
        elif back.kept:
            query = "INSERT INTO orders VALUES (?, ?, ?, ?, 0, ?) ON CONFLICT DO UPDATE SET text = excluded.text"
            self.db.execute(query, (*key, text, self.now))
        else:
            return back, False
        if ready is not None:
            self._mark(power, ready)
        return back, True

    def set_ready(self, power: str, phase: str, ready: bool) -> None:
        self._require_open(phase)
        self._mark(power, ready)

    def _mark(self, power: str, ready: bool) -> None:
        key = (self.id, self.summary.phase, power)
        if ready:  # to be ready with no orders is to hold on purpose, which is no miss
            self.db.execute("INSERT OR IGNORE INTO orders VALUES (?, ?, ?, 'All hold', 0, ?)", (*key, self.now))
        self.db.execute("UPDATE orders SET ready = ? WHERE game = ? AND phase = ? AND power = ?", (ready, *key))

    def with_orders(self, game: Game, bots: bool) -> Game:
        for power, row in self.orders().items():
            game.submit(row["text"], power)
        for power in game.awaited if bots else ():
            if self.is_bot(power) or self.settings.missed == "bot":
                order_for(game, power, Strategist(), self.row["salt"])
        return game

    # The clock

    @property
    def waited_for(self) -> list[str]:
        return [power for power in self.summary.awaited if not self.is_bot(power)]

    def _closing_time(self, orders: Mapping[str, sqlite3.Row]) -> float | None:
        """The deadline, with grace for anyone who had sent nothing by then and is not yet ready."""
        deadline: float | None = self.row["deadline"]
        if deadline is None or self.row["paused"] is not None:
            return None
        sent = (orders.get(power) for power in self.waited_for)
        late = any(row is None or (row["sent"] >= deadline and not row["ready"]) for row in sent)
        return deadline + 60 * self.settings.grace_minutes * late

    def _due(self) -> float | None:
        if self.summary.game.outcome or self.row["paused"] is not None:
            return None
        orders = self.orders()
        everyone = all(power in orders and orders[power]["ready"] for power in self.waited_for)
        return self.now if everyone else self._closing_time(orders)

    def advance(self) -> None:
        """Do whatever has become due. Every change to a game ends with this."""
        for _ in range(PHASES_AT_ONCE):
            game = self.summary.game
            if not game.outcome and self._draw_is_agreed():
                self.change(Game.end)
            due = self._due()
            if due is None or due > self.now:
                break
            self.judge()
            old = self.summary.game.position.phase == Phase(game.variant.rules.start_year + BOT_YEARS, "S", "M")
            if old and not self.waited_for:
                self.pause()
        if (due := self._due()) != self.row["wake"]:
            self._set(wake=due)

    def start_clock(self, anchor: float | None) -> None:
        game = self.summary.game
        period = 0 if game.outcome else self.settings.period(game.position.phase.kind)
        deadline = schedule.next_deadline(anchor, self.now, period)
        self._set(anchor=anchor if deadline is None else deadline, deadline=deadline)

    def pause(self) -> None:
        if self.row["paused"] is None:
            self._set(paused=self.now)

    def resume(self) -> None:
        paused, deadline = self.row["paused"], self.row["deadline"]
        if paused is not None and deadline is not None:
            period = self.settings.period(self.summary.phase[-1])
            delay = schedule.delay_after_pause(deadline, paused, self.now, period)
            self._set(anchor=self.row["anchor"] + delay, deadline=deadline + delay)
        self._set(paused=None)

    def extend(self, seconds: float) -> None:
        """Only this deadline moves; later ones keep to the grid."""
        if self.row["deadline"] is None:
            raise RefusedError(409, "this phase has no deadline")
        self._set(deadline=max(self.row["deadline"], self.now) + seconds)

    def configure(self, settings: Settings) -> None:
        kind = self.summary.phase[-1]
        changed, self.settings = settings.period(kind) != self.settings.period(kind), settings
        self._set(settings=settings.model_dump_json())
        if changed:
            self.start_clock(None)

    def reveal(self) -> None:
        if not self.summary.game.outcome:
            raise RefusedError(409, "votes stay secret until the game is over (§5.1.3)")
        self._set(revealed=1)

    # Turns

    def _save(self, game: Game) -> None:
        self.db.execute("UPDATE files SET text = ? WHERE game = ?", (game.to_json(), self.id))
        self._set(turn=self.row["turn"] + 1)
        self.summary = self.library.saved(self.id, self.row["turn"], game)

    def judge(self) -> None:
        game = self.with_orders(self.whole(), bots=True)
        self.db.execute("DELETE FROM orders WHERE game = ? AND phase = ?", (self.id, game.phase))
        game.judge()
        self._save(game)
        self.start_clock(self.row["anchor"])

    def change(self, change: Callable[[Game], str]) -> str:
        """An edit or a draw. Orders stay in, but each player must confirm them again."""
        game = self.whole()
        note = change(game)
        self._save(game)
        self.db.execute("UPDATE orders SET ready = 0 WHERE game = ?", (self.id,))
        return note

    def undo(self) -> str:
        """The game pauses, lest it be judged again at once. Later orders wait under their own phase."""
        game = self.whole()
        step = game.undo()
        self.take_orders(game)
        self._save(game.without_orders())
        self.db.execute("UPDATE orders SET ready = 0 WHERE game = ?", (self.id,))
        self.db.execute("UPDATE seats SET draw = 0 WHERE game = ?", (self.id,))
        self.__dict__.pop("seats", None)
        self._set(revealed=0)
        if not step.note:
            self.start_clock(self.row["anchor"] and self.row["anchor"] - self.settings.period(game.phase[-1]))
        self.pause()
        return step.note or game.variant.title(game.position.phase)

    def take_orders(self, game: Game) -> None:
        for power, text in game.submissions.items():
            self.db.execute("REPLACE INTO orders VALUES (?, ?, ?, ?, 0, 0)", (self.id, game.phase, power, text))
