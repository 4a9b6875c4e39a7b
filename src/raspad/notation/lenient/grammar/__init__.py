"""The hobby's ways to write an order, from a line's tokens to an order value."""
