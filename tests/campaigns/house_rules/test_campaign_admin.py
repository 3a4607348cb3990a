"""What a site admin can and cannot do with a campaign."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.members import services as members
from campaigns.models import Campaign
from campaigns.settings import services as campaigns
from tests.playing import gm_of

LIST = "/admin/campaigns/campaign/"


def page(campaign, view="change"):
    return f"{LIST}{campaign.pk}/{view}/"


def test_no_secret_shows_or_can_be_searched_for(campaign, host):
    campaigns.configure(gm_of(campaign), campaign, webhook_url="https://hooks.example/sesame")
    for address in (LIST, page(campaign)):
        shown = host.get(address).text
        assert "The Long Road" in shown
        assert "sesame" not in shown
        assert campaign.invite_code not in shown
    assert host.get(LIST, {"invite_code__startswith": "a"}).status_code == 400
    assert host.get(LIST, {"solo__exact": "0", "deleted_at__isempty": "1"}).status_code == 200


def test_a_campaign_is_put_away_and_restored_but_never_erased(campaign, host):
    assert host.post(page(campaign, "delete"), {"post": "yes"}).status_code == 403
    host.post(page(campaign), {"name": "Spam", "deleted": "on"})
    assert not Campaign.objects.present().exists()
    host.post(page(campaign), {"name": "Spam"})
    restored = Campaign.objects.present().get()
    assert (restored.name, restored.invite_code) == ("Spam", campaign.invite_code)


def test_only_a_member_can_be_made_a_gm(campaign, host, player, outsider):
    for user in (player, outsider):
        host.post(page(campaign), {"name": campaign.name, "new_gm": user.pk})
    assert campaign.memberships.get(user=player).is_gm
    assert not campaign.memberships.filter(user=outsider).exists()


def test_more_campaigns_and_members_cost_no_more_queries(campaign, campaign_in, host, outsider):
    def queries(address):
        host.get(address)
        with CaptureQueriesContext(connection) as captured:
            host.get(address)
        return len(captured)

    before = [queries(LIST), queries(page(campaign))]
    campaign_in("ffrpg")
    members.join(outsider, campaign, campaign.invite_code)
    assert [queries(LIST), queries(page(campaign))] == before
