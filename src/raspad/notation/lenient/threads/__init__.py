"""Whose line it is, in a pasted chat, forum or mail thread."""
