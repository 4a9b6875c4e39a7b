"""Describes a variant, and a position with its report and maps. Games, sandboxes and lessons all use these."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from raspad.advice.borders import BorderDoubt, hint
from raspad.advice.story import Story, open_votes, story
from raspad.draw.pictures import bare_board, favor_picture
from raspad.draw.provenance import board_note
from raspad.hosting import JudgedPhase
from raspad.judge.situation import Situation
from raspad.model.picture import Image
from raspad.model.position import Position, PositionData
from raspad.model.rules import ConvoyPaths, Paradox
from raspad.model.variant import Power, Variant
from raspad.report.ballots import vote_section
from raspad.report.layout import Document, Section, as_html
from raspad.report.report import Report
from raspad.report.schema import Due, ReportData, Standing, VoteRow
from raspad.report.standings import due, standings
from raspad.variants.house_rule_form import HouseRuleField, house_rule_fields
from raspad.web.api.shapes import ApiModel

PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src 'self' data:"
VERSION_LENGTH = 20


class PowerReply(TypedDict):
    id: str
    name: str
    color: str
    slice: Annotated[str, Field(description="A nuclear power's slice of the Favor Map; otherwise empty")]


class VariantReply(TypedDict):
    name: str
    players: list[PowerReply]
    nuclear: list[PowerReply]
    provinces: Annotated[dict[str, str], Field(description="Each one's full name")]
    victory: int
    dp: bool
    favor: bool
    rule21: bool
    paths: Annotated[bool, Field(description="Whether a convoyed move may leave out its path")]
    setups: Annotated[list[int], Field(description="The smaller numbers of players that it has a set-up for")]
    note: str
    house_rules: list[HouseRuleField]


class HostedVariantReply(VariantReply):
    sides: Annotated[list[list[str]], Field(description="The powers played from each seat")]


class SceneReply(ApiModel):
    phase: str
    title: str
    position: PositionData = Field(description="As `raspad show --json` writes it")
    standings: list[Standing]
    due: list[Due]
    report: ReportData | None = Field(description="As `raspad report --format json` writes it")
    report_html: str | None
    story: Story | None = Field(default=None, description="The report, for a page to show on the map")
    board_svg: str | None = None
    favor_svg: str | None = None
    votes: Sequence[VoteRow] | None = None
    border_doubts: list[str] | None = Field(default=None, description="For the GM: edits that the map may need")


def picture_address(game_id: str, image: Image) -> str:
    return f"/api/games/{game_id}/picture?v={image.digest[:VERSION_LENGTH]}"


def describe_variant(variant: Variant) -> VariantReply:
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
        "house_rules": house_rule_fields(variant),
    }


def describe_hosted_variant(variant: Variant, sides: Iterable[Sequence[str]]) -> HostedVariantReply:
    return {**describe_variant(variant), "sides": [list(side) for side in sides]}


def _describe_power(power: Power) -> PowerReply:
    return {"id": power.id, "name": power.name, "color": power.color, "slice": power.slice}


def sections_html(sections: Sequence[Section]) -> str:
    return as_html(Document("", list(sections)))


def scene(sit: Situation, report: Report | None = None, *, start: Position, maps: bool = True) -> SceneReply:
    """Describe a position, with its public report if it was judged. `start` is the game's first position."""
    phase = sit.position.phase
    data = report.data if report else None
    reply = SceneReply.model_construct(  # these are the judge's own values, so checking them would only cost time
        phase=str(phase),
        title=sit.variant.title(phase),
        position=sit.position.to_dict(),
        standings=standings(sit),
        due=due(sit),
        report=data,
        report_html=sections_html(report.document().sections) if report else None,
    )
    if data:
        reply.story = story(sit.variant, data)
    if maps:
        reply.board_svg = bare_board(sit, data)
        reply.favor_svg = favor_picture(sit, data, standalone=False, start=start) if sit.variant.favor_map else None
    return reply


def judged_scene(judged: JudgedPhase, *, maps: bool = True) -> SceneReply:
    """Describe a judged phase, with whatever else hosting has let this visitor see."""
    reply = scene(judged.before, judged.report, start=judged.start, maps=maps)
    add_votes(reply, judged.votes)
    if judged.border_doubts is not None:
        _add_border_doubts(reply, judged.border_doubts)
    return reply


def add_votes(reply: SceneReply, votes: Sequence[VoteRow]) -> None:
    if votes:
        reply.votes = votes
        if reply.story:
            reply.story["open_votes"] = list(open_votes(votes))
        _add_section(reply, vote_section(votes)._replace(title="Diplomacy Points"))


def _add_border_doubts(reply: SceneReply, doubts: Sequence[BorderDoubt]) -> None:
    """Tell the GM of borders that may be wrong. Whose order raised each doubt is left out: it may be a vote."""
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
    reply.report_html = (reply.report_html or "") + sections_html([section])
