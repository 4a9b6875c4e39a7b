"""A variant: a board, powers and a few named rule choices."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from raspad.model.board import Board, province_of
from raspad.model.errors import RaspadError
from raspad.model.favor_map import FavorMap, Space
from raspad.model.frozen import FrozenDict
from raspad.model.phase import Phase, Season
from raspad.model.picture import Image, Picture
from raspad.model.position import Position, embassies_of
from raspad.model.rules import DpRules, FavorRules, Rules
from raspad.model.tables import Tables
from raspad.model.units import MINOR, WING, Unit, UnitKind


class Role(StrEnum):
    PLAYER = "player"
    NUCLEAR = "nuclear"  # §3.6
    MINOR = "minor"  # §3.5


class Power(NamedTuple):
    id: str
    name: str
    role: Role
    color: str = "#c9b48a"
    aliases: tuple[str, ...] = ()
    homes: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    territory: tuple[str, ...] = ()
    embassies: tuple[Space, ...] = ()
    dp: int = 0  # its DP, in a variant with fixed allotments
    slice: str = ""
    mobile: bool = False
    barred: tuple[str, ...] = ()  # provinces it may not enter (§8.5.4)
    spares: tuple[str, ...] = ()  # other powers it will not attack (§9.2.3)
    permits_for: tuple[str, ...] = ()  # §11.6.4
    also_angers: tuple[str, ...] = ()  # §11.6.4
    paired: bool = False  # §9.2.1
    called: str = ""  # a nuclear power's name within a sentence
    owns: tuple[str, ...] = ()  # the centres that it starts with
    extra_dp: int = 0  # on top of its allotment, while it has a centre


class Setup(NamedTuple):
    """An arrangement for fewer players."""

    sides: tuple[tuple[str, ...], ...] = ()
    unplayed: tuple[str, ...] = ()
    joiner: str = ""  # closed in the first year, then joins the side that wins the toss
    toss: int = 0
    shared_victory: bool = False


@dataclass(frozen=True, eq=False)
class Variant:
    """A variant, read-only.

    `data`, `house` and `corrections` are what a game file stores; the rest follows from them.
    """

    name: str
    data: Mapping[str, Any]
    house: Mapping[str, Any]
    corrections: tuple[str, ...]
    board: Board
    powers: Mapping[str, Power]
    rules: Rules
    dp: DpRules | None
    favor: FavorRules
    favor_map: FavorMap | None
    setup: Setup
    picture: Picture | None = None

    def __repr__(self) -> str:
        return f"<Variant {self.name}>"

    def __deepcopy__(self, _: object) -> "Variant":
        return self

    def __getstate__(self) -> dict[str, Any]:
        """Pickle the fields, and nothing that is worked out from them."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def tables(self) -> Tables:
        return self._tables

    @cached_property
    def _tables(self) -> Tables:
        return Tables(self.board, self._new_unit)

    @property
    def image(self) -> Image | None:
        """Return the variant's own picture, which its maps are drawn over, if it has one."""
        return self.picture.image if self.picture else None

    @cached_property
    def players(self) -> tuple[str, ...]:
        return tuple(power.id for power in self._with_role(Role.PLAYER))

    @cached_property
    def nuclear(self) -> tuple[Power, ...]:
        return self._with_role(Role.NUCLEAR)

    @cached_property
    def has_wings(self) -> bool:
        return self.rules.wing_vp > 0 or any(unit.kind == WING for unit in self.opening.units.values())

    @cached_property
    def by_slice(self) -> FrozenDict[str, Power]:
        """Map each slice to its nuclear power, in the Favor Map's order."""
        slices = self.favor_map.slices if self.favor_map else ()
        hosts = {power.slice: power for power in self.nuclear}
        return FrozenDict({slice_: hosts[slice_] for slice_ in slices})

    @cached_property
    def territory(self) -> FrozenDict[str, Power]:
        """Map each nuclear province to the power that it belongs to (§6.1)."""
        return FrozenDict({province: power for power in self.nuclear for province in power.territory})

    @cached_property
    def barred(self) -> FrozenDict[str, frozenset[str]]:
        return FrozenDict({power.id: frozenset(power.barred) for power in self.nuclear if power.barred})

    @cached_property
    def minor_units(self) -> FrozenDict[str, Unit]:
        """Return the minors' starting units, by province."""
        return self._opening_units(self._with_role(Role.MINOR))

    @cached_property
    def pairs(self) -> tuple[tuple[Unit, ...], ...]:
        """Return the two units of each paired minor (§3.5.3)."""
        paired = [power for power in self.powers.values() if power.paired]
        return tuple(tuple(self._opening_units([power]).values()) for power in paired)

    @cached_property
    def opening(self) -> Position:
        powers = self.powers.values()
        return Position(
            phase=Phase.spring(self.rules.start_year),
            units=self._opening_units(powers),
            centers=FrozenDict({at: power.id for power in powers for at in power.owns}),
            embassies=embassies_of({power.id: power.embassies for power in powers if power.embassies}),
        )

    def _with_role(self, role: Role) -> tuple[Power, ...]:
        return tuple(power for power in self.powers.values() if power.role == role)

    def _opening_units(self, powers: Iterable[Power]) -> FrozenDict[str, Unit]:
        units = {}
        for power in powers:
            for label in power.units:
                kind, location = label.split()
                units[province_of(location)] = self.unit(power.id, UnitKind(kind), location)
        return FrozenDict(units)

    def unit(self, power: str, kind: UnitKind, location: str) -> Unit:
        return self._tables.unit(power, kind, location)

    def _new_unit(self, power: str, kind: UnitKind, location: str) -> Unit:
        """Make a unit with its capabilities (§3.7, §3.8)."""
        owner = self.power(power)
        is_player, is_nuclear = owner.role == Role.PLAYER, owner.role == Role.NUCLEAR
        return Unit(
            power=power,
            kind=UnitKind(kind),
            location=location,
            province=province_of(location),
            side=MINOR if owner.role == Role.MINOR else power,
            label=f"{kind} {location}",
            stationary=kind == WING or not (is_player or owner.mobile),
            invulnerable=is_nuclear,
            neutral=not is_player,
            nuclear=is_nuclear,
        )

    def power(self, id_: str) -> Power:
        """Look up a power by id. A minor unit that a GM placed away from home is a power of its own."""
        return self.powers.get(id_) or Power(id_, "a minor power", Role.MINOR)

    def player(self, name: str) -> str:
        """Return the id of the player with this code or name."""
        if name in self.players:
            return name
        if found := self._players_by_name.get(str(name).strip().casefold()):
            return found
        raise RaspadError(f"{str(name)[:40]!r} is not a player here; the players are {', '.join(self.players)}")

    @cached_property
    def _players_by_name(self) -> dict[str, str]:
        by_name: dict[str, str] = {}
        for power in self._with_role(Role.PLAYER):
            for name in (power.id, power.name, *power.aliases):
                by_name.setdefault(name.casefold(), power.id)
        return by_name

    def title(self, phase: Phase) -> str:
        seasons = {Season.SPRING: "Spring", Season.AUTUMN: self.rules.autumn, Season.WINTER: "Winter"}
        title = f"{seasons[phase.season]} {phase.year}"
        return f"{title} retreats" if phase.is_retreats else title

    def as_known(self, phase: Phase) -> "Variant":
        """Return the variant as the players know it in this phase: the coin toss is hidden for the first year."""
        if self.setup.joiner and not self._has_joined(phase):
            return self._before_toss
        return self

    @cached_property
    def _before_toss(self) -> "Variant":
        house = FrozenDict({rule: value for rule, value in self.house.items() if rule != "toss"})
        return replace(self, house=house, setup=self.setup._replace(toss=0))

    def _has_joined(self, phase: Phase) -> bool:
        return phase >= Phase.winter(self.rules.start_year)

    def sides(self, phase: Phase) -> tuple[tuple[str, ...], ...]:
        """List the powers that each person plays."""
        setup = self.setup
        sides = list(setup.sides) or [(power,) for power in self.players if power not in setup.unplayed]
        if setup.joiner and self._has_joined(phase):
            sides[setup.toss] += (setup.joiner,)
        return tuple(sides)
