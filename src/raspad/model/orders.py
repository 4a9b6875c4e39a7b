"""Orders as values. They name places, not unit letters, so equal meanings are equal values.

A place is a province's id or, in an embassy's order, a `Space`.
"""

from dataclasses import dataclass, field

from raspad.model.board import province_of


@dataclass(frozen=True, slots=True)
class Hold:
    at: str


@dataclass(frozen=True, slots=True)
class Move:
    """An order to move. `path` is the convoying units, in order. `to` may name a coast; `target` never does."""

    at: str
    to: str
    path: tuple[str, ...] = ()
    via_convoy: bool = False
    target: str = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "target", province_of(self.to))

    @property
    def asks_for_convoy(self) -> bool:
        return self.via_convoy or bool(self.path)


@dataclass(frozen=True, slots=True)
class Support:
    """An order to support a move, or a hold if there is no `to`. `owner` picks one embassy in a Perimeter (§11.5.2)."""

    at: str
    origin: str
    to: str | None = None
    owner: str | None = None
    target: str = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "target", province_of(self.to or self.origin))


@dataclass(frozen=True, slots=True)
class Convoy:
    at: str
    origin: str
    target: str


@dataclass(frozen=True, slots=True)
class Retreat:
    at: str
    to: str


@dataclass(frozen=True, slots=True)
class Disband:
    at: str


@dataclass(frozen=True, slots=True)
class Build:
    """An order to build. `kind` is a `UnitKind`, or empty where only an army is possible. `at` may name a coast."""

    kind: str
    at: str


@dataclass(frozen=True, slots=True)
class Waive:
    at = ""


@dataclass(frozen=True, slots=True)
class StandBy:
    """Says that whatever has no order is meant to have none."""

    at = ""


Order = Hold | Move | Support | Convoy | Retreat | Disband | Build | Waive | StandBy


@dataclass(frozen=True, slots=True)
class Vote:
    """Diplomacy Points spent on an order for a neutral unit (§5.1)."""

    points: int
    order: Order | str
