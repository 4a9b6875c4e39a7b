"""Keeps a seat's notes and calls to a model in a transcript, so that a restart carries on with the same budget."""

from pathlib import Path

from raspad.bots import Call, Journal, RunStopped
from raspad.bots.journal import Prompt
from raspad.bots.simulation.recording import call_row
from raspad.bots.simulation.transcript import CallRow, Header, NotesRow, PhaseRow, encode, read_rows
from raspad.game.file import storage
from raspad.model.errors import GameFileError


class Records:
    """The journals of a seat's powers, and their one budget. With no notes and no calls, no file is made."""

    def __init__(self, path: Path, tokens: int) -> None:
        self.path, self.tokens = path, tokens
        rows = self._rows()
        self._calls = sum(isinstance(row, CallRow) for row in rows)
        self.used = sum(row.tokens for row in rows if isinstance(row, CallRow))
        self._notes = {row.power: row.text for row in rows if isinstance(row, NotesRow)}
        self._journals: dict[str, Journal] = {}
        self._is_open = False

    def journal(self, power: str) -> Journal:
        return self._journals.setdefault(power, Journal(self._notes.get(power, "")))

    def keep_notes(self, power: str, phase: str) -> None:
        if (notes := str(self.journal(power).notes)) != self._notes.get(power, ""):
            self._append(NotesRow(phase, power, notes))
            self._notes[power] = notes

    def admit(self) -> None:
        if self.used >= self.tokens:
            raise RunStopped(f"the budget of {self.tokens:,} tokens is spent. To play on, give a larger --tokens")
        self._append()  # so that no call is paid for if it cannot be recorded

    def add_call(self, power: str, call: Call) -> None:
        row = call_row(call, self._calls, str(call.phase), power)
        self._calls, self.used = self._calls + 1, self.used + row.tokens
        self._append(row)

    def _rows(self) -> list[PhaseRow]:
        return list(read_rows(self.path)) if self.path.exists() else []

    def _append(self, *rows: PhaseRow) -> None:
        try:
            if not self._is_open:  # writing it anew drops a last line that a crash cut short
                self.path.parent.mkdir(parents=True, exist_ok=True)
                storage.write(self.path, encode([Header(), *self._rows()]))
                self._is_open = True
            with self.path.open("a", encoding="ascii") as file:
                file.write(encode(rows))
        except (OSError, GameFileError) as error:
            raise RunStopped(
                f"the agent cannot keep its transcript ({error}). Name another folder with --keep"
            ) from None


class PowerMeter:
    """The `Meter` behind one power's journal."""

    def __init__(self, records: Records, power: str) -> None:
        self._records, self._power = records, power

    def recall(self, prompt: Prompt) -> None:
        return None

    def admit(self, prompt: Prompt) -> None:
        self._records.admit()

    def record(self, call: Call) -> None:
        self._records.add_call(self._power, call)
