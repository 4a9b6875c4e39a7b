"""What anyone may do with an open game.

A visit lasts for one transaction. It hands out no stored record, and no secret but the visitor's own.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import update_wrapper
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from raspad import Game
from raspad.advice.borders import BorderDoubt
from raspad.hosting.bots import suggestions
from raspad.hosting.face.replies import (
    ChannelReply,
    ConversationReply,
    EventReply,
    PastPhaseReply,
    PressReply,
    ProposedLineReply,
    channel_reply,
    conversation_reply,
    event_reply,
    message_reply,
    proposed_line_reply,
)
from raspad.hosting.face.state import state_for
from raspad.hosting.game import channel_owners, seats, typed_messages
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.game.public_copy import without_secrets
from raspad.hosting.host import Host
from raspad.hosting.lobby import joiners
from raspad.hosting.notices import channels
from raspad.hosting.notices.senders.push_keys import BrowserKeys
from raspad.hosting.press import messages, proposals
from raspad.hosting.settings_words import settings_summary
from raspad.hosting.store.tables.notices import NoticeTopic
from raspad.hosting.store.tables.press import PressPage
from raspad.judge.situation import Situation
from raspad.model.events import ResultKind
from raspad.model.lines import Line
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.report.report import Report
from raspad.report.schema import VoteRow
from raspad.variants.position_data import read_position

P = ParamSpec("P")
R = TypeVar("R")


def as_visitor(action: Callable[Concatenate[HostedGame, Visitor, P], R]) -> Callable[Concatenate["Visit", P], R]:
    """Make a function of a game and a visitor into a method of a visit."""

    def method(visit: "Visit", /, *args: P.args, **kwargs: P.kwargs) -> R:
        return action(visit._hosted, visit.visitor, *args, **kwargs)

    return update_wrapper(method, action)


def on_game(action: Callable[Concatenate[HostedGame, P], R]) -> Callable[Concatenate["Visit", P], R]:
    """Make a function of a game into a method of a visit."""

    def method(visit: "Visit", /, *args: P.args, **kwargs: P.kwargs) -> R:
        return action(visit._hosted, *args, **kwargs)

    return update_wrapper(method, action)


class JudgedPhase(NamedTuple):
    """A judged phase, as one visitor may see it."""

    before: Situation
    start: Position  # the game's first, from which the Favor Map shows the changes
    report: Report | None
    votes: Sequence[VoteRow]  # empty unless they have been revealed
    border_doubts: Sequence[BorderDoubt] | None  # for the GM


class ProposedPart(NamedTuple):
    """One power's part of a proposal."""

    lines: list[Line]  # those that would stand
    shown: list[ProposedLineReply]  # the same lines, in words
    left_out: list[str]


