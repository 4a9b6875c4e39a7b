"""The old name, until its users have moved."""

from raspad.hosting.game.unseen import *  # noqa
