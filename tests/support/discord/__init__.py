"""Stand-ins for Discord, and games set up in them."""
