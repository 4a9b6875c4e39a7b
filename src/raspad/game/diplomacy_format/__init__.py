"""Classic games in the saved-game JSON of the `diplomacy` package, both ways."""
