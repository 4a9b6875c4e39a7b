"""The result of judging a phase."""

from collections.abc import Callable, Sequence

from raspad.judge.votes.budget import Ballot
from raspad.model.events import Event, Result
from raspad.model.position import Position


class Judged:
    __slots__ = ("ballots", "events", "position", "results")

    def __init__(
        self,
        position: Position,
        results: Callable[[], list[Result]],
        events: list[Event],
        ballots: Sequence[Ballot] = (),
    ) -> None:
        self.position = position
        self.results = results  # worked out only if someone asks
        self.events = events
        self.ballots = ballots  # secret
