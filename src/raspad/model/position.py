"""Everything the rules need to know between two phases."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, NotRequired, cast

from typing_extensions import TypedDict  # Pydantic takes no other before Python 3.12

from raspad.model.favor_map import Space
from raspad.model.frozen import EMPTY, FrozenDict, FrozenList, thaw
from raspad.model.phase import Phase
from raspad.model.units import Dislodged, Unit

Groups = FrozenDict[str, frozenset[str]]  # by power
Embassies = FrozenDict[str, FrozenDict[str, Space]]  # by power, then by slice


class OutcomeData(TypedDict, total=False):
    winner: str
    allies: list[str]
    draw: list[str]


class PositionData(TypedDict):
    """A position as plain data; docs/file-formats.md describes it."""

    phase: str
    units: dict[str, list[str]]
    dislodged: dict[str, dict[str, list[str]]]
    centers: dict[str, list[str]]
    embassies: dict[str, list[str]]
    built: dict[str, list[str]]
    kicked: dict[str, list[str]]
    retaliated: dict[str, list[str]]
    outcome: OutcomeData | None
    silenced: NotRequired[list[str]]


class Outcome(FrozenDict[str, Any]):
    """How a game ended. It equals its plain form, such as `{"winner": "PO"}`."""

    __slots__ = ()

    @classmethod
    def won_by(cls, winner: str, allies: Iterable[str] = ()) -> "Outcome":
        others = FrozenList(sorted(allies))
        return cls(winner=winner, allies=others) if others else cls(winner=winner)

    @classmethod
    def drawn_by(cls, powers: Iterable[str]) -> "Outcome":
        return cls(draw=FrozenList(sorted(powers)))

    @property
    def winner(self) -> str | None:
        return self.get("winner")

    @property
    def allies(self) -> Sequence[str]:
        """Return the winner's other countries, where one person plays several."""
        return tuple(self.get("allies", ()))

    @property
    def draw(self) -> Sequence[str]:
        return tuple(self.get("draw", ()))

    def to_dict(self) -> OutcomeData:
        return cast(OutcomeData, thaw(self))


class Position(NamedTuple):
    """The state of the board and the Favor Map between two phases. It is read-only and hashable."""

    phase: Phase
    units: FrozenDict[str, Unit]  # by province
    dislodged: FrozenDict[str, Dislodged] = EMPTY  # by province
    centers: FrozenDict[str, str] = EMPTY  # each owned centre's owner
    embassies: Embassies = EMPTY
    built: Groups = EMPTY  # the centres that each power has ever built in (§4.3)
    kicked: Groups = EMPTY  # the slices where it was kicked this year (§11.5.3)
    retaliated: Groups = EMPTY  # the slices whose nuclear power destroyed one of its units this year (§11.5.3)
    outcome: Outcome | None = None
    silenced: frozenset[str] = frozenset()  # exiles whose vote the GM revoked (§5.3)

    def __deepcopy__(self, _: object) -> "Position":
        return self

    def in_phase(self, phase: Phase) -> "Position":
        return self.with_units(phase, self.units)

    def with_units(self, phase: Phase, units: FrozenDict[str, Unit]) -> "Position":
        """Return a copy with this phase and these units. It is several times as fast as `_replace`."""
        return tuple.__new__(Position, (phase, units) + self[2:])  # noqa: RUF005 (unpacking is slower)

    def with_dislodged(self, dislodged: FrozenDict[str, Dislodged]) -> "Position":
        return tuple.__new__(Position, (self.phase, self.units, dislodged) + self[3:])  # noqa: RUF005

    def with_centers(self, phase: Phase, centers: FrozenDict[str, str]) -> "Position":
        return tuple.__new__(Position, (phase, self.units, self.dislodged, centers) + self[4:])  # noqa: RUF005

    def embassies_held_by(self, power: str) -> list[Space]:
        return list(self.embassies.get(power, EMPTY).values())

    def dislodged_of(self, power: str) -> list[Dislodged]:
        return [entry for _, entry in sorted(self.dislodged.items()) if entry.unit.power == power]

    def to_dict(self) -> PositionData:
        dislodged: dict[str, dict[str, list[str]]] = {}
        for unit, options in sorted(self.dislodged.values()):
            dislodged.setdefault(unit.side, {})[unit.label] = sorted(options)
        data = PositionData(
            phase=str(self.phase),
            units=_grouped((unit.side, unit.label) for unit in self.units.values()),
            dislodged=dislodged,
            centers=_grouped((power, center) for center, power in self.centers.items()),
            embassies=_listed({power: spaces.values() for power, spaces in self.embassies.items()}),
            built=_listed(self.built),
            kicked=_listed(self.kicked),
            retaliated=_listed(self.retaliated),
            outcome=self.outcome.to_dict() if self.outcome else None,
        )
        if self.silenced:
            data["silenced"] = sorted(self.silenced)
        return data


def embassies_of(spaces: Mapping[str, Iterable[Space]]) -> Embassies:
    """Index each power's spaces by slice."""
    return FrozenDict({power: FrozenDict({space.slice: space for space in held}) for power, held in spaces.items()})


def with_embassy(embassies: Embassies, power: str, space: Space) -> Embassies:
    """Return the embassies, with the power's one in that space's slice moved to that space."""
    return embassies.with_item(power, embassies[power].with_item(space.slice, space))


def with_member(groups: Groups, power: str, member: str) -> Groups:
    return groups.with_item(power, groups.get(power, frozenset()) | {member})


def _listed(groups: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    return _grouped((key, str(item)) for key, items in groups.items() for item in items)


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for key, item in sorted(pairs):
        groups.setdefault(key, []).append(item)
    return groups
