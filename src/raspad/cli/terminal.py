"""Prints to the terminal, with escape codes removed from users' text such as a power's name."""

import json
import sys

import click

from raspad.report.layout import Document, printable, render

_STYLES = {
    r"(?m)^\S.*$(?=\n(?:  |=+$))": "bold",  # a title
    r"\b(Illegal|Unreadable|Ambiguous|Dislodged by|Disabled by|Void)\b.*": "red",
    r"\b(Bounced|Cut|No convoy|Criss-cross|Warning)\b.*": "yellow",
    r"(?<=  )(Moved|Dislodged(?! by)|Given|Carried|Done|Won)\b(?!  ).*": "green",
}


def say(*lines: str, aside: bool = False) -> None:
    """Print lines. An aside goes to standard error, so that it stays out of a report that is piped to a file."""
    click.echo("\n".join(map(printable, lines)), err=aside)


def show(document: Document, format_: str = "text") -> None:
    text = render(document, format_)
    if format_ != "text" or not sys.stdout.isatty():
        click.echo(text)
        return
    from rich.console import Console  # slow to import, and a pipe needs none of it
    from rich.text import Text

    styled = Text(text)
    for pattern, style in reversed(_STYLES.items()):
        styled.highlight_regex(pattern, style)
    Console().print(styled, soft_wrap=True)


def show_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))
