"""Sends e-mail through the admin's SMTP server."""

import smtplib
import socket
import ssl
from contextlib import closing, suppress
from email import policy, utils
from email.message import EmailMessage
from typing import NamedTuple
from urllib.parse import urlsplit

from raspad.hosting.notice_config import NoticeConfig, SmtpSecurity, SmtpServer
from raspad.hosting.notices.senders.failures import GoneError, MailServerError, RejectedError, TryLaterError

ACCEPTED = 250
FIRST_FAILURE_CODE = 400
FIRST_PERMANENT_CODE = 500
# Enhanced status codes (RFC 3463, RFC 7505).
DEAD_ADDRESS = (b"5.1.1", b"5.1.2", b"5.1.3", b"5.1.6", b"5.1.10")
BAD_SENDER = (b"5.1.0", b"5.1.7", b"5.1.8")
TIME_TO_ACCEPT = 10 * 60  # seconds, after the mail's final dot (RFC 5321, 4.5.3.2.6)
# At the usual width the library would encode a long List-Unsubscribe URL, and no mail program would read it.
_WIDE_HEADERS = policy.SMTP.clone(max_line_length=998)


class Mail(NamedTuple):
    to: str
    subject: str
    text: str
    stop_url: str
    id: str  # the same at each retry, so that a mailbox can drop a second copy


class Mailer:
    """Sends mail from any thread."""

    def __init__(self, config: NoticeConfig) -> None:
        self._config = config
        self._awaiting_acceptance: set[socket.socket] = set()
        self._has_hung_up = False

    def send(self, mail: Mail) -> None:
        server = self._config.smtp
        if server is None:
            raise MailServerError("This server no longer has a mail server")
        content = _message(server, mail).as_bytes(policy=_WIDE_HEADERS)
        try:
            with closing(_connect(self._config, server)) as connection:
                _sign_in(connection, server)
                _check_sender(connection.mail(server.sender)[0])
                _check_recipient(*connection.rcpt(mail.to))
                _check_acceptance(*self._send_content(connection, content))
                with suppress(OSError):  # the mail has gone, however the goodbye goes
                    connection.quit()
        except smtplib.SMTPAuthenticationError:
            raise MailServerError("The mail server refused this server's password; tell the admin") from None
        except smtplib.SMTPResponseException as error:
            raise MailServerError(f"The mail server answered {error.smtp_code}") from None
        except (ssl.SSLError, smtplib.SMTPNotSupportedError):
            raise MailServerError("No secure connection could be made to the mail server; tell the admin") from None
        except OSError:
            raise MailServerError("The mail server could not be reached") from None

    def _send_content(self, connection: smtplib.SMTP, content: bytes) -> tuple[int, bytes]:
        """Send the mail itself, and wait long for the answer. A server that is left sooner may still deliver it."""
        line = connection.sock
        assert line is not None
        self._awaiting_acceptance.add(line)
        try:
            if not self._has_hung_up:
                line.settimeout(TIME_TO_ACCEPT)
            answer = connection.data(content)
        finally:
            self._awaiting_acceptance.remove(line)
        line.settimeout(self._config.patience)
        return answer

    def hang_up(self) -> None:
        """End the long waits, so that the server can stop. Those mails fail, and stay in the outbox."""
        self._has_hung_up = True
        for line in self._awaiting_acceptance.copy():
            with suppress(OSError):  # it has just closed
                line.shutdown(socket.SHUT_RDWR)


def _sign_in(connection: smtplib.SMTP, server: SmtpServer) -> None:
    if server.security == SmtpSecurity.STARTTLS:
        connection.starttls(context=_trust(server))
    connection.ehlo_or_helo_if_needed()
    if server.user:
        connection.login(server.user, server.password)


def _check_sender(code: int) -> None:
    if code >= FIRST_FAILURE_CODE:
        raise _sender_refused(code)


def _check_recipient(code: int, words: bytes) -> None:
    if _status(words) in BAD_SENDER:  # Postfix keeps these until it has heard the recipient
        raise _sender_refused(code)
    if _status(words) in DEAD_ADDRESS:
        raise GoneError("The mail server says that there is no such address")
    if code >= FIRST_FAILURE_CODE:
        raise TryLaterError(f"The mail server refused the address ({code})")


def _check_acceptance(code: int, words: bytes) -> None:
    if _status(words) in BAD_SENDER:
        raise _sender_refused(code)
    if code >= FIRST_PERMANENT_CODE:
        raise RejectedError(f"The mail server refused a message ({code})")
    if code != ACCEPTED:
        raise MailServerError(f"The mail server answered {code}")


def _status(words: bytes) -> bytes:
    """The enhanced status code that begins a reply, such as 5.1.1."""
    return words.partition(b" ")[0]


def _sender_refused(code: int) -> MailServerError:
    return MailServerError(f"The mail server refused this server's sender address ({code}); tell the admin")


def _connect(config: NoticeConfig, server: SmtpServer) -> smtplib.SMTP:
    own_name = urlsplit(config.public_url).hostname
    if server.security == SmtpSecurity.TLS:
        return smtplib.SMTP_SSL(server.host, server.port, own_name, timeout=config.patience, context=_trust(server))
    return smtplib.SMTP(server.host, server.port, own_name, timeout=config.patience)


def _trust(server: SmtpServer) -> ssl.SSLContext:
    """Return the TLS context to use. Without one, smtplib would check no certificate."""
    return server.trust or ssl.create_default_context()


def _message(server: SmtpServer, mail: Mail) -> EmailMessage:
    message = EmailMessage()
    message["From"] = f"Raspad <{server.sender}>"
    message["To"] = mail.to
    message["Subject"] = _header_text(mail.subject)
    message["Date"] = utils.formatdate(usegmt=True)
    message["Message-ID"] = f"<{mail.id}@{server.sender.partition('@')[2]}>"
    message["Auto-Submitted"] = "auto-generated"
    message["List-Unsubscribe"] = f"<{mail.stop_url}>"
    message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message.set_content(f"{mail.text}\n\n-- \nTo stop mail about this game:\n{mail.stop_url}\n", cte="quoted-printable")
    return message


def _header_text(text: str) -> str:
    """Make text safe for a header. The library would decode what looks like an encoded word, line breaks and all."""
    return " ".join(text.split()).replace("=?", "= ?")
