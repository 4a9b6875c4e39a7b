"""The rule choices that a variant makes. docs/variants.md says what each means."""

from enum import StrEnum
from typing import NamedTuple

from raspad.model.frozen import FrozenDict

# The house rules of most online play: a power with no orders may still retreat, and Szykman settles every paradox.
ONLINE_PRACTICE = FrozenDict(strict_disorder=False, rule21=False)


class BuildSites(StrEnum):
    HOME = "home"
    EMERGENT = "emergent"  # §4.3
    ANYWHERE = "anywhere"


class ConvoyPaths(StrEnum):
    INFERRED = "inferred"  # any chain serves, and a written route is ignored
    OPTIONAL = "optional"  # a written route binds; with none, any chain serves
    REQUIRED = "required"  # §3.10.1


class Paradox(StrEnum):
    """How the Szykman rule stops armies."""

    ALL_AT_ONCE = "all at once"
    ONE_AT_A_TIME = "one at a time"  # §3.11.2


class LoneSortie(StrEnum):
    BOUNCE = "bounce"
    HOLD = "hold"


class DisbandDistance(StrEnum):
    BY_UNIT = "by unit"  # a fleet's is measured by sea
    ANY_BORDER = "any border"


class Allotment(StrEnum):
    """What a player's Diplomacy Points are counted from."""

    CENTERS = "centers"
    UNITS = "units"
    FIXED = "fixed"


class Overspend(StrEnum):
    CLIP = "clip"
    FORFEIT = "forfeit"


class FavorStart(StrEnum):
    """Which hex of its row each embassy starts on (§11.2)."""

    USUAL = "usual"
    RANDOM = "random"  # drawn afresh for each game


class Rules(NamedTuple):
    """The `[rules]` table."""

    start_year: int = 1901
    autumn: str = "Fall"
    victory: int = 18
    last_year: int = 0
    vp_per_unit: int = 1
    builds: BuildSites = BuildSites.HOME
    wing_vp: int = 0
    convoy_paths: ConvoyPaths = ConvoyPaths.INFERRED
    paradox: Paradox = Paradox.ALL_AT_ONCE
    rule21: bool = True
    disabling: bool = False
    lone_sortie: LoneSortie = LoneSortie.BOUNCE
    disband_distance: DisbandDistance = DisbandDistance.BY_UNIT
    eliminate_at_once: bool = False
    strict_disorder: bool = True
    disband_order: tuple[str, ...] = ()  # provinces, in place of their names' alphabetical order (W10)
    paradox_order: tuple[str, ...] = ()  # provinces, in place of their codes' alphabetical order (§3.11.2)


def in_tie_order(listed: tuple[str, ...], province: str, word: str) -> tuple[int, str]:
    """Give a province's sort key: those that are listed come first, and the rest follow by their words."""
    return listed.index(province) if province in listed else len(listed), word.casefold()


class DpRules(NamedTuple):
    """The `[dp]` table. A cap of 0 is no cap."""

    allotment: Allotment = Allotment.CENTERS
    count_cap: int = 0
    oil: int = 0
    minimum: int = 0
    maximum: int = 0
    unit_cap: int = 0
    exiles: int = 0
    deception: bool = False
    cohesion: bool = False
    overspend: Overspend = Overspend.CLIP

    def points_for(self, counted: int, has_oil: bool) -> int:
        """Work out a surviving player's DP from what `allotment` counts, before any extra DP of its own (§5.2)."""
        points = min(counted, self.count_cap) if self.count_cap else counted  # §5.2.1
        if has_oil:  # §5.2.2
            points += self.oil
        if self.maximum:
            points = min(points, self.maximum)
        return max(points, self.minimum)  # §5.2.3


class FavorRules(NamedTuple):
    """The rules in the `[favor]` table. Its other keys lay out the Favor Map."""

    start: FavorStart = FavorStart.USUAL
    moves: int = 3  # how many of a player's embassies may move in one Winter (§11.5.4)
    moves_after_kick: int = 2
    prejudice: bool = True  # §9.3
