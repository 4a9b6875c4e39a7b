"""The GM's actions on the seats."""

from dataclasses import dataclass

from raspad.hosting.face.confirmations import Confirmation, GmView
from raspad.hosting.face.gm import GmCommands
from raspad.hosting.face.gm_actions.action import GmAction, asking, asking_with_consequences
from raspad.hosting.turns.forecasts import Forecast
from raspad.report.standings import count


@dataclass(frozen=True)
class Start(GmAction):
    def carry_out(self, gm: GmCommands) -> None:
        gm.start_game()

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        lobby = game.state.lobby
        empty = count(lobby.seats - lobby.joined if lobby else 0, "empty seat")
        effect = f"Bots take the {empty}. The powers are dealt, the lobby closes, and the clock starts."
        alone = "Nobody has joined, so the bots play by themselves." if forecast.only_bots_left else ""
        return asking("Start the game now?", "Start", [effect, alone])


@dataclass(frozen=True)
class Offer(GmAction):
    power: str

    def carry_out(self, gm: GmCommands) -> None:
        gm.offer_seat(self.power)

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        seat = game.seat(self.power)
        title = f"Invite a newcomer to {game.named(seat.powers)}?"
        effect = "The first to accept takes over, with the seat's orders and press. Until then, its holder plays on."
        earlier = "The earlier invitation stops working." if seat.offered else ""
        return asking_with_consequences(game, forecast, title, "Make the invitation", effect, earlier)


@dataclass(frozen=True)
class WithdrawOffer(GmAction):
    power: str

    def carry_out(self, gm: GmCommands) -> None:
        gm.withdraw_offer(self.power)

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        title = f"Withdraw the invitation to {game.named(game.seat(self.power).powers)}?"
        return asking_with_consequences(game, forecast, title, "Withdraw", "Nobody can join with it any more.")


@dataclass(frozen=True)
class HandOver(GmAction):
    """Gives a seat to a bot, to an account, or else to whoever is sent its new link."""

    power: str
    to_bot: bool = False
    name: str = ""
    account: str | None = None

    def carry_out(self, gm: GmCommands) -> None:
        if self.account is None:
            gm.hand_over(self.power, to_bot=self.to_bot, name=self.name)
        else:
            gm.hand_to_account(self.power, self.account, self.name)

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        seat = game.seat(self.power)
        is_out = set(seat.powers).isdisjoint(game.state.seats or ())
        taker = "a bot" if self.to_bot else self.name or ("its player" if is_out else "a newcomer")
        old_links = "The seat's old links stop working, and so do its notices." if seat.held_by == "person" else ""
        if self.to_bot:
            effect = "Its orders are dropped for the bot's own. The other players' votes on an ending stand."
        elif self.account is None:
            effect = "You get a link to pass on. Its holder inherits the seat's orders and press."
        else:
            effect = "The newcomer inherits the seat's orders and press."
        title = f"Give {game.named(seat.powers)} to {taker}?"
        return asking_with_consequences(game, forecast, title, "Give it", old_links, effect)
