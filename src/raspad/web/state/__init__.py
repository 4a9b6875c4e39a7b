"""The state of a game that pages and bots follow."""
