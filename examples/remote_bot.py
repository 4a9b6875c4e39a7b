"""Plays a seat of a hosted game: python examples/remote_bot.py 'https://example.org/games/ID#TOKEN'"""

import sys
import time
from urllib.parse import urldefrag

import httpx

from raspad import Game
from raspad.bots import Searcher, order_for

LASTING_REFUSALS = (401, 403, 404)  # any other may pass: the game moved on, or the server is restarting


def play(server: httpx.Client) -> None:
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
    game = Game.from_json(server.get("/game?picture=false").raise_for_status().content)
    if power in game.awaited:
        order_for(game, power, Searcher(effort=100))
        body = {"phase": game.phase, "text": game.submissions[power], "ready": True}
        server.put(f"/orders/{power}", json=body).raise_for_status()
        print(f"{game.phase}: ordered for {power}", flush=True)


def main(link: str) -> None:
    page, token = urldefrag(link)
    site, _, game_id = page.rpartition("/games/")
    headers = {"Authorization": f"Bearer {token}"}
    server = httpx.Client(base_url=f"{site}/api/games/{game_id}", headers=headers, timeout=60)
    while True:
        try:
            return play(server)
        except httpx.HTTPError as error:
            if isinstance(error, httpx.HTTPStatusError) and error.response.status_code in LASTING_REFUSALS:
                sys.exit(error.response.text)
            print(f"Trying again after {error!r}", file=sys.stderr)
            time.sleep(5)


if __name__ == "__main__":
    main(sys.argv[1])
