"""The pages' scripts, styles and fonts, at an address that changes whenever they do, so that a phone keeps them."""

import hashlib
import mimetypes
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from raspad.draw import style

FOLDER = Path(__file__).parents[1] / "static"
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
    for path in sorted([*FOLDER.rglob("*.*"), *style.FONTS.iterdir()]):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:DIGEST_LENGTH]


ROOT = f"/assets/{_digest()}"


def addresses(*patterns: str) -> list[str]:
    """A page names all its modules at once, or a slow line would wait for each import in turn."""
    paths = [path for pattern in patterns for path in sorted(FOLDER.glob(pattern))]
    return [f"{ROOT}/{path.relative_to(FOLDER).as_posix()}" for path in dict.fromkeys(paths)]


def _style_sheet() -> Response:
    """The folder's sheets as one, with the base first."""
    paths = dict.fromkeys([FOLDER / "css/base.css", *sorted(FOLDER.glob("css/*.css"))])
    return Response(b"\n".join(path.read_bytes() for path in paths), media_type=MEDIA_TYPES[".css"])


def mount(app: FastAPI) -> None:
    for ending, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    for root in (ROOT, "/static"):
        app.add_api_route(f"{root}/style.css", _style_sheet, include_in_schema=False)
        app.mount(f"{root}/fonts", StaticFiles(directory=style.FONTS))
        app.mount(root, GZipMiddleware(StaticFiles(directory=FOLDER)))
