"""Positions and public reports to pictures. Only `plan` is ever handed a vote or an unjudged order."""
