"""Describes a province: its worth, its owner, its neighbours, and what it takes to attack or build there."""

from collections.abc import Iterator

from raspad.advice.facts.shapes import Fact, FactCard, players_named
from raspad.judge.choices.movement import overland
from raspad.judge.favor.violations import permitters, watchers
from raspad.judge.phases.builds import builds_at, eligibility_fault, site_fault
from raspad.judge.situation import Situation
from raspad.model.board import Terrain
from raspad.model.rules import BuildSites
from raspad.model.units import UnitKind
from raspad.model.variant import Power
from raspad.model.words import listed
from raspad.report.sections import is_weighted

TERRAIN_WORDS = {
    Terrain.INLAND: "Inland: no fleet can enter",
    Terrain.COAST: "Coast: open to armies and fleets",
    Terrain.SEA: "Sea: only a fleet can enter",
    Terrain.HYBRID: "Coast, where a fleet may also convoy",
}


def province_card(sit: Situation, at: str, reader: str | None) -> FactCard:
    facts = [
        *_worth(sit, at),
        *_soil(sit, at, reader),
        *_permission(sit, at),
        *_building(sit, at, reader),
        _terrain(sit, at, reader),
        Fact("Neighbours", places=tuple(sorted(sit.board.neighbours[at]))),
    ]
    return FactCard(f"{sit.board.name(at)} ({at})", facts)


def _terrain(sit: Situation, at: str, reader: str | None) -> Fact:
    province = sit.board.provinces[at]
    words = TERRAIN_WORDS[province.terrain]
    if province.coasts:
        words += f". A fleet keeps to one of its coasts: {listed(province.coasts, 'or')}"
    if reader and sit.is_barred(reader, at):
        words += ". It is closed to you for now"
    return Fact("Terrain", words)


def _worth(sit: Situation, at: str) -> Iterator[Fact]:
    variant, vp = sit.variant, sit.board.vp.get(at)
    if not vp:
        yield Fact("Supply centre", "No")
        return
    yield Fact("Supply centre", f"Yes, worth {vp} VP" if is_weighted(variant) else "Yes")
    owner = sit.position.centers.get(at)
    words = variant.power(owner).name if owner else "No player"
    if homes := [power for power in variant.players if at in variant.powers[power].homes]:
        words += f"; a home centre of {players_named(sit, homes)}"
    yield Fact("Owner", words)
    if at in sit.blocked_centers():
        yield Fact("Blocked", f"Its VP do not count while {sit.units[at].label} stands here", rule="§4.6.1")
    if at in sit.board.oil and variant.dp and variant.dp.oil:
        yield Fact("Oil", f"Owning any oil adds {variant.dp.oil} DP; more oil adds no more", rule="§5.2.2")


def _soil(sit: Situation, at: str, reader: str | None) -> Iterator[Fact]:
    host = sit.variant.territory.get(at)
    if host is None:
        return
    words = f"It belongs to {host.called}"
    if not host.slice or is_held_for_ever(sit, at):
        yield Fact("Nuclear territory", words)
        return
    if reader is None:
        words += ", which destroys the units here of any player who has no Favor with it"
    elif sit.unwelcome(reader, at):
        words += ". You have no Favor with it, so a unit of yours here would be destroyed"
    else:
        words += f". Your Favor of {sit.favor(reader, host.slice)} lets your units stand here"
    yield Fact("Nuclear territory", words, rule="§11.4.2")


def is_held_for_ever(sit: Situation, at: str) -> bool:
    unit = sit.units.get(at)
    return unit is not None and unit.stationary and unit.invulnerable


def _permission(sit: Situation, at: str) -> Iterator[Fact]:
    if sit.variant.favor_map is None or is_held_for_ever(sit, at):
        return
    hosts = watchers(sit, at)
    if not hosts:
        yield Fact("Permission", "None is needed to dislodge a unit here", rule="§11.6.3")
    for host in hosts:
        words = f"Dislodging a unit here brings a kick unless {_permitters_named(sit, host)} supports or convoys it"
        yield Fact("Permission", f"{words}. {_supporters(sit, host, at)}", rule="§11.6.3")


def _permitters_named(sit: Situation, host: Power) -> str:
    return listed((sit.variant.powers[power].called for power in permitters(sit, host)), "or")


def _supporters(sit: Situation, host: Power, at: str) -> str:
    powers = [power for power in permitters(sit, host) if not sit.is_barred(power, at)]
    units = [unit for power in powers for unit in sorted(sit.forces(power))]
    near = [unit.label for unit in units if at in overland(sit.board, unit).near]
    return f"Near enough to support: {listed(near)}" if near else "No such unit is near enough to support"


def _building(sit: Situation, at: str, reader: str | None) -> Iterator[Fact]:
    if at not in sit.board.vp:
        return
    rule = "§4.3" if sit.variant.rules.builds == BuildSites.EMERGENT else ""
    if reader is None:
        able = [power for power in sit.survivors() if not eligibility_fault(sit, power, at)]
        words = f"Open to {players_named(sit, able)}"
        yield Fact("Builds", f"{words}, when it is theirs and empty" if able else words, rule=rule)
    else:
        yield Fact("Builds", _could_build(sit, reader, at), rule=rule)


def _could_build(sit: Situation, reader: str, at: str) -> str:
    if fault := eligibility_fault(sit, reader, at):
        return f"You could not build here, even if it were yours and empty: {fault.reason}"
    if fault := site_fault(sit, reader, at):
        needed = "empty" if sit.position.centers.get(at) == reader else "yours and empty"
        return f"You could build here if it were {needed}, but {fault.reason}"
    kinds = dict.fromkeys(UnitKind(build.kind).noun for build in builds_at(sit, reader, at))
    return f"You can build here in a Winter when you have a build: {listed(kinds, 'or')}"
