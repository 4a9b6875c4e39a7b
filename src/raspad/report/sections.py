"""Writes the sections of a public report, and of a position."""

import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from raspad.judge.situation import Situation
from raspad.model.board import Passage
from raspad.model.deadline import Deadline
from raspad.model.events import ResultKind
from raspad.model.phase import Phase
from raspad.model.units import EMBASSY, MINOR
from raspad.model.variant import Variant
from raspad.report.layout import Document, Section
from raspad.report.schema import CaptureRow, Due, ReportData, Row, Standing
from raspad.report.standings import due, standings

PROSE_WIDTH = 96
WIDEST_ALIGNED_ORDER = 35


def name(variant: Variant, side: str) -> str:
    return "Minor powers" if side == MINOR else variant.powers[side].name


def names(variant: Variant, powers: Sequence[str]) -> str:
    return ", ".join(name(variant, power) for power in powers)


def prose(text: str) -> list[tuple[str]]:
    return [(line,) for line in textwrap.wrap(text, PROSE_WIDTH, break_on_hyphens=False)]


def who_may_cross(variant: Variant, passage: Passage) -> str:
    if passage == Passage.BOTH:
        return "all units"
    units = "armies" if passage == Passage.ARMY else "fleets"
    return f"{units} and wings" if variant.has_wings else units


def report_document(variant: Variant, data: ReportData) -> Document:
    return turn_document(variant, [data])


def turn_document(variant: Variant, reports: Sequence[ReportData]) -> Document:
    """Write one report of phases that follow one another: the results of each, then how things stand after the last."""
    phases = [Phase.parse(data["phase"]) for data in reports]
    sections = _result_sections(variant, reports[0])
    for phase, data in zip(phases[1:], reports[1:], strict=True):
        sections += [
            part._replace(title=f"{later_part(phase)}: {part.title}") for part in _result_sections(variant, data)
        ]
    last = reports[-1]
    sections.append(standings_section(variant, last["standings"]))
    sections.append(next_section(variant, Phase.parse(last["next"]), last["due"], last["outcome"]))
    return Document(f"{variant.name}: {turn_title(variant, phases)}", [section for section in sections if section.rows])


def turn_title(variant: Variant, phases: Sequence[Phase]) -> str:
    """Name phases that follow one another, as in "Spring 1992, with its retreats"."""
    later = " and ".join("its retreats" if phase.is_retreats else "Winter" for phase in phases[1:])
    return f"{variant.title(phases[0])}, with {later}" if later else variant.title(phases[0])


def later_part(phase: Phase) -> str:
    """Name a phase that is reported together with the moves before it."""
    return "Retreats" if phase.is_retreats else "Winter"


def deadline_sections(variant: Variant, deadline: Deadline | None) -> list[Section]:
    return [Section(f"Deadline for {variant.title(deadline.phase)}", [(str(deadline),)])] if deadline else []


def _result_sections(variant: Variant, data: ReportData) -> list[Section]:
    return [
        Section("From the GM", [(words,) for words in from_the_gm(data)]),
        *_order_sections(variant, data["orders"]),
        Section("Absences", [(words,) for words in absences(variant, data)]),
        Section("Kicks", [(kick["why"],) for kick in data["kicks"]]),
        Section("Embassy retreats", [(row["why"],) for row in data["embassy_retreats"]]),
        Section("Destroyed", list(_destroyed(variant, data))),
        Section(
            "Retreats",
            [(name(variant, r["power"]), r["unit"], retreat_options(r["options"])) for r in data["retreats"]],
        ),
        Section("Centres taken", list(_captures(variant, data))),
        Section("Eliminated", prose(names(variant, data["eliminated"]))),
        Section("Minor powers rebuild", prose(", ".join(row["unit"] for row in data["rebuilt"]))),
    ]


