"""Draws a report's maps for Discord. A PNG takes seconds, so another process does it."""

import threading
from typing import NamedTuple

from raspad.hosting.bots.workers import worker_pool
from raspad.judge.situation import Situation
from raspad.model.position import Position
from raspad.report.report import Report

_one_at_a_time = threading.Semaphore()  # so that drawing takes at most one core from the games


class PublicTurn(NamedTuple):
    """A judged phase. None of these can hold a vote or an unjudged order."""

    report: Report
    before: Position
    start: Position  # the game's first


def draw(turn: PublicTurn) -> dict[str, bytes]:
    """Draw the maps, as PNGs by file name. The process lasts for one report, so its memory is given back."""
    with _one_at_a_time, worker_pool() as worker:
        return worker.submit(_draw_here, turn).result()


def _draw_here(turn: PublicTurn) -> dict[str, bytes]:
    from raspad.draw.pictures import board_picture, favor_picture
    from raspad.draw.svg import to_png

    variant, data = turn.report.variant, turn.report.data
    sit = Situation(variant, turn.before)
    pictures = {f"{data['phase']}-board.png": board_picture(sit, data)}
    if variant.favor_map:
        pictures[f"{data['phase']}-favor.png"] = favor_picture(sit, data, start=turn.start)
    return {name: to_png(svg) for name, svg in pictures.items()}
