"""The GM's commands as values. Each can be forecast, put to the GM in words, and then performed."""

from raspad.hosting.face.gm_actions.action import Agreement, GmAction, WordedForecast
from raspad.hosting.face.gm_actions.clock import Break, ChangeSettings, Extend, Pause, Resume, SetDeadline
from raspad.hosting.face.gm_actions.seats import HandOver, Offer, Start, WithdrawOffer
from raspad.hosting.face.gm_actions.turn import Archive, Edit, End, Judge, Look, Reopen, Restore, Reveal, Undo

__all__ = [
    "Agreement",
    "Archive",
    "Break",
    "ChangeSettings",
    "Edit",
    "End",
    "Extend",
    "GmAction",
    "HandOver",
    "Judge",
    "Look",
    "Offer",
    "Pause",
    "Reopen",
    "Restore",
    "Resume",
    "Reveal",
    "SetDeadline",
    "Start",
    "Undo",
    "WithdrawOffer",
    "WordedForecast",
]
