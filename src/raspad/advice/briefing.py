"""Briefs one player on the coming phase, with nothing that is another player's secret."""

from collections.abc import Iterator, Sequence

from typing_extensions import TypedDict  # Pydantic takes no other before Python 3.12

from raspad.advice.readback import ReadBack
from raspad.judge.favor.embassy_orders import move_limit, must_hold, supportable_spaces
from raspad.judge.phases.builds import build_sites, builds_at, builds_earned, disbands_owed
from raspad.judge.phases.retreats import retreat_options
from raspad.judge.situation import Situation
from raspad.judge.votes.budget import Budget
from raspad.model.board import province_of
from raspad.model.favor_map import Space
from raspad.model.orders import Build, Disband
from raspad.report.layout import Document, Section
from raspad.report.schema import ChoiceRow, ReportData, VoteRow
from raspad.report.sections import house_rules_section, outcome_words, public_house_rules
from raspad.report.standings import count


class EmbassyFacts(TypedDict):
    space: str
    must_hold: str  # the reason, if the embassy must hold
    moves: list[str]
    supports: list[str]


class Receipt(TypedDict):
    """What a player may know of its own vote. "Tied" or "lost" would tell of others' votes (DP15)."""

    order: str
    points: int
    counted: int
    why: str
    given: str  # the order that the unit took, as the public report shows


class BriefingData(TypedDict):
    power: str
    phase: str
    exile: bool
    units: list[str]
    centers: list[str]
    vp: int
    allowed: int
    dp: int
    caps: dict[str, int]
    retreats: dict[str, list[str]]
    builds: int
    disbands: int
    sites: dict[str, list[str]]
    embassy_moves: int
    embassies: list[EmbassyFacts]
    last_votes: list[Receipt]
    last_choices: list[ChoiceRow]
    orders: list[str]
    ahead: list[str]
    house_rules: dict[str, object]
    sheet: str


