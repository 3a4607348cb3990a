"""Pretend phones, and their push service behind a mock transport."""

import json
import os
from base64 import urlsafe_b64encode
from uuid import uuid4

import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.campaigns.forum.discord import send_due
from tests.playing import act

PAGE = "/notices/"
SITE = "https://table.example"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/131.0 Mobile Safari/537.36"


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


class Phone:
    def __init__(self, endpoint=None):
        self.endpoint = endpoint or f"https://fcm.googleapis.com/fcm/send/{uuid4().hex}"
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.point = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.shown = []

    def turn_on(self, client, **changes):
        keys = {"p256dh": encoded(self.point), "auth": encoded(self.secret)}
        client.defaults["HTTP_USER_AGENT"] = ANDROID
        return act(client, PAGE, "on", **{"endpoint": self.endpoint, **keys, **changes})

    def decrypt(self, body):
        """As RFC 8291 has it: a salt, a record size, the sender's key, and one record."""
        salt, theirs, record = body[:16], body[21:86], body[86:]
        sender = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), theirs)
        info = b"WebPush: info\0" + self.point + theirs
        shared = HKDF(SHA256(), 32, self.secret, info).derive(self.key.exchange(ec.ECDH(), sender))
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(shared)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(shared)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])


class PushService:
    """Passes each push to its phone, once it has used up `answers`: responses or errors."""

    def __init__(self):
        self.phones, self.requests, self.answers, self.hosts = {}, [], [], []
        self.transport = httpx.MockTransport(self.answer)

    def phone_of(self, client, endpoint=None):
        """A new phone, whose notices that client has turned on."""
        phone = Phone(endpoint)
        assert phone.turn_on(client).status_code == 200
        self.phones[phone.endpoint] = phone
        return phone

    def answer(self, request):
        self.requests.append(request)
        if self.answers:
            answer = self.answers.pop(0)
            if isinstance(answer, Exception):
                raise answer
            return answer
        phone = self.phones[str(request.url)]
        phone.shown.append(phone.decrypt(request.content))
        return httpx.Response(201)

    def beside(self, discord):
        """A transport for both services, which notes the order of its requests in `hosts`."""

        def answer(request):
            self.hosts.append(request.url.host)
            return (discord if request.url.host == "discord.com" else self).answer(request)

        return httpx.MockTransport(answer)

    def send(self, **options):
        return send_due(self.transport, **options)
