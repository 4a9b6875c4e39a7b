"""Diplomacy Points (§5), and the limits on what neutral units may be ordered to do (§9)."""
