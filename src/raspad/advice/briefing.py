"""All that one player needs for the coming phase, and nothing that is another's secret."""

from collections.abc import Sequence
from typing import Any

from raspad.judge.favor.embassies import move_limit, must_hold
from raspad.judge.phases.builds import build_sites, builds_at, surplus
from raspad.judge.phases.retreats import retreat_options
from raspad.judge.situation import Situation
from raspad.model.favor_map import is_perimeter, value
from raspad.report.layout import Document, Section
from raspad.report.schema import ReportData, VoteRow
from raspad.report.sections import outcome_words
from raspad.report.standings import count


class Briefing:
    def __init__(self, sit: Situation, power: str, last: ReportData | None, votes: Sequence[VoteRow]) -> None:
        self._sit, self.power = sit, power
        given = {row["unit"]: row["order"] for row in last["orders"]} if last else {}
        # Only what the public report shows: "tied" or "lost" would tell of others' votes (DP15).
        self._votes = [
            {key: vote[key] for key in ("order", "points", "counted", "why")}
            | {"given": given.get(" ".join(vote["order"].split()[:2]), "")}
            for vote in votes
            if vote["power"] == power
        ]

    def to_dict(self) -> dict[str, Any]:
        sit, power = self._sit, self.power
        position, variant = sit.position, sit.variant
        winter = position.phase.kind == "A"
        spare = surplus(sit, power) if winter else 0
        return {
            "power": power,
            "phase": str(position.phase),
            "exile": sit.is_exile(power),
            "units": sorted(unit.label for unit in sit.forces(power)),
            "centers": sorted(at for at, owner in position.centers.items() if owner == power),
            "vp": sit.vp.get(power, 0),
            "allowed": sit.allowed(power),
            "dp": sit.allotment(power),
            "caps": {host.id: sit.favor(power, slice_) for slice_, host in variant.by_slice.items()},
            "retreats": {
                unit.label: retreat_options(sit, at)
                for at, (unit, _) in sorted(position.dislodged.items())
                if unit.power == power
            },
            "builds": max(spare, 0),
            "disbands": max(-spare, 0),
            "sites": {at: [f"{b.kind} {b.at}" for b in builds_at(sit, power, at)] for at in build_sites(sit, power)},
            "embassy_moves": move_limit(sit, power) if variant.favor_map else 0,
            "embassies": [self._embassy(space) for space in position.embassies.get(power, {}).values()],
            "last_votes": self._votes,
            "sheet": self.sheet(),
        }

    def _embassy(self, space: str) -> dict[str, Any]:
        favor_map = self._sit.variant.favor_map
        assert favor_map
        reason = must_hold(self._sit, self.power, space[0])
        near = () if reason or is_perimeter(space) else favor_map.touch[space]
        return {
            "space": space,
            "must_hold": reason,
            "moves": [] if reason else sorted(favor_map.steps[space], key=lambda to: (-value(to), to)),
            "supports": sorted(to for to in near if not is_perimeter(to)),
        }

    def sheet(self) -> str:
        """Orders that change nothing, for the player to write over and send back."""
        sit, power = self._sit, self.power
        position = sit.position
        lines = [f"{sit.variant.powers[power].name}, {sit.variant.title(position.phase)}:"]
        if position.phase.kind == "M":
            lines += [f"{unit.label} H" for unit in sorted(sit.forces(power))]
            lines += [f"# Vote with up to {dp} DP, each line as points: order"] if (dp := sit.allotment(power)) else []
        for at, (unit, _) in sorted(position.dislodged.items()):
            if unit.power == power:
                lines.append(f"{unit.label} D  # or R {' or R '.join(retreat_options(sit, at))}")
        if position.phase.kind == "A":
            spare, sites = surplus(sit, power), build_sites(sit, power)
            lines += [f"Waive  # or Build A {site}" for site in sites[: max(spare, 0)]]
            lines += [f"# Disband {-spare} of your units, each line as Disband and the unit"] if spare < 0 else []
            lines += [f"E {space} H" for space in position.embassies.get(power, {}).values()]
        return "\n".join(lines)

    def document(self) -> Document:
        sit, facts = self._sit, self.to_dict()
        variant, winter = sit.variant, sit.position.phase.kind == "A"
        score = f"{facts['vp']} of the {variant.rules.victory} that win; that allows {count(facts['allowed'], 'unit')}"
        blocked = [at for at in facts["centers"] if at in sit.units and sit.units[at].invulnerable]
        caps = ", ".join(f"{variant.powers[host].name} {cap}" for host, cap in facts["caps"].items())
        rows = [
            ("Units", ", ".join(facts["units"]) or "none"),
            ("Centres", ", ".join(facts["centers"]) or "none: you are eliminated"),
            ("VP", score + f" (not counting {', '.join(blocked)}, occupied)" * bool(blocked)),
            ("DP", f"{facts['dp']} each movement phase" * bool(variant.dp)),
            ("DP caps (Favor)", caps),
        ]
        adjust = f"Disband {count(facts['disbands'], 'unit')}" if facts["disbands"] else count(facts["builds"], "build")
        sites = [(f"{variant.board.name(at)}", " or ".join(units)) for at, units in facts["sites"].items()]
        sections = [
            Section("Your position", [row for row in rows if row[1]]),
            Section(
                "Retreats", [(unit, f"to {' or '.join(to)}, or disband") for unit, to in facts["retreats"].items()]
            ),
            Section(f"This Winter: {adjust}", (sites if facts["builds"] else []) or [("No build can be made.",)])
            if winter
            else Section("Open build sites", sites),
            Section(
                f"Embassies: up to {facts['embassy_moves']} may move {'now' if winter else 'in Winter'}",
                [(embassy["space"], _choices(embassy)) for embassy in facts["embassies"]],
            ),
            Section("Your last votes", [(f"{vote['points']}: {vote['order']}", _fate(vote)) for vote in self._votes]),
            Section("Game over", [(outcome_words(variant, outcome),)])
            if (outcome := sit.position.outcome)
            else Section("Order sheet", [(line,) for line in facts["sheet"].splitlines()]),
        ]
        title = f"{variant.powers[self.power].name}: briefing for {variant.title(sit.position.phase)}"
        return Document(title, [section for section in sections if section.rows])

    def __str__(self) -> str:
        return str(self.document())


def _choices(embassy: dict[str, Any]) -> str:
    if embassy["must_hold"]:
        return f"must hold: {embassy['must_hold']}"
    beyond = [to for to in embassy["supports"] if to not in embassy["moves"]]
    support = (
        "; cannot support" if not embassy["supports"] else f"; can also support into {', '.join(beyond)}" * bool(beyond)
    )
    return f"can move to {', '.join(embassy['moves'])}{support}"


def _fate(vote: dict[str, Any]) -> str:
    if not vote["counted"]:
        return f"Void: {vote['why']}"
    clipped = f" (only {vote['counted']} counted: {vote['why']})" if vote["why"] else ""
    return (
        "The unit took this order" if vote["given"] == vote["order"] else f"The unit's order was {vote['given']}"
    ) + clipped
