"""The variant editor in this process, as its page calls it, and a small variant to try it on."""

import io

from fastapi.testclient import TestClient
from PIL import Image

from raspad.editor.session import Session
from raspad.variants.folder import copy_variant
from raspad.web.editor.app import create_editor
from raspad.web.editor.routes import Sitting

VARIANT = """\
# An island for two.
format = 1
name = "Isle"
note = "This board is a reconstruction, and some borders will differ from the author's map. Play gently."

[rules]
victory = 2  # of three

[powers.North]  # the first to move
homes = ["Nor"]
units = ["A Nor"]

# The other player.
[powers.South]
homes = [
  "Sou",  # its capital
]
units = ["F Sou"]

[minors]
Hills = { units = ["A Mid"] }  # stubborn
"""
BOARD = """\
# Drawn from memory.
doubtful = ["Cap-Mid"]

[provinces]
Nor = { name = "North Town", terrain = "coast", vp = 1 }  # the larger
Sou = { name = "South Town", terrain = "coast", vp = 1 }
Mid = { name = "Midland", terrain = "inland", vp = 1 }
Cap = { name = "Cape", terrain = "coast", coasts = ["nc", "sc"] }
Sea = { terrain = "sea" }

# Every border, once.
[borders]
Mid-Nor = { by = "army", basis = "stated", section = "2.1" }  # see the example
Mid-Sou = { by = "army", basis = "judged" }
Nor-Sea = { by = "fleet", basis = "geography" }
Sea-Sou = { by = "fleet" }
"Cap/nc-Nor" = { by = "both", basis = "inferred" }
"Cap/nc-Sea" = { by = "fleet", basis = "geography" }
"Cap/sc-Sea" = { by = "fleet", basis = "geography" }
"""


def isle(folder, variant=VARIANT, board=BOARD):
    folder.mkdir(exist_ok=True)
    (folder / "variant.toml").write_text(variant, encoding="utf-8")
    (folder / "board.toml").write_text(board, encoding="utf-8")
    return folder


def copy_of(name, parent):
    copy_variant(name, parent / "copy")
    return parent / "copy"


def picture(width=400, height=300, kind="png"):
    file = io.BytesIO()
    Image.new("RGB", (width, height), "tan").save(file, kind)
    return file.getvalue()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


class Page:
    """`state` is the last reply. A call that expects a refusal returns its reason."""

    def __init__(self, folder):
        self.folder, self.sitting = folder, Sitting(Session(folder))
        headers = {"Authorization": f"Bearer {self.sitting.secret}"}
        self.client = TestClient(create_editor(self.sitting), base_url="http://127.0.0.1:8000", headers=headers)
        self.look()

    def _take(self, response, status=200):
        assert response.status_code == status, response.text
        if status != 200:
            return response.json()["detail"]
        self.state = response.json()
        return self.state

    def look(self):
        return self._take(self.client.get("/api/editor"))

    def send(self, command):
        return self.client.post("/api/editor/commands", json={"revision": self.state["revision"], "command": command})

    def do(self, kind, status=200, **fields):
        return self._take(self.send({"kind": kind, **fields}), status)

    def step(self, way, status=200):
        return self._take(self.client.post(f"/api/editor/{way}", json={"revision": self.state["revision"]}), status)

    def load(self, raw, status=200):
        return self._take(self.client.put("/api/editor/picture", params={"name": "mine.png"}, content=raw), status)

    def text(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def province(self, id_):
        return next(province for province in self.state["provinces"] if province["id"] == id_)

    def border(self, a, b):
        return next((border for border in self.state["borders"] if {border["a"], border["b"]} == {a, b}), None)
