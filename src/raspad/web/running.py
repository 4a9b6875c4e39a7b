"""Runs the app until it is told to stop."""

import socket

import uvicorn
from fastapi import FastAPI

from raspad.web.changes import Changes


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, changes: Changes) -> None:
        super().__init__(config)
        self._changes = changes

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._changes.dismiss_all()
        await super().shutdown(sockets)


def run(app: FastAPI, listener: socket.socket) -> None:
    config = uvicorn.Config(app, log_level="warning", access_log=False, server_header=False, timeout_keep_alive=30)
    _Server(config, app.state.changes).run([listener])
