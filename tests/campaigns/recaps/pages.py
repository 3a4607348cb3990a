"""Posts and wraps up through the real pages."""

from tests.campaigns.notes.pages import forms_of, send
from tests.playing import act


def say(client, campaign, text, voice="narration", to="all", **more):
    page = act(client, campaign.get_absolute_url(), "post", text=text, voice=voice, to=to, **more)
    assert page.status_code == 200
    return campaign.posts.latest("event_id")


def wrap_up_url(campaign):
    return f"{campaign.get_absolute_url()}wrap-up/"


def drafted(client, campaign, query=""):
    """What the page's form would send, or None if there is nothing to wrap up."""
    return next(iter(forms_of(client, wrap_up_url(campaign) + query, "wrap_up")), None)


def story(client, campaign, query=""):
    return drafted(client, campaign, query)["body"][0].replace("\r\n", "\n")


def save(client, campaign, form=None, **typed):
    return send(client, wrap_up_url(campaign), form or drafted(client, campaign), **typed)
