"""Hosts games on the web."""

import os
import socket
import sys
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from raspad import RaspadError
from raspad.cli.common import FILE, FOLDER, example
from raspad.cli.server import discord_option, notice_options, visitor_options
from raspad.cli.terminal import say
from raspad.report.standings import count

if TYPE_CHECKING:
    from raspad.web.proxies import Network

# How long, in seconds, a thread that is judging may keep a request waiting. A poll waits this long again
# after each row that it reads, so Python's own 0.005 is far too slow.
SWITCH_INTERVAL = 0.0002
MOST_WORKERS_BY_DEFAULT = 4
USUAL_HOST, USUAL_PORT = "127.0.0.1", 8000


_data = click.option(
    "--data", type=FOLDER, default="raspad-data", show_default=True, metavar="DIR", help="Where games are kept."
)


@click.command(
    params=[*notice_options.OPTIONS, *visitor_options.OPTIONS],
    epilog=example("serve", "serve --port 8080 --data /srv/raspad"),
)
@click.option("--host", default=USUAL_HOST, show_default=True, help="Where to listen. 0.0.0.0 lets phones in.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=USUAL_PORT, show_default=True, metavar="N", help="0 picks one."
)
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    default=min(os.cpu_count() or 1, MOST_WORKERS_BY_DEFAULT),
    metavar="N",
    help=f"Processes for bots to think in.  [default: one for each core, up to {MOST_WORKERS_BY_DEFAULT}]",
)
@click.option(
    "--trusted-proxy",
    "proxies",
    type=ip_network,
    multiple=True,
    metavar="ADDRESS",
    help="Believe X-Forwarded-For from this proxy, or network such as 172.18.0.0/16, as from 127.0.0.1 and ::1.",
)
@discord_option.OPTION
@_data
def serve(
    host: str, port: int, workers: int, proxies: tuple["Network", ...], with_discord: bool, data: Path, **options: Any
) -> None:
    """Host games on the web. At a first start, or in a terminal, it prints the admin link that starts a game."""
    from raspad.cli.server.network import reachable_at
    from raspad.hosting import Host, WorkerProcess, has_database, lock_folder
    from raspad.web.app import create_app
    from raspad.web.running import run

    notice_config = notice_options.notice_config(options)
    discord_token = discord_option.take_token(with_discord)
    with lock_folder(data), _listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        addresses = reachable_at(bound if ip_address(bound).is_unspecified else host)
        url, *other_urls = [_url(address, port) for address in addresses]
        is_first_start = not has_database(data)
        games = Host(data, notice_config=notice_config, workers=[WorkerProcess() for _ in range(workers)])
        games.admin_links.note_start(notice_config.public_url or url)
        app = create_app(games, beside=discord_option.bot_for(games, discord_token))
        visitor_options.apply(app, options)
        sys.setswitchinterval(SWITCH_INTERVAL)
        if is_first_start or sys.stdout.isatty():  # any other output is likely to be kept in a log
            click.echo(f"Raspad keeps its games in {data}. Open this admin link, and keep it to yourself:")
            click.echo(f"  {url}/#{games.new_admin_secret()}")
        else:
            click.echo(f"Raspad keeps its games in {data}. `raspad admin-link` gives an admin link. It listens at:")
            click.echo(f"  {url}/")
        if other_urls:
            click.echo(f"It also listens at {', '.join(other_urls)}.")
        if other_urls or not (ip_address(bound).is_loopback or ip_address(bound).is_unspecified):
            _show_to_phones(f"{(notice_config.public_url or url).rstrip('/')}/")
        run(app, listener, proxies)


def _show_to_phones(front_page: str) -> None:
    """Print the front page's QR code. Friends scan it, so it never holds the admin's secret."""
    from raspad.cli.server.network import qr_code

    click.echo(f"\nAnyone may scan this. It opens the front page, {front_page}, and is not the admin link:")
    click.echo(qr_code(front_page))


@click.command("admin-link", epilog=example("admin-link", "admin-link --data /srv/raspad"))
@_data
def admin_link(data: Path) -> None:
    """Print a new admin link, whether or not the server runs. Unless it is opened, it dies when the server restarts."""
    from raspad.hosting import new_admin_link

    click.echo(new_admin_link(data, f"http://{USUAL_HOST}:{USUAL_PORT}"))


@click.command(epilog=example("backup monday.sqlite3", "backup monday.sqlite3 --data /srv/raspad"))
@click.argument("file", type=FILE)
@_data
def backup(file: Path, data: Path) -> None:
    """Copy a server's games to FILE. It is safe while the server runs, and never overwrites a file."""
    from raspad.hosting import back_up

    say(f"Copied {count(back_up(data, file), 'game')} to {file}. It holds every secret order and message.")


def _listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if _is_ipv6(address) else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family)
    except OSError as error:
        raise RaspadError(f"cannot listen on {address} port {port}: {error.strerror}; try another --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if _is_ipv6(address) else f"http://{address}:{port}"


def _is_ipv6(address: str) -> bool:
    return ":" in address


COMMANDS = (serve, admin_link, backup)
