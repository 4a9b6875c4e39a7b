"""The orders that a power has on file, and changes to them."""
