"""Text to orders, and orders to text."""
