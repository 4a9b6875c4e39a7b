"""The commands that run a server, and their options."""
