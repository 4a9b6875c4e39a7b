"""The options of `serve` that let visitors start games."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from fastapi import FastAPI

OPTIONS: list[click.Option] = []


def apply(app: "FastAPI", options: Mapping[str, Any]) -> None:
    pass
