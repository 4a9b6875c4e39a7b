"""The old name, until its users have moved."""

from raspad.hosting.notices.dispatcher import *  # noqa
