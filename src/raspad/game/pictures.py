"""A game's pictures. Their libraries are loaded only when one is asked for."""

from collections.abc import Sequence
from typing import NamedTuple

from raspad.game.step import Step
from raspad.judge.situation import Situation
from raspad.model.position import Position
from raspad.report.schema import ReportData


class MapView(NamedTuple):
    """What a map shows: a position, with its orders if it has been judged."""

    situation: Situation
    report: ReportData | None
    start: Position  # the game's first position

    def svg(self, *, favor: bool = False) -> str:
        """Draw the board, or the Favor Map."""
        from raspad.draw.pictures import board_picture, favor_picture

        if favor:
            return favor_picture(self.situation, self.report, start=self.start)
        return board_picture(self.situation, self.report)


def png(svg: str) -> bytes:
    from raspad.draw.svg import to_png

    return to_png(svg)


def replay(history: Sequence[Step], now: Situation, *, with_votes: bool) -> str:
    from raspad.draw.replay.page import replay_page

    steps = [step for step in history if step.is_judged]
    frames = [(Situation(step.variant, step.position), step.published().report) for step in steps]
    cast = {str(step.position.phase): step.votes() for step in steps if with_votes}
    return replay_page([*frames, (now, None)], cast)