class Briefing:
    def __init__(
        self,
        sit: Situation,
        power: str,
        last_report: ReportData | None,
        last_votes: Sequence[VoteRow],
        last_choices: Sequence[ChoiceRow],
        on_file: ReadBack,
    ) -> None:
        self._sit = sit
        self.power = power
        self._on_file = on_file
        self._choices = [choice for choice in last_choices if choice["power"] == power]
        self._receipts = [receipt_of(vote, last_report) for vote in last_votes if vote["power"] == power]

    def to_dict(self) -> BriefingData:
        sit, power = self._sit, self.power
        dislodged = [unit for unit, _ in sit.position.dislodged_of(power)]
        return BriefingData(
            power=power,
            phase=str(sit.phase),
            exile=sit.is_exile(power),
            units=sorted(unit.label for unit in sit.forces(power)),
            centers=sorted(sit.centers_of(power)),
            vp=sit.vp.get(power, 0),
            allowed=sit.allowed(power),
            dp=sit.allotment(power),
            caps=Budget(sit, power).caps_left,
            retreats={unit.label: retreat_options(sit, unit.province) for unit in dislodged},
            builds=builds_earned(sit, power) if sit.phase.is_winter else 0,
            disbands=disbands_owed(sit, power) if sit.phase.is_winter else 0,
            sites={site: self._buildable(site) for site in build_sites(sit, power)},
            embassy_moves=move_limit(sit, power) if sit.variant.favor_map else 0,
            embassies=[self._embassy(space) for space in sit.position.embassies_held_by(power)],
            last_votes=[receipt.copy() for receipt in self._receipts],
            last_choices=[choice.copy() for choice in self._choices],
            orders=self._on_file.orders,
            ahead=self._on_file.ahead,
            house_rules=public_house_rules(sit.variant),
            sheet=self.sheet(),
        )

    def _buildable(self, site: str) -> list[str]:
        return [f"{build.kind} {build.at}" for build in builds_at(self._sit, self.power, site)]

    def _embassy(self, space: Space) -> EmbassyFacts:
        favor_map = self._sit.variant.favor_map
        assert favor_map
        if reason := must_hold(self._sit, self.power, space.slice):
            return EmbassyFacts(space=str(space), must_hold=reason, moves=[], supports=[])
        best_first = sorted(favor_map.steps[space], key=lambda to: (-to.favor, to))
        moves = list(map(str, best_first)) if move_limit(self._sit, self.power) else []
        supports = supportable_spaces(favor_map, space)
        return EmbassyFacts(space=str(space), must_hold="", moves=moves, supports=list(map(str, supports)))

    def sheet(self) -> str:
        """Write orders that change nothing, for the player to edit and send back."""
        variant = self._sit.variant
        heading = f"{variant.powers[self.power].name}, {variant.title(self._sit.phase)}:"
        return "\n".join([heading, *self._sheet_lines()])

    def _sheet_lines(self) -> Iterator[str]:
        sit, power = self._sit, self.power
        if sit.phase.is_movement:
            for unit in sorted(sit.forces(power)):
                yield f"{unit.label} H"
            if points := sit.allotment(power):
                yield f"# Vote with up to {points} DP, each line as points: order"
        elif sit.phase.is_retreats:
            for unit, _ in sit.position.dislodged_of(power):
                others = "".join(f" or R {to}" for to in retreat_options(sit, unit.province))
                yield f"{unit.label} D  #{others}" if others else f"{unit.label} D"
        else:
            yield from self._winter_sheet_lines()

    def _winter_sheet_lines(self) -> Iterator[str]:
        """Start from what is on file, so that a returned sheet keeps the builds that were sent ahead."""
        sit, power = self._sit, self.power
        void = self._on_file.void
        kept = [line for line in self._on_file.kept.get(power, ()) if line not in void]
        on_file = {line.order: self._on_file.written(line) for line in kept if line.order}
        adjustments = [order for order in on_file if isinstance(order, Build | Disband)]
        yield from (on_file[order] for order in adjustments)
        used = {province_of(order.at) for order in adjustments}
        open_sites = [site for site in build_sites(sit, power) if site not in used]
        for site in open_sites[: max(0, builds_earned(sit, power) - len(adjustments))]:
            yield f"Waive  # or Build A {site}"
        if (owed := disbands_owed(sit, power) - len(adjustments)) > 0:
            yield f"# Disband {owed} {'more ' if adjustments else ''}of your units, each line as Disband and the unit"
        by_place = {order.at: text for order, text in on_file.items()}
        for space in sit.position.embassies_held_by(power):
            yield by_place.get(space, f"E {space} H")

    def document(self) -> Document:
        sit, facts = self._sit, self.to_dict()
        retreats = [(unit, _retreat_words(options)) for unit, options in facts["retreats"].items()]
        votes = [(f"{vote['points']}: {vote['order']}", receipt_words(vote)) for vote in facts["last_votes"]]
        on_file = [(self._on_file.written(line), self._on_file.comment(line)) for line in self._on_file.lines]
        sections = [
            Section("Your position", list(self._position_rows(facts))),
            Section("Retreats", retreats),
            self._builds_section(facts),
            self._embassies_section(facts),
            Section("Your last votes", votes),
            Section("From your lists", [(choice["order"], choice_words(choice)) for choice in self._choices]),
            Section("Your orders on file", on_file),
            house_rules_section(sit.variant),
        ]
        if outcome := sit.position.outcome:
            sections.append(Section("Game over", [(outcome_words(sit.variant, outcome),)]))
        elif not any(self._sheet_lines()):
            sections.append(Section("Order sheet", [("Nothing is due from you.",)]))
        else:
            sections.append(Section("Order sheet", [(line,) for line in facts["sheet"].splitlines()]))
        title = f"{sit.variant.powers[self.power].name}: briefing for {sit.variant.title(sit.phase)}"
        return Document(title, [section for section in sections if section.rows])

    def _position_rows(self, facts: BriefingData) -> Iterator[tuple[str, str]]:
        variant = self._sit.variant
        yield "Units", ", ".join(facts["units"]) or "none"
        yield "Centres", ", ".join(facts["centers"]) or "none: you are eliminated"
        score = f"{facts['vp']} of the {variant.rules.victory} that win; that allows {count(facts['allowed'], 'unit')}"
        if blocked := [at for at in facts["centers"] if at in self._sit.blocked_centers()]:
            score += f" (not counting {', '.join(blocked)}, occupied)"
        yield "VP", score
        if variant.dp:
            yield "DP", f"{facts['dp']} each movement phase"
        if facts["caps"]:
            caps = [f"{variant.powers[host].name} {cap}" for host, cap in facts["caps"].items()]
            yield "DP caps (Favor)", ", ".join(caps)

    def _builds_section(self, facts: BriefingData) -> Section:
        sites = [(self._sit.board.name(site), " or ".join(units)) for site, units in facts["sites"].items()]
        if not self._sit.phase.is_winter:
            return Section("Open build sites", sites)
        if facts["builds"] and sites:
            return Section(f"This Winter: {count(facts['builds'], 'build')}", sites)
        due = f"Disband {count(facts['disbands'], 'unit')}" if facts["disbands"] else count(facts["builds"], "build")
        return Section(f"This Winter: {due}", [("No build can be made.",)])

    def _embassies_section(self, facts: BriefingData) -> Section:
        when = "now" if self._sit.phase.is_winter else "in Winter"
        rows = [(embassy["space"], _embassy_words(embassy)) for embassy in facts["embassies"]]
        return Section(f"Embassies: up to {facts['embassy_moves']} may move {when}", rows)

    def __str__(self) -> str:
        return str(self.document())


def receipt_of(vote: VoteRow, report: ReportData | None) -> Receipt:
    rows = report["orders"] if report else []
    given = next((row["order"] for row in rows if row["unit"] and row["at"] == vote["at"]), "")
    return Receipt(order=vote["order"], points=vote["points"], counted=vote["counted"], why=vote["why"], given=given)


def receipt_words(vote: Receipt) -> str:
    if not vote["counted"]:
        return f"Void: {vote['why']}"
    words = "The unit took this order" if vote["given"] == vote["order"] else f"The unit's order was {vote['given']}"
    if vote["why"]:
        words += f" (only {vote['counted']} counted: {vote['why']})"
    return words


def choice_words(choice: ChoiceRow) -> str:
    return "Taken, as the first that was legal" if choice["taken"] else f"Passed over: {choice['why']}"


def _retreat_words(options: Sequence[str]) -> str:
    return f"to {' or '.join(options)}, or disband" if options else "can only disband"


def _embassy_words(embassy: EmbassyFacts) -> str:
    if embassy["must_hold"]:
        return f"must hold: {embassy['must_hold']}"
    words = f"can move to {', '.join(embassy['moves'])}" if embassy["moves"] else "cannot move"
    if not embassy["supports"]:
        return f"{words}; cannot support"
    if beyond := [to for to in embassy["supports"] if to not in embassy["moves"]]:
        return f"{words}; can {'also ' if embassy['moves'] else ''}support into {', '.join(beyond)}"
    return words
