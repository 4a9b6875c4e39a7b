"""Immutable values that every other layer shares. Nothing here imports the rest of Raspad."""
