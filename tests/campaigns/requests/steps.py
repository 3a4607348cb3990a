"""What a GM does with a request, through its pages."""

from campaigns.models import Request
from tests.playing import act, fields_of, text


def start(client, character, kind, skill, **fields):
    url = f"{character.campaign.get_absolute_url()}{kind}/?skill={skill}"
    return client.post(url, fields_of(client.get(url)) | fields, follow=True)


def page_of():
    request = Request.objects.get()
    return f"{request.campaign.get_absolute_url()}requests/{request.pk}/"


def steer(client, how):
    return act(client, page_of(), "request", request=Request.objects.get().pk, how=how)


def answer(client, ask, how):
    return act(client, page_of(), "answer", ask=ask.uuid, how=how)


def skip(client, character):
    return answer(client, character.asks.get(), "excuse")


def table(client, character):
    return text(client.get(character.campaign.get_absolute_url()))
