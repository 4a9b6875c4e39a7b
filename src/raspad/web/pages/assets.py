"""Serves the pages' scripts, styles and fonts. Their address changes whenever they do, so a browser can keep them."""

import gzip
import hashlib
import mimetypes
from functools import cache
from pathlib import Path
from typing import Literal

from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from raspad.draw import style
from raspad.draw.replay.page import SHARED
from raspad.web.pages import joined_script

PACKAGE = Path(__file__).parents[2]
FOLDER = PACKAGE / "web/static"
DIGEST_LENGTH = 12
# The system's own table may be wrong, as on some Windows machines, and a browser then refuses to run the pages.
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webp": "image/webp",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
}


def _digest() -> str:
    digest = hashlib.sha256()
    for path in sorted([*FOLDER.rglob("*.*"), *SHARED.iterdir(), *style.FONTS.iterdir(), Path(joined_script.__file__)]):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:DIGEST_LENGTH]


ROOT = f"/assets/{_digest()}"


def address(path: Path) -> str:
    """Return a file's address. Addresses mirror the package, so one relative import works on disk and in a browser."""
    return f"{ROOT}/{path.relative_to(PACKAGE).as_posix()}"


@cache
def modules(entry: str) -> list[str]:
    """List the addresses of a module and all that it imports, so that a page can ask for them all at once."""
    return [address(path) for path in joined_script.in_running_order(FOLDER / entry)]


@cache
def _script(page: str, *, compressed: bool) -> bytes:
    script = joined_script.joined(FOLDER / page / "main.js").encode()
    return gzip.compress(script) if compressed else script


def _serve_script(page: Literal["game", "front"], request: Request) -> Response:
    """Serve all of a page's modules as one. It is compressed once, and harder than other replies are."""
    takes_gzip = "gzip" in request.headers.get("accept-encoding", "")
    headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"} if takes_gzip else {}
    return Response(_script(page, compressed=takes_gzip), headers=headers, media_type=MEDIA_TYPES[".js"])


def _style_sheet() -> Response:
    """Join the CSS files into one, with the base first."""
    paths = dict.fromkeys([FOLDER / "css/base.css", *sorted(FOLDER.glob("css/*.css"))])
    return Response(b"\n".join(path.read_bytes() for path in paths), media_type=MEDIA_TYPES[".css"])


def mount(app: FastAPI) -> None:
    for ending, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app.add_api_route(f"{ROOT}/{{page}}.js", _serve_script, include_in_schema=False)
    for root in (ROOT, "/static"):
        app.add_api_route(f"{root}/style.css", _style_sheet, include_in_schema=False)
        app.mount(f"{root}/fonts", StaticFiles(directory=style.FONTS))
    for at, folder in [("/static", FOLDER), (address(FOLDER), FOLDER), (address(SHARED), SHARED)]:
        app.mount(at, GZipMiddleware(StaticFiles(directory=folder)))