class Visit:
    """A game as anyone may use it, with a link or without."""

    def __init__(self, host: Host, hosted: HostedGame, visitor: Visitor) -> None:
        self._host = host
        self._hosted = hosted
        self.visitor = visitor
        self.id = hosted.id
        self.name = hosted.record.name
        self.version = hosted.record.version  # as the visit began; it rises whenever the position changes
        self.votes_are_revealed = hosted.stage.revealed

    # The present. Each loads the game, so a damaged one is refused only when it is needed.

    state = as_visitor(state_for)
    require_phase = on_game(HostedGame.require_phase)
    require_version = on_game(HostedGame.require_version)

    @property
    def variant(self) -> Variant:
        return self._hosted.variant

    @property
    def situation(self) -> Situation:
        return self._hosted.present().situation

    @property
    def start(self) -> Position:
        """The game's first position."""
        return self._hosted.summary.start

    @property
    def sides(self) -> Sequence[Sequence[str]]:
        """The powers that are played from each seat."""
        return self._hosted.summary.sides

    def settings_in_words(self) -> dict[str, str]:
        """Describe the game's settings to a player, under headings."""
        hosted = self._hosted
        return settings_summary(
            hosted.settings,
            has_favor_map=self.variant.favor_map is not None,
            has_bots=hosted.stage.in_lobby or any(seat.is_bot for seat in hosted.seats.values()),
            may_suggest=suggestions.are_allowed(hosted),
        )

    def sandbox(self, position: Mapping[str, Any] | None = None) -> Game:
        """Make a game with no secrets to try orders in, at the present position or the one given."""
        variant = self.variant.as_known(self._hosted.phase)
        return Game.trial(variant, self.situation.position if position is None else read_position(variant, position))

    # The past

    def judged_phases(self) -> list[PastPhaseReply]:
        has_dp = self.variant.dp is not None
        return [
            PastPhaseReply(phase=str(step.phase), title=step.title, takes_votes=has_dp and step.phase.is_movement)
            for step in self._hosted.repository.history.outline(self.id)
            if step.is_judged
        ]

    def judged_phase(self, phase: str) -> JudgedPhase:
        step = self._hosted.judged_phase(phase)
        return JudgedPhase(
            Situation(step.variant, step.position),
            self.start,
            step.report,
            step.votes() if self.votes_are_revealed else (),
            step.border_doubts() if self.visitor.is_gm else None,
        )

    def past_orders(self, phase: str) -> dict[str, str]:
        """Write out each power's orders in a judged phase, with the visitor's own votes, or all if revealed.

        The orders come from the public report, so that no remark or spare order gets out.
        """
        step = self._hosted.judged_phase(phase)
        published = step.published()
        lines: dict[str, list[str]] = {power: [] for power in step.variant.players}
        for row in published.report["orders"]:
            if row["power"] in lines and row["result"] != ResultKind.ILLEGAL:
                lines[row["power"]].append(row["order"])
        for vote in published.votes:
            if self.votes_are_revealed or vote["power"] in self.visitor.powers:
                lines[vote["power"]].append(f"{vote['points']}: {vote['order']}")
        return {power: "\n".join(texts) for power, texts in lines.items() if texts}

    last_report_of_each_year = on_game(HostedGame.last_report_of_each_year)

    def map_svg(self, phase: str | None, *, favor: bool = False) -> str:
        """Draw the board or the Favor Map, for a judged phase or as it now stands."""
        return self._hosted.map_view(phase).svg(favor=favor)

    def replay(self) -> str:
        """Write the page that replays the game. It has the votes once they are revealed."""
        return self._hosted.whole().replay(votes=self.votes_are_revealed)

    def public_file(self, *, picture: bool) -> str:
        """Write a game file that has every report and no secret."""
        return without_secrets(self._hosted.whole(), picture=picture).to_json()

    def events(self, after: int = 0) -> list[EventReply]:
        """List the public log, oldest first, from the event after this one."""
        return [event_reply(event) for event in self._hosted.repository.events.after(self.id, after)]

    # The lobby. Each needs an invitation, or the link given on joining.

    join = as_visitor(joiners.join)
    leave_lobby = as_visitor(joiners.leave)
    change_wishes = as_visitor(joiners.change_wishes)

    # For someone who came from Discord

    new_link = as_visitor(seats.new_link)
    claim_message = on_game(typed_messages.claim)

    # The press

    def read_press(self, page: PressPage) -> list[PressReply]:
        """List the public messages and the visitor's own, oldest first."""
        hosted, reader = self._hosted, self.visitor
        return [message_reply(hosted, reader, entry) for entry in messages.inbox(hosted, reader, page)]

    def conversations(self) -> list[ConversationReply]:
        hosted, reader = self._hosted, self.visitor
        return [conversation_reply(hosted, reader, each) for each in messages.conversations(hosted, reader)]

    def read_proposal(self, phase: str, texts: Mapping[str, str]) -> dict[str, ProposedPart]:
        """Read each power's part of a proposal back. Nothing is kept, and nobody is told."""
        self._hosted.require_phase(phase)
        game = Game(self.variant, self.situation.position)
        parts = {}
        for power, back in proposals.read_parts(game, texts).items():
            lines = proposals.sound_lines(power, back)
            shown = [proposed_line_reply(line) for line in proposals.proposed_lines(game, back, lines)]
            parts[power] = ProposedPart(lines, shown, left_out=[line.text for line in back.lines if line.fault])
        return parts

    # Notices. A channel belongs to a player, the GM, or someone in the lobby.

    require_own_link = as_visitor(channel_owners.require_holder)
    remove_channel = as_visitor(channels.remove)
    send_test_notice = as_visitor(channels.send_test)

    def own_channels(self) -> list[ChannelReply]:
        """List the visitor's own channels. A spectator has none."""
        hosted, visitor = self._hosted, self.visitor
        own = channels.own(hosted, visitor) if channel_owners.holder_for(hosted, visitor) else []
        return [channel_reply(channel) for channel in own]

    def add_device(
        self, endpoint: str, keys: BrowserKeys, topics: Iterable[NoticeTopic], label: str, zone: str | None
    ) -> ChannelReply:
        return channel_reply(channels.add_device(self._hosted, self.visitor, endpoint, keys, topics, label, zone))

    def set_mail(self, address: str, topics: Iterable[NoticeTopic], zone: str | None) -> ChannelReply:
        config = self._host.notice_config
        return channel_reply(channels.set_mail(self._hosted, self.visitor, config, address, topics, zone))

    def choose_topics(self, channel_id: int, topics: Iterable[NoticeTopic]) -> ChannelReply:
        return channel_reply(channels.choose_topics(self._hosted, self.visitor, channel_id, topics))

    def send_link_again(self, address: str) -> None:
        """Mail a link to whoever has confirmed this address in this game."""
        channels.send_link_again(self._hosted, self._host.notice_config, address)
