"""The admin's links. Each lasts, across restarts, until it is revoked."""

from contextlib import suppress

from raspad.hosting.database import Database
from raspad.hosting.links import hashed, new_secret
from raspad.hosting.refusals import DiskFullError

# Counted apart, so that a run of restarts does not sign the admin out.
MOST_USED_LINKS = 10
MOST_UNUSED_LINKS = 10


class AdminLinks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def issue(self) -> str:
        """Returns the new link's secret."""
        secret = new_secret()
        with self._database.writing(lock_at_once=True) as repository:
            repository.admin.add_link(hashed(secret))
            repository.admin.keep_newest_links(used=False, keep=MOST_UNUSED_LINKS)
        return secret

    def admits(self, secret: str) -> bool:
        """Whether this is an admin's link. Its first use is noted, unless the disk is full."""
        with self._database.reading() as repository:
            used = repository.admin.link_is_used(hashed(secret))
        if used is None:
            return False
        if not used:
            with suppress(DiskFullError), self._database.writing(lock_at_once=True) as repository:
                repository.admin.mark_link_used(hashed(secret))
                repository.admin.keep_newest_links(used=True, keep=MOST_USED_LINKS)
        return True

    def revoke_all_but(self, secret: str) -> int:
        """Returns how many links died."""
        with self._database.writing(lock_at_once=True) as repository:
            return repository.admin.delete_links_but(hashed(secret))
