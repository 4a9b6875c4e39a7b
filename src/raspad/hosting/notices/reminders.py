"""Reminders of a deadline. When one is given depends on the deadline alone, and never on anyone's orders."""

import logging

from raspad.hosting.game import outbox
from raspad.hosting.host import Host
from raspad.hosting.store.tables.notices import GameDeadline, NoticeRecord, NoticeTopic

LONGEST_WARNING = 6 * 3600  # seconds
SHARE_OF_TIME_LEFT = 0.25

logger = logging.getLogger("raspad")


def keep_up(host: Host) -> None:
    """Plan a reminder for each new deadline, however it came to be, and put those that are due in the outbox."""
    now = host.now()
    with host.repository_reading() as repository:
        unplanned = repository.notices.unplanned_deadlines(now)
        due = repository.notices.due_reminders(now)
    if unplanned:
        with host.repository_writing([new.game for new in unplanned]) as repository:
            for new in unplanned:
                warning = min(LONGEST_WARNING, (new.deadline - now) * SHARE_OF_TIME_LEFT)
                repository.notices.plan_reminder(new.game, new.deadline, due=new.deadline - warning)
    for near in due:
        try:
            _remind(host, near)
        except Exception as error:  # one damaged game must not cost the others their reminders
            logger.error("game %s could not be reminded of its deadline: %r", near.game, error)
            with host.repository_writing() as repository:
                repository.notices.plan_reminder(near.game, near.deadline, due=None)


def _remind(host: Host, near: GameDeadline) -> None:
    with host.writing(near.game) as hosted:
        if hosted.record.deadline != near.deadline:
            return
        notice = NoticeRecord(NoticeTopic.DEADLINE, phase=str(hosted.phase))
        for channel in outbox.listeners(hosted, NoticeTopic.DEADLINE):
            hosted.repository.notices.delete_about(channel.id, NoticeTopic.DEADLINE)
            outbox.put(hosted, channel, notice)
        hosted.repository.notices.plan_reminder(hosted.id, near.deadline, due=None)
