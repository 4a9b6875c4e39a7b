"""One self-contained page that steps through a game."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template

from raspad.draw.board import definitions
from raspad.draw.pictures import board_picture, favor_picture
from raspad.draw.svg import font_faces
from raspad.judge.situation import Situation
from raspad.report.layout import as_html
from raspad.report.schema import ReportData
from raspad.report.sections import position_document, report_document


def replay_page(frames: Sequence[tuple[Situation, ReportData | None]]) -> str:
    """Each frame is a phase's starting position with its public report; the last is how things stand."""
    variant = frames[-1][0].variant
    options, templates = [], []
    for sit, report in frames:
        options.append(f"<option>{escape(variant.title(sit.position.phase))}{'' if report else ' (now)'}</option>")
        words = report_document(sit.variant, report) if report else position_document(sit)
        favor = favor_picture(sit, report, standalone=False) if variant.favor_map else ""
        templates.append(
            f"<template>{board_picture(sit, report, standalone=False)}"
            f'<div class="below"><article>{as_html(words)}</article>{favor}</div></template>'
        )
    return Template(Path(__file__).with_name("replay.html").read_text(encoding="utf-8")).substitute(
        title=escape(variant.name),
        fonts=font_faces(),
        definitions=definitions(variant),
        options="".join(options),
        frames="\n".join(templates),
    )
