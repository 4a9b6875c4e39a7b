"""Messages and proposals between seats."""
