"""The old name, until its users have moved."""

from raspad.hosting.lobby.create import add_solo as start

__all__ = ["start"]
