"""Reads a position from its plain form, refusing one that is physically impossible."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from msgspec import UNSET

from raspad.model.board import province_of
from raspad.model.errors import PositionError
from raspad.model.favor_map import Space
from raspad.model.frozen import FrozenDict
from raspad.model.phase import Phase
from raspad.model.position import Embassies, Groups, Outcome, Position, embassies_of
from raspad.model.units import MINOR, Dislodged, Unit, UnitKind
from raspad.model.variant import Power, Role, Variant
from raspad.variants.board_data import standing_fault
from raspad.variants.faults import Faults, quoted, suggest
from raspad.variants.fitting import fit
from raspad.variants.shapes import ByPower, OutcomeShape, PositionShape, Words
from raspad.variants.spellings import Spellings, code_spellings, place_spellings, power_spellings

T = TypeVar("T")
_KINDS = Spellings({kind: [kind.noun] for kind in UnitKind})


def read_position(variant: Variant, given: object) -> Position:
    """Read a position from plain data or from any game's Position. A key that is left out keeps its opening value."""
    if isinstance(given, Position):
        given = given.to_dict()
    if not isinstance(given, Mapping):
        raise PositionError('a position is an object with keys such as "phase" and "units"')
    faults = Faults("position")
    written = fit(given, PositionShape, faults)
    if faults.messages:
        raise PositionError("\n".join(faults.messages))
    return _reader_for(variant).read(written)


class _Allowed(NamedTuple):
    """What may be named at some key."""

    noun: str
    ids: Collection[str]
    spellings: Spellings

    def one(self, text: str, key: str) -> str:
        id_ = text if text in self.ids else self.spellings.id_of(text)
        if id_ not in self.ids:
            raise PositionError(f"{key}: {quoted(text)} is not a {self.noun} here{suggest(id_, self.ids)}")
        return id_

    def each(self, texts: Iterable[str], key: str) -> list[str]:
        return [self.one(text, key) for text in texts]

    def keys_of(self, table: Mapping[str, T], key: str) -> dict[str, T]:
        """Return the same table, keyed by id."""
        by_id = {}
        for text, value in table.items():
            id_ = self.one(text, key)
            if id_ in by_id:
                raise PositionError(f"{key} lists {id_} twice")
            by_id[id_] = value
        return by_id


