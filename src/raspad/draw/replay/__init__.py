"""Makes one web page that steps through a game."""
