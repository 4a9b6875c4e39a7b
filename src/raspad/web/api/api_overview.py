"""What introduces a game: its small print, a power's welcome, and a private link as a QR code."""

from typing import Annotated

import segno
from fastapi import APIRouter
from pydantic import Field, StringConstraints

from raspad.advice.welcome import welcome
from raspad.draw.legend import board_legend
from raspad.draw.panel import credits_for
from raspad.hosting.game import channel_owners
from raspad.lessons import lessons_for
from raspad.report.sections import public_house_rules
from raspad.web.access import Asker
from raspad.web.api.requests import ApiModel
from raspad.web.rate_limit import HEAVY, MIDDLING

LONGEST_ORIGIN = 300

Origin = Annotated[str, StringConstraints(max_length=LONGEST_ORIGIN, pattern=r"^https?://[A-Za-z0-9_.:\[\]-]+$")]

router = APIRouter(prefix="/api/games/{id}")


class LegendEntryReply(ApiModel):
    symbol: str = Field(description="SVG, drawn round the origin")
    words: str


class AboutReply(ApiModel):
    house_rules: dict[str, str]
    legend: list[LegendEntryReply]
    credits: str


class WelcomeReply(ApiModel):
    lines: list[str] = Field(description="The power's forces, its means, and its neighbours")
    has_lessons: bool = Field(description="Whether any lesson applies to the rules of this game")


class LinkCodeRequest(ApiModel):
    origin: Origin = Field(description="Where you reach the server, such as `https://raspad.example.org`")


class LinkCodeReply(ApiModel):
    rows: list[str] = Field(description="1 is a dark square and 0 a light one. The light margin is included")


@router.get("/about", tags=["anyone"])
def about(id: str, asker: Asker) -> AboutReply:
    """The house rules in force, the board's legend, and whose work the game and its map are."""
    with asker.anyone(id, cost=MIDDLING) as (hosted, _):
        variant = hosted.variant
    return AboutReply(
        house_rules={rule: _in_words(value) for rule, value in public_house_rules(variant).items()},
        legend=[LegendEntryReply(symbol=entry.symbol, words=entry.words) for entry in board_legend(variant)],
        credits=credits_for(variant),
    )


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


@router.get("/welcome/{power}", tags=["anyone"])
def welcome_to(id: str, power: str, asker: Asker) -> WelcomeReply:
    """Three lines for someone who has just been given this power."""
    with asker.anyone(id, cost=MIDDLING) as (hosted, _):
        sit = hosted.present().situation
    return WelcomeReply(lines=welcome(sit, sit.variant.player(power)), has_lessons=bool(lessons_for(sit.variant)))


@router.post("/link-code", tags=["players"])
def link_code(id: str, body: LinkCodeRequest, asker: Asker) -> LinkCodeReply:
    """The QR code of the link that you ask with. Its secret comes in the header, so no log of addresses holds it."""
    with asker.anyone(id, cost=HEAVY) as (hosted, visitor):
        channel_owners.require_holder(hosted, visitor)
    code = segno.make_qr(f"{body.origin}/games/{hosted.id}#{asker.secret}", error="m")
    return LinkCodeReply(rows=["".join(map(str, row)) for row in code.matrix_iter()])
