"""The SQLite database: its schema, its tables and their records, and a cache of each game's present."""