def from_the_gm(data: ReportData) -> Iterator[str]:
    if data.get("judged_again"):
        yield "This phase was taken back and judged again. This report replaces the earlier one."
    if "changes" in data:
        yield from data["changes"] or ["No order or result has changed."]
    for note in data["notes"]:
        yield from note.splitlines()


def absences(variant: Variant, data: ReportData) -> Iterator[str]:
    if missed := data.get("missed"):
        yield f"No orders came from {names(variant, missed)}."
    if bots := data.get("bots"):
        yield f"A bot ordered for {names(variant, bots)}."


def house_rules_section(variant: Variant) -> Section:
    return Section("House rules", [(f"{rule} = {value}",) for rule, value in public_house_rules(variant).items()])


def public_house_rules(variant: Variant) -> dict[str, object]:
    """Return the house rules to show. The two-player game's coin toss is stored with them, and is left out."""
    return {rule: value for rule, value in variant.house.items() if rule != "toss"}


def _destroyed(variant: Variant, data: ReportData) -> Iterator[tuple[str, str]]:
    groups: dict[tuple[str, str], list[str]] = {}
    for row in data["destroyed"]:
        groups.setdefault((row["power"], row["why"]), []).append(row["unit"])
    for (side, why), units in groups.items():
        yield name(variant, side), f"{', '.join(units)}: {why}"


def retreat_options(options: Sequence[str]) -> str:
    return f"may retreat to {', '.join(options)}, or disband" if options else "can only disband"


def _captures(variant: Variant, data: ReportData) -> Iterator[tuple[str, str]]:
    def described(row: CaptureRow) -> str:
        center = variant.board.name(row["center"])
        return f"{center} (from {name(variant, row['previous'])})" if row["previous"] else center

    for power in variant.players:
        if taken := [described(row) for row in data["captures"] if row["power"] == power]:
            yield name(variant, power), ", ".join(taken)


def _held_unharmed(row: Row) -> bool:
    return row["type"] == "hold" and row["result"] == ResultKind.SUCCEEDED and not row["disabled"]


def is_embassy(row: Row) -> bool:
    return row["unit"].startswith(f"{EMBASSY} ")


def supported_its_pair(variant: Variant, row: Row) -> bool:
    if row["power"] != MINOR or row["type"] != "support" or "to" in row or row["result"] != ResultKind.SUCCEEDED:
        return False
    return any({row["at"], row["origin"]} == {unit.province for unit in pair} for pair in variant.pairs)


def _order_sections(variant: Variant, rows: Sequence[Row]) -> Iterator[Section]:
    """Yield a section for each side, then one line for all the neutrals that nothing happened to."""
    attacked = {row["to"] for row in rows if row["type"] == "move"}
    quiet, in_pairs = [], []
    by_side: dict[str, list[Row]] = {}
    for row in rows:
        is_undisturbed_neutral = row["power"] not in variant.players and row["at"] not in attacked
        if is_undisturbed_neutral and supported_its_pair(variant, row):
            in_pairs.append(row["order"])
        elif is_undisturbed_neutral and _held_unharmed(row):
            quiet.append(row["unit"])
        else:
            by_side.setdefault(row["power"], []).append(row)
    lengths = [len(row["order"]) for listed in by_side.values() for row in listed]
    width = max((length for length in lengths if length <= WIDEST_ALIGNED_ORDER), default=0)
    for side, listed in by_side.items():
        yield Section(name(variant, side), list(_order_rows(listed, width)))
    sentences = []
    if quiet:
        sentences.append(f"Held: {', '.join(quiet)}.")
    if in_pairs:
        sentences.append(f"In pairs: {', '.join(in_pairs)}.")
    if sentences:
        yield Section("Undisturbed neutrals", [(" ".join(sentences),)])


def _order_rows(rows: Sequence[Row], width: int) -> Iterator[tuple[str, ...]]:
    held = []
    for row in rows:
        if is_embassy(row) and _held_unharmed(row):
            held.append(row["at"])
        else:
            yield row["order"].ljust(width), row["why"]
    if held:
        yield (f"Embassies that held: {', '.join(held)}",)


