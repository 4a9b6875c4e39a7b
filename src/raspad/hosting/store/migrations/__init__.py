"""The SQL scripts that build the database. `N.sql` takes it from schema N - 1 to schema N."""

from importlib.resources import files

LATEST_SCHEMA = 3
MIGRATIONS = tuple((files(__name__) / f"{number}.sql").read_text("utf-8") for number in range(1, LATEST_SCHEMA + 1))
