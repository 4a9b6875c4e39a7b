"""The three senders against their stand-ins, and the list of hosts as a function."""

import socket
import ssl
import time
from datetime import UTC, datetime, timedelta
from email.utils import formatdate
from ipaddress import ip_address

import pytest
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from raspad import RaspadError
from raspad.hosting.notice_config import NoticeConfig, SmtpSecurity, SmtpServer
from raspad.hosting.notices import addresses
from raspad.hosting.notices.senders import discord, https, mail, push, push_keys
from raspad.hosting.notices.senders.failures import GoneError, RejectedError, TryLaterError
from tests.support.stand_ins import DAY, DROP, HANG, HOUR, LOOPBACK, WEBHOOK, Answer, encoded, mail_server, web_services

SITE = "https://raspad.test"
LETTER = mail.Mail("ann@players.test", "News", "Spring was judged.", f"{SITE}/mail/{'t' * 80}/stop", "an-id")


@pytest.fixture
def services():
    with web_services() as running:
        yield running


@pytest.mark.parametrize(
    ("endpoint", "service"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", "google"),
        ("https://jmt17.google.com:443/fcm/send/a", "google"),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", "mozilla"),
        ("https://web.push.apple.com/a", "apple"),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2Bb%3d", "microsoft"),
    ],
)
def test_a_listed_push_host_is_allowed(endpoint, service):
    assert addresses.push_service(endpoint) == service


@pytest.mark.parametrize(
    "origin",
    [
        "http://{}",
        "https://{}:8443",
        "https://{}.other.test",
        "https://{}@other.test",
        "https://user@{}",
        "https://other.test\\@{}",
        "https://other.test/{}",
        "https://other.test#{}",
        "https://other.test?{}",
        "https://not{}",
        "https://{}\n",
        "https://127.0.0.1",
        "//{}",
    ],
)
def test_any_other_host_is_refused(origin):
    for host in ("fcm.googleapis.com", "push.apple.com"):
        with pytest.raises(RaspadError, match="pushes only to"):
            addresses.push_service(origin.format(host) + "/send/a")
    with pytest.raises(RaspadError, match="not a Discord webhook"):
        addresses.webhook_url(origin.format("discord.com") + "/api/webhooks/1/a")


def test_a_webhook_is_only_ever_a_webhook():
    typed = " https://ptb.discord.com/api/v9/webhooks/1/a-b/?thread_id=7\n"
    assert addresses.webhook_url(typed) == "https://ptb.discord.com/api/v10/webhooks/1/a-b?thread_id=7"
    for path in ("/api/users/1/a", "/api/webhooks/1/a/../../../users", "/api/webhooks/1/a?wait=false"):
        with pytest.raises(RaspadError):
            addresses.webhook_url(f"https://discord.com{path}")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ann",
        "a@b.test, c@d.test",
        "a@b.test\nBcc: c@d.test",
        "A <a@b.test>",
        "a@[::1]",
        "ż@b.test",
        "=?utf-8?q?a=0D=0Ab?=@b.test",
        "a" * 250 + "@b.test",
    ],
)
def test_a_mail_address_is_one_bare_address(text):
    with pytest.raises(RaspadError, match="one e-mail address"):
        addresses.mail_address(text)


@pytest.mark.parametrize("p256dh", ["", "é", encoded(b"\x04" + bytes(64))])
def test_push_keys_that_cannot_work_are_refused(p256dh):
    with pytest.raises(RaspadError, match="p256dh"):
        push_keys.browser_keys(p256dh, encoded(bytes(16)))


def send_push(services, device, title="Game", body="News", patience=10, site=SITE, smtp=None):
    config = NoticeConfig(site, smtp, patience, services.transport)
    keys = push_keys.browser_keys(**device.subscription["keys"])
    message = push.PushMessage(title, body, "/games/1", "1-judged", life=0)
    push.Pusher(https.new_client(config), config).send(push_keys.new_vapid_keys(), device.endpoint, keys, message)


def send_post(services, patience=10):
    config = NoticeConfig(patience=patience, transport=services.transport)
    post = discord.DiscordPost("Hello", {"map.png": b"\x89PNG\r\n\x00"})
    discord.send(https.new_client(config), config, f"{WEBHOOK}?thread_id=7", post)


