"""Hosts games on the web."""

import socket
from pathlib import Path

import click

from raspad import RaspadError
from raspad.cli.common import FOLDER, example


@click.command(epilog=example("serve", "serve --port 8080 --data /srv/raspad"))
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, metavar="N", help="0 picks one."
)
@click.option(
    "--data", type=FOLDER, default="raspad-data", show_default=True, metavar="DIR", help="Where games are kept."
)
def serve(host: str, port: int, data: Path) -> None:
    """Host games on the web. It prints the admin link, which is needed to start a game."""
    import uvicorn

    from raspad.hosting.host import Host
    from raspad.web.app import create_app

    listener = _listen(host, port)
    bound_port = listener.getsockname()[1]
    games = Host(data)
    click.echo(f"Raspad keeps its games in {data}. Open this admin link, and keep it to yourself:")
    click.echo(f"  http://{_for_a_browser(host)}:{bound_port}/#{games.new_admin_secret()}")
    config = uvicorn.Config(
        create_app(games), log_level="warning", access_log=False, server_header=False, timeout_keep_alive=30
    )
    uvicorn.Server(config).run([listener])


def _listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if _is_ipv6(address) else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family)
    except OSError as error:
        raise RaspadError(f"cannot listen on {address} port {port}: {error.strerror}; try another --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _for_a_browser(address: str) -> str:
    """A server that listens everywhere is reached on loopback."""
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    return f"[{address}]" if _is_ipv6(address) else address


def _is_ipv6(address: str) -> bool:
    return ":" in address


COMMANDS = (serve,)
