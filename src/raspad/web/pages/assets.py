"""Serves the pages' scripts, styles and fonts. Their address changes whenever they do, so a browser can keep them."""

import hashlib
import mimetypes
import os
import re
from functools import cache
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from raspad.draw import style
from raspad.draw.replay.page import SHARED

PACKAGE = Path(__file__).parents[2]
FOLDER = PACKAGE / "web/static"
_IMPORTED = re.compile(r'^import [^";]*"(.*)";', re.MULTILINE)
DIGEST_LENGTH = 12
# The system's own table may be wrong, as on some Windows machines, and a browser then refuses to run the pages.
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
}


def _digest() -> str:
    digest = hashlib.sha256()
    for path in sorted([*FOLDER.rglob("*.*"), *SHARED.iterdir(), *style.FONTS.iterdir()]):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:DIGEST_LENGTH]


ROOT = f"/assets/{_digest()}"


def address(path: Path) -> str:
    """Return a file's address. Addresses mirror the package, so one relative import works on disk and in a browser."""
    return f"{ROOT}/{path.relative_to(PACKAGE).as_posix()}"


@cache
def modules(entry: str) -> list[str]:
    """List the addresses of a module and all that it imports, so that a page can ask for them all at once."""
    paths = [FOLDER / entry]
    for path in paths:
        imported = [Path(os.path.normpath(path.parent / name)) for name in _IMPORTED.findall(path.read_text("utf-8"))]
        paths += [each for each in imported if each not in paths]
    return [address(path) for path in paths]


def _style_sheet() -> Response:
    """Join the CSS files into one, with the base first."""
    paths = dict.fromkeys([FOLDER / "css/base.css", *sorted(FOLDER.glob("css/*.css"))])
    return Response(b"\n".join(path.read_bytes() for path in paths), media_type=MEDIA_TYPES[".css"])


def mount(app: FastAPI) -> None:
    for ending, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    for root in (ROOT, "/static"):
        app.add_api_route(f"{root}/style.css", _style_sheet, include_in_schema=False)
        app.mount(f"{root}/fonts", StaticFiles(directory=style.FONTS))
    for at, folder in [("/static", FOLDER), (address(FOLDER), FOLDER), (address(SHARED), SHARED)]:
        app.mount(at, GZipMiddleware(StaticFiles(directory=folder)))
