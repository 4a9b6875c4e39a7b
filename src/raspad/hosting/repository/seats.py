"""Who holds each seat."""

from dataclasses import dataclass

from raspad.hosting.repository.queries import Queries

SCHEMA_2 = ""


@dataclass(frozen=True, slots=True)
class SeatRecord:
    power: str  # the first of the powers that are played from it
    link_hash: str | None  # None for a bot
    wants_draw: bool = False

    @property
    def is_bot(self) -> bool:
        return self.link_hash is None


class SeatQueries(Queries):
    def of_game(self, game_id: str) -> dict[str, SeatRecord]:
        """By each seat's first power."""
        rows = self._read("SELECT power, link, draw FROM seats WHERE game = ?", (game_id,))
        return {row["power"]: SeatRecord(row["power"], row["link"], bool(row["draw"])) for row in rows}

    def save(self, game_id: str, seat: SeatRecord) -> None:
        query = "REPLACE INTO seats (game, power, link, draw) VALUES (?, ?, ?, ?)"
        self._write(query, (game_id, seat.power, seat.link_hash, seat.wants_draw))
