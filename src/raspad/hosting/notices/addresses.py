"""Where notices may go. Each URL is checked whole, against a pattern that leaves a parser nothing to guess."""

import re

import email_validator

from raspad import RaspadError

DISCORD_HOSTS = ("discord.com", "canary.discord.com", "ptb.discord.com", "discordapp.com")
# The service that each push host belongs to. A name that starts with a dot stands for any host under it.
PUSH_HOSTS = {
    "fcm.googleapis.com": "google",
    "android.googleapis.com": "google",
    "jmt17.google.com": "google",
    "updates.push.services.mozilla.com": "mozilla",
    ".push.apple.com": "apple",
    ".notify.windows.com": "microsoft",
}

# A server on a club's own network may mail names such as club.local. This list is the library's setting for that.
email_validator.SPECIAL_USE_DOMAIN_NAMES.clear()

_DOMAIN = r"[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63})+"
_HTTPS_URL = re.compile(rf"https://(?P<host>{_DOMAIN})(?::443)?(?P<rest>/[\w.~%!$&'()*+,;=:@/?-]*)", re.ASCII)
_WEBHOOK_PATH = re.compile(
    r"/api(?:/v\d{1,2})?/webhooks/(?P<hook>\d{1,20}/[\w-]+)/?(?P<thread>\?thread_id=\d{1,20})?", re.ASCII
)
_NOT_AN_ADDRESS = "give one e-mail address, such as name@example.org"


def push_service(endpoint: str) -> str:
    """Which service a browser's push endpoint belongs to. Any other URL is refused."""
    if url := _HTTPS_URL.fullmatch(endpoint):
        for listed, service in PUSH_HOSTS.items():
            is_under_it = listed.startswith(".") and url["host"].endswith(listed)
            if url["host"] == listed or is_under_it:
                return service
    raise RaspadError("this server pushes only to the services of Chrome, Edge, Firefox and Safari, over HTTPS")


def webhook_url(text: str) -> str:
    """A Discord webhook's URL, in the form in which it is called. Any other URL is refused."""
    url = _HTTPS_URL.fullmatch(text.strip())
    if url and url["host"] in DISCORD_HOSTS and (path := _WEBHOOK_PATH.fullmatch(url["rest"])):
        return f"https://{url['host']}/api/v10/webhooks/{path['hook']}{path['thread'] or ''}"
    raise RaspadError("that is not a Discord webhook's URL, which looks like https://discord.com/api/webhooks/ID/TOKEN")


def mail_address(text: str) -> str:
    """Check one bare address, and return it in lower-case ASCII, which every mail server takes. No DNS is asked."""
    try:
        checked = email_validator.validate_email(text.strip(), check_deliverability=False, allow_smtputf8=False)
    except email_validator.EmailNotValidError as error:
        raise RaspadError(f"{_NOT_AN_ADDRESS}. {str(error).rstrip('.')}") from None
    address = f"{checked.local_part}@{checked.ascii_domain}".lower()
    if "=?" in address:  # in a header it would be decoded, as the start of an encoded word (RFC 2047)
        raise RaspadError(f"{_NOT_AN_ADDRESS}. It cannot contain '=?'")
    return address
