"""How soon the Discord bot acknowledges a command: idle, while maps are drawn and bots think, and in a burst.

    python bench/acknowledging.py

`raspad serve --discord` runs against the tests' stand-in for Discord, on loopback. It needs the extra `dev`.
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import httpx

sys.path.append(str(Path(__file__).parents[1]))
from tests.support.discord.gateway import served_at, stand_in, until
from tests.support.discord.table import POWERS, SIMCORD_START, SiteOnDemand, start_game
from tests.support.hosting import Site, address_in

SETTLING = 15  # seconds for the bot to make the game's channels and post its board
GAP = 0.05  # seconds between commands


def measure(discord, player, channel, label, names, gap):
    """Sends the commands, and prints how long their acknowledgements took. Returns the interactions."""
    sent = []
    for name in names:
        sent.append((time.perf_counter(), discord.command(player, channel, name)))
        time.sleep(gap)
    paths = {f"/interactions/{record.id}/{record.token}/callback": at for at, record in sent}
    until(lambda: paths.keys() <= {request.path for request in discord.requests})
    waits = [1000 * (request.at - paths[request.path]) for request in discord.requests if request.path in paths]
    print(f"{label}: {len(waits)} commands, median {median(waits):.0f} ms, slowest {max(waits):.0f} ms")
    return [record for _, record in sent]


def main():
    with tempfile.TemporaryDirectory() as name, stand_in() as discord:
        folder = Path(name)
        local = SiteOnDemand(folder)
        local.now = time.time()
        discord.do(discord.backend.advance_clock, local.now - SIMCORD_START)
        local.host.connection.open()
        player, home = discord.member("poland"), discord.channel("game")
        start_game(local, discord.guild.id, home, discord.member("gm"), {"PO": player, "UK": discord.member("uk")})
        local.host.close()
        with served_at(discord, folder) as server:
            url, _ = address_in(server.stdout)
            web = Site(httpx.Client(base_url=url, timeout=90, trust_env=False), local.admin, folder)
            time.sleep(SETTLING)
            measure(discord, player, home, "Idle", ["standings"] * 100, GAP)
            for _ in range(3):
                web.call(web.admin, "POST", "/api/games", {"bots": POWERS, "settings": {"bot_level": "hard"}})
            maps = measure(discord, player, home, "Maps and bots", (["map"] + ["standings"] * 19) * 10, GAP)[::20]
            measure(discord, player, home, "And all at once", ["standings"] * 100, 0)
            print(f"{sum(each.loading for each in maps)} of {len(maps)} maps were still waiting to be drawn")
            until(lambda: not any(each.loading for each in maps))


if __name__ == "__main__":
    main()
