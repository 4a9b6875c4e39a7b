"""The options of `serve` that set up notices."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

from raspad import RaspadError

if TYPE_CHECKING:
    from raspad.hosting import NoticeConfig, SmtpServer

PASSWORD_VARIABLE = "RASPAD_SMTP_PASSWORD"  # an option would show in the list of processes
USUAL_PORTS = {"starttls": 587, "tls": 465, "none": 25}

OPTIONS = [
    click.Option(["--public-url"], metavar="URL", help="Where players reach the server, for the links in notices."),
    click.Option(["--smtp-host"], metavar="HOST", help="The mail server. Without one, no e-mail is sent."),
    click.Option(["--smtp-port"], type=click.IntRange(1, 65535), metavar="N", help="587, 465 or 25, by the security."),
    click.Option(
        ["--smtp-security"],
        type=click.Choice(list(USUAL_PORTS)),
        default="starttls",
        show_default=True,
        help="How mail is encrypted on its way to the mail server.",
    ),
    click.Option(["--smtp-user"], metavar="NAME", help=f"Its password is read from {PASSWORD_VARIABLE}."),
    click.Option(["--mail-from"], metavar="ADDRESS", help="The address that e-mail comes from."),
]


def notice_config(options: Mapping[str, Any]) -> "NoticeConfig":
    from raspad.hosting import NoticeConfig

    public_url = options["public_url"] or ""
    return NoticeConfig(public_url.lower().rstrip("/"), _smtp_server(options))


def _smtp_server(options: Mapping[str, Any]) -> "SmtpServer | None":
    from raspad.hosting import SmtpSecurity, SmtpServer, mail_address

    if not options["smtp_host"]:
        if options["smtp_port"] or options["smtp_user"] or options["mail_from"]:
            raise RaspadError("e-mail needs --smtp-host, the mail server to send it through")
        return None
    try:
        sender = mail_address(options["mail_from"] or "")
    except RaspadError as error:
        raise RaspadError(f"e-mail needs --mail-from: {error}") from None
    user, password = options["smtp_user"] or "", os.environ.get(PASSWORD_VARIABLE, "")
    if user and not password:
        raise RaspadError(f"--smtp-user needs its password in the environment variable {PASSWORD_VARIABLE}")
    security = SmtpSecurity(options["smtp_security"])
    port = options["smtp_port"] or USUAL_PORTS[security]
    return SmtpServer(options["smtp_host"], port, sender, security, user, password)