def is_weighted(variant: Variant) -> bool:
    """Return whether the variant is scored in VP, rather than by a count of centres."""
    return any(vp != 1 for vp in variant.board.vp.values())


def standings_section(variant: Variant, rows: Sequence[Standing]) -> Section:
    figures: dict[str, Callable[[Standing], object]] = {}
    if is_weighted(variant):
        figures["VP"] = lambda row: row["vp"]
    figures["Centres"] = lambda row: row["centers"]
    figures["Units"] = lambda row: row["units"]
    if variant.dp:
        figures["DP"] = lambda row: row["dp"]
    if variant.favor_map:
        figures[f"Favor {' '.join(variant.by_slice)}"] = lambda row: " ".join(map(str, row["favor"].values()))
    table = []
    for row in rows:
        cells = [str(figure(row)).rjust(len(heading)) for heading, figure in figures.items()]
        table.append([_standing_name(variant, row), *cells])
    goal = f"{variant.rules.victory} {'VP' if is_weighted(variant) else 'centres'}"
    return Section(f"Standings ({goal} to win)", table, header=["Power", *figures])


def _standing_name(variant: Variant, row: Standing) -> str:
    power = name(variant, row["power"])
    if not row["exile"]:
        return power
    return f"{power} (in exile)" if variant.dp and variant.dp.exiles else f"{power} (out)"


def outcome_words(variant: Variant, outcome: Mapping[str, Any]) -> str:
    if "draw" in outcome:
        return f"The game is a draw between {names(variant, outcome['draw'])}."
    allies = f", with {names(variant, outcome['allies'])}" if outcome.get("allies") else ""
    return f"{name(variant, outcome['winner'])} wins{allies}."


def next_section(variant: Variant, phase: Phase, owed: Sequence[Due], outcome: Mapping[str, Any] | None) -> Section:
    if outcome:
        return Section("Game over", prose(outcome_words(variant, outcome)))
    title = f"Next: {variant.title(phase)}"
    if not owed:
        return Section(title, [("Nobody has a choice to make.",)])
    if phase.is_movement:
        powers = names(variant, [row["power"] for row in owed])
        return Section(title, prose(f"{owed[0]['what'].capitalize()} are due from {powers}."))
    return Section(title, [(name(variant, row["power"]), row["what"]) for row in owed])


def position_document(sit: Situation) -> Document:
    variant, position = sit.variant, sit.position
    units = position.to_dict()["units"]
    nuclear = [(power.name, ", ".join(units.get(power.id, ()))) for power in variant.nuclear]
    sides = [(", ".join(side),) for side in variant.sides(position.phase)] if variant.setup.sides else []
    sections = [
        *(_player_section(sit, power) for power in variant.players),
        Section("Nuclear powers", nuclear),
        Section("Minor powers", prose(", ".join(units.get(MINOR, ())))),
        Section("Played together", sides),
        house_rules_section(variant),
        Section("Border corrections", [(correction,) for correction in variant.corrections]),
        standings_section(variant, standings(sit)),
        next_section(variant, position.phase, due(sit), position.outcome),
    ]
    title = f"{variant.name}: {variant.title(position.phase)}"
    return Document(title, [section for section in sections if section.rows])


def _player_section(sit: Situation, power: str) -> Section:
    rows = [
        ("Units", ", ".join(sorted(unit.label for unit in sit.forces(power)))),
        ("Centres", ", ".join(sorted(sit.centers_of(power)))),
        ("Embassies", ", ".join(sit.position.embassies_held_by(power))),
    ]
    rows += [
        ("Dislodged", f"{unit.label} {retreat_options(options)}") for unit, options in sit.position.dislodged_of(power)
    ]
    full_name = name(sit.variant, power)
    title = power if full_name == power else f"{full_name} ({power})"
    return Section(title, [(label.ljust(len("Embassies")), value) for label, value in rows if value])
