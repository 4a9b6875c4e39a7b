"""Opens an uploaded game, which may be a Raspad game file or a saved game of the `diplomacy` package."""

import io

from raspad.datafile import unpacked
from raspad.game.diplomacy_format.importing import import_game
from raspad.game.diplomacy_format.shapes import LARGEST, checked, games_in, is_saved_game
from raspad.game.game import Game
from raspad.model.errors import GameFileError, RaspadError


def open_upload(content: bytes, name: str) -> tuple[Game, list[str]]:
    """Return the game, and notes on whatever was left out of it or judged differently."""
    try:
        return Game.from_json(content, name), []
    except GameFileError as refusal:
        try:
            games = games_in(unpacked(io.BufferedReader(io.BytesIO(content)), name, LARGEST), name)
        except RaspadError:
            raise refusal from None
        if not is_saved_game(games[0]):
            raise
    if len(games) > 1:
        raise GameFileError(f"{name} holds {len(games)} games; take one out with: raspad import FILE GAME --game ID")
    game, differences, left_out = import_game(checked(games[0], name))
    notes = [f"The file's result differs from ours, and stands. {difference}" for difference in differences]
    return game, notes + [f"Left out: {words}" for words in left_out]