class _PositionReader:
    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.places = place_spellings(variant.board)
        players = [variant.powers[id_] for id_ in variant.players]
        sides = [*players, *variant.nuclear, Power(MINOR, MINOR, Role.MINOR)]
        spaces = variant.favor_map.steps if variant.favor_map else {}
        self.powers = _Allowed("power", variant.players, power_spellings(players))
        self.players = self.powers._replace(noun="player")
        self.sides = _Allowed("power", {side.id for side in sides}, power_spellings(sides))
        self.centers = _Allowed("supply centre", variant.board.vp, self.places)
        self.spaces = _Allowed("Favor Map space", spaces, code_spellings(spaces))
        self.slices = _Allowed("slice", variant.by_slice, code_spellings(variant.by_slice))
        self._unit_cache: dict[tuple[str, str], Unit] = {}  # by side and label

    def read(self, written: PositionShape) -> Position:
        opening = self.variant.opening
        phase = opening.phase if written.phase is UNSET else Phase.parse(written.phase)
        centers = opening.centers if written.centers is UNSET else self._centers(written.centers)
        if written.embassies is UNSET:
            embassies = self._opening_embassies(living=centers.values())
        else:
            embassies = self._embassies(written.embassies)
        return Position(
            phase=phase,
            units=opening.units if written.units is UNSET else self._units(written.units),
            dislodged=self._dislodged(written.dislodged, phase),
            centers=centers,
            embassies=embassies,
            built=self._groups(written.built, "built", self.centers),
            kicked=self._groups(written.kicked, "kicked", self.slices),
            retaliated=self._groups(written.retaliated, "retaliated", self.slices),
            outcome=None if written.outcome is None else self._outcome(written.outcome),
            silenced=frozenset(self.players.each(written.silenced, "silenced")),
        )

    def _unit(self, side: str, text: str, key: str) -> Unit:
        if unit := self._unit_cache.get((side, text)):
            return unit
        kind_text, _, place_text = " ".join(text.split()).partition(" ")
        kind, location = _KINDS.id_of(kind_text), self.places.id_of(place_text)
        if fault := standing_fault(self.variant.board, f"{kind} {location}".strip()):
            raise PositionError(f"{key}.{side}: {fault}")
        power = self._minor_in(province_of(location)) if side == MINOR else side
        unit = self._unit_cache[side, f"{kind} {location}"] = self.variant.unit(power, UnitKind(kind), location)
        return unit

    def _minor_in(self, province: str) -> str:
        """Return the minor power that a unit here belongs to.

        Away from every minor's home, it is a power of its own.
        """
        native = self.variant.minor_units.get(province)
        return native.power if native else f"{MINOR}@{province}"

    def _units(self, written: ByPower) -> FrozenDict[str, Unit]:
        units: dict[str, Unit] = {}
        for side, labels in self.sides.keys_of(written, "units").items():
            for label in labels:
                unit = self._unit(side, label, "units")
                if other := units.get(unit.province):
                    raise PositionError(f"two units in {unit.province}: {other.side} {other.label} and {side} {label}")
                units[unit.province] = unit
        return FrozenDict(units)

    def _dislodged(self, written: Mapping[str, Mapping[str, Words]], phase: Phase) -> FrozenDict[str, Dislodged]:
        dislodged: dict[str, Dislodged] = {}
        for power, retreats in self.powers.keys_of(written, "dislodged").items():
            key = f"dislodged.{power}"
            for label, options in retreats.items():
                unit = self._unit(power, label, "dislodged")
                if not phase.is_retreats:
                    raise PositionError(f"{key}: units are dislodged only in a retreat phase, not in {phase}")
                if unit.province in dislodged:
                    raise PositionError(f"{key}: two units are dislodged from {unit.province}")
                steps = () if unit.stationary else self.variant.board.steps[unit.kind][unit.location]
                refuges = _Allowed(f"place that {unit.label} can retreat to", steps, self.places).each(options, key)
                dislodged[unit.province] = Dislodged(unit, tuple(sorted(set(refuges))))
        return FrozenDict(dislodged)

    def _centers(self, written: ByPower) -> FrozenDict[str, str]:
        owners: dict[str, str] = {}
        for power, names in self.powers.keys_of(written, "centers").items():
            for center in self.centers.each(names, f"centers.{power}"):
                if owners.setdefault(center, power) != power:
                    raise PositionError(f"{center} has two owners: {owners[center]} and {power}")
        return FrozenDict(owners)

    def _opening_embassies(self, living: Collection[str]) -> Embassies:
        """Return the living powers' opening embassies. An eliminated power has none (§4.1)."""
        return FrozenDict({power: held for power, held in self.variant.opening.embassies.items() if power in living})

    def _embassies(self, written: ByPower) -> Embassies:
        embassies: dict[str, list[Space]] = {}
        holders: dict[Space, str] = {}
        for power, names in self.powers.keys_of(written, "embassies").items():
            by_slice: dict[str, Space] = {}
            for space in map(Space, self.spaces.each(names, f"embassies.{power}")):
                if by_slice.setdefault(space.slice, space) is not space:
                    raise PositionError(f"{power} has two embassies in the slice {space.slice}")
                if holders.setdefault(space, power) != power and not space.is_perimeter:
                    raise PositionError(f"two embassies on {space}: {holders[space]} and {power}")
            if by_slice:
                embassies[power] = [by_slice[slice_] for slice_ in self.variant.by_slice if slice_ in by_slice]
        return embassies_of(embassies)

    def _groups(self, written: ByPower, key: str, members: _Allowed) -> Groups:
        groups = {}
        for power, names in self.powers.keys_of(written, key).items():
            if names:
                groups[power] = frozenset(members.each(names, f"{key}.{power}"))
        return FrozenDict(groups)

    def _outcome(self, written: OutcomeShape) -> Outcome:
        if written.winner is not UNSET and written.draw is UNSET:
            allies = self.players.each(written.allies or (), "outcome")
            return Outcome.won_by(self.players.one(written.winner, "outcome"), allies)
        if written.draw is not UNSET and written.winner is UNSET and written.allies is UNSET:
            return Outcome.drawn_by(self.players.each(written.draw, "outcome"))
        raise PositionError('outcome must be null, {"winner": POWER} or {"draw": [POWERS]}')


@lru_cache(maxsize=32)
def _reader_for(variant: Variant) -> _PositionReader:
    return _PositionReader(variant)
