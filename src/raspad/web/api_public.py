"""Routes for anyone who knows a game's address. None of them reads a stored order or vote before the end."""

from typing import Literal

from fastapi import APIRouter, Response

from raspad import Game
from raspad.judge import choices
from raspad.report.ballots import vote_section
from raspad.report.layout import Document, as_html
from raspad.variants.position_data import read_position
from raspad.web import press, replies, views
from raspad.web.access import HEAVY, Asker
from raspad.web.replies import Json
from raspad.web.shapes import Draft, Imagined, Question, Trial
from raspad.web.table import Table

router = APIRouter(prefix="/api/games/{id}", tags=["anyone"])


@router.get("", **replies.of(replies.State))
async def state(id: str, asker: Asker) -> Json:
    """The phase, the deadline and your own progress. Poll this: `turn` rises when the position changes."""
    # Most requests are this one. It is brief and waits for no writer, so it is spared the hop to a thread.
    with asker.anyone(id) as (table, who):
        return views.state(table, who)


@router.get("/variant")
def variant(id: str, asker: Asker) -> Json:
    """The powers and provinces, and who is played together."""
    with asker.anyone(id) as (table, _):
        return {**views.describe(table.summary.game.variant), "sides": table.summary.sides}


@router.get("/phases")
def phases(id: str, asker: Asker) -> list[dict[str, str]]:
    """The phases that have been judged."""
    with asker.anyone(id) as (table, _):
        return table.summary.judged


@router.get("/phases/{phase}", **replies.of(replies.Scene))
def phase(id: str, phase: str, asker: Asker, maps: bool = False) -> Json:
    """A judged phase with its report, or `now`. Votes are added once the GM reveals them, after the end."""
    with asker.anyone(id, HEAVY if maps or phase != "now" else 1) as (table, _):
        if phase == "now":
            return views.scene(table.game, maps=maps)
        whole = table.whole()
        step = whole.step(phase)
        found = views.scene(Game(step.variant, step.position), step.report, maps=maps)
        if table.row["revealed"] and step.votes():
            found["votes"] = step.votes()
            found["report_html"] += as_html(
                Document("", [vote_section(step.votes())._replace(title="Diplomacy Points")])
            )
        return found


@router.get("/phases/{phase}/{map}.svg", response_class=Response)
def picture(id: str, phase: str, map: Literal["board", "favor"], asker: Asker) -> Response:
    """The picture that `raspad map` draws."""
    with asker.anyone(id, HEAVY) as (table, _):
        svg = table.whole().svg(None if phase == "now" else phase, favor=map == "favor")
    policy = "default-src 'none'; style-src 'unsafe-inline'; font-src data:"  # it carries its own fonts
    return Response(svg, media_type="image/svg+xml", headers={"Content-Security-Policy": policy})


def _imagine(table: Table, asked: Imagined) -> Game:
    game = table.game
    variant = game.variant.as_known(game.position.phase)
    return Game(variant, game.position if asked.position is None else read_position(variant, asked.position))


@router.post("/legal", **replies.of(replies.Legal))
def legal(id: str, asked: Question, asker: Asker) -> Json:
    """A power's legal orders, and the neutral units that it may vote on; with `unit`, the votes for that one."""
    with asker.anyone(id, 2) as (table, _):
        game = _imagine(table, asked)
    units = choices.votable_units(game.situation, game.variant.player(asked.power))
    if asked.unit is not None:
        return {
            "votes": [o for u in units if u.label == asked.unit for o in choices.movement(game.situation).orders(u)]
        }
    return {"orders": game.legal_orders(asked.power), "votable": [unit.label for unit in units]}


@router.post("/check", **replies.of(replies.ReadBack))
def check(id: str, draft: Draft, asker: Asker) -> Json:
    """Read text back, with warnings. Nothing is stored."""
    with asker.anyone(id, 1 + len(draft.text) / 1000) as (table, _):
        game = _imagine(table, draft)
    power = game.variant.player(draft.power)
    return views.read_back(game, power, game.check(draft.text, power))


@router.post("/sandbox", **replies.of(replies.Tried))
def sandbox(id: str, trial: Trial, asker: Asker) -> Json:
    """Judge any orders and votes in any position. Nothing is stored."""
    with asker.anyone(id, HEAVY + sum(map(len, (trial.orders or {}).values())) / 1000) as (table, _):
        game = _imagine(table, trial)
    if trial.orders is None:
        return {"next": views.scene(game)}
    before = game.copy()
    for power, text in trial.orders.items():
        game.submit(text, power)
    return {"judged": views.scene(before, game.judge()), "next": views.scene(game)}


@router.get("/press", **replies.of(list[replies.Press]))
def read_press(id: str, asker: Asker) -> list[Json]:
    """Public press, and with a link the messages to and from that seat."""
    with asker.anyone(id, 2) as (table, who):
        return press.messages(table, who)
