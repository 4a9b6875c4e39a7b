"""Bots in hosted seats, and the workers that run them."""
