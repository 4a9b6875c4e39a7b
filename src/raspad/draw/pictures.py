"""Draws whole pictures, ready to save or to put in a page."""

from raspad.draw import panel, style
from raspad.draw.board import layers
from raspad.draw.favor import embassies
from raspad.draw.layout.art import art_for
from raspad.draw.provenance import favor_note
from raspad.draw.svg import document, number, tag, text
from raspad.judge.situation import Situation
from raspad.model.phase import Phase
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.report.schema import ReportData
from raspad.report.sections import outcome_words
from raspad.report.standings import standings

MARGIN = 26
OUTER_FRAME = 11
TALL_BOARD = 1300  # beside a taller board, the panel is scaled to its height
HUGE_BOARD = 3500  # wide
NOTE_SIZE = 66  # 12 pixels on a phone that is 360 pixels wide
NOTE_LINE_HEIGHT = 80


def board_picture(sit: Situation, report: ReportData | None = None, overlay: str = "") -> str:
    """Draw the board as a whole SVG, with the side panel and the fonts. `overlay` is drawn on top of the board."""
    variant, position = sit.variant, sit.position
    board_width, board_height = art_for(variant).size
    heading = variant.title(position.phase)
    rows = report["standings"] if report else standings(sit)
    side, side_height = panel.panel(variant, heading, _caption(variant, position, report), rows)
    scale = _panel_scale((board_width, board_height), side_height)
    width = round(board_width + 2 * MARGIN + panel.WIDTH * scale)
    height = round(max(board_height, side_height * scale) + 2 * MARGIN)
    board = layers.board(variant, position, report) + overlay
    body = [
        layers.definitions(variant),
        tag("rect", width=width, height=height, fill=style.PAPER),
        tag("svg", board, x=MARGIN, y=MARGIN, width=board_width, height=board_height),
        _frame(MARGIN, board_width, board_height, weight=3),
        _frame(OUTER_FRAME, width - 2 * OUTER_FRAME, height - 2 * OUTER_FRAME, weight=1.5),
        tag("g", side, transform=f"translate({board_width + MARGIN + 8},{MARGIN}) scale({number(scale)})"),
    ]
    return document("".join(body), (width, height), f"{variant.name}: {heading}")


def _panel_scale(board_size: tuple[float, float], panel_height: float) -> float:
    """Choose the panel's scale.

    A PNG's width is limited, so beside a huge board the panel must grow to stay legible.
    """
    width, height = board_size
    if height <= TALL_BOARD:
        return 0.7
    return min(1.15 * max(1, width / HUGE_BOARD), height / panel_height)


def bare_board(sit: Situation, report: ReportData | None = None) -> str:
    """Draw the board with no panel, for a page that supplies the fonts and `layers.definitions`."""
    title = f"The board: {sit.variant.title(sit.position.phase)}"
    return document(layers.board(sit.variant, sit.position, report), art_for(sit.variant).size, title, fonts=False)


def favor_picture(
    sit: Situation,
    report: ReportData | None = None,
    *,
    standalone: bool = True,
    start: Position | None = None,
    overlay: str = "",
) -> str:
    """Draw the Favor Map as a whole SVG.

    `start` is the game's first position, which shows if its set-up was the default.
    """
    body = embassies.favor(sit, report) + overlay
    height = embassies.HEIGHT
    for line in favor_note(sit.variant, start):
        body += text(line, (embassies.WIDTH / 2, height + NOTE_LINE_HEIGHT / 2), NOTE_SIZE, data_note="")
        height += NOTE_LINE_HEIGHT
    paper = tag("rect", width=embassies.WIDTH, height=height, fill=style.PAPER)
    title = f"Favor Map: {sit.variant.title(sit.position.phase)}"
    return document(paper + body, (embassies.WIDTH, height), title, fonts=standalone)


def _caption(variant: Variant, position: Position, report: ReportData | None) -> str:
    outcome = report["outcome"] if report else position.outcome
    if outcome:
        return outcome_words(variant, outcome)
    if report:
        return f"Orders, and the standings for {variant.title(Phase.parse(report['next']))}"
    return ""


def _frame(inset: int, width: float, height: float, weight: float) -> str:
    return tag("rect", x=inset, y=inset, width=width, height=height, fill="none", stroke=style.INK, stroke_width=weight)
