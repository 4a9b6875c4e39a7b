"""The queries and records of each table. No row leaves this package."""
