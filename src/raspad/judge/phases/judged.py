"""What each step of the judge takes and gives."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from raspad.judge.votes.counting import Ballot
from raspad.model.events import Event, Result
from raspad.model.lines import Line
from raspad.model.position import Position

Submissions = Mapping[str, Sequence[Line]]  # each power's vetted lines


class Judged(NamedTuple):
    position: Position
    results: Callable[[], list[Result]]  # worked out only if someone asks
    events: list[Event]
    ballots: Sequence[Ballot] = ()  # secret
