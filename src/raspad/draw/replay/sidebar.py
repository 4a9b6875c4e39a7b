"""Writes what the replay shows beside the map, as HTML: the standings, the report and the legend."""

from collections.abc import Sequence

from raspad.draw import pieces, style
from raspad.draw.legend import board_legend
from raspad.draw.pieces import Spot
from raspad.draw.svg import escaped, tag, without_forbidden
from raspad.judge.situation import Situation
from raspad.model.units import UnitKind
from raspad.model.variant import Variant
from raspad.report.ballots import vote_section
from raspad.report.layout import Document, Section, as_html
from raspad.report.schema import ReportData, Standing, VoteRow
from raspad.report.sections import outcome_words, position_document, report_document, standings_section
from raspad.report.standings import standings


def words(sit: Situation, report: ReportData | None, votes: Sequence[VoteRow]) -> str:
    """Write the standings and the report. The standings come first, as they are the key to the map's colours."""
    variant = sit.variant
    document = report_document(variant, report) if report else position_document(sit)
    rows = report["standings"] if report else standings(sit)
    table = standings_section(variant, rows)
    sections = [section for section in document.sections if section != table]
    if votes:
        sections.append(vote_section(votes)._replace(title="Diplomacy Points"))

    html = tag("h2", escaped(variant.title(sit.phase)))
    if outcome := report["outcome"] if report else sit.position.outcome:
        html += tag("p", escaped(outcome_words(variant, outcome)), id="outcome")
    html += tag("h3", escaped(table.title)) + _standings(variant, table, rows)
    return html + without_forbidden(as_html(Document("", sections)))


def legend(variant: Variant) -> str:
    entries = [_symbol(entry.symbol, "-44 -28 88 56") + escaped(entry.words) for entry in board_legend(variant)]
    return "".join(tag("li", entry) for entry in entries)


def _standings(variant: Variant, table: Section, rows: Sequence[Standing]) -> str:
    """Write the standings, with the last column, the Favor values, split into one for each nuclear power."""
    slices = list(variant.by_slice) if variant.favor_map else []
    kept = len(table.header) - 1 if slices else len(table.header)
    head = ""
    if slices:
        head += tag("tr", f'<td colspan="{kept}"></td>' + tag("th", "Favor", colspan=len(slices)))
    head += tag("tr", _cells("th", [*table.header[:kept], *slices]))
    body = ""
    for row, (name, *figures) in zip(rows, table.rows, strict=True):
        army = pieces.unit(variant.powers[row["power"]], UnitKind.ARMY, Spot((0, 0), pieces.SHAPE_RADIUS))
        heading = tag("th", _symbol(army, "-32 -30 66 60") + escaped(name), scope="row")
        favor = [str(row["favor"][slice_]) for slice_ in slices]
        body += tag("tr", heading + _cells("td", [*figures[: kept - 1], *favor]))
    return tag("table", tag("thead", head) + tag("tbody", body), id="standings")


def _cells(name: str, texts: Sequence[str]) -> str:
    return "".join(tag(name, escaped(text.strip())) for text in texts)


def _symbol(drawing: str, box: str) -> str:
    return tag("svg", drawing, viewBox=box, font_family=style.SANS, aria_hidden="true")
