"""Classifies the centres that may change hands next turn: the power's dangers, and its prospects."""

from collections.abc import Collection, Mapping, Sequence
from typing import Final

from raspad.bots.search.patronage import Relations
from raspad.judge.phases.builds import builds_earned
from raspad.judge.situation import Situation
from raspad.model.units import Unit

Features = dict[str, float]
Beside = dict[str, list[Unit]]  # the units that border each centre

# The kinds of prospect, best first. A unit counts towards its best prospect only.
PROSPECTS: Final = (
    "free",
    "outnumbering",
    "minor_besieging",
    "besieging",
    "minor_hiring",
    "hiring",
    "contested",
    "pressing",
    "minor_watching",
    "watching",
)
RANKS: Final = {name: rank for rank, name in enumerate(PROSPECTS)}
GOOD_PROSPECTS: Final = frozenset(PROSPECTS[: RANKS["contested"]])
GRAVE_DANGERS: Final = frozenset({"open", "outnumbered", "besieged"})


class Fronts:
    """Where one power meets the others, in one position."""

    def __init__(self, later: Situation, power: str, relations: Relations, found: Features) -> None:
        self.later = later
        self.power = power
        self.ours: Beside = {}
        self.theirs: Beside = {}
        self._relations = relations
        self._found = found

    def _add(self, feature: str, amount: float) -> None:
        self._found[feature] = self._found.get(feature, 0.0) + amount

    def _hires(self, center: str, power: str, defender: str | None) -> int:
        """Count the neutral units that are still there, and that this power could vote to help it at the centre."""
        count = 0
        for neutral in self._relations.hiring(center, power, defender).neutrals:
            there = self.later.units.get(neutral.province)
            if there is not None and there.neutral:
                count += 1
        return count

    def _is_tied(self, unit: Unit, foes: Beside) -> bool:
        """Return whether the unit cannot leave, or would give up a centre by leaving."""
        at, later = unit.province, self.later
        if unit.stationary:
            return True
        return at in later.board.vp and (at in foes or later.position.centers.get(at) != unit.power)

    def note_dangers(self, held: Sequence[str], builds: int) -> None:
        """Add the features of the centres that the power may lose. A rival unit can take only one of them."""
        later = self.later
        busy: list[Unit] = []
        for center in held:
            vp, garrison = later.board.vp[center], later.units.get(center)
            if garrison is not None and garrison.neutral:
                self._add("blocked", vp)
                continue
            attackers = _strongest(self.theirs.get(center))
            if not attackers:
                continue
            danger = _danger(len(attackers), len(self.ours.get(center, ())), garrison)
            self._add(danger, vp)
            if self._hires(center, attackers[0].power, self.power):
                self._add("exposed", vp)
            if danger != "watched" and self._hires(center, self.power, None):
                self._add("sheltered", vp)
            if garrison is None and builds:
                builds -= 1
                self._add("reinforced", vp)
            if danger in GRAVE_DANGERS:
                movers = [unit for unit in attackers if unit not in busy and not self._is_tied(unit, self.ours)]
                if movers:
                    busy.append(movers[0])
                else:
                    self._add("distracted", vp)

    def note_prospects(self, relish: Mapping[str, float], friends: Collection[str]) -> None:
        """Add the features of the centres that the power might take. `relish` weighs each holder's VP."""
        later = self.later
        prospects: list[tuple[int, float, str, int]] = []
        for center, attackers in self.ours.items():
            garrison, holder = self._garrison(center), self._holder(center)
            if holder in friends or (garrison is not None and garrison.invulnerable):
                continue
            hires = self._hires(center, self.power, holder) if later.variant.dp else 0
            feature, _ = self._chance(center, len(attackers), hires)
            prospects.append((RANKS[feature], -later.board.vp[center] * relish.get(holder or "", 1.0), center, hires))
        busy: list[Unit] = []
        for _, cost, center, hires in sorted(prospects):
            self._note_prospect(center, -cost, hires, busy)

    def _note_prospect(self, center: str, worth: float, hires: int, busy: list[Unit]) -> None:
        tied: list[Unit] = []
        movers: list[Unit] = []
        for unit in self.ours[center]:
            if unit not in busy:
                (tied if self._is_tied(unit, self.theirs) else movers).append(unit)
        if not movers and all(unit.stationary for unit in tied):
            self._add("second_choice", worth)
            return
        feature, needed = self._chance(center, len(movers) + len(tied), hires)
        busy += (movers[:1] + tied + movers[1:])[:needed]
        self._add(feature, worth)
        if hires and feature not in ("free", "hiring", "minor_hiring"):
            self._add("backed", worth)
        if feature not in GOOD_PROSPECTS:
            return
        if not movers:
            self._add("tied_down", worth)
        holder, garrison = self._holder(center), self._garrison(center)
        if garrison is not None:
            if kicks := self._relations.hiring(center, self.power, holder).kicks:
                self._add("forbidden", kicks)
            if garrison.neutral and center in self.theirs:
                self._add("disputed", worth)
        elif holder and self.later.phase.is_winter and builds_earned(self.later, holder):
            self._add("forestalled", worth)

    def _garrison(self, center: str) -> Unit | None:
        """Return the unit in a centre, or the minor's army that Winter will rebuild there (§4.5)."""
        later = self.later
        unit = later.units.get(center)
        if unit is None and later.phase.is_winter and center not in later.position.centers:
            return later.variant.minor_units.get(center)
        return unit

    def _holder(self, center: str) -> str | None:
        unit = self.later.units.get(center)
        return self.later.position.centers.get(center) if unit is None or unit.neutral else unit.power

    def _chance(self, center: str, attackers: int, hires: int) -> tuple[str, int]:
        """Classify a centre that so many of the power's units border. Return its feature, and the units needed."""
        garrison, rivals = self._garrison(center), self.theirs.get(center)
        if garrison is None:
            resistance = len(_strongest(rivals))
            if not resistance:
                return "free", 1
            return ("outnumbering", resistance + 1) if attackers > resistance else ("contested", 1)
        if garrison.neutral:
            resistance = 2 if self._has_a_partner(garrison) else 1
            if attackers > resistance:
                return "minor_besieging", max(1, resistance + 1 - hires)
            return ("minor_hiring", attackers) if attackers + hires > resistance else ("minor_watching", 1)
        resistance = 1
        for unit in rivals or ():
            if unit.power == garrison.power:
                resistance += 1
        if attackers > resistance:
            return "besieging", resistance + 1
        if attackers + hires > resistance:
            return "hiring", attackers
        return ("pressing", 2) if attackers > 1 else ("watching", 1)

    def _has_a_partner(self, minor: Unit) -> bool:
        """Return whether the minor is one of a pair whose other unit is there to support it (§9.2.1)."""
        for one, other in self.later.variant.pairs:
            if one.power == minor.power:
                return self._garrison(one.province) == one and self._garrison(other.province) == other
        return False


def _strongest(units: list[Unit] | None) -> list[Unit]:
    """Return the largest group of these units that belong to one power and could take a centre."""
    if not units:
        return []
    strongest: list[Unit] = []
    for unit in units:
        if not unit.stationary and not (strongest and strongest[0].power == unit.power):
            group = [other for other in units if other.power == unit.power]
            if len(group) > len(strongest):
                strongest = group
    return strongest


def _danger(attackers: int, helpers: int, garrison: Unit | None) -> str:
    """Classify the danger to one of the power's centres from the rival units beside it."""
    if garrison is None:
        if not helpers:
            return "open"
        return "outnumbered" if attackers > helpers else "covered"
    if attackers > helpers + 1:
        return "besieged"
    return "pressed" if attackers > 1 else "watched"
