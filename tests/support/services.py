"""Stand-ins on loopback for Discord, Slack, ntfy and the push services, each as strict as its documentation."""

import base64
import json
import os
import re
import threading
import time
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import httpx
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.servers import until

DISCORD = "https://discord.com/api/webhooks/123456789012345678/Secret-Part_x"
SLACK = "https://hooks.slack.com/services/T000/B000/SecretPart"
NTFY = "https://ntfy.sh/SecretPart"
APPLE = "https://web.push.apple.com/SecretPart"
CURVE = ec.SECP256R1()


def unbased(text):
    return base64.urlsafe_b64decode(text + "==")


def based(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class Subscriber:
    """A browser's half of RFC 8291, which shares no code with the sender's."""

    def __init__(self, endpoint, private=None, auth=None):
        self.key = ec.derive_private_key(int.from_bytes(private), CURVE) if private else ec.generate_private_key(CURVE)
        self.public = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.auth = auth or os.urandom(16)
        self.json = {"endpoint": endpoint, "keys": {"p256dh": based(self.public), "auth": based(self.auth)}}
        self.server_key = None

    def decrypt(self, body):
        def derived(salt, secret, info, length):
            return HKDF(hashes.SHA256(), length, salt, info).derive(secret)

        salt, record, sender, sealed = body[:16], int.from_bytes(body[16:20]), body[21:86], body[86:]
        assert body[20] == 65 and len(sealed) <= record
        shared = self.key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender))
        secret = derived(self.auth, shared, b"WebPush: info\0" + self.public + sender, 32)
        key = derived(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
        padded = AESGCM(key).decrypt(derived(salt, secret, b"Content-Encoding: nonce\0", 12), sealed, None)
        assert padded.rstrip(b"\0")[-1] == 2
        return padded.rstrip(b"\0")[:-1]


class Services:
    """`taken` has each message that was accepted, `calls` every address called, and `faults` each broken rule."""

    def __init__(self):
        self.taken, self.calls, self.faults, self.subscribers = [], [], [], {}
        # Replies to give before taking anything more, as (status, headers, body); and one to give for good.
        self.script, self.always = [], None
        self.answering = threading.Event()
        self.answering.set()
        self.paced, self._last = False, defaultdict(float)
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                status, headers, body = outer._answer(self)
                with suppress(OSError):
                    self.send_response(status)
                    for name, value in {**headers, "content-length": len(body)}.items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    self.wfile.write(body)

            def log_message(self, *_):
                pass

        class Listening(ThreadingHTTPServer):
            request_queue_size = 512

        self._server = Listening(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port
        self.host = f"127.0.0.1:{self.port}"
        self.url = f"http://{self.host}/SecretPart"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()

    def transport(self):
        """Brings every call here, whichever host it names."""
        port = self.port

        class ToLoopback(httpx.AsyncHTTPTransport):
            stands_in = True

            async def handle_async_request(self, request):
                request.url = request.url.copy_with(scheme="http", host="127.0.0.1", port=port)
                return await super().handle_async_request(request)

        return ToLoopback(verify=False)

    def subscriber(self, endpoint=APPLE):
        self.subscribers[urlsplit(endpoint).path] = made = Subscriber(endpoint)
        return made

    def texts(self, path=""):
        return [each.text for each in self.taken if each.path.endswith(path)]

    def heard(self, words, path="", seconds=30):
        return until(lambda: next((e for e in self.taken if words in e.text and e.path.endswith(path)), None), seconds)

    def _answer(self, request):
        address = urlsplit(request.path)
        call = SimpleNamespace(
            host=request.headers["host"],
            path=address.path,
            query={name: value for name, [value] in parse_qs(address.query).items()},
            headers=request.headers,
            body=request.rfile.read(int(request.headers["content-length"])),
            at=time.monotonic(),
        )
        self.calls.append(call)
        if self.always or self.script:
            return self.always or self.script.pop(0)
        kinds = {"discord.com": self._discord, "hooks.slack.com": self._slack, "ntfy.sh": self._ntfy}
        try:
            status = (self._push if call.path in self.subscribers else kinds.get(call.host, self._json))(call)
        except Exception as fault:
            self.faults.append(repr(fault))
            return 400, {}, b"invalid"
        self.taken.append(call)
        self.answering.wait()
        return status, {}, b""

    def _json(self, call, field="text"):
        assert call.headers["content-type"] == "application/json"
        call.json = json.loads(call.body)
        call.text = call.json[field]
        assert call.text.strip()
        return 200

    def _discord(self, call):
        self._json(call, "content")
        assert len(call.text.encode("utf-16-le")) <= 2 * 2000, "over 2,000 characters"
        assert call.json["allowed_mentions"]["parse"] == [], "anyone could be pinged"
        return 200 if call.query.get("wait") == "true" else 204

    def _slack(self, call):
        self._json(call)
        assert len(call.text) <= 4000, "over 4,000 characters"
        assert not re.search("[&<>]", re.sub(r"&(amp|lt|gt);|<@[UW]\w+>", "", call.text)), "not escaped"
        assert not self.paced or call.at - self._last[call.path] >= 1, "over one a second"
        self._last[call.path] = call.at
        return 200

    def _ntfy(self, call):
        assert 0 < len(call.body) < 4096, "it would become an attachment"
        assert call.query.get("priority", "default") in ("min", "low", "default", "high", "max")
        assert sum(each.host == call.host for each in self.taken) < 250, "over a day's messages"
        call.text = call.body.decode()
        return 200

    def _push(self, call):
        to = self.subscribers[call.path]
        token, key = re.fullmatch(r"vapid t=(\S+?), ?k=(\S+)", call.headers["authorization"]).groups()
        signed, _, signature = token.rpartition(".")
        head, claims = (json.loads(unbased(part)) for part in signed.split("."))
        r, s = (int.from_bytes(half) for half in (unbased(signature)[:32], unbased(signature)[32:]))
        signer = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, unbased(key))
        signer.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
        assert head["alg"] == "ES256" and key == to.server_key, "not the key that the browser subscribed with"
        assert claims["aud"] == f"{urlsplit(to.json['endpoint']).scheme}://{call.host}"
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
        assert re.fullmatch(r"(mailto:\w+@|https://)[\w-]+(\.[\w-]+)+", claims["sub"])
        assert int(call.headers["ttl"]) > 0 and "topic" not in call.headers
        assert call.headers["content-encoding"] == "aes128gcm" and len(call.body) <= 4096
        call.plain = to.decrypt(call.body)
        call.json = json.loads(call.plain)
        call.text = call.json["body"]
        return 201


def standing_in(monkeypatch):
    """For a fixture. Servers in this process call only these, and do not dawdle."""
    from crosscut.notify import calling, courier, services

    running = Services()
    monkeypatch.setattr(calling, "new_transport", running.transport)
    monkeypatch.setattr(courier, "GATHER_SECONDS", 0.01)
    monkeypatch.setattr(courier, "FIRST_RETRY_SECONDS", 0.01)
    for each in services.SERVICES.values():
        monkeypatch.setattr(type(each), "pace", 0)
        monkeypatch.setattr(type(each), "gathers", 0)
    yield running
    running.close()
    assert running.faults == []