@pytest.mark.parametrize("host", ["fcm.googleapis.com", "web.push.apple.com", "db5p.notify.windows.com"])
def test_a_push_is_signed_for_its_service_and_decrypts(services, host):
    device = services.device(host)
    send_push(services, device, title="Żubr")
    assert device.shown == [{"title": "Żubr", "body": "News", "url": "/games/1", "tag": "1-judged"}]


@pytest.mark.parametrize(
    ("site", "sender"),
    [("", ""), ("http://localhost:8000", ""), ("https://raspad.localhost", ""), (SITE, "judge@box.localhost")],
)
def test_apple_takes_a_push_from_a_server_with_no_public_contact(services, site, sender):
    device = services.device("web.push.apple.com")
    send_push(services, device, site=site, smtp=SmtpServer(LOOPBACK, 1, sender) if sender else None)
    assert device.shown


def test_a_token_is_renewed_hourly_and_when_the_clock_is_set_back(services):
    config = NoticeConfig(SITE, transport=services.transport)
    pusher = push.Pusher(https.new_client(config), config, now=lambda: services.now())
    own, start = push_keys.new_vapid_keys(), 1_000_000

    def send(host, seconds):
        services.now = lambda: start + seconds
        device = services.device(host)
        keys = push_keys.browser_keys(**device.subscription["keys"])
        pusher.send(own, device.endpoint, keys, push.PushMessage("Game", "News", "/games/1", "1-judged", life=60))
        assert device.shown

    for seconds in (0, 1, HOUR - 1, HOUR, HOUR + 1, DAY):
        send("web.push.apple.com", seconds)
        send("fcm.googleapis.com", seconds)
    assert [first - start for first in services.apple_tokens[own.public].values()] == [0, HOUR, DAY]
    send("fcm.googleapis.com", 0)


def test_a_long_push_is_cut_to_fit(services):
    device = services.device()
    send_push(services, device, title="🦬" * 500, body=("🦬" * 30 + " ") * 500)
    assert device.shown[0]["body"].endswith("🦬…")


def test_a_post_carries_its_pictures_and_keeps_its_thread(services):
    send_post(services)
    assert services.posts == [("Hello", {"map.png": b"\x89PNG\r\n\x00"}, {"thread_id": ["7"], "wait": ["true"]})]


@pytest.mark.parametrize(
    ("answer", "failure", "wait"),
    [
        (Answer(404), GoneError, None),
        (Answer(413), RejectedError, None),
        (Answer(503), TryLaterError, None),
        (Answer(429, {"Retry-After": "7"}), TryLaterError, 7),
        (Answer(429, {"Retry-After": "3"}, {"retry_after": 2.5}), TryLaterError, 2.5),
        (Answer(429, {"Retry-After": "nan"}), TryLaterError, None),
        (Answer(307, {"Location": "/elsewhere"}), TryLaterError, None),
        (DROP, TryLaterError, None),
        (HANG, TryLaterError, None),
    ],
)
def test_each_answer_of_a_service_is_understood_and_none_is_followed(services, answer, failure, wait):
    patience = 0.5 if answer == HANG else 10
    services.script["discord.com"].append(answer)
    services.script["fcm.googleapis.com"].append(answer)
    with pytest.raises(failure) as posting:
        send_post(services, patience)
    with pytest.raises(failure) as pushing:
        send_push(services, services.device(), patience=patience)
    for caught in (posting, pushing):
        assert getattr(caught.value, "wait", None) == wait
        assert "https:" not in str(caught.value)
    assert services.calls == ["discord.com", "fcm.googleapis.com"]


def test_a_wait_may_be_given_as_a_date(services):
    until = int(time.time()) + HOUR
    services.script["fcm.googleapis.com"].append(Answer(429, {"Retry-After": formatdate(until, usegmt=True)}))
    before = time.time()
    with pytest.raises(TryLaterError) as caught:
        send_push(services, services.device())
    assert until - time.time() <= caught.value.wait <= until - before


