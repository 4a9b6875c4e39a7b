"""Judging a hosted game, taking it back, and forecasting a command."""
