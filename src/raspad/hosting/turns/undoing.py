"""Takes back a phase, an edit or an ending, and reopens the orders that this locks."""

from collections import Counter
from dataclasses import replace

from raspad import RaspadError
from raspad.hosting.game import absence, clock, endings, log, orders
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.log import EventKind
from raspad.hosting.refusals import ConflictError
from raspad.hosting.store.tables.history import StepOutline
from raspad.model.frozen import FrozenDict
from raspad.model.phase import Phase

VOTES_ARE_CLEARED = "Any votes to end the game are cleared."
_CHANGES_ARE_LOGGED = "Any change is logged, except to a secret vote."


def undoable(hosted: HostedGame) -> StepOutline | None:
    """Return what an undo would take back. Border corrections given at set-up cannot be undone."""
    last = hosted.repository.history.last_step(hosted.id)
    return last if last and last.number > hosted.record.setup_steps else None


def undo(hosted: HostedGame, *, version: int | None = None, phase: str | None = None, lock: bool = True) -> str:
    """Take back the last phase, edit or ending, and say which. Later orders wait under their own phase.

    `version` and `phase` name what is meant: the game's version when the GM looked, and the judged phase.
    """
    hosted.require_active()
    step = undoable(hosted)
    if step is None:
        raise RaspadError("there is nothing to undo")
    is_other_phase = phase is not None and not (step.is_judged and step.phase == Phase.parse(phase))
    if is_other_phase or version not in (None, hosted.record.version):
        raise ConflictError(f"the game has moved on: an undo would now take back '{step.title}'; nothing was changed")
    was_over = hosted.is_over
    game = hosted.recent()
    game.undo()
    hosted.save_without_step(game, step)
    orders.take_from(hosted, game)
    clear_agreements(hosted)
    text = f"The GM took back: {step.title.rstrip('.')}."
    if step.is_judged:
        _reopen_phase(hosted, step, lock)
        text += " Its orders are locked as they were." if lock else f" Its orders are open. {_CHANGES_ARE_LOGGED}"
    elif was_over:
        clock.start_revived_phase(hosted)
    log.write(hosted, EventKind.UNDONE, f"{text} {VOTES_ARE_CLEARED}", by_gm=True)
    clock.pause(hosted)  # or it might be judged again at once
    absence.review(hosted)
    return step.title


def clear_agreements(hosted: HostedGame) -> None:
    """Clear ready marks and votes on an ending, which were given in another position, and hide the votes again."""
    hosted.repository.orders.clear_ready_marks(hosted.id)
    endings.clear(hosted)
    hosted.save_stage(hosted.stage.hide_votes())


def _reopen_phase(hosted: HostedGame, step: StepOutline, lock: bool) -> None:
    moved = hosted.repository.history.last_movement(hosted.id)
    record = replace(
        hosted.record,
        missed=FrozenDict(Counter(hosted.record.missed) - Counter(step.missed)),
        just_missed=moved.missed if moved else (),
    )
    hosted.save_record(record)
    if step.phase.is_movement:
        absence.take_back_missed_moves(hosted)
    hosted.save_stage(hosted.stage.enter_phase(locked=lock))
    clock.start_reopened_phase(hosted)


def reopen_orders(hosted: HostedGame) -> None:
    if hosted.stage.orders_locked:
        hosted.save_stage(hosted.stage.reopen_orders())
        log.write(hosted, EventKind.REOPENED, f"The GM reopened the orders. {_CHANGES_ARE_LOGGED}", by_gm=True)
