"""The keys of Web Push: the server's own pair (VAPID), and a browser's. The cryptography is loaded when needed."""

import base64
from typing import NamedTuple

from raspad import RaspadError

POINT_BYTES = 65  # an uncompressed point on P-256
PRIVATE_KEY_BYTES = 32
AUTH_BYTES = 16


class VapidKeys(NamedTuple):
    """The server's keys, in base64url. A browser takes `public` as its `applicationServerKey`."""

    private: str
    public: str


class BrowserKeys(NamedTuple):
    """A browser's keys, in base64url, as `PushSubscription.toJSON()` gives them."""

    p256dh: str
    auth: str

    def encrypt(self, payload: bytes) -> bytes:
        """Encrypt a message for this browser alone, with a key that is used only once (RFC 8291)."""
        import http_ece
        from cryptography.hazmat.primitives.asymmetric import ec

        once = ec.generate_private_key(ec.SECP256R1())
        return bytes(
            http_ece.encrypt(payload, private_key=once, dh=_decoded(self.p256dh), auth_secret=_decoded(self.auth))
        )


def new_vapid_keys() -> VapidKeys:
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = ec.generate_private_key(ec.SECP256R1())
    private = key.private_numbers().private_value.to_bytes(PRIVATE_KEY_BYTES)
    public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return VapidKeys(_encoded(private), _encoded(public))


def browser_keys(p256dh: str, auth: str) -> BrowserKeys:
    """Check a browser's keys, and refuse any with which nothing could be encrypted."""
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point, secret = _decoded(p256dh), _decoded(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        raise RaspadError("the push keys must be base64url, and p256dh a point on P-256") from None
    if len(point) != POINT_BYTES or len(secret) != AUTH_BYTES:
        raise RaspadError(f"the push key p256dh must be {POINT_BYTES} bytes, and auth {AUTH_BYTES}")
    return BrowserKeys(_encoded(point), _encoded(secret))


def _encoded(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _decoded(text: str) -> bytes:
    return base64.urlsafe_b64decode(f"{text}==")  # browsers leave the padding out, and more than enough does no harm
