"""The pages behind the links in a mail, and the service worker that shows push notices."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from raspad.hosting import confirm_mail, mail_channel, renew_push, stop_mail
from raspad.web.access import Asker
from raspad.web.api.notices import SubscriptionRequest
from raspad.web.api.shapes import ApiModel
from raspad.web.guards import HEADERS
from raspad.web.pages import assets
from raspad.web.pages.html import templates
from raspad.web.rate_limit import HEAVY

# These pages have a form in place of a script. With no referrer, a form's Origin is "null", which the guard refuses.
FORM_HEADERS = {
    "Content-Security-Policy": HEADERS["Content-Security-Policy"].replace("form-action 'none'", "form-action 'self'"),
    "Referrer-Policy": "same-origin",
}

router = APIRouter(include_in_schema=False)

# Mail scanners open links, so a GET only asks, and a POST acts.


@router.get("/mail/{token}/confirm")
def ask_to_confirm(token: str, asker: Asker) -> HTMLResponse:
    asker.charge(HEAVY)
    channel = mail_channel(asker.host, token)
    if channel.confirmed:
        return _page("The address is confirmed.")
    return _page(f"Send news of the game to {channel.label}?", button="Confirm")


@router.post("/mail/{token}/confirm")
def confirm(token: str, asker: Asker) -> HTMLResponse:
    asker.charge(HEAVY)
    confirm_mail(asker.host, token)
    return _page("The address is confirmed.")


@router.get("/mail/{token}/stop")
def ask_to_stop(token: str, asker: Asker) -> HTMLResponse:
    asker.charge(HEAVY)
    address = mail_channel(asker.host, token).label
    return _page(f"Stop mail to {address} about this game? A lost link can then no longer be sent there.", "Stop")


@router.post("/mail/{token}/stop")
def stop(token: str, asker: Asker) -> HTMLResponse:
    """Stop the mail. A mail program's own button posts here too (RFC 8058)."""
    asker.charge(HEAVY)
    stop_mail(asker.host, token)
    return _page("No more mail about this game will be sent, and the address has been removed.")


def _page(words: str, button: str = "") -> HTMLResponse:
    return HTMLResponse(templates.get_template("mail.html").render(words=words, button=button), headers=FORM_HEADERS)


# The service worker


class RenewalRequest(ApiModel):
    old: SubscriptionRequest
    new: SubscriptionRequest


@router.post("/api/push/renewal", status_code=204)
def follow_renewal(body: RenewalRequest, asker: Asker) -> None:
    """Push to the new subscription wherever the old one was used. The reply is the same if it was used nowhere."""
    asker.charge(HEAVY)
    old, new = body.old, body.new
    renew_push(asker.host, old.endpoint, old.keys.checked(), new.endpoint, new.keys.checked())


@router.get("/sw.js")
def script() -> Response:
    """Serve the worker's script. It is at the root, because a worker controls only what lies under its address."""
    return Response((assets.FOLDER / "worker/sw.js").read_bytes(), media_type=assets.MEDIA_TYPES[".js"])
