"""Applies a GM's house rules to a variant. `shapes.HouseRules` lists them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from msgspec import UNSET

from raspad.model.errors import RaspadError
from raspad.model.favor_map import FavorMap
from raspad.model.frozen import freeze
from raspad.model.rules import ConvoyPaths, DpRules, Paradox, Rules
from raspad.model.variant import Setup, Variant
from raspad.variants.faults import Faults
from raspad.variants.fitting import fit
from raspad.variants.shapes import HouseRules, SetupShape


def with_house_rules(variant: Variant, setups: Mapping[str, SetupShape], given: Mapping[str, Any]) -> Variant:
    """`setups` are the variant's arrangements for fewer players, by their number."""
    faults = Faults("house rules")
    house = fit(given, HouseRules, faults)
    setup = _chosen_setup(variant, setups, house)
    changed = replace(
        variant,
        house=freeze(dict(given)),
        setup=_seating(setup, house, faults),
        rules=_rules(variant, setup, house, faults),
        dp=_dp_rules(variant, house, faults),
        favor_map=_favor_map(variant, house, faults),
    )
    if faults.messages:
        raise RaspadError("\n".join(faults.messages))
    return changed


def _chosen_setup(variant: Variant, setups: Mapping[str, SetupShape], house: HouseRules) -> SetupShape:
    full_count = len(variant.players)
    count = full_count if house.players is UNSET else house.players
    if count != full_count and str(count) not in setups:
        counts = sorted({full_count, *map(int, setups)})
        raise RaspadError(f"{variant.name} has no set-up for {count} players; it has {', '.join(map(str, counts))}")
    return setups.get(str(count), SetupShape())


def _seating(setup: SetupShape, house: HouseRules, faults: Faults) -> Setup:
    toss = house.toss or 0
    if toss and toss >= len(setup.sides):
        faults.at("toss").add("must be the number of a side, counting from 0")
    return Setup(
        sides=setup.sides,
        unplayed=setup.unplayed,
        joiner=setup.joiner,
        toss=toss,
        shared_victory=setup.shared_victory,
    )


def _rules(variant: Variant, setup: SetupShape, house: HouseRules, faults: Faults) -> Rules:
    usual = variant.rules
    usual_victory = setup.victory or usual.victory
    rules = usual._replace(
        start_year=setup.start_year or usual.start_year,
        victory=usual_victory if house.victory is UNSET else house.victory,
        last_year=usual.last_year if house.last_year is UNSET else house.last_year,
        strict_disorder=usual.strict_disorder if house.strict_disorder is UNSET else house.strict_disorder,
        rule21=usual.rule21 if house.rule21 is UNSET else house.rule21,
        convoy_paths=_convoy_paths(variant, house, faults.at("convoy_paths")),
    )
    total_vp = sum(variant.board.vp.values())
    if not 1 <= rules.victory <= total_vp:
        faults.at("victory").add(f"must be from 1 to {total_vp}, the VP on the board")
    if house.last_year is not UNSET and house.last_year < rules.start_year:
        faults.at("last_year").add(f"must be {rules.start_year}, the first year, or later")
    if rules.rule21 and rules.paradox != Paradox.ALL_AT_ONCE:
        faults.at("rule21").add("this variant sends every paradox to the Szykman rule (§3.11.2)")
    return rules


def _convoy_paths(variant: Variant, house: HouseRules, faults: Faults) -> ConvoyPaths:
    """Only a variant that leaves paths optional leaves the GM a choice."""
    usual = variant.rules.convoy_paths
    if house.convoy_paths is UNSET:
        return usual
    chosen = ConvoyPaths(house.convoy_paths)
    if usual == ConvoyPaths.INFERRED:
        faults.add(f"{variant.name} has no written convoy paths: any chain of convoying fleets carries an army")
    elif usual == ConvoyPaths.REQUIRED and chosen != usual:
        faults.add(f"{variant.name} requires a path for every convoy, and a house rule cannot loosen that")
    return chosen


def _dp_rules(variant: Variant, house: HouseRules, faults: Faults) -> DpRules | None:
    if house.overspend is UNSET:
        return variant.dp
    if variant.dp is None:
        faults.at("overspend").add(f"{variant.name} has no Diplomacy Points")
        return None
    return variant.dp._replace(overspend=house.overspend)


def _favor_map(variant: Variant, house: HouseRules, faults: Faults) -> FavorMap | None:
    if house.lean is UNSET:
        return variant.favor_map
    if variant.favor_map is None:
        faults.at("lean").add(f"{variant.name} has no Favor Map")
        return None
    return FavorMap.of(variant.favor_map.slices, house.lean)
