"""Draws the front page's picture: the middle of the board, with the demo's first orders."""

import io
import re

from PIL import Image

from raspad import Game
from raspad.cli.demo import ORDERS
from raspad.draw.board import layers
from raspad.draw.svg import document, tag, to_png
from raspad.web.pages.assets import FOLDER

WINDOW = "260 190 2000 1600"  # in the board's own measure
SIZE = (1100, 880)
QUALITY = 60  # of 100: the names can still be read, and it is light on a slow line

game = Game.new()
game.submit(re.split(r"^(?=[SFW]\d{4}[MRA]$)", ORDERS.read_text(), flags=re.M)[1])
report = game.judge()
board = layers.definitions(game.variant) + layers.board(game.variant, game.variant.opening, report.data)
svg = document(tag("svg", board, width=SIZE[0], height=SIZE[1], viewBox=WINDOW), SIZE, "The board")
Image.open(io.BytesIO(to_png(svg))).convert("RGB").save(FOLDER / "front/board.webp", quality=QUALITY, method=6)
