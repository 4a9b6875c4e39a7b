"""Renaming a game, putting it in the archive, and taking it out again."""

from dataclasses import replace

from raspad.hosting.game import clock, log
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.log import EventKind


def rename(hosted: HostedGame, name: str) -> None:
    hosted.require_active()
    if name != hosted.record.name:
        hosted.save_record(replace(hosted.record, name=name))
        log.write(hosted, EventKind.RENAMED, f"The game was renamed “{name}”.", by_gm=True)


def archive(hosted: HostedGame) -> None:
    """Archive a game. It can still be read, and its clock stops as in a pause."""
    if hosted.stage.archived:
        return
    if clock.is_running(hosted):
        clock.pause(hosted)
        hosted.repository.admin.mark_paused_by_archiving(hosted.id)
    hosted.save_stage(hosted.stage.archive())
    log.write(hosted, EventKind.ARCHIVED, "The game was archived.", by_gm=True)


def restore(hosted: HostedGame) -> None:
    """Take a game out of the archive. One that was running goes on with the time that it had left."""
    if not hosted.stage.archived:
        return
    hosted.save_stage(hosted.stage.restore())
    was_running = hosted.repository.admin.unmark_paused_by_archiving(hosted.id)
    if hosted.stage.damage:  # it has no phase to log or resume, but a file can now replace it
        return
    log.write(hosted, EventKind.ARCHIVED, "The game was restored from the archive.", by_gm=True)
    if was_running:
        clock.resume(hosted)
