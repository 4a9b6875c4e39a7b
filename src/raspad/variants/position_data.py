"""Reads a position from its plain form, refusing one that is physically impossible."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from raspad.model.board import province_of
from raspad.model.errors import PositionError
from raspad.model.favor_map import is_perimeter
from raspad.model.phase import Phase
from raspad.model.position import Position
from raspad.model.units import MINOR, Dislodged, Unit
from raspad.model.variant import Variant
from raspad.variants.power_data import standing_fault
from raspad.variants.table import suggest


def read_position(variant: Variant, given: object) -> Position:
    """A key that is left out keeps its opening value."""
    if not isinstance(given, Mapping):
        raise PositionError('a position is an object with keys such as "phase" and "units"')
    for key in given:
        if key not in Position._fields:
            raise PositionError(f"a position has no key {str(key)[:40]!r}{suggest(str(key), Position._fields)}")
    opening = variant.opening
    phase = Phase.parse(given["phase"]) if "phase" in given else opening.phase
    centers = _centers(variant, given) if "centers" in given else opening.centers
    slices = variant.favor_map.slices if variant.favor_map else ()
    # An eliminated power has no embassies (§4.1).
    living = {power: spaces for power, spaces in opening.embassies.items() if power in centers.values()}
    return Position(
        phase,
        _units(variant, given) if "units" in given else opening.units,
        _dislodged(variant, given, phase),
        centers,
        _embassies(variant, given) if "embassies" in given else living,
        _sets(variant, given, "built", variant.board.vp, "supply centre"),
        _sets(variant, given, "kicked", slices, "slice"),
        _sets(variant, given, "retaliated", slices, "slice"),
        _outcome(variant, given.get("outcome")),
        frozenset(_known(given.get("silenced", []), variant.players, "silenced", "player")),
    ).frozen()


def _groups(given: Mapping[str, Any], key: str, powers: Collection[str]) -> Iterator[tuple[str, Any]]:
    groups = given.get(key, {})
    if not isinstance(groups, Mapping):
        raise PositionError(f"{key} must be an object with a key for each power")
    named = _known(list(groups), powers, key, "power")
    if len(set(named)) < len(named):
        raise PositionError(f"{key} lists {max(named, key=named.count)} twice")
    yield from zip(named, groups.values(), strict=True)


def _texts(items: object, where: str) -> list[str]:
    if not isinstance(items, list | tuple) or not all(isinstance(item, str) for item in items):
        raise PositionError(f"{where} must be a list of text")
    return list(items)


def _respelt(text: str, known: Collection[str]) -> str:
    """The known name that differs only by case or spaces, if there is one."""
    if text in known:
        return text
    return next((name for name in known if name.casefold() == text.strip().casefold()), text)


def _known(items: object, known: Collection[str], where: str, what: str) -> list[str]:
    texts = [_respelt(item, known) for item in _texts(items, where)]
    for item in texts:
        if item not in known:
            raise PositionError(f"{where}: {item[:40]!r} is not a {what} here{suggest(item, known)}")
    return texts


def _unit(variant: Variant, side: str, label: str, where: str) -> Unit:
    board = variant.board
    kind, _, location = " ".join(label.split()).partition(" ")
    kind = kind.upper()
    if location not in board.provinces:
        location = _respelt(location, {*board.provinces, *board.steps["F"]})
    if fault := standing_fault(board, f"{kind} {location}".strip()):
        raise PositionError(f"{where}: {fault}")
    if side == MINOR:
        native = variant.minor_units.get(province_of(location))
        side = native.power if native else f"{MINOR}@{province_of(location)}"
    return variant.unit(side, kind, location)


def _units(variant: Variant, given: Mapping[str, Any]) -> dict[str, Unit]:
    units: dict[str, Unit] = {}
    sides = [*variant.players, *(power.id for power in variant.nuclear), MINOR]
    for side, labels in _groups(given, "units", sides):
        for label in _texts(labels, f"units.{side}"):
            unit = _unit(variant, side, label, f"units.{side}")
            if other := units.get(unit.province):
                raise PositionError(f"two units in {unit.province}: {other.side} {other.label} and {side} {label}")
            units[unit.province] = unit
    return units


def _dislodged(variant: Variant, given: Mapping[str, Any], phase: Phase) -> dict[str, Dislodged]:
    dislodged: dict[str, Dislodged] = {}
    for power, retreats in _groups(given, "dislodged", variant.players):
        where = f"dislodged.{power}"
        if not isinstance(retreats, Mapping):
            raise PositionError(f"{where} must be an object that lists each unit's retreat options")
        for label in _texts(list(retreats), where):
            unit = _unit(variant, power, label, where)
            if phase.kind != "R":
                raise PositionError(f"{where}: units are dislodged only in a retreat phase, not in {phase}")
            if unit.province in dislodged:
                raise PositionError(f"{where}: two units are dislodged from {unit.province}")
            steps = () if unit.stationary else variant.board.steps[unit.kind][unit.location]
            options = _known(retreats[label], steps, where, f"place that {label} can retreat to")
            dislodged[unit.province] = Dislodged(unit, tuple(sorted(set(options))))
    return dislodged


def _centers(variant: Variant, given: Mapping[str, Any]) -> dict[str, str]:
    centers: dict[str, str] = {}
    for power, owned in _groups(given, "centers", variant.players):
        for center in _known(owned, variant.board.vp, f"centers.{power}", "supply centre"):
            if centers.setdefault(center, power) != power:
                raise PositionError(f"{center} has two owners: {centers[center]} and {power}")
    return centers


def _embassies(variant: Variant, given: Mapping[str, Any]) -> dict[str, dict[str, str]]:
    embassies: dict[str, dict[str, str]] = {}
    holders: dict[str, str] = {}
    spaces = variant.favor_map.steps if variant.favor_map else {}
    for power, held in _groups(given, "embassies", variant.players):
        for space in _known(held, spaces, f"embassies.{power}", "Favor Map space"):
            if space[0] in embassies.setdefault(power, {}):
                raise PositionError(f"{power} has two embassies in the slice {space[0]}")
            if not is_perimeter(space) and holders.setdefault(space, power) != power:
                raise PositionError(f"two embassies on {space}: {holders[space]} and {power}")
            embassies[power][space[0]] = space
    return {power: {s: held[s] for s in variant.by_slice if s in held} for power, held in embassies.items()}


def _sets(
    variant: Variant, given: Mapping[str, Any], key: str, known: Collection[str], what: str
) -> dict[str, frozenset[str]]:
    groups = _groups(given, key, variant.players)
    sets = {power: frozenset(_known(items, known, f"{key}.{power}", what)) for power, items in groups}
    return {power: members for power, members in sets.items() if members}


def _outcome(variant: Variant, outcome: object) -> dict[str, Any] | None:
    if outcome is None:
        return None
    if isinstance(outcome, Mapping) and set(outcome) in ({"draw"}, {"winner"}, {"winner", "allies"}):
        known = {
            key: sorted(_known([value] if key == "winner" else value, variant.players, "outcome", "player"))
            for key, value in outcome.items()
        }
        return {key: powers[0] if key == "winner" else powers for key, powers in known.items()}
    raise PositionError('outcome must be null, {"winner": POWER} or {"draw": [POWERS]}')
