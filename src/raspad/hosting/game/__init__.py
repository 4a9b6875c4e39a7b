"""One hosted game: its seats, clock, orders, draw votes and log."""
