"""The old name, until its users have moved."""

from raspad.hosting.store.tables.games import *  # noqa
