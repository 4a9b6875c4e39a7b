"""Variant folders that have a picture of their own."""

import io
import shutil

from PIL import Image

from tests.support.files import SAMPLES

PICTURE = (SAMPLES / "picture-v1/map.png").read_bytes()
POINTS = {"Hill": (50, 60), "Ford": (145, 50), "Port": (250, 50), "Isle": (75, 174), "Bay": (200, 150)}
WIDTH = 300


def the_ford(folder):
    for sample in ("variant-v1", "picture-v1"):
        shutil.copytree(SAMPLES / sample, folder, dirs_exist_ok=True)
    return folder


def saved_as(pixels, kind, **options):
    file = io.BytesIO()
    pixels.save(file, kind, **options)
    return file.getvalue()


def place(folder, points, size=None):
    """With a size, on a blank picture."""
    lines = ["[points]", *(f'"{id_}" = [{x}, {y}]' for id_, (x, y) in points.items())]
    if size:
        Image.new("P", size).save(folder / "map.png")
        lines.insert(0, 'file = "map.png"')
    (folder / "picture.toml").write_text("\n".join(lines))
    return folder
