"""Sends one e-mail through the admin's SMTP server."""

import smtplib
import ssl
from email import policy, utils
from email.message import EmailMessage
from typing import NamedTuple
from urllib.parse import urlsplit

from raspad.hosting.notices.config import NoticeConfig, SmtpSecurity, SmtpServer
from raspad.hosting.notices.failures import GoneError, RejectedError, TryLaterError

FIRST_PERMANENT_CODE = 500
NO_SUCH_MAILBOX = b"5.1."  # how the extended status starts when the address itself is at fault
# At the usual width the library would encode a long List-Unsubscribe URL, and no mail program would read it.
_WIDE_HEADERS = policy.SMTP.clone(max_line_length=998)


class Mail(NamedTuple):
    to: str
    subject: str
    text: str
    stop_url: str


def send(config: NoticeConfig, mail: Mail) -> None:
    server = config.smtp
    if server is None:
        raise TryLaterError("This server no longer has a mail server")
    content = _message(server, mail).as_bytes(policy=_WIDE_HEADERS)
    try:
        with _connect(config, server) as connection:
            if server.security == SmtpSecurity.STARTTLS:
                connection.starttls(context=_trust(server))
            if server.user:
                connection.login(server.user, server.password)
            connection.sendmail(server.sender, [mail.to], content)
    except smtplib.SMTPRecipientsRefused as error:
        code, words = error.recipients[mail.to]
        if words.startswith(NO_SUCH_MAILBOX):
            raise GoneError("The mail server says that there is no such address") from None
        raise TryLaterError(f"The mail server refused the address ({code})") from None
    except smtplib.SMTPAuthenticationError:
        raise TryLaterError("The mail server refused this server's password; tell the admin") from None
    except smtplib.SMTPResponseException as error:
        if isinstance(error, smtplib.SMTPDataError) and error.smtp_code >= FIRST_PERMANENT_CODE:
            raise RejectedError(f"The mail server refused a message ({error.smtp_code})") from None
        raise TryLaterError(f"The mail server answered {error.smtp_code}") from None
    except (ssl.SSLError, smtplib.SMTPNotSupportedError):
        raise TryLaterError("No secure connection could be made to the mail server; tell the admin") from None
    except OSError:
        raise TryLaterError("The mail server could not be reached") from None


def _connect(config: NoticeConfig, server: SmtpServer) -> smtplib.SMTP:
    own_name = urlsplit(config.public_url).hostname
    if server.security == SmtpSecurity.TLS:
        return smtplib.SMTP_SSL(server.host, server.port, own_name, timeout=config.patience, context=_trust(server))
    return smtplib.SMTP(server.host, server.port, own_name, timeout=config.patience)


def _trust(server: SmtpServer) -> ssl.SSLContext:
    """Left to itself, smtplib checks no certificate."""
    return server.trust or ssl.create_default_context()


def _message(server: SmtpServer, mail: Mail) -> EmailMessage:
    message = EmailMessage()
    message["From"] = f"Raspad <{server.sender}>"
    message["To"] = mail.to
    message["Subject"] = _header_text(mail.subject)
    message["Date"] = utils.formatdate(usegmt=True)
    message["Message-ID"] = utils.make_msgid(domain=server.sender.partition("@")[2])
    message["Auto-Submitted"] = "auto-generated"
    message["List-Unsubscribe"] = f"<{mail.stop_url}>"
    message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message.set_content(f"{mail.text}\n\n-- \nTo stop mail about this game:\n{mail.stop_url}\n", cte="quoted-printable")
    return message


def _header_text(text: str) -> str:
    """One line. The library would decode whatever looks like an encoded word, line breaks and all."""
    return " ".join(text.split()).replace("=?", "= ?")
