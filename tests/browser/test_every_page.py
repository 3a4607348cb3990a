"""Every kind of page passes axe in both themes, fits a phone, and breaks no CSP."""

import pytest

from campaigns.models import Campaign
from campaigns.samples import add_samples
from tests.browser.accessibility import faults
from tests.crawling import crawl, shape


def test_each_page_of_a_gm_is_accessible(open_page, rulebooks, gm, the_gm):
    add_samples(gm)
    seen = set()

    def follow(url):
        new = shape(url) not in seen and not url.startswith("/admin/")
        seen.add(shape(url))
        return new

    ffrpg, frogg = (Campaign.objects.get(rulebook__system=key) for key in ("ffrpg", "frogg"))
    starts = [ffrpg.get_absolute_url(), "/", f"{frogg.get_absolute_url()}levels/", "/no-such-page/"]
    starts += [f"{c.characters.first().get_absolute_url()}build/" for c in Campaign.objects.all()]
    starts += [f"{starts[0]}{kind}/?skill=stealth" for kind in ("contest", "groupwork")]
    urls = [
        url
        for url, response, body in crawl(the_gm, starts, follow)
        if body.lstrip().startswith("<!DOCTYPE")
    ]
    assert len(urls) > 35
    page = open_page(gm)
    assert [fault for url in urls for fault in faults(page, url)] == []


@pytest.mark.parametrize("width", [360, 1280])
def test_what_a_player_and_a_stranger_see_is_accessible(open_page, rulebooks, gm, player, width):
    campaign = add_samples(gm, [player])[1]
    page, stranger = open_page(player, width), open_page(width=width)
    found = faults(stranger, f"/join/{campaign.invite_code}/") + faults(
        stranger, "/accounts/login/"
    )
    table = campaign.get_absolute_url()
    for url in (table, campaign.characters.get(name="Nyx").get_absolute_url(), f"{table}settings/"):
        found += faults(page, url)
    assert found == []