@pytest.mark.parametrize(
    ("status", "code", "failure", "words"),
    [
        (400, 220001, GoneError, "forum"),
        (400, 10003, GoneError, "thread does not exist"),
        (404, 10003, GoneError, "thread does not exist"),
        (400, 160005, TryLaterError, "locked"),
        (400, 200000, RejectedError, "moderation"),
        (403, 200000, RejectedError, "moderation"),
        (400, 240000, RejectedError, "harmful links"),
        (400, 50035, RejectedError, "code 50035$"),
        (400, ["odd"], RejectedError, "refused a message$"),
        (401, 50027, GoneError, "URL is wrong"),
    ],
)
@pytest.mark.slow
def test_discords_refusal_is_read_by_its_code(services, status, code, failure, words):
    services.script["discord.com"].append(Answer(status, body={"code": code}))
    with pytest.raises(failure, match=words):
        send_post(services)


def mail_config(port, patience=10, security=SmtpSecurity.NONE, **more):
    return NoticeConfig(SITE, SmtpServer(LOOPBACK, port, "judge@raspad.test", security, **more), patience)


@pytest.mark.parametrize("subject", ["Żubr\r\nBcc: bob@players.test", "=?utf-8?q?x=0D=0ABcc:_bob@players.test?="])
def test_a_mail_keeps_text_as_text_and_says_how_to_stop(subject):
    with mail_server() as mailbox:
        mail.Mailer(mail_config(mailbox.port)).send(LETTER._replace(subject=subject))
    (got,) = mailbox.mails
    assert got.recipients == [LETTER.to]
    assert got["Bcc"] is None
    assert "bob@players.test" in got["Subject"]
    assert f"List-Unsubscribe: <{LETTER.stop_url}>\r\n".encode() in got.raw
    assert LETTER.stop_url in got.get_content()


@pytest.mark.parametrize(
    ("command", "refusal", "failure"),
    [
        ("RCPT", "451 4.3.0 Busy", TryLaterError),
        ("RCPT", "554 5.7.1 Relay denied", TryLaterError),
        ("RCPT", "550 5.1.1 Unknown", GoneError),
        ("RCPT", "556 5.1.10 Takes no mail", GoneError),
        ("MAIL", "550 5.1.1 Unknown sender", TryLaterError),
        ("DATA", "451 4.3.0 Busy", TryLaterError),
        ("DATA", "554 5.7.1 Spam", RejectedError),
    ],
)
def test_only_a_dead_mailbox_ends_an_address(command, refusal, failure):
    with mail_server() as mailbox, pytest.raises(failure):
        mailbox.script[command].append(refusal)
        mail.Mailer(mail_config(mailbox.port)).send(LETTER)


def test_a_mail_server_that_hangs_is_tried_later():
    with socket.create_server((LOOPBACK, 0)) as silent, pytest.raises(TryLaterError, match="could not be reached"):
        mail.Mailer(mail_config(silent.getsockname()[1], patience=0.2)).send(LETTER)


@pytest.fixture
def certificate(tmp_path):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "stand-in")])
    now, day = datetime.now(UTC), timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(LOOPBACK))]), critical=False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path = tmp_path / "stand-in.pem"
    path.write_bytes(private + builder.sign(key, hashes.SHA256()).public_bytes(pem))
    return path


@pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
@pytest.mark.parametrize("security", [SmtpSecurity.STARTTLS, SmtpSecurity.TLS])
def test_the_password_goes_only_to_a_trusted_server(certificate, security):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trust.load_verify_locations(certificate)
    passwords = []

    def check(server, session, envelope, mechanism, login):
        passwords.append(login.password)
        return AuthResult(success=login.password == b"right", handled=False)

    tls = {"ssl_context" if security == SmtpSecurity.TLS else "tls_context": context}
    with mail_server(authenticator=check, auth_required=True, auth_require_tls=False, **tls) as mailbox:

        def send(password, trust):
            config = mail_config(mailbox.port, security=security, user="u", password=password, trust=trust)
            mail.Mailer(config).send(LETTER)

        with pytest.raises(TryLaterError, match="No secure connection"):
            send("right", trust=None)
        assert not passwords
        with pytest.raises(TryLaterError, match="password"):
            send("wrong", trust)
        send("right", trust)
    assert len(mailbox.mails) == 1
