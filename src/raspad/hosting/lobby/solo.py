"""A visitor's game against bots."""

from raspad import Game, RaspadError
from raspad.hosting.host import Host
from raspad.hosting.lobby import create
from raspad.hosting.lobby.create import Founding, NewlyHosted
from raspad.hosting.lobby.visitors import VisitorClaim
from raspad.hosting.server.request_keys import RequestKey
from raspad.hosting.settings import BotLevel, Settings

UNHURRIED = Settings(movement_minutes=0, retreat_minutes=0, winter_minutes=0)


def start(
    host: Host, variant_name: str, power_name: str, level: BotLevel, claim: VisitorClaim, key: RequestKey | None
) -> tuple[NewlyHosted, str]:
    """Gives the game and the secret of the visitor's seat. The GM's link is not for the visitor."""
    source = host.variant_source(variant_name)
    try:
        game = Game.new(source)
    except RaspadError:  # its words would show the server's folders
        raise RaspadError("that variant has faults, which the server's admin can see") from None
    variant = game.variant
    power = variant.player(power_name)
    bots = [other for other in variant.players if other != power]
    name = f"{variant.powers[power].name} against the bots"
    settings = UNHURRIED.model_copy(update={"bot_level": level})
    made = create.add(host, Founding(game, name, settings, bots=bots, visitor=claim), key)
    (secret,) = (seat.secret for seat in made.seats if seat.secret is not None)
    return made, secret
