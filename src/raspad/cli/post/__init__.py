"""The commands that run a game by post, from its file."""
