"""The result of judging a phase."""

from collections.abc import Callable, Sequence

import msgspec

from raspad.judge.votes.budget import Ballot
from raspad.model.events import Event, Result
from raspad.model.position import Position


class Judged(msgspec.Struct, frozen=True, gc=False):
    position: Position
    results: Callable[[], list[Result]]  # worked out only if someone asks
    events: list[Event]
    ballots: Sequence[Ballot] = ()  # secret
