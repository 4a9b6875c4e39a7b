"""One game as one transaction sees it. The other modules read and change a game through this."""

from dataclasses import replace

from raspad import Game
from raspad.hosting.cache import GameCache
from raspad.hosting.records import GameRecord, OrdersRecord, SeatRecord
from raspad.hosting.refusals import ConflictError, NotFoundError
from raspad.hosting.repository import Repository
from raspad.hosting.settings import Settings
from raspad.model.phase import Phase
from raspad.model.variant import Variant


class HostedGame:
    def __init__(self, repository: Repository, cache: GameCache, game_id: str, now: float) -> None:
        record = repository.game(game_id)
        if record is None:
            raise NotFoundError("there is no such game")
        self.id = game_id
        self.now = now  # time stands still for the length of a transaction
        self.repository = repository
        self.record = record
        self.summary = cache.summary(repository, record)
        self.seats = repository.seats(game_id)
        self._cache = cache

    @property
    def settings(self) -> Settings:
        return self.record.settings

    @property
    def variant(self) -> Variant:
        return self.summary.game.variant

    @property
    def phase(self) -> Phase:
        return self.summary.game.position.phase

    @property
    def is_over(self) -> bool:
        return self.summary.game.outcome is not None

    def present(self) -> Game:
        """A copy with no orders in, and only enough history for a briefing."""
        return self.summary.game.copy()

    def whole(self) -> Game:
        """A copy with no orders in, and all of its history. It costs more than `present`."""
        return self._cache.whole(self.repository, self.record)

    def orders(self) -> dict[str, OrdersRecord]:
        """What each power has sent for this phase. Secret."""
        return self.repository.orders(self.id, self.phase)

    def require_playing(self) -> None:
        if self.is_over:
            raise ConflictError("the game is over")

    def require_phase(self, meant: str) -> None:
        """A request that names its phase never lands in another."""
        self.require_playing()
        if Phase.parse(meant) != self.phase:
            raise ConflictError(f"the game is now in {self.phase}, not {meant}; nothing was changed")

    def save_record(self, record: GameRecord) -> None:
        if record != self.record:
            self.repository.update_game(record)
            self.record = record

    def save_seat(self, seat: SeatRecord) -> None:
        self.repository.save_seat(self.id, seat)
        self.seats[seat.power] = seat

    def save_game(self, whole: Game) -> None:
        """The orders now in have a table of their own, and are left out of the file."""
        game = whole.without_orders()
        self.repository.update_game_file(self.id, game.to_json())
        self.save_record(replace(self.record, turn=self.record.turn + 1))
        self.summary = self._cache.remember(self.record, game)
