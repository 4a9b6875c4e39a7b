"""Resolves simultaneous orders, on any board and on the Favor Map. It knows no province or power by name."""
