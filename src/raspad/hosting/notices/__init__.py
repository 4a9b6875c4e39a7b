"""Tells people of their games by push, e-mail and Discord."""
