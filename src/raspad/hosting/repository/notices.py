"""Who is to be told of what, and the outbox."""

from raspad.hosting.repository.queries import Queries

SCHEMA_2 = ""


class NoticeQueries(Queries):
    pass
