"""Settles ownership, victory and elimination after Autumn retreats (§2.1.5), and endings by agreement."""

from collections.abc import Sequence

from raspad.judge.favor import steps as favor
from raspad.judge.situation import Situation
from raspad.model.events import Captured, Destroyed, Destruction, Eliminated, Event, Joined
from raspad.model.frozen import FrozenDict
from raspad.model.phase import Phase
from raspad.model.position import Outcome, Position
from raspad.model.variant import Variant


def end_year(variant: Variant, before: Position, events: list[Event]) -> Situation:
    year = before.phase.year
    position = before.with_centers(Phase.winter(year), _new_owners(variant, before, events))
    if position.centers is not before.centers:
        for power in sorted(set(before.centers.values()).difference(position.centers.values())):
            events.append(Eliminated(power))
    position = favor.after_ownership(variant, before, position)
    if variant.rules.eliminate_at_once:
        position = _without_exiles_units(position, events)
    setup = variant.setup
    if setup.joiner and year == variant.rules.start_year:
        events.append(Joined(setup.joiner, setup.sides[setup.toss]))
    winter = Situation(variant, position)
    outcome = _outcome(winter)
    return Situation(variant, position._replace(outcome=outcome)) if outcome else winter


def _new_owners(variant: Variant, position: Position, events: list[Event]) -> FrozenDict[str, str]:
    centers, units, is_changed = position.centers.copy(), position.units.copy(), False
    for at in variant.tables().vp:
        unit = units.get(at)
        if unit is not None and not unit.neutral and centers.get(at) != unit.power:  # the US Navy takes nothing (§4.6)
            events.append(Captured(at, unit.power, centers.get(at)))
            centers[at], is_changed = unit.power, True
    return FrozenDict(centers) if is_changed else position.centers


def _without_exiles_units(position: Position, events: list[Event]) -> Position:
    """Remove the units of powers that have no centre (W13)."""
    living = set(position.centers.values())
    lost = sorted([unit for unit in position.units.values() if not unit.neutral and unit.power not in living])
    if not lost:
        return position
    events += [Destroyed(unit, Destruction.ELIMINATED) for unit in lost]
    return position._replace(units=FrozenDict({at: unit for at, unit in position.units.items() if unit not in lost}))


def _outcome(sit: Situation) -> Outcome | None:
    """Decide whether the game has ended. A win needs the threshold and a clear lead (§1.5).

    In a last year the lead alone wins, and a shared lead draws.
    """
    rules = sit.variant.rules
    is_last_year = 0 < rules.last_year <= sit.phase.year
    is_out_of_reach = max(sit.vp.values(), default=0) < rules.victory and not sit.variant.setup.shared_victory
    if is_out_of_reach and not is_last_year:
        return None
    scores = {side: sum(sit.vp[power] for power in side) for side in _contenders(sit)}
    best = max(scores.values(), default=0)
    if not scores or (best < rules.victory and not is_last_year):
        return None
    leaders = [side for side, score in scores.items() if score == best]
    if len(leaders) == 1:
        return _victory(sit, leaders[0])
    if is_last_year:
        return Outcome.drawn_by(power for side in leaders for power in side)
    return None


def _contenders(sit: Situation) -> list[tuple[str, ...]]:
    """List the survivors, grouped by player where a set-up lets one person's countries win together."""
    survivors = sit.survivors()
    if not sit.variant.setup.shared_victory:
        return [(power,) for power in survivors]
    sides = [tuple(power for power in side if power in survivors) for side in sit.variant.sides(sit.phase)]
    return [side for side in sides if side]


def _victory(sit: Situation, side: Sequence[str]) -> Outcome:
    """Make the outcome of a side's win, which goes under the name of its largest power."""
    winner = max(side, key=lambda power: sit.vp.get(power, 0))
    return Outcome.won_by(winner, allies=set(side) - {winner})


def draw_members(sit: Situation) -> list[str]:
    """List who would share a draw.

    Where a power lives as long as it has a centre, every survivor does (W14, W15). The classic rulebook shares it
    between those who still have pieces on the board.
    """
    if sit.variant.rules.eliminate_at_once:
        return sorted(sit.survivors())
    played = filter(sit.is_played, sit.variant.players)
    return sorted(power for power in played if sit.forces(power) or sit.position.dislodged_of(power))


def agreed_outcome(sit: Situation) -> Outcome:
    """Return the outcome of an agreed ending: a draw, or a win if one person plays all who would share it."""
    members = draw_members(sit)
    if any(set(members) <= set(side) for side in sit.variant.sides(sit.phase)):
        return _victory(sit, members)
    return Outcome.drawn_by(members)


def conceded_outcome(sit: Situation, winner: str) -> Outcome:
    """Return the outcome of a concession. Where one person's countries win together, the others are allies."""
    side = next(side for side in _contenders(sit) if winner in side)
    return Outcome.won_by(winner, allies=set(side) - {winner})
