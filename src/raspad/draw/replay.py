"""One self-contained page that steps through a game."""

from collections.abc import Sequence
from pathlib import Path
from string import Template

from raspad.draw.board import definitions
from raspad.draw.pictures import board_picture, favor_picture
from raspad.draw.svg import escaped, font_faces, without_forbidden
from raspad.judge.situation import Situation
from raspad.model.position import Position
from raspad.report.layout import as_html
from raspad.report.schema import ReportData
from raspad.report.sections import position_document, report_document

PAGE = Path(__file__).with_name("replay.html")


def replay_page(frames: Sequence[tuple[Situation, ReportData | None]]) -> str:
    """Each frame is a phase's starting position with its public report; the last is how things stand."""
    first, _ = frames[0]
    last, _ = frames[-1]
    return Template(PAGE.read_text(encoding="utf-8")).substitute(
        title=escaped(last.variant.name),
        fonts=font_faces(),
        definitions=definitions(last.variant),
        options="".join(_option(sit, report) for sit, report in frames),
        frames="\n".join(_frame(sit, report, first.position) for sit, report in frames),
    )


def _option(sit: Situation, report: ReportData | None) -> str:
    title = escaped(sit.variant.title(sit.position.phase))
    return f"<option>{title}</option>" if report else f"<option>{title} (now)</option>"


def _frame(sit: Situation, report: ReportData | None, start: Position) -> str:
    board = board_picture(sit, report, standalone=False)
    words = report_document(sit.variant, report) if report else position_document(sit)
    article = without_forbidden(as_html(words))
    favor = favor_picture(sit, report, standalone=False, start=start) if sit.variant.favor_map else ""
    return f'<template>{board}<div class="below"><article>{article}</article>{favor}</div></template>'
