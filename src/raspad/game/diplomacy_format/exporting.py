"""Exports a classic game's public record as a saved game."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from raspad.game.diplomacy_format.codes import COMPLETED, DISLODGED, MAP, VICTORS, classic, place_code, unit_code
from raspad.game.diplomacy_format.fingerprint import fingerprint
from raspad.game.diplomacy_format.orders import is_refused, needs_no_check
from raspad.game.diplomacy_format.phases import FormatPhase, phases_of
from raspad.game.game import Game
from raspad.game.present import state_of
from raspad.judge.phases.builds import build_sites, builds_possible, disbands_owed
from raspad.judge.situation import Situation
from raspad.model.errors import RaspadError
from raspad.model.position import Outcome, Position
from raspad.model.rules import ONLINE_PRACTICE
from raspad.model.variant import Variant
from raspad.report.schema import ReportData

RULES = ("NO_PRESS", "POWER_CHOICE")


class Exported(NamedTuple):
    data: dict[str, Any]
    left_out: list[str]


def export_game(game: Game, id_: str) -> Exported:
    _require_classic(game.variant)
    all_played, rules = phases_of(game), _rules(game)
    phases = []
    influence = {province: power.id for power in classic().powers.values() for province in power.homes}
    for played in all_played:
        influence |= {at: unit.power for at, unit in played.position.units.items()}
        state = _state(played.position, influence) | {"game_id": id_, "map": MAP, "rules": rules}
        orders = {power.upper(): _orders_of(played, power) for power in classic().players}
        phases.append(
            {"name": state["name"], "state": state, "orders": orders, "results": played.results or {}, "messages": []}
        )
    return Exported({"id": id_, "map": MAP, "rules": rules, "phases": phases}, list(_left_out(game)))


def _rules(game: Game) -> list[str]:
    rules, history = list(RULES), game.history
    if _house_rules(game.variant) or _printed_rules_mattered(game) or not all(step.is_judged for step in history):
        rules.append("DIFFERENT_ADJUDICATION")  # some state may not follow from the orders before it
    if any(needs_no_check(row) for step in history if step.is_judged for row in step.published().report["orders"]):
        rules.append("NO_CHECK")
    return rules


def _house_rules(variant: Variant) -> list[str]:
    """List the house rules, less civil disorder and Rule 21, which count only if they bore on a result."""
    return [rule for rule in variant.house if rule not in ONLINE_PRACTICE]


def _printed_rules_mattered(game: Game) -> bool:
    """Return whether the format's own judge, which follows online practice, might have judged some phase otherwise."""
    for step in game.history:
        if step.is_judged and step.position.phase.is_movement:
            rules, report = step.variant.rules, step.published().report
            if (rules.strict_disorder and _may_show_disorder(report)) or (rules.rule21 and _may_show_rule21(report)):
                return True
    return False


def _may_show_disorder(report: ReportData) -> bool:
    """Return whether a power whose units all held lost a dislodged one at once."""
    active = {row["power"] for row in report["orders"] if row["type"] != "hold"}
    dislodged = {row["unit"] for row in report["orders"] if row["dislodged"] and row["power"] not in active}
    return any(row["unit"] in dislodged for row in report["destroyed"])


def _may_show_rule21(report: ReportData) -> bool:
    """Return whether a unit supported an attack on a fleet that was convoying an army against it."""
    rows = report["orders"]
    convoys = {(row["at"], row.get("to")) for row in rows if row["type"] == "convoy"}
    return any((row.get("to"), row["at"]) in convoys for row in rows if row["type"] == "support")


def _require_classic(variant: Variant) -> None:
    def outline(each: Variant) -> tuple[object, ...]:
        homes = {id_: (power.role, set(power.homes)) for id_, power in each.powers.items()}
        return each.board.provinces.keys(), each.board.vp, homes, each.has_wings, each.dp, each.favor_map

    if outline(variant) != outline(classic()):
        raise RaspadError(
            f"this game is {variant.name}; a saved game can hold only classic Diplomacy's board and powers"
        )


def _orders_of(played: FormatPhase, power: str) -> list[str] | None:
    return None if played.orders is None else [order for owner, order in played.orders if owner == power]


def _state(position: Position, influence: dict[str, str]) -> dict[str, Any]:
    state: dict[str, Any] = {
        "name": COMPLETED if position.outcome else str(position.phase),
        "timestamp": 0,  # a game keeps no clock
        "zobrist_hash": fingerprint(position),
        "note": _note(position.outcome) if position.outcome else "",
    }
    sit = Situation(classic(), position)
    for power in classic().players:
        for key, value in _holdings(sit, power, influence).items():
            state.setdefault(key, {})[power.upper()] = value
    return state


def _note(outcome: Outcome) -> str:
    victors = [outcome.winner, *outcome.allies] if outcome.winner else outcome.draw
    return VICTORS + ", ".join(power[:3].upper() for power in victors)


def _holdings(sit: Situation, power: str, influence: dict[str, str]) -> dict[str, Any]:
    retreats = {unit_code(unit): list(map(place_code, options)) for unit, options in sit.position.dislodged_of(power)}
    is_adjusting = sit.phase.is_winter and not sit.position.outcome
    builds = builds_possible(sit, power) - disbands_owed(sit, power) if is_adjusting else 0
    sites = build_sites(sit, power) if builds > 0 else []
    return {
        "units": [*sorted(map(unit_code, sit.forces(power))), *(DISLODGED + unit for unit in retreats)],
        "retreats": retreats,
        "centers": sorted(map(place_code, sit.centers_of(power))),
        "homes": sorted(map(place_code, classic().powers[power].homes)),
        "influence": sorted(place_code(at) for at, last_there in influence.items() if last_there == power),
        "civil_disorder": 0,
        "builds": {"count": builds, "homes": list(map(place_code, sites))},
    }


def _left_out(game: Game) -> Iterator[str]:
    variant = game.variant
    for step in game.history:
        if step.is_judged:
            for row in step.published().report["orders"]:
                if is_refused(row, step.position):
                    yield f"{step.position.phase}, {row['power']}'s {row['order'][:60]!r}, which had no effect."
        elif step is not state_of(game).last or not game.outcome:
            yield f"The note of a change in {step.position.phase}, whose position the file has: {step.note}"
    if house := _house_rules(variant):
        yield f"The house rules ({', '.join(house)}), so a replay may come out otherwise."
    elif variant.rules._replace(strict_disorder=False, rule21=False) != classic().rules:
        yield "This variant's own rules, so a replay may come out otherwise."
    if _printed_rules_mattered(game):
        yield "The printed rules for civil disorder and Rule 21, so a replay may come out otherwise."
    if variant.board.steps != classic().board.steps:
        yield "This board's own borders, so a replay may come out otherwise."
    if state_of(game).filed or state_of(game).carried:
        yield "The orders that are not yet judged, which are secret."
    if game.roster:
        yield "The players' names."
