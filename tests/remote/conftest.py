import socket
import threading

import pytest
import uvicorn

from raspad.remote.client import SeatClient
from tests.support.hosting import LocalSite


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A server on loopback whose clock the test turns. `site.seat(game, who)` is a client for that link."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    site, clients = LocalSite(tmp_path / "server"), []
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"

        def seat(game, who, **options):
            clients.append(SeatClient(site.link(game, who), **options))
            return clients[-1]

        site.link = lambda game, who: f"{url}/games/{game.made['id']}#{game.tokens[who]}"
        site.seat = seat
        server = uvicorn.Server(uvicorn.Config(site.app, lifespan="off", log_config=None))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield site
        for client in clients:
            client.close()
        server.should_exit = True
        thread.join()
