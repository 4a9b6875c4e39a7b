"""What concerns the server as a whole: running it, and the admin's commands."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from raspad import RaspadError
from raspad.hosting.face.replies import ChannelReply, ListedGameReply, channel_reply
from raspad.hosting.game import lost_time
from raspad.hosting.host import Host, keeping_time
from raspad.hosting.lobby import create, handovers
from raspad.hosting.lobby.create import GameRequest, NewlyHosted
from raspad.hosting.notices import dispatcher, mail_links
from raspad.hosting.refusals import DiskFullError
from raspad.hosting.server import receipts
from raspad.hosting.server.admin_links import AdminLinks
from raspad.hosting.server.receipts import KeyedCommand, Receipt
from raspad.hosting.server.request_keys import RequestKey
from raspad.hosting.store import database, folder_lock

logger = logging.getLogger("raspad")


class Admin:
    """The commands that need the admin link. Get it from `Caller.as_admin`."""

    def __init__(self, host: Host, secret: str) -> None:
        self._host = host
        self._secret = secret

    def games(self) -> list[ListedGameReply]:
        """List every game, the newest first."""
        with self._host.repository_reading() as repository:
            listed, by_visitors = repository.games.listed(), repository.admin.visitor_games()
        return [
            ListedGameReply(
                id=game.id,
                name=game.name,
                lobby=game.in_lobby,
                archived=game.archived,
                by_visitor=game.id in by_visitors,
                damage=game.damage or None,
            )
            for game in listed
        ]

    def add_game(self, wanted: GameRequest, key: str | None = None, request: bytes = b"") -> NewlyHosted:
        """Host a new game. A repeat with the same `key` and `request` gets the same game and links."""
        return create.add(self._host, wanted, None if key is None else RequestKey.of(self._secret, key, request))

    def replace_gm_link(self, game_id: str) -> str:
        """Make a new link for a game's GM, in place of the old ones. Returns its secret."""
        with self._host.writing(game_id) as hosted:
            return handovers.replace_gm_link(hosted)

    def revoke_other_links(self) -> int:
        """Stop every admin link but this one from working. Returns how many there were."""
        return self._host.admin_links.revoke_all_but(self._secret)


@contextmanager
def running(host: Host) -> Iterator[None]:
    """Run the clock, the bots and the notices for the length of the block, and then close the host."""
    playable = [game.id for game in host.games() if not (game.in_lobby or game.archived or game.damage)]
    # The clock comes first, so that lost time is given back before a bot's answer can bring on a judging.
    with keeping_time(host):
        if not host.connection.is_open:
            _pause_games_with_a_venue(host)
        with host.scheduler.running(playable), dispatcher.running(host, host.notice_config):
            yield
    host.close()


def _pause_games_with_a_venue(host: Host) -> None:
    """Pause the games whose players cannot reach a server that runs without its Discord shell."""
    with host.repository_reading() as repository:
        venues = repository.venues.all()
    for venue in venues:
        try:
            with host.writing(venue.game) as hosted:
                if lost_time.pause_for_lack_of_discord(hosted):
                    logger.warning("%r is played on Discord, so it is paused; it needs --discord", venue.name)
        except RaspadError as error:
            logger.error("game %s is played on Discord, and could not be paused: %s", venue.game, error)


def has_database(folder: Path) -> bool:
    return (folder / database.FILE_NAME).exists()


def new_admin_link(folder: Path, usual_address: str) -> str:
    """Make an admin link for the server that keeps its games in this folder, whether or not it is running."""
    database.existing_file(folder)
    with ExitStack() as held:
        try:
            held.enter_context(folder_lock.locked(folder, patience=0))
            is_stopped = True
        except folder_lock.FolderInUseError:
            is_stopped = False
        links = AdminLinks(database.Database(folder))
        return f"{links.server_address() or usual_address}/#{links.issue(awaits_start=is_stopped)}"


def earlier_try(host: Host, command: KeyedCommand) -> Receipt | None:
    """Find the receipt of a command that was already done with this key."""
    with host.repository_reading() as repository:
        return receipts.earlier_try(repository, command)


def store_reply(host: Host, command: KeyedCommand) -> None:
    """Add the reply to a command's receipt. The command is done, so a full disk is no reason to refuse it."""
    with suppress(DiskFullError), host.repository_writing(only_games=()) as repository:
        receipts.save(repository, command)


def mail_channel(host: Host, token: str) -> ChannelReply:
    """Find the channel that a link in a mail is for. Its label is the address."""
    return channel_reply(mail_links.channel_for(host, token))
