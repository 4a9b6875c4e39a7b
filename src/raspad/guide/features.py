"""Finds which features a variant uses. Pages, and passages within them, are shown only where they apply."""

from raspad.model.variant import Variant
from raspad.report.sections import is_weighted


def features_of(variant: Variant) -> dict[str, bool]:
    dp = variant.dp
    return {
        "vp": is_weighted(variant),
        "minors": bool(variant.minor_units),
        "pairs": bool(variant.pairs),
        "nuclear": bool(variant.nuclear),
        "wings": variant.has_wings,
        "stationary": variant.has_wings or any(unit.stationary for unit in variant.opening.units.values()),
        "disabling": variant.rules.disabling,
        "favor": variant.favor_map is not None,
        "prejudice": variant.favor_map is not None and variant.favor.prejudice,
        "dp": dp is not None,
        "vote_limits": dp is not None and (dp.deception or dp.cohesion),
        "oil": dp is not None and dp.oil > 0 and any(place.oil for place in variant.board.provinces.values()),
        "exiles": dp is not None and dp.exiles > 0,
    }
