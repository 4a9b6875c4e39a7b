"""Gives private advice to one player, from public facts and that player's own orders alone."""
