"""Finds the keys of variant.toml that have no effect, because of what the rest of the variant says.

A key that only states its default is never idle.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from raspad.model.board import Terrain
from raspad.model.rules import Allotment, DpRules, FavorRules, Rules
from raspad.model.variant import Power, Role, Variant

IdleKey = tuple[tuple[str, ...], str]  # the key's path, and why it is idle
Reasons = Mapping[str, str]  # by key: why no value of it would matter, or an empty string if one would

_NO_VOTES = "there is no [dp] table"
_NO_NEUTRALS = "there is no neutral unit to vote on"


def idle_keys(variant: Variant) -> Iterator[IdleKey]:
    yield from _among(("rules",), variant.data.get("rules", {}), Rules._field_defaults, _rules_reasons(variant))
    if variant.dp and not any(unit.neutral for unit in variant.opening.units.values()):
        yield ("dp",), _NO_NEUTRALS
    elif variant.dp:
        yield from _among(("dp",), variant.data["dp"], DpRules._field_defaults, _dp_reasons(variant, variant.dp))
    if variant.favor_map:
        defaults = {**FavorRules._field_defaults, "lean": "default"}
        yield from _among(("favor",), variant.data["favor"], defaults, _favor_reasons(variant))
    for power in variant.powers.values():
        yield from _idle_in_power(variant, power)
    for count, setup in variant.data.get("setups", {}).items():
        if count != str(int(count)):
            yield ("setups", count), f"a game looks for [setups.{int(count)}]"
        is_shared = setup.get("joiner") or any(len(side) > 1 for side in setup.get("sides", ()))
        if setup.get("shared_victory") and not is_shared:
            yield ("setups", count, "shared_victory"), "no side has two powers"


def _among(
    table: tuple[str, ...], written: Mapping[str, object], defaults: Mapping[str, object], reasons: Reasons
) -> Iterator[IdleKey]:
    for key, reason in reasons.items():
        if reason and key in written and written[key] != defaults[key]:
            yield (*table, key), reason


def _unless(matters: object, reason: str) -> str:
    return "" if matters else reason


def _rules_reasons(variant: Variant) -> Reasons:
    board = variant.board
    neutrals = [unit for unit in variant.opening.units.values() if unit.neutral]
    has_sorties = variant.has_wings or (variant.dp and any(unit.stationary for unit in neutrals))
    has_fleets = any(province.terrain != Terrain.INLAND for province in board.provinces.values())
    total_vp = sum(board.vp.values())
    no_convoys = _unless(board.waters or variant.has_wings, "no unit can ever convoy")
    return {
        "wing_vp": _unless(variant.rules.wing_vp <= total_vp, f"the board has only {total_vp} VP"),
        "convoy_paths": no_convoys,
        "paradox": no_convoys,
        "rule21": no_convoys,
        "disabling": _unless(has_sorties or any(unit.nuclear for unit in neutrals), "every winning attack dislodges"),
        "lone_sortie": _unless(has_sorties, "no unit can ever make a sortie"),
        "disband_distance": _unless(has_fleets, "no fleet can stand on this board"),
    }


def _dp_reasons(variant: Variant, dp: DpRules) -> Reasons:
    """Try the allotment without each of its keys, for every count that a player could have."""
    has_oil = not variant.board.oil.isdisjoint(variant.board.vp)
    holdings = list(product(_possible_counts(variant, dp), {False, has_oil}))

    def allotments(rules: DpRules) -> list[int]:
        return [rules.points_for(*holding) for holding in holdings]

    usual = allotments(dp)
    reasons = {
        key: _unless(allotments(without) != usual, "every player would always have the same DP without it")
        for key, without in {
            "count_cap": dp._replace(count_cap=0),
            "oil": dp._replace(oil=0),
            "minimum": dp._replace(minimum=0),
            "maximum": dp._replace(maximum=0),
        }.items()
    }
    most = max(max(usual) + max(power.extra_dp for power in variant.powers.values()), dp.exiles)
    neutrals = [variant.powers[unit.power] for unit in variant.opening.units.values() if unit.neutral]
    return {
        **reasons,
        "oil": _unless(has_oil, "no supply centre has oil") or reasons["oil"],
        "unit_cap": _unless(dp.unit_cap < most, f"no player ever has more than {most} DP"),
        "deception": _unless(any(not power.mobile for power in neutrals), "every neutral unit is mobile"),
        "cohesion": _unless(len(neutrals) > 1, "there is only one neutral unit"),
    }


def _possible_counts(variant: Variant, dp: DpRules) -> Iterable[int]:
    match dp.allotment:
        case Allotment.UNITS:
            return range(len(variant.board.provinces) + 1)
        case Allotment.CENTERS:
            return range(1, len(variant.board.vp) + 1)  # a player with none is an exile
        case Allotment.FIXED:
            return [variant.powers[player].dp for player in variant.players]


def _favor_reasons(variant: Variant) -> Reasons:
    favor, usual, embassies = variant.favor, FavorRules(), len(variant.by_slice)
    too_few = f"a player has embassies in only {embassies} of the Favor Map's slices"
    starts = [space for held in variant.opening.embassies.values() for space in held.values()]
    return {
        "lean": _unless(embassies > 1, "there is only one slice"),
        "start": _unless(any(space.favor for space in starts), "every embassy starts in the Perimeter"),
        "moves": _unless(min(favor.moves, usual.moves) < embassies, too_few),
        # The embassy that was kicked must hold (§11.5.3).
        "moves_after_kick": _unless(min(favor.moves_after_kick, usual.moves_after_kick) < embassies - 1, too_few),
        "prejudice": _unless(variant.dp, _NO_VOTES)
        or _unless(any(power.units for power in variant.nuclear), "no nuclear power has a unit"),
    }


def _idle_in_power(variant: Variant, power: Power) -> Iterator[IdleKey]:
    if power.role == Role.MINOR:
        if not power.units:
            yield ("minors", power.name), "it has no units"
        return
    is_player = power.role == Role.PLAYER
    reasons = _player_reasons(variant.dp) if is_player else _nuclear_reasons(variant, power)
    yield from _among(("powers" if is_player else "nuclear", power.id), power._asdict(), Power._field_defaults, reasons)


def _player_reasons(dp: DpRules | None) -> Reasons:
    if dp is None:
        return {"dp": _NO_VOTES, "extra_dp": _NO_VOTES}
    return {"dp": _unless(dp.allotment == Allotment.FIXED, f'allotment is "{dp.allotment}"; extra_dp adds to that')}


def _nuclear_reasons(variant: Variant, power: Power) -> Reasons:
    never_acts = _unless(power.units, "this power has no units") or _unless(variant.dp, _NO_VOTES)
    no_violations = _unless(variant.favor_map, "there is no [favor] table")
    has_soil = any(variant.powers[host].territory for host in power.permits_for if host != power.id)
    return {
        "mobile": never_acts,
        "barred": never_acts,
        "spares": never_acts or _unless(variant.dp and variant.dp.cohesion, "cohesion is not on in [dp]"),
        "permits_for": no_violations or never_acts or _unless(has_soil, "it names no other power with territory"),
        "also_angers": no_violations or _unless(power.units or power.territory, "this power has nothing to violate"),
    }
