"""The `raspad` command. Each module has the commands for one task; they parse, call the library, and print."""

import io
import os
import sys

import click

from raspad import RaspadError, __version__
from raspad.cli import boards, demo, pictures, remote, rules, saved_games, simulate
from raspad.cli.build import build_in_use
from raspad.cli.post import deadline, judge, new, publish, referee, roster, status, submit, view
from raspad.cli.server import serve
from raspad.cli.terminal import say


@click.group(
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="\b\nExample:\n  raspad new game.json\n  raspad submit game.json orders.txt\n  raspad judge game.json",
)
@click.version_option(f"{__version__} ({build_in_use()} build)", prog_name="raspad")
def raspad() -> None:
    """Judge and host games of Dissolution and classic Diplomacy."""


for module in (
    new,
    submit,
    status,
    deadline,
    judge,
    view,
    publish,
    roster,
    pictures,
    referee,
    rules,
    boards,
    demo,
    simulate,
    saved_games,
    serve,
    remote,
):
    for command in module.COMMANDS:
        raspad.add_command(command)


def main(args: list[str] | None = None) -> None:
    """Run the command. Exit with 0 when done, 1 when refused and 2 for wrong usage; never with a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        raspad(args, prog_name="raspad")
    except RaspadError as error:
        _stop(str(error))
    except OSError as error:
        _stop(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except Exception as error:
        if os.environ.get("RASPAD_DEBUG"):
            raise
        _stop(f"Raspad met a fault of its own ({error!r}). Set RASPAD_DEBUG=1 for details, and please report it.")


def _stop(message: str) -> None:
    say(*f"Error: {message}".split("\n"), aside=True)
    sys.exit(1)
