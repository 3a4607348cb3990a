"""Runs a fight through its pages."""

from bs4 import BeautifulSoup

from campaigns.models import Fight
from characters.models import Character
from tests.playing import act


def fight_url(campaign, page=""):
    return f"{campaign.get_absolute_url()}fight/{page}"


def start(client, campaign, monsters="", odds="on", **fields):
    return act(client, fight_url(campaign), "start_fight", monsters=monsters, odds=odds, **fields)


def send(client, campaign, do, page="", **fields):
    """As from a page that is up to date."""
    fight = Fight.objects.filter(campaign=campaign).first()
    fields = {"fight": fight.pk, "turn": fight.turn, **fields}
    return act(client, fight_url(campaign, page), do, **fields)


def fighter(name):
    return Character.holders.filter(name=name).latest("created_at")


def hurt(client, name, amount, how="damage"):
    who = fighter(name)
    return send(client, who.campaign, "hp", who=who.pk, amount=amount, how=how)


def override(client, name, do="combatant", **fields):
    who = fighter(name)
    return send(client, who.campaign, do, f"combatants/{who.pk}/", who=who.pk, **fields)


def rows_in(response):
    """What each row says, by its name."""
    rows = BeautifulSoup(response.text, "html.parser").select(".turns > li")
    for form in (form for row in rows for form in row.select("form")):
        form.decompose()
    return {row.select_one(".called").text: " ".join(row.get_text(" ").split()) for row in rows}


def rows(client, campaign):
    return rows_in(client.get(fight_url(campaign)))
