"""The old name, until its users have moved."""

from raspad.hosting.lobby.joiners import *  # noqa
