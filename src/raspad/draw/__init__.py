"""Positions and public reports to pictures. Nothing here is ever handed a vote or an unjudged order."""
