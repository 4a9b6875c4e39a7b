"""Plays the games of a run that calls a model. Each call and phase goes on disk at once, so that none is paid twice."""

import json
import os
import threading
import time
from collections.abc import Sequence
from pathlib import Path

import msgspec

from raspad.bots.journal import BYTES_PER_TOKEN, Call, Prompt, RunStopped
from raspad.bots.simulation.budget import Budget
from raspad.bots.simulation.facts import GameFacts
from raspad.bots.simulation.keeping import KeptGames
from raspad.bots.simulation.recording import add_checkpoint, call_of, call_row, play_recorded_phase, restore
from raspad.bots.simulation.series import Played, Series, SeriesGame
from raspad.bots.simulation.transcript import CallRow, JudgedRow, PhaseRow, encode, read_rows
from raspad.game.file import storage
from raspad.model.errors import GameFileError, RaspadError
from raspad.model.phase import Phase

LONGEST_OUTAGE_PHASES = 12
LONGEST_OUTAGE_SECONDS = 900


class PaidGames:
    """A run's games and its budget. Making one charges the budget for all that the folder's transcripts have spent."""

    def __init__(self, kept: KeptGames, budget: Budget) -> None:
        self.budget = budget
        self._kept = kept
        self._outages = _Outages(budget)
        self._never_answered: set[Path] = set()
        for path in kept.transcripts():
            calls = [row for row in read_rows(path) if isinstance(row, CallRow)]
            budget.spend(sum(call.tokens for call in calls))
            if calls and not any(call.was_answered for call in calls):
                self._never_answered.add(path)

    def facts(self, side: str, number: int) -> GameFacts | None:
        """Return a finished game's facts. A game in which the model never answered is played again."""
        facts = self._kept.facts(side, number)
        if facts and self._kept.transcript(side, number) in self._never_answered:
            self._kept.forget(side, number)
            return None
        return facts

    def play(self, side: str, series: Series, number: int) -> Played | None:
        """Play a game on from where its transcript ends. Returns None if the run was stopped first."""
        try:
            self.budget.require_running()
            game = SeriesGame(series, number)
            _PaidGame(game, self._kept.transcript(side, number), self.budget, self._outages).play()
        except RunStopped as stop:
            self.budget.stop(str(stop))
            return None
        return game.played(with_file=True)


