"""Routes that look back: what became of a seat's votes, and the score over the years."""

from fastapi import APIRouter
from pydantic import Field

from raspad.hosting.game import gm_access
from raspad.judge.situation import Situation
from raspad.report.sections import is_weighted
from raspad.report.years import Year, years
from raspad.web.access import Asker
from raspad.web.api import story
from raspad.web.api.requests import ApiModel
from raspad.web.api.story import Happening
from raspad.web.rate_limit import HEAVY, MIDDLING

router = APIRouter(prefix="/api/games/{id}", tags=["results"])


class YearReply(ApiModel):
    year: int
    vp: dict[str, int] = Field(description="Each power's, after the year's last judged phase")


class YearsReply(ApiModel):
    measure: str = Field(description="What the score is called: VP, or centres")
    opening: dict[str, int]
    years: list[YearReply]


@router.get("/phases/{phase}/receipts/{power}")
def receipts(id: str, phase: str, power: str, asker: Asker) -> list[Happening]:
    """What became of this power's votes and ranked choices in a judged phase. It tells nothing of others' votes."""
    with asker.seat(id, power, write=False, cost=MIDDLING) as (hosted, power):
        game = hosted.past(phase)
    if asker.is_gm:
        with asker.gm(id) as hosted:
            gm_access.log_look_at_past_votes(hosted, power)
    published = game.step(phase).published()
    return story.receipts(power, published.report, published.votes, published.choices)


@router.get("/years")
def score_by_year(id: str, asker: Asker) -> YearsReply:
    """The figures of `raspad standings`."""
    with asker.anyone(id, cost=HEAVY) as (hosted, _):
        reports = hosted.last_report_of_each_year()
    variant = hosted.variant
    start = Situation(variant, hosted.summary.start)
    [opening] = years([], start)
    played = years(reports, start) if reports else []
    return YearsReply(
        measure="VP" if is_weighted(variant) else "centres",
        opening=_vp(opening),
        years=[YearReply(year=year.number, vp=_vp(year)) for year in played],
    )


def _vp(year: Year) -> dict[str, int]:
    return {standing["power"]: standing["vp"] for standing in year.standings}
