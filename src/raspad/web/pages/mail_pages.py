"""The pages behind the links in a mail. Mail scanners open links, so a GET only asks, and a POST acts."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from raspad.hosting.notices import mail_links
from raspad.web.access import Asker
from raspad.web.api.api_notices import TheHost
from raspad.web.guards import HEADERS
from raspad.web.pages.html import templates
from raspad.web.rate_limit import HEAVY

# These pages have a form in place of a script. With no referrer, a form's Origin is "null", which the guard refuses.
FORM_HEADERS = {
    "Content-Security-Policy": HEADERS["Content-Security-Policy"].replace("form-action 'none'", "form-action 'self'"),
    "Referrer-Policy": "same-origin",
}

router = APIRouter(prefix="/mail/{token}", include_in_schema=False)


@router.get("/confirm")
def ask_to_confirm(token: str, asker: Asker, host: TheHost) -> HTMLResponse:
    asker.charge(HEAVY)
    channel = mail_links.channel_for(host, token)
    if channel.confirmed:
        return _page("The address is confirmed.")
    return _page(f"Send news of the game to {channel.address}?", button="Confirm")


@router.post("/confirm")
def confirm(token: str, asker: Asker, host: TheHost) -> HTMLResponse:
    asker.charge(HEAVY)
    mail_links.confirm(host, token)
    return _page("The address is confirmed.")


@router.get("/stop")
def ask_to_stop(token: str, asker: Asker, host: TheHost) -> HTMLResponse:
    asker.charge(HEAVY)
    address = mail_links.channel_for(host, token).address
    return _page(f"Stop mail to {address} about this game? A lost link can then no longer be sent there.", "Stop")


@router.post("/stop")
def stop(token: str, asker: Asker, host: TheHost) -> HTMLResponse:
    """A mail program's own button posts here too (RFC 8058)."""
    asker.charge(HEAVY)
    mail_links.stop(host, token)
    return _page("No more mail about this game will be sent, and the address has been removed.")


def _page(words: str, button: str = "") -> HTMLResponse:
    return HTMLResponse(templates.get_template("mail.html").render(words=words, button=button), headers=FORM_HEADERS)
