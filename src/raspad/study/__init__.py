"""Adds many games up into a study: its figures, and what a designer can conclude from them."""
