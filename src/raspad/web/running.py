"""Runs the app until it is told to stop."""

import socket
from collections.abc import Sequence

import uvicorn
from fastapi import FastAPI

from raspad.web.proxies import Network, Proxies
from raspad.web.state.changes import Changes


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, changes: Changes) -> None:
        super().__init__(config)
        self._changes = changes

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._changes.dismiss_all()
        await super().shutdown(sockets)


def run(app: FastAPI, listener: socket.socket, trusted_proxies: Sequence[Network] = ()) -> None:
    config = uvicorn.Config(
        Proxies(app, trusted_proxies),
        proxy_headers=False,
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_keep_alive=30,
    )
    _Server(config, app.state.changes).run([listener])
