"""The service worker's script. A worker serves only what lies under its own address, so it stands at the root."""

from fastapi import APIRouter, Response

from raspad.web import assets

router = APIRouter(include_in_schema=False)


@router.get("/sw.js")
def script() -> Response:
    return Response((assets.FOLDER / "worker/sw.js").read_bytes(), media_type=assets.MEDIA_TYPES[".js"])
