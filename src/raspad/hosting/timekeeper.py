"""The old name, until its users have moved."""

from raspad.hosting.host import *  # noqa
