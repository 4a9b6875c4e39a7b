"""Draws the geographic board."""
