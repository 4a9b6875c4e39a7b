"""The GM's actions on the turn and on the game as a whole."""

from dataclasses import dataclass
from typing import Literal

from raspad.game.gm.edits import split_edits
from raspad.hosting.face.caller import Caller
from raspad.hosting.face.confirmations import Confirmation, GmView, consequences
from raspad.hosting.face.gm import GmCommands
from raspad.hosting.face.gm_actions.action import Agreement, GmAction, asking, asking_with_consequences
from raspad.hosting.turns.forecasts import Forecast
from raspad.report.standings import count


@dataclass(frozen=True)
class Judge(GmAction):
    phase: str
    note: str = ""

    def carry_out(self, gm: GmCommands) -> None:
        """Check the phase only. The judging itself waits for the bots, and its result is not for a forecast."""
        gm.require_phase(self.phase)

    def _rehearse(self, caller: Caller, game_id: str) -> Forecast:
        return caller.forecast_judging(game_id, self.phase)

    def _perform(self, caller: Caller, game_id: str, agreement: Agreement) -> None:
        with caller.as_gm(game_id, write=False) as gm:
            agreement.require_current(gm)
        caller.judge(game_id, self.phase, self.note)

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        word = self.note and f"The report will carry your word: “{self.note}”"
        follows = consequences(game, forecast, is_judge_now=True)
        return asking(f"Judge {game.state.title} now?", "Judge now", [word, *follows])


@dataclass(frozen=True)
class Look(GmAction):
    """Agreeing to a look at secrets. The look itself is `GmVisit.look_at_orders` or `Caller.preview`."""

    at: Literal["orders", "preview"]

    def carry_out(self, gm: GmCommands) -> None:
        gm.require_phase(gm.state().phase)

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        if self.at == "orders":
            title = "Look at the orders now in?"
            shown = "every power's secret orders and votes, and who has voted to end the game."
        else:
            title = f"Preview {game.state.title}?"
            shown = "what judging now would bring, and so everyone's orders. Nothing is judged."
        return asking(title, "Show", [f"This shows you {shown} The public log will say that you looked."])


@dataclass(frozen=True)
class Undo(GmAction):
    version: int | None = None
    phase: str | None = None
    lock: bool = True

    def carry_out(self, gm: GmCommands) -> str:
        return gm.undo(version=self.version, phase=self.phase, lock=self.lock)

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        if not (game.state.undo and game.state.undo.phase):
            title, what = "Take this back?", f"“{forecast.note}”"
        elif self.lock:
            title = f"Take back {forecast.note}?"
            what = "Its orders come back locked: nobody can change them until you reopen them."
        else:
            title = f"Take back {forecast.note}?"
            what = "Its orders come back open: players who have seen the result can change them. Each change is logged."
        pauses = "The game pauses, and any votes to end it are cleared."
        return asking_with_consequences(game, forecast, title, "Take it back", what, pauses)


@dataclass(frozen=True)
class Reopen(GmAction):
    def carry_out(self, gm: GmCommands) -> None:
        gm.reopen_orders()

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        seen = "Players have seen how this phase turned out. The log will say whose orders change, but not how."
        votes = "A change to a vote stays secret." if game.variant.dp else ""
        return asking_with_consequences(game, forecast, "Reopen the orders?", "Reopen", seen, votes)


@dataclass(frozen=True)
class Edit(GmAction):
    edits: str
    version: int | None = None

    def carry_out(self, gm: GmCommands) -> str:
        return gm.edit(self.edits, version=self.version)

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        title = f"Apply {count(len(split_edits(self.edits)), 'edit')}?"
        logged, orders = f"The log will say: “{forecast.note}”", "Orders stay in, but an edit can make one illegal."
        return asking_with_consequences(game, forecast, title, "Apply", logged, orders)


@dataclass(frozen=True)
class End(GmAction):
    winner: str | None = None  # None for a draw
    version: int | None = None

    def carry_out(self, gm: GmCommands) -> str:
        return gm.end(self.winner, version=self.version)

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        unjudged = "This phase is not judged. An undo can take the ending back."
        return asking_with_consequences(game, forecast, "End the game?", "End it", forecast.note or "", unjudged)


@dataclass(frozen=True)
class Reveal(GmAction):
    def carry_out(self, gm: GmCommands) -> None:
        gm.reveal_votes()

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        seen = "Anyone who can see the game will see how each power voted in every phase."
        return asking_with_consequences(game, forecast, "Reveal every vote?", "Reveal", seen)


@dataclass(frozen=True)
class Archive(GmAction):
    def carry_out(self, gm: GmCommands) -> None:
        gm.archive()

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        stops = "Its clock stops. Everyone can still read it, but nothing can be changed until you restore it."
        return asking("Archive the game?", "Archive", ["It is archived already." if game.state.archived else stops])


@dataclass(frozen=True)
class Restore(GmAction):
    def carry_out(self, gm: GmCommands) -> None:
        gm.restore()

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        then = "It can be changed again, and stays paused." if forecast.paused else "It goes on as it was."
        return asking_with_consequences(game, forecast, "Restore the game?", "Restore", then)
