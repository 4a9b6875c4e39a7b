"""Draws positions and public reports. Only `plan` is ever given a vote or an unjudged order."""
