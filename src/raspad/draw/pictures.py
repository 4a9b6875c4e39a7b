"""Whole pictures, ready to save or to put in a page."""

from raspad.draw import board, favor, panel, style
from raspad.draw.art import art_for
from raspad.draw.svg import document, number, tag
from raspad.judge.situation import Situation
from raspad.model.errors import RaspadError
from raspad.model.phase import Phase
from raspad.report.schema import ReportData
from raspad.report.sections import outcome_words
from raspad.report.standings import standings

MARGIN = 26


def board_picture(sit: Situation, report: ReportData | None = None, *, standalone: bool = True) -> str:
    """Unless `standalone`, the page must supply the fonts and `board.definitions`."""
    variant, position = sit.variant, sit.position
    width, height = art_for(variant).size
    heading = variant.title(position.phase)
    outcome = report["outcome"] if report else position.outcome
    if outcome:
        caption = outcome_words(variant, outcome)
    else:
        caption = f"Orders, and the standings for {variant.title(Phase.parse(report['next']))}" if report else ""
    side, needed = panel.panel(variant, heading, caption, report["standings"] if report else standings(sit))
    scale = min(1.15, height / needed) if height > 1300 else 0.7
    size = (round(width + 2 * MARGIN + panel.WIDTH * scale), round(max(height, needed * scale) + 2 * MARGIN))
    frame = tag("rect", x=MARGIN, y=MARGIN, width=width, height=height, fill="none", stroke=style.INK, stroke_width=3)
    frame += tag(
        "rect", x=11, y=11, width=size[0] - 22, height=size[1] - 22, fill="none", stroke=style.INK, stroke_width=1.5
    )
    body = [
        board.definitions(variant) if standalone else "",
        tag("rect", width=size[0], height=size[1], fill=style.PAPER),
        tag("svg", board.board(variant, position, report), x=MARGIN, y=MARGIN, width=width, height=height),
        frame,
        tag("g", side, transform=f"translate({width + MARGIN + 8},{MARGIN}) scale({number(scale)})"),
    ]
    return document("".join(body), size, f"{variant.name}: {heading}", fonts=standalone)


def bare_board(sit: Situation, report: ReportData | None = None) -> str:
    """With no panel, for a page that supplies the fonts and `board.definitions`."""
    title = f"The board: {sit.variant.title(sit.position.phase)}"
    return document(board.board(sit.variant, sit.position, report), art_for(sit.variant).size, title, fonts=False)


def favor_picture(sit: Situation, report: ReportData | None = None, *, standalone: bool = True) -> str:
    if sit.variant.favor_map is None:
        raise RaspadError(f"{sit.variant.name} has no Favor Map")
    title = f"Favor Map: {sit.variant.title(sit.position.phase)}"
    return document(favor.favor(sit, report), favor.SIZE, title, fonts=standalone)
