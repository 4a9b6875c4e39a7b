"""Lays sections of rows out as plain text, Discord's Markdown, BBCode or HTML."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from raspad.model.errors import RaspadError

DISCORD_LIMIT = 2_000
MESSAGE_BREAK = "\n\n\n"
WIDEST_CELL = 44
LONGEST_TITLE = 200
LONGEST_CODE_LINE = 1_000
ROOM_FOR_FENCES = 20
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\u2028\u2029\ud800-\udfff]")


class Section(NamedTuple):
    """A titled group of rows. Rows of one cell are prose; longer rows line up in columns, which `header` names."""

    title: str
    rows: Sequence[Sequence[str]]
    header: Sequence[str] = ()


class Document(NamedTuple):
    title: str
    sections: Sequence[Section]

    def __str__(self) -> str:
        return as_text(self)


def printable(text: str) -> str:
    """Replace control characters with spaces, so that users' text cannot move the cursor or start a line."""
    return _CONTROL.sub(" ", text)


def lines_of(section: Section) -> list[str]:
    """Lay a section's rows out in columns. A row's last cell, and any very wide one, sets no column's width."""
    table = [section.header, *section.rows] if section.header else section.rows
    rows = [[printable(cell) for cell in row] for row in table]
    widths: dict[int, int] = {}
    for row in rows:
        for column, cell in enumerate(row[:-1]):
            if len(cell) <= WIDEST_CELL:
                widths[column] = max(widths.get(column, 0), len(cell))
    lines = []
    for row in rows:
        cells = [cell.ljust(widths.get(column, 0)) for column, cell in enumerate(row)]
        lines.append("  ".join(cells).rstrip())
    return lines


def as_text(document: Document) -> str:
    blocks = []
    if document.title:
        blocks.append(f"{printable(document.title)}\n{'=' * len(document.title)}")
    for section in document.sections:
        lines = lines_of(section)
        if section.title:
            lines = [printable(section.title), *(f"  {line}".rstrip() for line in lines)]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def markdown_text(text: str) -> str:
    return re.sub(r"([\\`*_~|>\[\]<#])", r"\\\1", printable(text)).replace("@", "@\u200b")


def discord_messages(document: Document) -> list[str]:
    """Split a document into messages that fit Discord's limit. Rows go in code blocks, where nothing is markup."""
    messages = [f"## {markdown_text(document.title[:LONGEST_TITLE])}"]
    for piece in (piece for section in document.sections for piece in _pieces(section)):
        if len(messages[-1]) + 1 + len(piece) + len(MESSAGE_BREAK) > DISCORD_LIMIT:
            messages.append(piece)
        else:
            messages[-1] += f"\n{piece}"
    return messages


def _pieces(section: Section) -> Iterator[str]:
    head = f"**{markdown_text(section.title[:LONGEST_TITLE])}**\n" if section.title else ""
    body = ""
    for line in lines_of(section):
        safe = line.replace("`", "'").replace("@", "@\u200b")
        for part in textwrap.wrap(safe, LONGEST_CODE_LINE) if len(safe) > LONGEST_CODE_LINE else [safe]:
            if len(head) + len(body) + len(part) > DISCORD_LIMIT - ROOM_FOR_FENCES:
                yield f"{head}```\n{body}```"
                head = body = ""
            body += f"{part}\n" if part else ""
    yield f"{head}```\n{body}```" if body else head.rstrip()


def as_bbcode(document: Document) -> str:
    """Write BBCode, with only the tags of a stock phpBB. It has no escape, so users' square brackets become round."""

    def safe(text: str) -> str:
        return printable(text).replace("[", "(").replace("]", ")")

    blocks = [f"[size=150][b]{safe(document.title)}[/b][/size]"]
    for section in document.sections:
        body = "\n".join(map(safe, lines_of(section)))
        blocks.append((f"[b]{safe(section.title)}[/b]\n" if section.title else "") + f"[code]{body}[/code]")
    return "\n\n".join(blocks)


def as_html(document: Document) -> str:
    def element(name: str, text: str, attributes: str = "") -> str:
        return f"<{name}{attributes}>{escape(printable(text).strip())}</{name}>"

    def table_row(name: str, cells: Sequence[str]) -> str:
        span = ' colspan="9"' if len(cells) == 1 else ""
        return "<tr>" + "".join(element(name, cell, span) for cell in cells) + "</tr>"

    blocks = [element("h2", document.title)] if document.title else []
    for section in document.sections:
        if section.title:
            blocks.append(element("h3", section.title))
        rows = [table_row("th", section.header)] if section.header else []
        rows += [table_row("td", row) for row in section.rows]
        blocks.append(f"<table>{''.join(rows)}</table>")
    return "".join(blocks)


def render(document: Document, format_: str = "text") -> str:
    match format_:
        case "text":
            return as_text(document)
        case "markdown":
            return MESSAGE_BREAK.join(discord_messages(document))
        case "bbcode":
            return as_bbcode(document)
    raise RaspadError(f"the format must be text, markdown or bbcode, not {format_[:40]!r}")
