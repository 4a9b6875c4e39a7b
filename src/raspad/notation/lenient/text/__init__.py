"""What surrounds the orders and is known to be harmless: markup, headings and courtesies."""
