"""Draws the Favor Map."""
