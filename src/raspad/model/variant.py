"""A variant: a board, powers and a few named rule choices."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from raspad.model.board import Board, province_of
from raspad.model.errors import RaspadError
from raspad.model.favor_map import FavorMap
from raspad.model.position import MINOR, Phase, Position, Unit


class Rules(NamedTuple):
    """The `[rules]` table; docs/variants.md says what each choice means."""

    start_year: int = 1901
    autumn: str = "Fall"
    victory: int = 18
    last_year: int = 0
    vp_per_unit: int = 1
    builds: str = "home"
    wing_vp: int = 0
    convoy_paths: str = "inferred"
    paradox: str = "all at once"
    rule21: bool = False
    disabling: bool = False
    lone_sortie: str = "bounce"
    disband_distance: str = "by unit"
    eliminate_at_once: bool = False
    strict_disorder: bool = False


class DpRules(NamedTuple):
    """The `[dp]` table. A cap of 0 is no cap."""

    allotment: str = "centers"
    count_cap: int = 0
    oil: int = 0
    minimum: int = 0
    maximum: int = 0
    unit_cap: int = 0
    exiles: int = 0
    deception: bool = False
    cohesion: bool = False
    overspend: str = "clip"


class Power(NamedTuple):
    id: str
    name: str
    role: str  # player, nuclear or minor
    color: str = "#c9b48a"
    aliases: tuple[str, ...] = ()
    homes: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    territory: tuple[str, ...] = ()
    embassies: tuple[str, ...] = ()
    dp: int = 0  # where the allotment is fixed
    slice: str = ""
    mobile: bool = False
    barred: tuple[str, ...] = ()  # provinces it may not enter (§8.5.4)
    spares: tuple[str, ...] = ()  # other powers it will not attack (§9.2.3)
    permits_for: tuple[str, ...] = ()  # §11.6.4
    also_angers: tuple[str, ...] = ()  # §11.6.4
    paired: bool = False  # §9.2.1
    called: str = ""  # a nuclear power's name within a sentence


class Setup(NamedTuple):
    """An arrangement for fewer players."""

    sides: tuple[tuple[str, ...], ...] = ()
    unplayed: tuple[str, ...] = ()
    joiner: str = ""  # closed in the first year, then joins the side that wins the toss
    toss: int = 0
    shared_victory: bool = False


@dataclass(frozen=True, eq=False)
class Variant:
    """`data`, `house` and `corrections` are what a game file stores; the rest follows from them."""

    name: str
    data: Mapping[str, Any]
    house: Mapping[str, Any]
    corrections: tuple[str, ...]
    board: Board
    powers: Mapping[str, Power]
    rules: Rules
    dp: DpRules | None
    favor_map: FavorMap | None
    setup: Setup
    _units: dict[tuple[str, str, str], Unit] = field(default_factory=dict, repr=False)

    def __repr__(self) -> str:
        return f"<Variant {self.name}>"

    @cached_property
    def players(self) -> tuple[str, ...]:
        return tuple(p.id for p in self.powers.values() if p.role == "player")

    @cached_property
    def nuclear(self) -> tuple[Power, ...]:
        return tuple(p for p in self.powers.values() if p.role == "nuclear")

    @cached_property
    def by_slice(self) -> Mapping[str, Power]:
        slices = self.favor_map.slices if self.favor_map else ()
        return {slice_: p for slice_ in slices for p in self.nuclear if p.slice == slice_}

    @cached_property
    def territory(self) -> Mapping[str, Power]:
        """The nuclear power that each nuclear province belongs to (§6.1)."""
        return {province: p for p in self.nuclear for province in p.territory}

    @cached_property
    def barred(self) -> Mapping[str, frozenset[str]]:
        return {p.id: frozenset(p.barred) for p in self.nuclear if p.barred}

    @cached_property
    def minor_units(self) -> Mapping[str, Unit]:
        """Each minor's units as they began, by province."""
        units = [self.unit(p.id, *u.split()) for p in self.powers.values() if p.role == MINOR for u in p.units]
        return {unit.province: unit for unit in units}

    @cached_property
    def pairs(self) -> tuple[tuple[Unit, ...], ...]:
        return tuple(tuple(self.unit(p.id, *u.split()) for u in p.units) for p in self.powers.values() if p.paired)

    @cached_property
    def opening(self) -> Position:
        units = [self.unit(p.id, *label.split()) for p in self.powers.values() for label in p.units]
        return Position(
            Phase(self.rules.start_year, "S", "M"),
            {unit.province: unit for unit in units},
            {},
            {home: p.id for p in self.powers.values() for home in p.homes},
            {p.id: {space[0]: space for space in p.embassies} for p in self.powers.values() if p.embassies},
            {},
            {},
            {},
        )

    def unit(self, power: str, kind: str, location: str) -> Unit:
        """A unit with its capabilities (§3.7, §3.8)."""
        key = (power, kind, location)
        unit = self._units.get(key)
        if unit is None:
            owner = self.power(power)
            unit = self._units[key] = Unit(
                power,
                kind,
                location,
                province_of(location),
                MINOR if owner.role == MINOR else power,
                f"{kind} {location}",
                stationary=kind == "W" or not (owner.role == "player" or owner.mobile),
                invulnerable=owner.role == "nuclear",
                neutral=owner.role != "player",
            )
        return unit

    def power(self, id_: str) -> Power:
        """A minor unit that a GM placed away from home is a power of its own."""
        return self.powers.get(id_) or Power(id_, "a minor power", MINOR)

    def player(self, name: str) -> str:
        """The id of the player with this code or name."""
        if name in self.players:
            return name
        for id_ in self.players:
            power = self.powers[id_]
            if str(name).strip().casefold() in map(str.casefold, (id_, power.name, *power.aliases)):
                return id_
        raise RaspadError(f"{str(name)[:40]!r} is not a player here; the players are {', '.join(self.players)}")

    def title(self, phase: Phase) -> str:
        season = {"S": "Spring", "F": self.rules.autumn, "W": "Winter"}[phase.season]
        return f"{season} {phase.year}" + (" retreats" if phase.kind == "R" else "")

    def as_known(self, phase: Phase) -> "Variant":
        """The variant with nothing in it that the players do not yet know: the coin toss is hidden for a year."""
        if not self.setup.joiner or phase >= Phase(self.rules.start_year, "W", "A"):
            return self
        return self._before_toss

    @cached_property
    def _before_toss(self) -> "Variant":
        house = {rule: value for rule, value in self.house.items() if rule != "toss"}
        return replace(self, house=house, setup=self.setup._replace(toss=0))

    def sides(self, phase: Phase) -> tuple[tuple[str, ...], ...]:
        """The powers that each person plays."""
        setup = self.setup
        sides = setup.sides or tuple((p,) for p in self.players if p not in setup.unplayed)
        if setup.joiner and phase >= Phase(self.rules.start_year, "W", "A"):
            return tuple((*side, setup.joiner) if i == setup.toss else side for i, side in enumerate(sides))
        return sides