class _Outages:
    """Tells of each role's first failed call, and stops the run when its model has long given no answer."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._warned: set[str] = set()
        self._since: dict[str, float] = {}  # by role, when its present run of unanswered calls began
        self._phases: dict[str, set[tuple[Path, str]]] = {}  # and the games' phases that it has touched
        self._lock = threading.Lock()

    def add(self, role: str, transcript: Path, call: CallRow) -> None:
        with self._lock:
            if call.failure and role not in self._warned:
                self._warned.add(role)
                self._budget.on_warning(f"A call for the {role} failed, in {call.phase}: {call.failure}")
            if call.was_answered:
                self._since.pop(role, None)
                self._phases.pop(role, None)
                return
            now = time.monotonic()
            seconds = now - self._since.setdefault(role, now)
            phases = self._phases.setdefault(role, set())
            phases.add((transcript, call.phase))
            if len(phases) > LONGEST_OUTAGE_PHASES or seconds > LONGEST_OUTAGE_SECONDS:
                span = f"{seconds / 60:.0f} minutes" if seconds > LONGEST_OUTAGE_SECONDS else f"{len(phases)} phases"
                self._budget.stop(f"the {role}'s model has not answered for {span} (at the last call, {call.failure})")


class _PaidGame:
    """One game and its transcript. Making one brings the game to where the transcript ends."""

    def __init__(self, game: SeriesGame, path: Path, budget: Budget, outages: _Outages) -> None:
        self.game, self.budget = game, budget
        self._path, self._outages = path, outages
        self._lock = threading.Lock()
        rows = _rows_that_stand(list(read_rows(path))) if path.exists() else []
        try:
            restore(game.table, game.faults, rows)
        except (RaspadError, KeyError) as error:
            raise GameFileError(f"{path} is damaged ({error}). Move it away, and that game is played again") from None
        storage.write(path, encode([game.header(), *rows]))
        calls = [row for row in rows if isinstance(row, CallRow)]
        self._next_number = max((call.number for call in calls), default=-1) + 1
        self.unused = [call for call in calls if call.phase == game.table.game.phase and call.was_answered]
        self.used: list[int] = []  # the numbers of this phase's calls
        self.refusal: RunStopped | None = None

    def play(self) -> None:
        table = self.game.table
        table.meters = {power: _SeatMeter(self, power) for power in table.bots}
        while not self.game.is_over:
            self.budget.require_running()
            self._show_progress()
            said, judged = play_recorded_phase(table, self.game.faults)
            if self.refusal:  # a bot caught it and went on, so the phase was not played as it should be
                raise self.refusal
            judged.calls = sorted(self.used)
            add_checkpoint(table, judged)
            self._append([*said, judged])
            self.used, self.unused = [], []

    def add_call(self, power: str, call: Call, reserved: int) -> None:
        """Pay for a call that has ended, and write it down."""
        try:
            with self._lock:
                row = call_row(call, self._next_number, self.game.table.game.phase, power)
                self._next_number += 1
                self.budget.spend(row.tokens, reserved)
                self._append([row])
        except (OSError, TypeError, ValueError, msgspec.ValidationError) as error:
            self.refusal = RunStopped(f"a call to the model could not be recorded: {error}")
            self.budget.stop(str(self.refusal))
            raise self.refusal from None
        self.used.append(row.number)
        self._outages.add(self.game.roles[power], self._path, row)
        self._show_progress()

    def _append(self, rows: Sequence[PhaseRow]) -> None:
        content = encode(rows).encode()
        with self._path.open("ab", buffering=0) as file:
            end = file.tell()
            if file.write(content) != len(content):  # another seat's row must not follow half of this one
                file.truncate(end)
                raise OSError(f"there is no room for {self._path}")
            os.fsync(file.fileno())

    def _show_progress(self) -> None:
        self.budget.on_progress(f"Game {self.game.number}, {self.game.table.game.phase}")


class _SeatMeter:
    """The `Meter` behind one seat's journal."""

    def __init__(self, game: _PaidGame, power: str) -> None:
        self._game, self._power = game, power
        self._reserved: list[int] = []
        self._recalled: list[CallRow] = []

    def recall(self, prompt: Prompt) -> Call | None:
        if row := self._take(self._game.unused, prompt):
            self._recalled.append(row)
        return call_of(row) if row else None

    def admit(self, prompt: Prompt) -> None:
        tokens = len(json.dumps(prompt, default=dict)) // BYTES_PER_TOKEN
        try:
            self._game.budget.reserve(tokens)
        except RunStopped as stop:
            self._game.refusal = stop
            raise
        self._reserved.append(tokens)

    def record(self, call: Call) -> None:
        if row := self._take(self._recalled, call.prompt):
            self._game.used.append(row.number)
        else:
            self._game.add_call(self._power, call, self._reserved.pop(0) if self._reserved else 0)

    def _take(self, rows: list[CallRow], prompt: Prompt) -> CallRow | None:
        """Remove and return the first of these calls in which this seat sent this prompt."""
        for row in rows:
            if row.power == self._power and row.prompt == list(prompt):
                rows.remove(row)
                return row
        return None


def _rows_that_stand(rows: list[PhaseRow]) -> list[PhaseRow]:
    """Drop the rows of a phase that was not finished, and of the last phases if the model answered in none of them.

    Those phases are played again, so that an outage leaves no years of holds. Every call stays, since it was paid for.
    """
    calls = [row for row in rows if isinstance(row, CallRow)]
    last_answer = max((Phase.parse(call.phase) for call in calls if call.was_answered), default=None)
    unanswered = {call.phase for call in calls if last_answer is None or Phase.parse(call.phase) > last_answer}
    finished = set()
    for row in rows:
        if isinstance(row, JudgedRow):
            if row.phase in unanswered or not row.step:
                break
            finished.add(row.phase)
    return [row for row in rows if isinstance(row, CallRow) or row.phase in finished]
