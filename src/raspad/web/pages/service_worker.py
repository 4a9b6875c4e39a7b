"""The service worker's script, and the one route that it calls."""

from fastapi import APIRouter, Response

from raspad.hosting.notices import renewals
from raspad.web.access import Asker
from raspad.web.api.api_notices import SubscriptionRequest, TheHost
from raspad.web.api.requests import ApiModel
from raspad.web.pages import assets
from raspad.web.rate_limit import HEAVY

router = APIRouter(include_in_schema=False)


class RenewalRequest(ApiModel):
    old: SubscriptionRequest
    new: SubscriptionRequest


@router.post("/api/push/renewal", status_code=204)
def follow_renewal(body: RenewalRequest, asker: Asker, host: TheHost) -> None:
    """Push to the new subscription wherever the old one was used. The reply is the same if it was used nowhere."""
    asker.charge(HEAVY)
    renewals.follow(host, body.old.endpoint, body.old.keys.checked(), body.new.endpoint, body.new.keys.checked())


@router.get("/sw.js")
def script() -> Response:
    """A worker serves only what lies under its own address, so this stands at the root."""
    return Response((assets.FOLDER / "worker/sw.js").read_bytes(), media_type=assets.MEDIA_TYPES[".js"])
