"""One game as one transaction sees it. The other modules read and change a game through this."""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace

from raspad import Game
from raspad.game.file import record_parts
from raspad.game.pictures import MapView
from raspad.game.present import Present, cleared_of_orders, from_state, state_of
from raspad.game.recent import RecentGame
from raspad.game.state import GameState
from raspad.game.step import Step, backwards, not_judged
from raspad.hosting.refusals import ConflictError, DamagedGameError, NotFoundError
from raspad.hosting.settings import Settings
from raspad.hosting.stage import Stage
from raspad.hosting.store.cache import GameCache, GameSummary, variant_data
from raspad.hosting.store.repository import Repository
from raspad.hosting.store.tables.games import GameRecord
from raspad.hosting.store.tables.history import StepOutline, StoredPresent
from raspad.hosting.store.tables.orders import OrdersRecord
from raspad.hosting.store.tables.seats import SeatRecord
from raspad.judge.situation import Situation
from raspad.model.phase import Phase
from raspad.model.variant import Variant
from raspad.report.schema import ReportData


class HostedGame:
    """A game within one transaction. It is loaded only when needed, so a damaged one can be replaced or deleted."""

    def __init__(self, repository: Repository, cache: GameCache, record: GameRecord, now: float) -> None:
        self.id = record.id
        self.now = now  # time stands still for the length of a transaction
        self.repository = repository
        self.record = record
        self.gm_messages: list[tuple[str, str]] = []  # each a power and a text; `Host` sends them after the command
        self._cache = cache
        self._summary: GameSummary | None = None
        self._seats: dict[str, SeatRecord] | None = None

    @classmethod
    def open(cls, repository: Repository, cache: GameCache, game_id: str, now: float) -> "HostedGame":
        record = repository.games.get(game_id)
        if record is None:
            raise NotFoundError("there is no such game")
        return cls(repository, cache, record, now)

    @property
    def summary(self) -> GameSummary:
        if self._summary is None:
            if self.stage.damage:
                raise DamagedGameError(self.stage.damage)
            self._summary = self._cache.summary(self.repository, self.record)
        return self._summary

    @property
    def seats(self) -> dict[str, SeatRecord]:
        """The seats, by each one's first power."""
        if self._seats is None:
            self._seats = self.repository.seats.of_game(self.id)
        return self._seats

    @property
    def settings(self) -> Settings:
        return self.record.settings

    @property
    def stage(self) -> Stage:
        return self.record.stage

    @property
    def situation(self) -> Situation:
        return self.summary.game.situation

    @property
    def variant(self) -> Variant:
        return self.summary.game.variant

    @property
    def phase(self) -> Phase:
        return self.summary.game.position.phase

    @property
    def is_over(self) -> bool:
        return self.summary.game.outcome is not None

    @property
    def was_judged_before(self) -> bool:
        """Whether the present phase was judged and then taken back, so that players know how it turned out."""
        return not self.is_over and self.phase in state_of(self.summary.game).undone

    # Copies of the game, with no orders in for this phase. Each costs more to load than the one before.

    def present(self) -> Present:
        return self.summary.game.copy()

    def recent(self) -> RecentGame:
        moved = self.repository.history.last_movement(self.id)
        steps = self.repository.history.steps_from(self.id, moved.number if moved else 1)
        return from_state(RecentGame, self._load(steps))

    def whole(self) -> Game:
        return from_state(Game, self._load(self.repository.history.steps_from(self.id, 1)))

    def _load(self, steps: Sequence[str]) -> GameState:
        return self._cache.load(self.repository, self.summary.stored, steps)

    # Parts of the history

    def judged_phases(self, phases: Collection[Phase]) -> list[Step]:
        """Load those of these phases that have been judged, oldest first. Secret, since they hold the votes."""
        history = self.repository.history
        numbers = [step.number for step in history.outline(self.id) if step.is_judged and step.phase in phases]
        return list(backwards(self._load(history.steps_at(self.id, numbers)).last))[::-1] if numbers else []

    def judged_phase(self, phase: str) -> Step:
        """Load one judged phase, or raise an error that says which there are. Secret."""
        wanted = Phase.parse(phase)
        if found := self.judged_phases([wanted]):
            return found[-1]
        raise not_judged(wanted, [step.phase for step in self.repository.history.outline(self.id) if step.is_judged])

    def map_view(self, phase: str | None = None) -> MapView:
        """Load what the maps show of the present phase, or of a judged one."""
        if phase is None or Phase.parse(phase) == self.phase:
            return MapView(self.situation, None, self.summary.start)
        step = self.judged_phase(phase)
        return MapView(Situation(step.variant, step.position), step.published().report, self.summary.start)

    def last_report_of_each_year(self) -> list[ReportData]:
        history = self.repository.history
        last_of_year = {step.phase.year: step.number for step in history.outline(self.id) if step.is_judged}
        return [record_parts.decode_report(step) for step in history.steps_at(self.id, list(last_of_year.values()))]

    def orders(self) -> dict[str, OrdersRecord]:
        """What each power has sent for this phase. Secret."""
        return self.repository.orders.of_phase(self.id, self.phase)

    def require_active(self) -> None:
        if self.stage.archived:
            raise ConflictError("this game is archived, and cannot be changed until it is restored")

    def require_started(self) -> None:
        self.require_active()
        if self.stage.in_lobby:
            raise ConflictError("the game has not started yet")

    def require_playing(self) -> None:
        self.require_started()
        if self.is_over:
            raise ConflictError("the game is over")

    def require_phase(self, meant: str) -> None:
        """Refuse a request that was meant for another phase."""
        self.require_playing()
        if Phase.parse(meant) != self.phase:
            raise ConflictError(f"the game is now in {self.phase}, not {meant}; nothing was changed")

    def require_version(self, seen: int | None) -> None:
        """Refuse a request whose sender saw another version of the game."""
        if seen not in (None, self.record.version):
            raise ConflictError("the game has moved on since you looked; nothing was changed")

    def require_may_become(self, game: Present) -> None:
        """Refuse to put a game that is still being played in place of one whose press has been exported."""
        if self.stage.press_exported and game.outcome is None:
            raise ConflictError(
                "the GM has exported everyone's press, so this game cannot go on; its file can start a new one"
            )

    # Saving. Each encodes all that it has to before its first write, and so before the write lock is taken.

    def save_record(self, record: GameRecord) -> None:
        if record != self.record:
            self.repository.games.update(record)
            self.record = record

    def save_stage(self, stage: Stage) -> None:
        self.save_record(replace(self.record, stage=stage))

    def save_seat(self, seat: SeatRecord) -> None:
        self.repository.seats.save(self.id, seat)
        self.seats[seat.power] = seat

    def save_new_step(self, game: RecentGame, missed: Sequence[str] = ()) -> None:
        """Store the one step that this game has gained, and its new position."""
        step = next(backwards(state_of(game).last))
        text, present = record_parts.encode_step(step), self._present_of(game)
        last = self.repository.history.last_step(self.id)
        outline = _outline(last.number + 1 if last else 1, step)._replace(missed=tuple(missed))
        self.repository.history.add_step(self.id, outline, text)
        self._save_present(present)

    def save_without_step(self, game: RecentGame, undone: StepOutline) -> None:
        present = self._present_of(game)
        self.repository.history.drop_steps_from(self.id, undone.number)
        self._save_present(present)

    def save_whole(self, game: Game, *, is_new: bool = False) -> None:
        """Store a whole game, in place of whatever was stored, damaged or not."""
        self.require_may_become(game)
        steps = [
            (_outline(number, step), record_parts.encode_step(step)) for number, step in enumerate(game.history, 1)
        ]
        data, variant_hash = variant_data(game.variant)
        present = StoredPresent(variant_hash, json.dumps(game.start.to_dict()), _encoded_present(game))
        history = self.repository.history
        if is_new:
            self.repository.games.add(self.record)
        history.save_variant(variant_hash, data)
        history.drop_steps_from(self.id, 1)
        for outline, text in steps:
            history.add_step(self.id, outline, text)
        self.save_stage(self.stage.repair())
        history.save_present(self.id, present)
        self._summary = self._cache.refresh(self.repository, self.record)

    def next_version(self) -> None:
        """Tell pages and caches that the game has changed."""
        self.save_record(replace(self.record, version=self.record.version + 1))
        self._summary = self._cache.refresh(self.repository, self.record)

    def _present_of(self, game: Present) -> StoredPresent:
        self.require_may_become(game)
        return self.summary.stored._replace(text=_encoded_present(game))

    def _save_present(self, present: StoredPresent) -> None:
        self.repository.history.save_present(self.id, present)
        self.next_version()


def _encoded_present(game: Present) -> str:
    """Encode the present without its orders, which have a table of their own."""
    return record_parts.encode_present(state_of(cleared_of_orders(game)))


def _outline(number: int, step: Step) -> StepOutline:
    phase = step.position.phase
    return StepOutline(number, phase, step.is_judged, step.note or step.variant.title(phase))
