"""What the admin sets up for notices."""

from dataclasses import dataclass


@dataclass(frozen=True)
class NoticeConfig:
    pass
