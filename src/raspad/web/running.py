"""Runs the app until it is told to stop."""

import gc
import socket
import sys
from collections.abc import Sequence

import uvicorn
from fastapi import FastAPI

from raspad.web.proxies import Network, Proxies
from raspad.web.state.changes import MOST_WAITS, Changes

OPEN_FILES = 2 * MOST_WAITS  # a page has a connection that waits, and one that asks
# Every request stands still while the garbage collector runs. Left to itself, it starts in the requests that do the
# most, and by then each waiting page has left it new objects. So the server runs it, often and briefly.
COLLECTOR_THRESHOLDS = (20_000, 20, 1_000_000)  # it starts by itself only in a long request, and never in full
TICKS_BETWEEN_FULL_COLLECTIONS = 6000  # ten minutes; this one looks through every game in memory


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, changes: Changes) -> None:
        super().__init__(config)
        self._changes = changes

    async def on_tick(self, counter: int) -> bool:
        gc.collect(1 if counter % TICKS_BETWEEN_FULL_COLLECTIONS else 2)
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._changes.dismiss_all()
        await super().shutdown(sockets)


def _allow_open_files() -> None:
    """Raise the limit on open files, which is often 1,024 or less, as far as the system allows."""
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if ceiling == resource.RLIM_INFINITY else min(OPEN_FILES, ceiling)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))


def run(app: FastAPI, listener: socket.socket, trusted_proxies: Sequence[Network] = ()) -> None:
    _allow_open_files()
    gc.set_threshold(*COLLECTOR_THRESHOLDS)
    gc.freeze()  # the modules and the app last as long as the server
    config = uvicorn.Config(
        Proxies(app, trusted_proxies),
        proxy_headers=False,
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_keep_alive=30,
    )
    _Server(config, app.state.changes).run([listener])
