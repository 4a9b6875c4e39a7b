"""One hosted game: its seats, clock, orders, endings and log."""
