"""The proposals, offers and answers with which players bargain. None of them is binding."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from raspad.judge.situation import Situation
from raspad.model.frozen import EMPTY, FrozenDict
from raspad.model.orders import Order
from raspad.model.phase import Phase
from raspad.model.position import Position
from raspad.model.vote import Vote
from raspad.report.schema import Row

MEMORY_YEARS = 5  # how many years of press a view holds


def is_time_to_bargain(sit: Situation) -> bool:
    """Return whether bots make deals in this phase: a movement, or a Winter with embassies (§2.1.1, §2.2.1)."""
    return sit.phase.is_movement or (sit.phase.is_winter and sit.variant.favor_map is not None)


@dataclass(frozen=True, slots=True, init=False)
class Proposal:
    """Terms for the present phase."""

    orders: Mapping[str, tuple[Order | Vote, ...]]  # orders and votes, by power
    empty: tuple[str, ...]  # provinces that neither party moves into
    against: str | None  # a common front: neither party helps this power, or attacks the other

    def __init__(
        self,
        orders: Mapping[str, Iterable[Order | Vote]] = EMPTY,
        empty: Iterable[str] = (),
        against: str | None = None,
    ) -> None:
        object.__setattr__(self, "orders", FrozenDict({power: tuple(part) for power, part in orders.items()}))
        object.__setattr__(self, "empty", (empty,) if isinstance(empty, str) else tuple(empty))
        object.__setattr__(self, "against", against)

    def part(self, power: str) -> tuple[Order | Vote, ...]:
        return self.orders.get(power, ())


class Exchange(NamedTuple):
    """A proposal that was made, and its answer so far. Once accepted, it is a deal."""

    phase: Phase
    sender: str
    to: str
    proposal: Proposal
    accepted: bool | None = None
    reason: str = ""

    def other(self, power: str) -> str:
        return self.to if power == self.sender else self.sender


class Offer(NamedTuple):
    to: str
    proposal: Proposal


class Answer(NamedTuple):
    exchange: Exchange
    yes: bool
    reason: str = ""


class PastPhase(NamedTuple):
    """What everybody saw of a judged phase."""

    position: Position  # before it
    orders: Sequence[Row]  # from its report
