"""What the admin sets up for notices. With none of it, push and Discord work, and e-mail is off."""

import re
import ssl
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from raspad import RaspadError

if TYPE_CHECKING:
    import httpx

_ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")


class SmtpSecurity(StrEnum):
    STARTTLS = "starttls"
    TLS = "tls"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class SmtpServer:
    host: str
    port: int
    sender: str  # the address that mail comes from
    security: SmtpSecurity = SmtpSecurity.STARTTLS
    user: str = ""
    password: str = field(default="", repr=False)
    trust: ssl.SSLContext | None = None  # in place of the system's certificates

    def __post_init__(self) -> None:
        if self.user and self.security == SmtpSecurity.NONE:
            raise RaspadError("the mail server's password is never sent unencrypted; choose starttls or tls")
        if not f"{self.user}{self.password}".isascii():
            raise RaspadError("the mail server's user name and password must be ASCII")


@dataclass(frozen=True, slots=True)
class NoticeConfig:
    public_url: str = ""  # where players reach the server. Links in notices never come from a request's Host header
    smtp: SmtpServer | None = None
    patience: float = 10  # seconds to wait for a service at each step
    transport: "httpx.BaseTransport | None" = None  # lets a test or benchmark take the place of the network

    def __post_init__(self) -> None:
        if self.public_url and not _ORIGIN.fullmatch(self.public_url):
            raise RaspadError("the public URL is a scheme and a host with no path, such as https://raspad.example.org")
        if self.smtp and not self.public_url:
            raise RaspadError("e-mail needs --public-url, for the links that confirm and stop it")

    def game_url(self, game_id: str) -> str:
        """Return a game's URL, which is only a path if no public URL is set."""
        return f"{self.public_url}/games/{game_id}"
