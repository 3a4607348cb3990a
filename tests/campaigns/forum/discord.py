"""A pretend Discord behind a mock transport."""

import json

import httpx

from campaigns.forum.answers import Fate
from campaigns.forum.sender import rounds

TOKEN = "s3cret-T0ken_" * 5
ADDRESS = f"https://discord.com/api/webhooks/111111111111111111/{TOKEN}"
OTHER_ADDRESS = "https://discord.com/api/webhooks/222222222222222222/another-token"


def send_due(transport, **options):
    """Sends all that can go now. Returns how many were taken."""
    with httpx.Client(transport=transport, **options) as client:
        return sum(answer.fate is Fate.SENT for answers in rounds(client) for answer in answers)


class Discord:
    """Takes every post, once it has used up `answers`: responses, errors, or functions to call."""

    def __init__(self):
        self.requests, self.answers = [], []
        self.transport = httpx.MockTransport(self.answer)

    def answer(self, request):
        self.requests.append(request)
        answer = self.answers.pop(0) if self.answers else None
        if isinstance(answer, Exception):
            raise answer
        return (answer() if callable(answer) else answer) or self.taken()

    def taken(self):
        """A message's id is its place among the requests, from 1."""
        return httpx.Response(200, json={"id": str(len(self.requests))})

    def send(self, **options):
        return send_due(self.transport, **options)

    @property
    def bodies(self):
        return [json.loads(request.content) for request in self.requests]

    @property
    def methods(self):
        return [request.method for request in self.requests]

    @property
    def pinged(self):
        return [body["allowed_mentions"].get("users", []) for body in self.bodies]

    @property
    def messages(self):
        return [body["content"] for body in self.bodies]

    @property
    def reasons(self):
        return [message.split("“")[1].split("”")[0] for message in self.messages]
