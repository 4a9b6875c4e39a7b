"""What the API says about the game itself: its variant, positions, reports, choices and read-backs."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import cast

from raspad import Game, ReadBack
from raspad.advice.borders import BorderDoubt, hint
from raspad.draw.pictures import bare_board, favor_picture
from raspad.draw.plan import draw_plan
from raspad.draw.provenance import board_note
from raspad.judge import choices
from raspad.judge.phases.builds import builds_possible, disbands_owed
from raspad.judge.situation import Situation
from raspad.judge.votes.budget import Budget, budget_after, pay
from raspad.model.lines import Line
from raspad.model.position import Position
from raspad.model.rules import ConvoyPaths, Paradox
from raspad.model.units import Unit
from raspad.model.variant import Power, Variant
from raspad.report.ballots import vote_section
from raspad.report.layout import Document, Section, as_html
from raspad.report.report import Report
from raspad.report.schema import VoteRow
from raspad.report.standings import due, standings
from raspad.web.api.game_replies import (
    BriefingReply,
    BudgetReply,
    HostedVariantReply,
    LegalReply,
    PowerReply,
    ReadBackReply,
    SceneReply,
    VariantReply,
)
from raspad.web.api.story import open_votes, story

SHOWN_BY_THE_DESK = ("Order sheet", "Your orders on file")  # sections of a briefing that the page has no need of
DESKS_CACHED = 256  # players who are writing orders at one time

Spending = tuple[tuple[str, int], ...]  # each vote's province, and the DP that it counted for


def describe(variant: Variant) -> VariantReply:
    return {
        "name": variant.name,
        "players": [_describe_power(variant.powers[power]) for power in variant.players],
        "nuclear": [_describe_power(power) for power in variant.nuclear],
        "provinces": {id_: province.name for id_, province in variant.board.provinces.items()},
        "victory": variant.rules.victory,
        "dp": variant.dp is not None,
        "favor": variant.favor_map is not None,
        "rule21": variant.rules.paradox == Paradox.ALL_AT_ONCE,
        "paths": variant.rules.convoy_paths == ConvoyPaths.OPTIONAL,
        "setups": sorted(int(players) for players in variant.data.get("setups", ())),
        "note": board_note(variant),
    }


def describe_hosted(variant: Variant, sides: Iterable[Sequence[str]]) -> HostedVariantReply:
    return {**describe(variant), "sides": [list(side) for side in sides]}


def _describe_power(power: Power) -> PowerReply:
    return {"id": power.id, "name": power.name, "color": power.color, "slice": power.slice}


def _html(sections: Sequence[Section]) -> str:
    return as_html(Document("", list(sections)))


def scene(sit: Situation, report: Report | None = None, *, start: Position, maps: bool = True) -> SceneReply:
    """A position, and if it was judged its public report. `start` is the game's first position."""
    phase = sit.position.phase
    data = report.data if report else None
    reply = SceneReply.model_construct(  # these are the judge's own values, so checking them would only cost time
        phase=str(phase),
        title=sit.variant.title(phase),
        position=sit.position.to_dict(),
        standings=standings(sit),
        due=due(sit),
        report=data,
        report_html=_html(report.document().sections) if report else None,
    )
    if data:
        reply.story = story(sit.variant, data)
    if maps:
        reply.board_svg = bare_board(sit, data)
        reply.favor_svg = favor_picture(sit, data, standalone=False, start=start) if sit.variant.favor_map else None
    return reply


def add_votes(reply: SceneReply, votes: Sequence[VoteRow]) -> None:
    if votes:
        reply.votes = votes
        if reply.story:
            reply.story["open_votes"] = list(open_votes(votes))
        _add_section(reply, vote_section(votes)._replace(title="Diplomacy Points"))


def add_border_doubts(reply: SceneReply, doubts: Sequence[BorderDoubt]) -> None:
    """For the GM alone. Whose line it was is left out, since it may be a vote and the GM has not asked."""
    edits = sorted({doubt.edit for doubt in doubts})
    reply.border_doubts = edits
    hints = [hint(edit, remedy) for edit in edits]
    if reply.story:
        reply.story["for_the_gm"] = hints
    if hints:
        _add_section(reply, Section("For the GM only", [(words,) for words in hints]))


def remedy(edit: str) -> str:
    return f'the GM can enter "{edit}" in the edit box of the GM panel'


def _add_section(reply: SceneReply, section: Section) -> None:
    reply.report_html = (reply.report_html or "") + _html([section])


def briefing(game: Game, power: str) -> BriefingReply:
    found = game.briefing(power)
    sections = [section for section in found.document().sections if section.title not in SHOWN_BY_THE_DESK]
    return cast(BriefingReply, {**found.to_dict(), "html": _html(sections)})


def legal_orders(game: Game, power: str) -> LegalReply:
    sit = game.situation
    return LegalReply(
        orders=game.legal_orders(power),
        votable=[unit.label for unit in choices.votable_units(sit, power)],
        adjustments=adjustments(sit, power),
    )


def adjustments(sit: Situation, power: str) -> int:
    if not sit.position.phase.is_winter:
        return 0
    return builds_possible(sit, power) or disbands_owed(sit, power)


def legal_votes(sit: Situation, power: str, label: str) -> LegalReply:
    for unit in choices.votable_units(sit, power):
        if unit.label == label:
            return LegalReply(votes=choices.orders_for(sit, unit))
    return LegalReply(votes=[])


def read_back(sit: Situation, power: str, back: ReadBack) -> ReadBackReply:
    """With the DP that are left, and the orders as arrows to lay over the maps."""
    lines = back.kept.get(power, ())
    extras = {"dp": budget(sit, power, lines), "overlay": draw_plan(sit, power, lines)}
    return cast(ReadBackReply, {**back.to_dict(remedy), **extras})


def budget(sit: Situation, power: str, lines: Sequence[Line]) -> BudgetReply:
    spent = budget_after(sit, power, lines)
    spending = tuple((ballot.order.at, ballot.counted) for ballot in pay(sit, power, lines))
    room = dict(_cached_room(sit, power, spending))
    for province in {province for province, _ in spending}:
        unit = sit.units[province]
        if unit.label in room:  # on the page a new vote for a unit replaces any earlier ones
            others = [line for line in lines if not _is_vote_on(line, unit)]
            room[unit.label] = budget_after(sit, power, others).room_for(unit)
    return BudgetReply(allotment=spent.allotment, left=spent.left, caps_left=spent.caps_left, room=room)


@lru_cache(maxsize=DESKS_CACHED)
def _cached_room(sit: Situation, power: str, spending: Spending) -> Mapping[str, int]:
    """The page saves at every change, and most changes leave the votes as they were."""
    unspent = Budget(sit, power)
    for province, points in spending:
        unspent.spend(sit.units[province], points)
    return {unit.label: unspent.room_for(unit) for unit in choices.votable_units(sit, power)}


def _is_vote_on(line: Line, unit: Unit) -> bool:
    return line.points > 0 and line.order is not None and line.order.at == unit.province
