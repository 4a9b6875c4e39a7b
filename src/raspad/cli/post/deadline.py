"""The command that sets when a phase's orders are due (§2.1.1)."""

from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

import click

from raspad import Game, RaspadError
from raspad.cli.common import changing, example, game_argument
from raspad.cli.terminal import say
from raspad.game.present import state_of
from raspad.model.deadline import Deadline, in_zone

YEARS = range(1970, 9999)  # those that every zone can convert


@click.command(epilog=example('deadline game.json "2027-05-06 19:00" --zone Europe/Warsaw'))
@game_argument
@click.argument("when", metavar="[WHEN]", required=False, type=click.DateTime(["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"]))
@click.option("--zone", metavar="ZONE", help="Such as Europe/Warsaw or UTC. By default, that of the last deadline.")
@click.option("--clear", is_flag=True, help="Remove the deadline.")
def deadline(path: Path, when: datetime | None, zone: str | None, clear: bool) -> None:
    """Set this phase's deadline, or show it. `status`, the post and the letters show it until the phase is judged."""
    if when and clear:
        raise click.UsageError("give either a time or --clear")
    if zone and not when:
        raise click.UsageError('--zone goes with a time, such as "2027-05-06 19:00"')
    if when or clear:
        with changing(path) as game:
            game.set_deadline(_local_time(when, _zone(game, zone)) if when else None)
    else:
        game = Game.load(path)
    title = game.variant.title(game.position.phase)
    say(
        f"The deadline for {title} is {deadline_words(game.deadline)}."
        if game.deadline
        else f"{title} has no deadline."
    )


def deadline_words(due: Deadline) -> str:
    return f"{due}, which has passed" if has_passed(due) else str(due)


def has_passed(due: Deadline) -> bool:
    return due.at <= datetime.now(UTC)


def _zone(game: Game, wanted: str | None) -> ZoneInfo:
    if wanted is None:
        last = state_of(game).deadline
        if last is None:
            raise RaspadError("say whose clock that time is on: add --zone Europe/Warsaw, for example, or --zone UTC")
        wanted = last.zone
    for name in available_timezones():
        if name.casefold() == wanted.strip().casefold():
            return ZoneInfo(name)
    raise RaspadError(f"{wanted[:60]!r} is not a time zone; write one such as Europe/Warsaw, America/New_York or UTC")


def _local_time(when: datetime, zone: ZoneInfo) -> datetime:
    if when.year not in YEARS:
        raise RaspadError(f"a deadline's year must be from {YEARS[0]} to {YEARS[-1]}")
    return in_zone(when, zone)


COMMANDS = (deadline,)
