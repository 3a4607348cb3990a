"""A pretend Discord behind a mock transport."""

import json

import httpx

from campaigns.forum.sender import send_due

TOKEN = "s3cret-T0ken_" * 5
ADDRESS = f"https://discord.com/api/webhooks/111111111111111111/{TOKEN}"
OTHER_ADDRESS = "https://discord.com/api/webhooks/222222222222222222/another-token"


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
        return (answer() if callable(answer) else answer) or httpx.Response(200, json={})

    def send(self, **options):
        with httpx.Client(transport=self.transport, **options) as client:
            return send_due(client)

    @property
    def messages(self):
        return [json.loads(request.content)["content"] for request in self.requests]

    @property
    def reasons(self):
        return [message.split("“")[1].split("”")[0] for message in self.messages]
