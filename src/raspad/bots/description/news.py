"""Tells what happened last: the public reports since the last movement, and the seat's own votes in it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from raspad.advice.briefing import Receipt, receipt_of
from raspad.bots.description.layout import Line, Rank, Section, wrapped
from raspad.bots.quoting import quoted
from raspad.game.step import Step
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.events import ResultKind
from raspad.model.favor_map import Space
from raspad.model.phase import Phase, Season
from raspad.report.schema import KickRow, ReportData, Row
from raspad.report.sections import is_embassy, supported_its_pair

LONGEST_REASON = 200
_SEASONS = {Season.SPRING: "Spring", Season.AUTUMN: "Autumn", Season.WINTER: "Winter"}
_CITATION = re.compile(r" \((§[\d.]+|Rule \d+|Szykman rule)\)")  # the reader has no rulebook


class LastTurn(NamedTuple):
    """What one seat may know of the last turn. A receipt does not say how others voted (DP15)."""

    reports: Sequence[ReportData] = ()  # of the last movement phase and each phase since, oldest first
    receipts: Sequence[Receipt] = ()  # for the seat's own votes in that movement


def last_turn(steps: Iterable[Step], power: str) -> LastTurn:
    """Gather what this power may know of the last turn. `steps` are the judged phases, newest first."""
    reports: list[ReportData] = []
    for step in steps:
        report, votes, _ = step.published()
        reports.insert(0, report)
        if step.position.phase.is_movement:
            return LastTurn(reports, [receipt_of(vote, report) for vote in votes if vote["power"] == power])
    return LastTurn(reports)


def phase_title(phase: Phase) -> str:
    """Name a phase in the words that the rules use. A variant's own word for Autumn is users' text."""
    return f"{_SEASONS[phase.season]} {phase.year}{' retreats' if phase.is_retreats else ''}"


def news_section(sit: Situation, power: str, last: LastTurn) -> Section:
    own = [*sit.centers_of(power), *(unit.province for unit in sit.forces(power))]
    near = {at for home in own for at in (home, *sit.board.neighbours[home])}
    lines = []
    for report in last.reports:
        phase = Phase.parse(report["phase"])
        happenings = [*_orders(sit, power, report, near), *_changes(sit, report, power)]
        if phase.is_movement:
            happenings += wrapped(Rank.OWN_NEWS, "Your votes", map(_receipt, last.receipts), "; ")
        if happenings:
            lines += [Line(min(line.rank for line in happenings), f"### {phase_title(phase)}"), *happenings]
    key = "An order with no remark worked. Others' quiet holds, and some orders far from you, are not listed."
    return Section("Last turn", lines, key)


def _places(row: Row) -> set[str]:
    return {province_of(at) for at in (row["at"], row.get("origin"), row.get("to")) if at}


def _orders(sit: Situation, reader: str, report: ReportData, near: Collection[str]) -> Iterator[Line]:
    """List each side's orders. Those that concern the reader come with their reasons, and outlast the rest."""
    rows = report["orders"]
    concerns = {*near, *(at for row in rows if row["power"] == reader for at in _places(row))}
    groups: dict[tuple[str, Rank], list[str]] = {}
    for row in rows:
        is_own, is_near = row["power"] == reader, not concerns.isdisjoint(_places(row))
        is_aside = not is_near and (is_embassy(row) or row["power"] not in sit.variant.players)
        if is_own or not (is_aside or _is_quiet(sit, row)):
            rank = Rank.OWN_NEWS if is_own else Rank.NEAR_NEWS if is_near else Rank.FAR_NEWS
            groups.setdefault((row["power"], rank), []).append(_order(row, rank))
    for (side, rank), orders in groups.items():
        yield from wrapped(rank, side, orders, "; ")


def _is_quiet(sit: Situation, row: Row) -> bool:
    is_harmed = row["dislodged"] or row["disabled"]
    is_hold = row["type"] == "hold" and row["result"] != ResultKind.ILLEGAL
    return not is_harmed and (is_hold or supported_its_pair(sit.variant, row))


def _order(row: Row, rank: Rank) -> str:
    harm = "was dislodged" if row["dislodged"] else "was disabled" if row["disabled"] else ""
    if row["result"] == ResultKind.ILLEGAL:  # its order and reason may hold a player's own words
        if rank == Rank.OWN_NEWS:
            return f"{quoted(row['order'], LONGEST_REASON)} ({_reason(row['why'])})"
        return f"{row['unit'] or 'a line'} (illegal order{f', {harm}' if harm else ''})"
    worked = row["result"] == ResultKind.SUCCEEDED
    if rank == Rank.FAR_NEWS:
        remark = harm or ("" if worked else row["result"])
    else:
        is_plain = worked and not harm and " " not in row["why"]  # "Moved" says no more than the order does
        remark = "" if is_plain else _CITATION.sub("", row["why"])
    return f"{row['order']} ({remark})" if remark else row["order"]


def _reason(why: str) -> str:
    """Quote one of the judge's reasons, which may hold a variant's own names."""
    return quoted(_CITATION.sub("", why), LONGEST_REASON)


def _receipt(vote: Receipt) -> str:
    if not vote["counted"]:
        return f"{vote['points']}: {vote['order']} (void: {_reason(vote['why'])})"
    fate = "obeyed" if vote["given"] == vote["order"] else f"its order was {vote['given']}"
    clipped = f", and only {vote['counted']} counted: {_reason(vote['why'])}" if vote["why"] else ""
    return f"{vote['points']}: {vote['order']} ({fate}{clipped})"


def _favor_change(sit: Situation, row: KickRow) -> str:
    """Say what a kick or a retreat did to Favor. The names of spaces are explained only in Winter."""
    before, after = Space(row["from"]), Space(row["to"])
    change = f"stays {after.favor}" if before.favor == after.favor else f"fell from {before.favor} to {after.favor}"
    return f"{row['power']} (Favor with {sit.variant.by_slice[after.slice].id} {change})"


def _changes(sit: Situation, report: ReportData, reader: str) -> Iterator[Line]:
    def listed(label: str, items: Iterable[str]) -> list[Line]:
        return wrapped(Rank.OWN_NEWS, label, items)

    def why(power: str, reason: str) -> str:
        return f" ({_reason(reason)})" if power == reader else ""

    yield from listed("Sent no orders", report.get("missed", ()))
    yield from listed("Kicked", (_favor_change(sit, r) + why(r["power"], r["why"]) for r in report["kicks"]))
    yield from listed("Embassies dislodged", (_favor_change(sit, row) for row in report["embassy_retreats"]))
    yield from listed(
        "Destroyed", (f"{r['power']} {r['unit']}{why(r['power'], r['why'])}" for r in report["destroyed"])
    )
    takings = [(row["center"], row["power"], row["previous"]) for row in report["captures"]]
    yield from listed(
        "Centres taken", (f"{at} by {by}{f' from {loser}' if loser else ''}" for at, by, loser in takings)
    )
    yield from listed("Out", report["eliminated"])
    yield from listed("Minor units rebuilt", (row["unit"] for row in report["rebuilt"]))
    for note in report["notes"]:
        yield Line(Rank.NEAR_NEWS, f"A note from the game's referee: {quoted(note, LONGEST_REASON)}")
