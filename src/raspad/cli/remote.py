"""The commands that play one seat of a hosted game. Their libraries are imported late, so that others start quickly."""

from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import click

from raspad import RaspadError
from raspad.cli.common import example
from raspad.cli.terminal import say

LINK_VARIABLE = "RASPAD_LINK"
ROUNDS = 6
MOST_ROUNDS = 100
WAIT = 300
LONGEST_WAIT = 7 * 24 * 3600
TOKENS = 2_000_000

link_argument = click.argument("link", envvar=LINK_VARIABLE, required=False)


def _required(link: str | None) -> str:
    if not link:
        raise click.UsageError(f"give the seat's private link, as LINK or in {LINK_VARIABLE}")
    return link


@click.command(epilog=example("agent 'https://example.org/games/ID#SECRET' --bot bargainer", "agent --bot llm:MODEL"))
@link_argument
@click.option(
    "--bot", "name", default="bargainer", show_default=True, metavar="BOT", help="As simulate --field names it."
)
@click.option(
    "--rounds",
    type=click.IntRange(0, MOST_ROUNDS),
    default=ROUNDS,
    show_default=True,
    help="The most times that the bot talks in a phase.",
)
@click.option(
    "--wait",
    type=click.IntRange(0, LONGEST_WAIT),
    default=WAIT,
    show_default=True,
    metavar="SECONDS",
    help="How long it waits for a reply before it is Ready.",
)
@click.option(
    "--tokens",
    type=click.IntRange(min=1),
    default=TOKENS,
    show_default=True,
    help="It stops once a language model has used so many in this game.",
)
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    default="raspad-agent",
    show_default=True,
    metavar="DIR",
    help="Where a model's prompts, notes and count of tokens are kept.",
)
def agent(link: str | None, name: str, rounds: int, wait: int, tokens: int, keep: Path) -> None:
    """Have a bot play a hosted seat, with press, until the game ends. The table is told.

    LINK is the seat's private link. Others on this computer can see a command line, so prefer RASPAD_LINK.
    """
    from raspad.cli.own_bots import find_bot, shown_name
    from raspad.remote.agent import Agent, Pace
    from raspad.remote.client import SeatClient

    with closing(SeatClient(_required(link))) as client:
        found = find_bot(name)
        bot = found() if isinstance(found, type) else found
        say(Agent(client, bot, shown_name(name), Pace(rounds, wait), tokens, keep, say).play())


@click.command(epilog=example("mcp 'https://example.org/games/ID#SECRET'"))
@link_argument
def mcp(link: str | None) -> None:
    """Give an assistant a hosted seat, as an MCP server on standard input and output. The table is told.

    LINK is the seat's private link. Others on this computer can see a command line, so prefer RASPAD_LINK.
    """
    if not find_spec("mcp"):
        raise RaspadError("raspad mcp needs the extra `llm`. In Raspad's folder: pip install '.[llm]'")
    from raspad.remote.assistant.server import server_for
    from raspad.remote.client import SeatClient

    with closing(SeatClient(_required(link))) as client:
        server_for(client).run()


COMMANDS = (agent, mcp)
