"""The sections of a public report, and of a position."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from raspad.judge.situation import Situation
from raspad.model.phase import Phase
from raspad.model.units import MINOR
from raspad.model.variant import Variant
from raspad.report.layout import Document, Section
from raspad.report.schema import Due, ReportData, Row, Standing
from raspad.report.standings import due, standings


def name(variant: Variant, side: str) -> str:
    return "Minor powers" if side == MINOR else variant.powers[side].name


def names(variant: Variant, powers: Sequence[str]) -> str:
    return ", ".join(name(variant, power) for power in powers)


def prose(text: str) -> list[tuple[str]]:
    return [(line,) for line in textwrap.wrap(text, 96, break_on_hyphens=False)]


def report_document(variant: Variant, data: ReportData) -> Document:
    title = f"{variant.name}: {variant.title(Phase.parse(data['phase']))}"
    sections = [
        Section("From the GM", [(note,) for note in data["notes"]]),
        *_order_sections(variant, data["orders"]),
        Section("Kicks", [(kick["why"],) for kick in data["kicks"]]),
        Section("Embassy retreats", [(row["why"],) for row in data["embassy_retreats"]]),
        Section("Destroyed", list(_destroyed(variant, data))),
        Section("Retreats", [(name(variant, r["power"]), r["unit"], _options(r["options"])) for r in data["retreats"]]),
        Section("Centres taken", list(_captures(variant, data))),
        Section("Eliminated", prose(names(variant, data["eliminated"]))),
        Section("Minor powers rebuild", prose(", ".join(row["unit"] for row in data["rebuilt"]))),
        standings_section(variant, data["standings"]),
        next_section(variant, Phase.parse(data["next"]), data["due"], data["outcome"]),
    ]
    return Document(title, [section for section in sections if section.rows])


def _destroyed(variant: Variant, data: ReportData) -> Iterator[tuple[str, str]]:
    groups: dict[tuple[str, str], list[str]] = {}
    for row in data["destroyed"]:
        groups.setdefault((row["power"], row["why"]), []).append(row["unit"])
    for (side, why), units in groups.items():
        yield name(variant, side), f"{', '.join(units)}: {why}"


def _options(options: Sequence[str]) -> str:
    return f"may retreat to {', '.join(options)}, or disband"


def _captures(variant: Variant, data: ReportData) -> Iterator[tuple[str, str]]:
    for power in variant.players:
        taken = [
            variant.board.name(row["center"]) + (f" (from {name(variant, row['previous'])})" if row["previous"] else "")
            for row in data["captures"]
            if row["power"] == power
        ]
        if taken:
            yield name(variant, power), ", ".join(taken)


def _is_quiet(variant: Variant, row: Row) -> bool:
    """A neutral unit or an embassy that stayed put, and that nothing happened to."""
    if row["result"] != "succeeded" or row["dislodged"] or row["disabled"]:
        return False
    return row["type"] == "hold" and (row["power"] not in variant.players or row["unit"].startswith("E "))


def _is_mutual(variant: Variant, row: Row) -> bool:
    pair = any({row["at"], row.get("origin")} == {unit.province for unit in pair} for pair in variant.pairs)
    return (
        pair and row["power"] == MINOR and row["type"] == "support" and "to" not in row and row["result"] == "succeeded"
    )


def _order_sections(variant: Variant, rows: Sequence[Row]) -> Iterator[Section]:
    attacked = {row.get("to") for row in rows if row["type"] == "move"}
    quiet, mutual = [], []
    groups: dict[str, list[Row]] = {}
    for row in rows:
        if row["at"] not in attacked and _is_mutual(variant, row):
            mutual.append(row["order"])
        elif row["at"] not in attacked and row["power"] not in variant.players and _is_quiet(variant, row):
            quiet.append(row["unit"])
        else:
            groups.setdefault(row["power"], []).append(row)
    width = max((len(row["order"]) for group in groups.values() for row in group if len(row["order"]) < 36), default=0)
    for side, group in groups.items():
        held = [row for row in group if row["unit"].startswith("E ") and _is_quiet(variant, row)]
        lines = [(row["order"].ljust(width), row["why"]) for row in group if row not in held]
        holds = [(f"Embassies that held: {', '.join(row['at'] for row in held)}",)] if held else []
        yield Section(name(variant, side), [*lines, *holds])
    parts = [f"Held: {', '.join(quiet)}." if quiet else "", f"In pairs: {', '.join(mutual)}." if mutual else ""]
    yield Section("Undisturbed neutrals", [(" ".join(filter(None, parts)),)] if quiet or mutual else [])


def standings_section(variant: Variant, rows: Sequence[Standing]) -> Section:
    weighted = any(vp != 1 for vp in variant.board.vp.values())
    header = ["Power", *["VP"] * weighted, "Centres", "Units", *["DP"] * bool(variant.dp)]
    header += [f"Favor {' '.join(variant.by_slice)}"] if variant.favor_map else []
    table = [
        [
            name(variant, row["power"])
            + (" (in exile)" if variant.dp and variant.dp.exiles else " (out)") * row["exile"],
            *[f"{row['vp']:>2}"] * weighted,
            f"{row['centers']:>7}",
            f"{row['units']:>5}",
            *[f"{row['dp']:>2}"] * bool(variant.dp),
            *["      " + " ".join(map(str, row["favor"].values()))] * bool(variant.favor_map),
        ]
        for row in rows
    ]
    return Section(f"Standings ({variant.rules.victory} {'VP' if weighted else 'centres'} to win)", table, header)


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
    if phase.kind == "M":
        return Section(
            title, prose(f"{owed[0]['what'].capitalize()} are due from {names(variant, [d['power'] for d in owed])}.")
        )
    return Section(title, [(name(variant, row["power"]), row["what"]) for row in owed])


def position_document(sit: Situation) -> Document:
    variant, position = sit.variant, sit.position
    plain = position.to_dict()
    sections = []
    for power in variant.players:
        rows = [
            (key.capitalize().replace("ers", "res"), ", ".join(plain[key].get(power, ())))
            for key in ("units", "centers")
        ]
        rows.append(("Embassies", ", ".join(position.embassies.get(power, {}).values())))
        rows += [("Dislodged", f"{unit} {_options(to)}") for unit, to in plain["dislodged"].get(power, {}).items()]
        label = name(variant, power) + (f" ({power})" if name(variant, power) != power else "")
        sections.append(Section(label, [(f"{key:<9}", value) for key, value in rows if value]))
    nuclear = [(power.name, ", ".join(plain["units"].get(power.id, ()))) for power in variant.nuclear]
    sides = [(", ".join(side),) for side in variant.sides(position.phase)] if variant.setup.sides else []
    sections += [
        Section("Nuclear powers", nuclear),
        Section("Minor powers", prose(", ".join(plain["units"].get(MINOR, ())))),
        Section("Played together", sides),
        Section("House rules", [(f"{rule} = {value}",) for rule, value in variant.house.items() if rule != "toss"]),
        Section("Border corrections", [(correction,) for correction in variant.corrections]),
        standings_section(variant, standings(sit)),
        next_section(variant, position.phase, due(sit), position.outcome),
    ]
    return Document(f"{variant.name}: {variant.title(position.phase)}", [s for s in sections if s.rows])
