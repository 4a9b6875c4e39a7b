"""The game host: a thin shell over Game. No rule of the game lives here."""
