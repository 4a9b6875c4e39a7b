"""A game's pictures. Their libraries are loaded only when one is asked for."""

from collections.abc import Sequence

from raspad.game.step import Step
from raspad.judge.situation import Situation
from raspad.model.position import Position
from raspad.report.schema import ReportData


def board(sit: Situation, report: ReportData | None) -> str:
    from raspad.draw.pictures import board_picture

    return board_picture(sit, report)


def favor_map(sit: Situation, report: ReportData | None, start: Position) -> str:
    from raspad.draw.pictures import favor_picture

    return favor_picture(sit, report, start=start)


def png(svg: str) -> bytes:
    from raspad.draw.svg import to_png

    return to_png(svg)


def replay(history: Sequence[Step], now: Situation, *, with_votes: bool) -> str:
    from raspad.draw.replay.page import replay_page

    steps = [step for step in history if step.is_judged]
    frames = [(Situation(step.variant, step.position), step.published().report) for step in steps]
    cast = {str(step.position.phase): step.votes() for step in steps if with_votes}
    return replay_page([*frames, (now, None)], cast)
