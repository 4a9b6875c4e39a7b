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

    from raspad.web.app import create_app
    from raspad.web.host import Host

    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise RaspadError(f"cannot listen on {host} port {port}: {error.strerror}; try another --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    games = Host(data)
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    click.echo(f"Raspad keeps its games in {data}. Open this admin link, and keep it to yourself:")
    click.echo(f"  http://{shown}:{listener.getsockname()[1]}/#{games.new_admin_secret()}")
    config = uvicorn.Config(
        create_app(games), log_level="warning", access_log=False, server_header=False, timeout_keep_alive=30
    )
    uvicorn.Server(config).run([listener])


COMMANDS = (serve,)
