"""Lays sections of rows out as plain text, colour, Discord's Markdown, BBCode or HTML."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from raspad.model.errors import RaspadError

DISCORD_LIMIT = 2_000
MESSAGE_BREAK = "\n\n\n"
WIDEST_CELL = 44
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\u2028\u2029\ud800-\udfff]")
_TONES = (
    (re.compile(r"\b(Illegal|Unreadable|Ambiguous|Dislodged by|Disabled by|Void)\b"), "31"),
    (re.compile(r"\b(Bounced|Cut|No convoy|Criss-cross|Warning)\b"), "33"),
    (re.compile(r"^(Moved|Dislodged|Given|Carried|Done|Won)\b"), "32"),
)


class Section(NamedTuple):
    """Rows of one cell are prose; longer rows line up in columns. `header` names the columns of a table."""

    title: str
    rows: Sequence[Sequence[str]]
    header: Sequence[str] = ()


class Document(NamedTuple):
    title: str
    sections: Sequence[Section]

    def __str__(self) -> str:
        return as_text(self)


def printable(text: str) -> str:
    """Users' text can move no cursor and start no line."""
    return _CONTROL.sub(" ", text)


def _lines(section: Section, colour: bool = False) -> list[str]:
    rows = [[printable(cell) for cell in row] for row in ([section.header] if section.header else []) + [*section.rows]]
    columns = max(map(len, rows), default=0)
    widths = [
        max((len(row[i]) for row in rows if len(row) > i + 1 and len(row[i]) <= WIDEST_CELL), default=0)
        for i in range(columns)
    ]
    lines = []
    for row in rows:
        cells = [*(cell.ljust(width) for cell, width in zip(row[:-1], widths, strict=False)), row[-1]]
        tone = next((code for pattern, code in _TONES if pattern.search(cells[-1])), "") if colour else ""
        cells[-1] = f"\x1b[{tone}m{cells[-1]}\x1b[0m" if tone else cells[-1]
        lines.append("  ".join(cells).rstrip())
    return lines


def as_text(document: Document, colour: bool = False) -> str:
    def bold(text: str) -> str:
        return f"\x1b[1m{printable(text)}\x1b[0m" if colour else printable(text)

    blocks = [f"{bold(document.title)}\n{'=' * len(document.title)}"] if document.title else []
    for section in document.sections:
        indent = "  " if section.title else ""
        lines = [(indent + line).rstrip() for line in _lines(section, colour)]
        blocks.append("\n".join([bold(section.title), *lines] if section.title else lines))
    return "\n\n".join(blocks)


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_~|>\[\]<#])", r"\\\1", printable(text)).replace("@", "@\u200b")


def discord_messages(document: Document) -> list[str]:
    """Each fits Discord's limit, and closes every code block it opens. Rows sit in code, where nothing is markup."""
    messages = [f"## {_markdown(document.title[:200])}"]
    for piece in (piece for section in document.sections for piece in _pieces(section)):
        if len(messages[-1]) + 1 + len(piece) + len(MESSAGE_BREAK) > DISCORD_LIMIT:
            messages.append(piece)
        else:
            messages[-1] += f"\n{piece}"
    return messages


def _pieces(section: Section) -> Iterator[str]:
    head = f"**{_markdown(section.title[:200])}**\n" if section.title else ""
    body = ""
    for line in _lines(section):
        safe = line.replace("`", "'").replace("@", "@\u200b")
        for part in textwrap.wrap(safe, 1_000) if len(safe) > 1_000 else [safe]:
            if len(head) + len(body) + len(part) > DISCORD_LIMIT - 20:
                yield f"{head}```\n{body}```"
                head = body = ""
            body += f"{part}\n" if part else ""
    yield f"{head}```\n{body}```" if body else head.rstrip()


def as_bbcode(document: Document) -> str:
    """Only tags that a stock phpBB has. BBCode has no escape, so users' square brackets become round."""

    def safe(text: str) -> str:
        return printable(text).replace("[", "(").replace("]", ")")

    blocks = [f"[size=150][b]{safe(document.title)}[/b][/size]"]
    for section in document.sections:
        body = "\n".join(map(safe, _lines(section)))
        blocks.append((f"[b]{safe(section.title)}[/b]\n" if section.title else "") + f"[code]{body}[/code]")
    return "\n\n".join(blocks)


def as_html(document: Document) -> str:
    def cells(name: str, row: Sequence[str]) -> str:
        span = ' colspan="9"' * (len(row) == 1)
        return "<tr>" + "".join(f"<{name}{span}>{escape(printable(cell).strip())}</{name}>" for cell in row) + "</tr>"

    blocks = [f"<h2>{escape(document.title)}</h2>"] if document.title else []
    for section in document.sections:
        rows = (cells("th", section.header) if section.header else "") + "".join(
            cells("td", row) for row in section.rows
        )
        blocks.append(f"<h3>{escape(section.title)}</h3>" * bool(section.title) + f"<table>{rows}</table>")
    return "".join(blocks)


def render(document: Document, format_: str = "text", colour: bool = False) -> str:
    if format_ not in ("text", "markdown", "bbcode"):
        raise RaspadError(f"the format must be text, markdown or bbcode, not {format_[:40]!r}")
    if format_ == "markdown":
        return MESSAGE_BREAK.join(discord_messages(document))
    return as_bbcode(document) if format_ == "bbcode" else as_text(document, colour)
