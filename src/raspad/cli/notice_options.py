"""The options of `serve` that set up notices."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from raspad.hosting.notices.config import NoticeConfig

OPTIONS: list[click.Option] = []


def notice_config(options: Mapping[str, Any]) -> "NoticeConfig":
    from raspad.hosting.notices.config import NoticeConfig

    return NoticeConfig()
