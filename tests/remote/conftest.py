import socket
import threading

import pytest
import uvicorn

from raspad.remote.client import SeatClient
from tests.support.hosting import LocalSite


class Port:
    """Passes each request to the present test's `app`. One is shared, since a server is slow to stop."""

    async def __call__(self, scope, receive, send):
        await self.app(scope, receive, send)


@pytest.fixture(scope="package")
def port():
    port = Port()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        server = uvicorn.Server(uvicorn.Config(port, lifespan="off", log_config=None))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield port
        server.should_exit = True
        thread.join()


@pytest.fixture
def site(port, tmp_path, monkeypatch):
    """A server on loopback whose clock the test turns. `site.seat(game, who)` is a client for that link."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    site, clients = LocalSite(tmp_path / "server"), []

    def seat(game, who, **options):
        clients.append(SeatClient(site.link(game, who), **options))
        return clients[-1]

    port.app, site.seat, site.keep = site.app, seat, tmp_path / "kept"
    site.link = lambda game, who: f"{port.url}/games/{game.made['id']}#{game.tokens[who]}"
    yield site
    for client in clients:
        client.close()
