"""A tab at the hub, without a socket or a thread."""

from django.conf import settings

from campaigns.live.hub import Hub
from campaigns.live.tabs import Tab
from characters.models import Event


def newest_event():
    return Event.objects.values_list("pk", flat=True).first() or 0


class Listener:
    """A client's tab on a campaign's page or, without one, on the home page."""

    def __init__(self, client, campaign=None, hub=None, visible=True, character=None):
        self.hub, self.told, self.newest = hub or Hub(), [], newest_event()
        key = client.cookies[settings.SESSION_COOKIE_NAME].value
        self.tab = Tab(key, campaign and campaign.pk, self.told.append, visible, character)
        self.hub.admit([self.tab])
        self.greeting = self.told.pop()

    def heard(self):
        """What it has been told since the last call, with the events announced one by one."""
        for (pk,) in Event.objects.filter(pk__gt=self.newest).order_by("pk").values_list("pk"):
            self.hub.announce([pk])
        self.newest, told = newest_event(), self.told.copy()
        self.told.clear()
        return told
