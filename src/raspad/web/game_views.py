"""What the API says about the game itself: its variant, positions, reports, choices and read-backs."""

from collections.abc import Sequence

from raspad import Game, ReadBack
from raspad.draw.pictures import bare_board, favor_picture
from raspad.draw.plan import draw_plan
from raspad.judge import choices
from raspad.judge.situation import Situation
from raspad.judge.votes.budget import pay
from raspad.model.lines import Line
from raspad.model.variant import Power, Variant
from raspad.report.ballots import vote_section
from raspad.report.layout import Document, Section, as_html
from raspad.report.report import Report
from raspad.report.schema import VoteRow
from raspad.report.standings import due, standings
from raspad.web.replies import BudgetReply, Json, LegalReply, ReadBackReply, SceneReply


def describe(variant: Variant) -> Json:
    return {
        "name": variant.name,
        "players": [_describe_power(variant.powers[power]) for power in variant.players],
        "nuclear": [_describe_power(power) for power in variant.nuclear],
        "provinces": {id_: province.name for id_, province in variant.board.provinces.items()},
        "victory": variant.rules.victory,
        "dp": variant.dp is not None,
        "favor": variant.favor_map is not None,
        "rule21": variant.rules.paradox == "all at once",
        "setups": sorted(int(players) for players in variant.data.get("setups", ())),
        "note": variant.data.get("note", ""),
    }


def _describe_power(power: Power) -> Json:
    return {"id": power.id, "name": power.name, "color": power.color, "slice": power.slice}


def _html(sections: Sequence[Section]) -> str:
    return as_html(Document("", list(sections)))


def scene(sit: Situation, report: Report | None = None, *, maps: bool = True) -> SceneReply:
    """A position, and if it was judged its public report."""
    phase = sit.position.phase
    data = report.data if report else None
    reply = SceneReply(
        phase=str(phase),
        title=sit.variant.title(phase),
        position=sit.position.to_dict(),
        standings=standings(sit),
        due=due(sit),
        report=data,
        report_html=_html(report.document().sections) if report else None,
    )
    if maps:
        reply.board_svg = bare_board(sit, data)
        reply.favor_svg = favor_picture(sit, data, standalone=False) if sit.variant.favor_map else None
    return reply


def add_votes(reply: SceneReply, votes: Sequence[VoteRow]) -> None:
    if votes:
        reply.votes = votes
        _add_section(reply, vote_section(votes)._replace(title="Diplomacy Points"))


def _add_section(reply: SceneReply, section: Section) -> None:
    reply.report_html = (reply.report_html or "") + _html([section])


def briefing(game: Game, power: str) -> Json:
    found = game.briefing(power)
    # The page has a desk for giving orders.
    sections = [section for section in found.document().sections if section.title != "Order sheet"]
    return {**found.to_dict(), "html": _html(sections)}


def legal_orders(game: Game, power: str) -> LegalReply:
    votable = [unit.label for unit in choices.votable_units(game.situation, power)]
    return LegalReply(orders=game.legal_orders(power), votable=votable)


def legal_votes(sit: Situation, power: str, label: str) -> LegalReply:
    for unit in choices.votable_units(sit, power):
        if unit.label == label:
            return LegalReply(votes=list(choices.orders_for(sit, unit)))
    return LegalReply(votes=[])


def read_back(sit: Situation, power: str, back: ReadBack) -> ReadBackReply:
    """With the DP that are left, and the orders as arrows to lay over the maps."""
    lines = back.kept.get(power, ())
    extras = {"dp": _budget(sit, power, lines), "overlay": draw_plan(sit, power, lines)}
    return ReadBackReply.model_validate({**back.to_dict(), **extras})


def _budget(sit: Situation, power: str, lines: Sequence[Line]) -> BudgetReply:
    spent: dict[str, int] = {}
    for ballot in pay(sit, power, lines):
        side = sit.units[ballot.order.at].side
        spent[side] = spent.get(side, 0) + ballot.counted
    caps = {host.id: sit.favor(power, s) - spent.get(host.id, 0) for s, host in sit.variant.by_slice.items()}
    return BudgetReply(allotment=sit.allotment(power), left=sit.allotment(power) - sum(spent.values()), caps_left=caps)
