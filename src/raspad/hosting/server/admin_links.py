"""The admin's links. A used one lasts until it is revoked; an unused one expires at the next start."""

from contextlib import suppress

from raspad.hosting.game.links import hashed, new_secret
from raspad.hosting.refusals import DiskFullError
from raspad.hosting.server import receipts
from raspad.hosting.store.database import Database

# Counted apart, so that making many links does not sign the admin out.
MOST_USED_LINKS = 10
MOST_UNUSED_LINKS = 10


class AdminLinks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def note_start(self, url: str) -> None:
        """Expire the unused links, which may lie in a log, and remember the server's address."""
        with suppress(DiskFullError), self._database.writing(lock_at_once=True) as repository:
            repository.admin.expire_unused_links()
            repository.admin.save_server_address(url)

    def server_address(self) -> str | None:
        """Where the server was reached at its last start, if that is known."""
        with self._database.reading() as repository:
            return repository.admin.server_address()

    def issue(self, *, awaits_start: bool = False) -> str:
        """Make a link, and return its secret. With `awaits_start`, it survives the next start though unused."""
        secret = new_secret()
        with self._database.writing(lock_at_once=True) as repository:
            repository.admin.add_link(hashed(secret), awaits_start=awaits_start)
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
        """Revoke all other links, and return how many there were."""
        with self._database.writing(lock_at_once=True) as repository:
            revoked = repository.admin.delete_links_but(hashed(secret))
            receipts.record(repository)
        return revoked
