"""The options of `serve` that let visitors start games."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from fastapi import FastAPI


def _count(flag: str, default: int, least: int, meaning: str) -> click.Option:
    return click.Option(
        [flag], type=click.IntRange(least), default=default, show_default=True, metavar="N", help=meaning
    )


OPTIONS = [
    _count("--visitor-games", 0, 0, "Let visitors start this many games against bots a day, in all."),
    _count("--visitor-games-per-address", 3, 1, "How many of them one address may start."),
    _count("--visitor-games-kept", 1000, 1, "The most visitors' games that the server holds."),
]


def apply(app: "FastAPI", options: Mapping[str, Any]) -> None:
    from raspad.hosting import VisitorQuota

    app.state.visitor_quota = VisitorQuota(
        daily=options["visitor_games"],
        daily_by_address=options["visitor_games_per_address"],
        kept=options["visitor_games_kept"],
    )
