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
from raspad.notation.canonical.write import write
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


def invitation(sit: Situation, proposal: Proposal) -> str:
    """Word the message that goes with a bot's proposal in a server's press."""
    if sit.phase.is_winter:
        return "Shall our embassies work together?"
    if proposal.against:
        return f"Shall we keep the peace? {sit.variant.powers[proposal.against].name} is the one to watch."
    if any(isinstance(each, Vote) for part in proposal.orders.values() for each in part):
        return "Shall we pool our votes?"
    return "Shall we work together?" if proposal.orders else "Shall we keep out of each other's way?"


def written_parts(sit: Situation, proposal: Proposal) -> dict[str, str]:
    """Write each power's orders and votes in the judge's notation, one to a line."""
    return {power: "\n".join(write(each, sit.position) for each in part) for power, part in proposal.orders.items()}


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
