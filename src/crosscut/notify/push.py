"""Web Push: this server's key, and a message that only one browser can read. Import it late."""

import base64
import re
import time

import http_ece  # type: ignore[import-untyped]
import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02  # type: ignore[import-untyped]

from crosscut.errors import Invalid
from crosscut.notify.services import Call
from crosscut.store.base import Store
from crosscut.tables import addresses
from crosscut.tables.channels import Setup

CURVE = ec.SECP256R1()
# How long a service keeps a push for a phone that is off.
TTL_SECONDS = 3 * 24 * 3600
# Half of what services allow, so that a clock that is wrong does no harm.
SIGNED_SECONDS = 12 * 3600
# Services want to know who calls. Apple refuses a name such as localhost.
NOBODY = "mailto:crosscut@example.com"


class Signer:
    def __init__(self, secret: bytes) -> None:
        self._key = ec.derive_private_key(int.from_bytes(secret), CURVE)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public = base64.urlsafe_b64encode(point).decode().rstrip("=")

    @classmethod
    async def of(cls, store: Store) -> "Signer":
        fresh = ec.generate_private_key(CURVE).private_numbers().private_value.to_bytes(32)
        return cls(await store.server_key("push", fresh))

    def call(self, to: Setup, shown: dict[str, str], site: str) -> Call:
        once = ec.generate_private_key(CURVE)
        body = http_ece.encrypt(msgspec.json.encode(shown), private_key=once, dh=to.key, auth_secret=to.auth)
        own = re.match(r"https://[a-z0-9-]+(\.[a-z0-9-]+)*\.[a-z]{2,}(?=[:/]|$)", site)
        claims = {
            "aud": addresses.origin(to.url),
            "sub": own[0] if own else NOBODY,
            "exp": int(time.time()) + SIGNED_SECONDS,
        }
        # No Topic, which Apple refuses. The notification's own tag replaces an older one.
        headers = {"content-encoding": "aes128gcm", "ttl": str(TTL_SECONDS), "urgency": "high"}
        return Call(to.url, body, "application/octet-stream", headers | Vapid02(self._key).sign(claims))


def subscription(url: str, key: str, auth: str) -> Setup:
    """From what a browser gives, which is in URL-safe base 64."""
    try:
        point, secret = (base64.urlsafe_b64decode(each + "==") for each in (key, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(CURVE, point)
    except ValueError:
        point = secret = b""
    if (len(point), len(secret)) != (65, 16):
        raise Invalid("The browser gave keys that cannot be used for a push.")
    return Setup("push", url, key=point, auth=secret)
