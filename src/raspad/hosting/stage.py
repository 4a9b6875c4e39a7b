"""The stage that a hosted game is in, and each change that can be made to it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self


class PauseReason(StrEnum):
    """Why a game's clock is stopped."""

    GM = "gm"
    HELD = "held"  # for the GM to look at: after an undo or an import, say
    BREAK = "break"
    NO_ANSWER = "no_answer"  # nobody sent orders; it ends when someone does


@dataclass(frozen=True, slots=True)
class Stage:
    """Where a hosted game stands. The default is a running game. Whether it is over is in its position.

    The fields combine: a paused game can be locked and archived, and any game can be damaged.
    Change a stage only with the methods below, and store the result with `HostedGame.save_stage`.
    """

    in_lobby: bool = False
    paused_at: float | None = None
    pause_reason: PauseReason | None = None  # None exactly when it is not paused
    paused_until: float | None = None  # when the pause ends by itself, if it does
    orders_locked: bool = False  # this phase was judged before, and the GM has not reopened its orders
    revealed: bool = False  # everyone may see the DP votes
    press_exported: bool = False  # the GM has had all the press, so the game can never go on
    archived: bool = False
    damage: str = ""  # why the game cannot be loaded, if it cannot

    @property
    def is_paused(self) -> bool:
        return self.paused_at is not None

    @property
    def waits_for_gm(self) -> bool:
        """Whether it is paused, and only the GM can end that."""
        return self.pause_reason in (PauseReason.GM, PauseReason.HELD) and self.paused_until is None

    @property
    def is_under_way(self) -> bool:
        """Whether the game has started and is not archived. It may be paused or over."""
        return not (self.in_lobby or self.archived)

    def start(self) -> Self:
        return replace(self, in_lobby=False)

    def pause(self, now: float, reason: PauseReason, until: float | None = None) -> Self:
        """Stop the clock. If it is stopped already, only the reason and the end change."""
        paused_at = now if self.paused_at is None else self.paused_at
        return replace(self, paused_at=paused_at, pause_reason=reason, paused_until=until)

    def restart_pause(self, now: float) -> Self:
        """Count any pause from now, because the deadline that it was holding has been replaced."""
        return replace(self, paused_at=now) if self.is_paused else self

    def resume(self) -> Self:
        return replace(self, paused_at=None, pause_reason=None, paused_until=None)

    def enter_phase(self, *, locked: bool) -> Self:
        """Lock or open the orders of the phase that a judging, an undo or a file has led to."""
        return replace(self, orders_locked=locked)

    def reopen_orders(self) -> Self:
        return replace(self, orders_locked=False)

    def reveal_votes(self) -> Self:
        return replace(self, revealed=True)

    def hide_votes(self) -> Self:
        return replace(self, revealed=False)

    def mark_press_exported(self) -> Self:
        return replace(self, press_exported=True)

    def archive(self) -> Self:
        return replace(self, archived=True)

    def restore(self) -> Self:
        return replace(self, archived=False)

    def mark_damaged(self, damage: str) -> Self:
        return replace(self, damage=damage)

    def repair(self) -> Self:
        return replace(self, damage="")
