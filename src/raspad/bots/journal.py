"""A seat's private journal: its notes, and a record of its calls to a language model."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from raspad.model.errors import RaspadError
from raspad.model.phase import Phase

BYTES_PER_TOKEN = 3  # for an estimate, which errs on the high side

Prompt = Sequence[Mapping[str, str]]  # a chat, each of whose entries has a `role` and a `content`


class RunStopped(RaspadError):
    """The whole run must stop, as when its budget is spent. Unlike any other error of a bot's, this is no fault."""

    code = "run_stopped"
    results: Any = None  # a simulation's, of the games that were finished
    folder: Path | None = None  # where the simulation is kept


class Call(NamedTuple):
    """One question put to a model, and what came of it."""

    phase: Phase
    purpose: str  # such as "orders" or "talk"
    prompt: Prompt
    answer: str = ""
    prompt_tokens: int = 0
    answer_tokens: int = 0
    failure: str = ""  # why there is no answer
    orders: int = 0  # how many orders the answer had
    invalid: int = 0  # how many of those were invalid


class Meter(Protocol):
    """What a run puts behind a journal, to keep its budget and its transcript. It may be called from any thread."""

    def recall(self, prompt: Prompt) -> Call | None: ...

    def admit(self, prompt: Prompt) -> None: ...

    def record(self, call: Call) -> None: ...


class Journal:
    """What one seat keeps from turn to turn, so that its bot needs no state."""

    __slots__ = ("calls", "notes")

    def __init__(self, notes: str = "", calls: Iterable[Call] = ()) -> None:
        self.notes = notes
        self.calls = list(calls)

    def recall(self, prompt: Prompt) -> Call | None:
        """Return a call with this very prompt that was paid for before the run was stopped, if there is one."""
        meter = _METERS.get(self)
        return meter.recall(prompt) if meter else None

    def admit(self, prompt: Prompt) -> None:
        """Raise `RunStopped` unless the run's budget allows a call with this prompt."""
        if meter := _METERS.get(self):
            meter.admit(prompt)

    def record(self, call: Call) -> None:
        """Add a call that has ended, whether or not it failed."""
        self.calls.append(call)
        if meter := _METERS.get(self):
            try:
                meter.record(call)
            except OSError as error:  # as the bot's fault, it would let the run go on paying with no record
                raise RunStopped(f"a call to the model could not be recorded: {error}") from error


# A meter leads to every seat's calls, so it is kept here, where no attribute of a view leads.
_METERS: dict[Journal, Meter] = {}


@contextmanager
def metered(meters: Mapping[Journal, Meter]) -> Iterator[None]:
    """Put a meter behind each of these journals, for the length of the block."""
    _METERS.update(meters)
    try:
        yield
    finally:
        for journal in meters:
            del _METERS[journal]
