"""What belongs to the server as a whole, and not to one game."""
