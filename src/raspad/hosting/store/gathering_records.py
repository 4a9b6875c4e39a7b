"""The old name, until its users have moved."""

from raspad.hosting.store.tables.seats import *  # noqa
