"""The old name, until its users have moved."""

from raspad.hosting.notice_config import *  # noqa
