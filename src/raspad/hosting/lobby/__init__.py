"""Creating a game, filling its seats, and archiving it."""
