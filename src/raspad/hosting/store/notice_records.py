"""The old name, until its users have moved."""

from raspad.hosting.store.tables.notices import *  # noqa

Topic = NoticeTopic  # noqa
