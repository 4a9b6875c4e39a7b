"""What the clock remembers about the present phase, beside its deadline."""

from dataclasses import asdict, dataclass

from raspad.hosting.store.tables.queries import Queries


@dataclass(frozen=True, slots=True)
class TimingRecord:
    short_wait_end: float | None = None  # in retreats: when those who missed the moves are no longer waited for
    unextended: float | None = None  # in a pause: the deadline before this pause's extensions, if there were any
    deadline_is_named: bool = False  # in a pause: the GM has set the deadline, so resuming leaves it
    announced_deadline: float | None = None  # the deadline whose grace has been announced


class TimingQueries(Queries):
    def get(self, game_id: str) -> TimingRecord:
        row = self._read("SELECT * FROM timings WHERE game = ?", (game_id,)).fetchone()
        if row is None:
            return TimingRecord()
        return TimingRecord(
            row["absent_until"], row["unextended"], bool(row["deadline_is_named"]), row["announced_deadline"]
        )

    def save(self, game_id: str, timing: TimingRecord) -> None:
        query = """
            REPLACE INTO timings (game, absent_until, unextended, deadline_is_named, announced_deadline)
            VALUES (:game, :short_wait_end, :unextended, :deadline_is_named, :announced_deadline)
        """
        self._write(query, {"game": game_id, **asdict(timing)})
