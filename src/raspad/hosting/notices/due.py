"""Works out what is due from one reader now, and by when. It holds no order, vote or question, only their kinds."""

from enum import Enum, auto
from typing import NamedTuple

from raspad.hosting.game import clock, orders, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.stage import PauseReason
from raspad.judge.favor.embassy_orders import free_embassies
from raspad.judge.phases.builds import builds_possible, disbands_owed
from raspad.judge.situation import Situation


class Role(Enum):
    PLAYER = auto()
    ABSENT = auto()
    EXILE = auto()
    GM = auto()


class Task(Enum):
    """Something that a player has to order."""

    MOVES = auto()
    VOTES = auto()  # in a movement phase, for a power that has DP and no unit
    RETREAT = auto()
    BUILD = auto()
    DISBAND = auto()
    EMBASSY = auto()


class Due(NamedTuple):
    """What is due from one reader. Only that reader may be shown it."""

    role: Role
    phase_title: str
    tasks: dict[Task, int]  # how many of each are still to be ordered
    questions: int  # open ones, about the reader's own orders
    orders_missing: bool  # the reader's own or, for the GM, anyone's
    may_vote: bool  # an exile has DP in this phase (§5.3)
    is_locked: bool  # nobody can order until the GM reopens the orders
    by: float | None  # None if there is no deadline, it has passed, or the game is paused
    is_overdue: bool  # the reader's usual time has run out, so `by` is the end of any grace
    is_paused: bool
    resumes_at: float | None
    resumes_on_answer: bool  # the game is paused because nobody answered

    @property
    def needs_reminding(self) -> bool:
        return self.role in (Role.PLAYER, Role.GM) and (self.orders_missing or self.questions > 0)

    @property
    def needs_orders_page(self) -> bool:
        return not self.is_locked and bool(self.tasks or self.questions or self.may_vote or self.role == Role.ABSENT)


def due_from(hosted: HostedGame, reader: Visitor) -> Due | None:
    """Find what is due from a player or the GM. None for anyone else, and in a game that is not being played."""
    if reader.is_spectator or not clock.has_clock(hosted):
        return None
    role, sit = _role(hosted, reader), hosted.situation
    unordered = _unordered(hosted, reader)
    by, is_overdue = _time_allowed(hosted, reader, unordered)
    may_order = [power for power in reader.powers if not clock.is_closed_to(hosted, power)]
    return Due(
        role=role,
        phase_title=hosted.variant.title(hosted.phase),
        tasks={} if reader.is_gm else _tasks(sit, unordered),
        questions=sum(orders.count_questions(hosted, power) for power in may_order),
        orders_missing=bool(unordered),
        may_vote=role == Role.EXILE and sit.is_movement and any(map(sit.allotment, may_order)),
        is_locked=hosted.stage.orders_locked,
        by=by,
        is_overdue=is_overdue,
        is_paused=hosted.stage.is_paused,
        resumes_at=hosted.stage.paused_until,
        resumes_on_answer=hosted.stage.pause_reason == PauseReason.NO_ANSWER,
    )


def _role(hosted: HostedGame, reader: Visitor) -> Role:
    if reader.is_gm:
        return Role.GM
    if seats.is_in_exile(hosted, reader.name):
        return Role.EXILE
    return Role.ABSENT if seats.is_absent(hosted, reader.name) else Role.PLAYER


def _unordered(hosted: HostedGame, reader: Visitor) -> list[str]:
    """List the powers that have a choice to make and no orders: a player's own or, for the GM, all that are awaited."""
    answered = [power for power, sent in hosted.orders().items() if clock.has_answered(sent)]
    sent = hosted.summary.provisional.union(answered)
    own = [power for power in hosted.summary.awaited if power in reader.powers]
    return [power for power in (seats.waited_for(hosted) if reader.is_gm else own) if power not in sent]


def _time_allowed(hosted: HostedGame, reader: Visitor, unordered: list[str]) -> tuple[float | None, bool]:
    """Find until when the reader's orders are sure to count, and whether the usual time has run out."""
    deadline = hosted.record.deadline
    if deadline is None or not clock.is_running(hosted):
        return None, False
    short_wait = clock.short_wait_end(hosted)
    if short_wait is not None and reader.is_player and not set(unordered).isdisjoint(hosted.record.just_missed):
        return (short_wait, False) if short_wait > hosted.now else (None, True)
    if deadline > hosted.now:
        return deadline, False
    closes = clock.closing_time(hosted)
    has_grace = closes is not None and closes > hosted.now and _role(hosted, reader) != Role.ABSENT
    return (closes if has_grace else None), True


def _tasks(sit: Situation, powers: list[str]) -> dict[Task, int]:
    counts = dict.fromkeys(Task, 0)
    for power in powers:
        if sit.phase.is_movement:
            counts[Task.MOVES if sit.forces(power) else Task.VOTES] += 1
        elif sit.phase.is_retreats:
            counts[Task.RETREAT] += sum(bool(unit.options) for unit in sit.position.dislodged_of(power))
        else:
            counts[Task.BUILD] += builds_possible(sit, power)
            counts[Task.DISBAND] += disbands_owed(sit, power) if sit.allowed(power) else 0
            counts[Task.EMBASSY] += len(free_embassies(sit, power))
    return {task: number for task, number in counts.items() if number}
