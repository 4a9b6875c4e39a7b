"""What a game's GM may do, and what the server's admin may do with a game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from raspad.hosting.face.replies import ChannelReply, SecretsReply, channel_reply
from raspad.hosting.face.visit import Visit, as_visitor, on_game
from raspad.hosting.game import absence, clock, endings, gm_access, seats, unseen
from raspad.hosting.game.clock import breaks
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.host import Host
from raspad.hosting.lobby import accounts, archive, handovers, joiners, offers
from raspad.hosting.notices import channels
from raspad.hosting.press.export import export_press
from raspad.hosting.settings import SECONDS_IN_A_MINUTE
from raspad.hosting.settings_words import changes_in_words
from raspad.hosting.store.tables.notices import NoticeTopic
from raspad.hosting.turns import judging, replacing, silence, undoing
from raspad.judge.situation import Situation


class GmCommands(Visit):
    """The GM's commands that can be forecast. None of them shows a secret, since a forecast leaves no log."""

    def __init__(self, host: Host, hosted: HostedGame, visitor: Visitor) -> None:
        seats.require_gm(visitor)
        super().__init__(host, hosted, visitor)

    undo = on_game(undoing.undo)
    reopen_orders = on_game(undoing.reopen_orders)
    reveal_votes = on_game(judging.reveal_votes)
    decide_on_break = as_visitor(breaks.ask)
    restore = on_game(archive.restore)
    archive = on_game(archive.archive)

    def edit(self, edits: str, *, version: int | None = None) -> str:
        """Correct the position or a border, unless the game has changed since `version`. Returns the log's words."""
        self.require_version(version)
        return judging.edit(self._hosted, edits)

    def end(self, winner: str | None = None, *, version: int | None = None) -> str:
        """Record a concession to `winner`, or else a draw. Returns the log's words."""
        self.require_version(version)
        return judging.end(self._hosted, by_gm=True, winner=winner)

    def pause(self, until: float | None = None) -> None:
        """Stop the clock until that time, or until the GM resumes."""
        self._hosted.require_active()
        clock.pause(self._hosted, by_gm=True, until=until)

    def resume(self) -> None:
        self._hosted.require_active()
        silence.require_someone_to_resume_for(self._hosted)
        clock.resume(self._hosted)

    def extend(self, minutes: float, phase: str | None = None) -> None:
        if phase is not None:
            self.require_phase(phase)
        clock.extend(self._hosted, minutes * SECONDS_IN_A_MINUTE)

    def set_deadline(self, deadline: float | None, phase: str) -> None:
        self.require_phase(phase)
        clock.set_deadline(self._hosted, deadline)

    def change_settings(
        self, changes: Mapping[str, Any], *, version: int | None = None, restart_clock: bool = False
    ) -> str:
        """Change the settings that are named, to values that `Settings` has checked. Returns the changes in words."""
        before = self._hosted.settings
        wanted = before.model_copy(update=changes)
        clock.change_settings(self._hosted, wanted, version=version, restart_clock=restart_clock)
        absence.review(self._hosted)
        return changes_in_words(before, self._hosted.settings)

    def offer_seat(self, power: str) -> str:
        """Make an invitation to a seat, and return its secret."""
        return offers.offer(self._hosted, self.variant.player(power))

    def start_game(self) -> None:
        """Close the lobby and deal the seats. Bots take the empty ones."""
        joiners.start(self._hosted, by_gm=True)

    def withdraw_offer(self, power: str) -> None:
        offers.withdraw(self._hosted, self.variant.player(power))

    def hand_to_account(self, power: str, account: str, name: str) -> None:
        accounts.hand_over(self._hosted, self.variant.player(power), account, name)

    def hand_over(self, power: str, *, to_bot: bool, name: str = "") -> str | None:
        """Give a seat to a bot or to a newcomer. Returns the secret of the newcomer's link."""
        power = self.variant.player(power)
        if to_bot:
            handovers.give_to_bot(self._hosted, power)
            return None
        return handovers.give_to_person(self._hosted, power, name)


class GmVisit(GmCommands):
    """A game as its GM may use it. Each look at a secret is logged."""

    export = on_game(judging.export)
    export_press = on_game(export_press)
    replace_invitation = on_game(joiners.replace_invitation)
    pin_joiner = on_game(joiners.pin)
    remove_joiner = on_game(joiners.remove)

    def replace_link(self, power: str) -> str:
        """Make a new link for a seat's player, in place of the old ones. Returns its secret."""
        return handovers.replace_link(self._hosted, self.variant.player(power))

    def set_webhook(self, url: str, topics: Iterable[NoticeTopic]) -> ChannelReply:
        return channel_reply(channels.set_webhook(self._hosted, url, topics))

    def look_at_orders(self) -> SecretsReply:
        """Show everyone's orders, votes and draw votes."""
        hosted = self._hosted
        gm_access.log_look_at_all_orders(hosted)
        texts = {power: sent.text for power, sent in hosted.orders().items()}
        return SecretsReply(
            orders=texts,
            draw=endings.for_a_draw(hosted),
            concessions=endings.concessions(hosted),
            questions=unseen.show_to_gm(hosted),
        )

    def try_edits(self, edits: Sequence[str]) -> tuple[Situation, str]:
        """Give the situation that these edits would leave, and the log's words for them. Nothing is stored."""
        game = self._hosted.recent()
        note = game.edit(*edits)
        return game.situation, note


class ManagerVisit(Visit):
    """A game as a whole, for its GM or the server's admin. Get it from `Caller.as_manager`."""

    rename = on_game(archive.rename)
    describe_replacement = on_game(replacing.describe)
    replace_game = on_game(replacing.replace_game)
    replaced_games = on_game(replacing.replaced_games)
    bring_back = on_game(replacing.bring_back)

    def set_archived(self, archived: bool) -> None:
        if archived:
            archive.archive(self._hosted)
        else:
            archive.restore(self._hosted)
