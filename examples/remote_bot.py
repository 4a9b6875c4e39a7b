"""Plays a seat of a hosted game: python examples/remote_bot.py 'https://example.org/games/ID#TOKEN'"""

import sys
from urllib.parse import urldefrag

import httpx

from raspad import Game
from raspad.bots import Searcher, order_for

CONFLICT = 409  # the game moved on while the bot thought; the next state will say so


def play(link: str) -> None:
    page, token = urldefrag(link)
    site, _, game_id = page.rpartition("/games/")
    headers = {"Authorization": f"Bearer {token}"}
    transport = httpx.HTTPTransport(retries=5)
    server = httpx.Client(base_url=f"{site}/api/games/{game_id}", headers=headers, transport=transport, timeout=60)
    mark = ""
    while True:
        change = server.get("/changes", params={"seen": mark}).raise_for_status().json()  # it waits for one
        mark, state = change["mark"], change["state"]
        if state["outcome"]:
            print(state["outcome"]["words"])
            return
        powers = state["you"]["powers"] if "you" in state else {}  # none yet in a lobby
        for power, progress in powers.items():
            if progress["awaited"] and not progress["ready"]:
                order(server, power)


def order(server: httpx.Client, power: str) -> None:
    game = Game.from_json(server.get("/game").raise_for_status().content)
    if power not in game.awaited:
        return
    order_for(game, power, Searcher(effort=100))
    reply = server.put(f"/orders/{power}", json={"phase": game.phase, "text": game.submissions[power], "ready": True})
    if reply.status_code != CONFLICT:
        reply.raise_for_status()
        print(f"{game.phase}: ordered for {power}", flush=True)


if __name__ == "__main__":
    play(sys.argv[1])
