"""Describes a game's clock to one visitor: the deadline, any pause, and what the players want of a break."""

from pydantic import Field

from raspad.hosting.face.replies import FaceModel
from raspad.hosting.game import clock, seats
from raspad.hosting.game.clock import breaks
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.settings import Settings
from raspad.hosting.stage import PauseReason

_PAUSE_WORDS = {
    PauseReason.GM: "Paused by the GM",
    PauseReason.HELD: "Paused until the GM resumes the game",
    PauseReason.BREAK: "On a break",
    PauseReason.NO_ANSWER: "Nobody sent orders, so the game is paused until someone does",
}


class PauseReply(FaceModel):
    reason: PauseReason
    words: str = Field(description="The reason, for a player. If it has an end, 'until' and that time can follow")
    until: float | None = Field(description="When it ends by itself, if it does")


class BreakRequestReply(FaceModel):
    until: float
    seats: list[str] = Field(description="Those that want a break until then; the first of them asked for it")
    awaited: list[str] = Field(description="The deciders that have not agreed to a break this long")


class BreaksReply(FaceModel):
    deciders: list[str] = Field(description="The seats that must all agree, each by its first power")
    requests: list[BreakRequestReply] = Field(description="The shortest first")
    play_on: list[str] = Field(description="The seats that want no break, or no more of this one")


class ClockState(FaceModel):
    now: float = Field(description="The server's clock, in seconds since 1970, as is the deadline")
    deadline: float | None
    paused: bool
    pause: PauseReply | None = Field(description="Why the clock is stopped, if it is")
    breaks: BreaksReply | None = Field(description="Null unless the game is being played")
    time_left: float | None = Field(description="While paused: seconds to the deadline, less than 0 in grace")
    deadline_on_resuming: float | None = Field(description="While paused: what resuming now would make the deadline")
    absent_until: float | None = Field(description="In retreats: when the wait ends for those who missed the moves")
    closed_in_grace: list[str] = Field(description="Your powers that cannot order now, since only late players may")
    settings: Settings
    settings_version: int = Field(description="Rises whenever the settings change")


def clock_state(hosted: HostedGame, visitor: Visitor) -> ClockState:
    has_clock = clock.has_clock(hosted)
    is_stopped = has_clock and hosted.stage.is_paused
    return ClockState(
        now=hosted.now,
        deadline=hosted.record.deadline if has_clock else None,
        paused=hosted.stage.is_paused,
        pause=_pause(hosted) if has_clock else None,
        breaks=_breaks(hosted) if has_clock else None,
        time_left=clock.time_left(hosted) if is_stopped else None,
        deadline_on_resuming=clock.deadline_on_resuming(hosted) if is_stopped else None,
        absent_until=clock.short_wait_end(hosted) if clock.is_running(hosted) else None,
        closed_in_grace=[power for power in visitor.powers if clock.is_closed_to(hosted, power)],
        settings=Settings.model_validate(hosted.settings.model_dump()),  # so that none is left out as unset
        settings_version=hosted.record.settings_version,
    )


def _pause(hosted: HostedGame) -> PauseReply | None:
    reason = hosted.stage.pause_reason
    if reason is None:
        return None
    words, until = _PAUSE_WORDS[reason], hosted.stage.paused_until
    if reason == PauseReason.NO_ANSWER and until is not None:
        words += ", or"
    return PauseReply(reason=reason, words=words, until=until)


def _breaks(hosted: HostedGame) -> BreaksReply:
    wanted = breaks.requests(hosted)
    deciders = [seat.power for seat in seats.present_people(hosted)]
    return BreaksReply(
        deciders=deciders,
        requests=[
            BreakRequestReply(
                until=until,
                seats=[seat for seat in wanted if wanted[seat] == until],
                awaited=[seat for seat in deciders if wanted.get(seat, 0) < until],
            )
            for until in sorted(set(wanted.values()))
        ],
        play_on=[seat for seat, wish in breaks.wishes(hosted).items() if wish == breaks.PLAY_ON],
    )
