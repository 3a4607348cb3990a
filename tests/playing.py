"""Does what a user does, through the real pages."""

import html
import re
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode
from uuid import uuid4

from bs4 import BeautifulSoup, SoupStrainer
from django.utils.html import strip_tags

from campaigns.house_rules import services as house_rules
from characters.builder import services as building
from characters.models import Character, Roll
from tests.builds import sheet_of
from tests.forms import Form, fields_of

HTMX = {"HX-Request": "true"}


def add_character(campaign, owner, build, *, npc=False, hp=70, gil=500, **changes):
    """A character whose build, legal or not, a GM has allowed. `changes` are as in its file."""
    sheet = replace(sheet_of(campaign.book, build, **changes), hp=hp, max_hp=70, gil=gil)
    name = changes.get("name", build["name"])
    character = building.create_character(owner, campaign, name, npc=npc, sheet=sheet)
    building.allow_problems(gm_of(campaign), character, character.problems)
    return fresh(character)


def fresh(character):
    return Character.objects.get(pk=character.pk)


def text(response):
    """What a reader of the response sees."""
    markup = re.sub(r"</(p|li|dt|dd|h\d|div|td|th|label|button)>", " ", response.content.decode())
    return " ".join(html.unescape(strip_tags(markup)).split())


def hidden(response, name):
    """The value of the first hidden field of that name."""
    found = re.search(rf'name="{name}" value="([^"]*)"', response.content.decode())
    return html.unescape(found[1])


def act(client, url, do, **fields):
    """Sends one of a page's forms, and follows it to the page that results."""
    return client.post(url, {"do": do, "token": uuid4(), **fields}, follow=True)


def check_url(character, skill, use=""):
    query = {"skill": skill, "use": use} if use else {"skill": skill}
    return f"{character.get_absolute_url()}check/?{urlencode(query)}"


def roll(client, character, skill, use="", **fields):
    """Rolls from a skill's panel, and goes ahead if that ends a draft with points unspent."""
    send = partial(client.post, check_url(character, skill, use), headers=HTMX, follow=True)
    sent = {"token": uuid4(), **fields}
    response = send(sent)
    if response.status_code == 409:
        return send(sent | {"accepted": hidden(response, "accepted")})
    return response


def preview(client, character, skill, use="", **fields):
    return roll(client, character, skill, use, preview="1", **fields)


def last_roll():
    return Roll.objects.first()


def amend(client, do, made=None, **fields):
    """Sends a GM's form from the page of a roll, by default the latest."""
    made = made or last_roll()
    return act(client, made.get_absolute_url(), do, roll=made.uuid, **fields)


def build(client, character, **choices):
    """Opens the builder, changes some of its fields and sends it."""
    url = f"{character.get_absolute_url()}build/"
    return client.post(url, fields_of(client.get(url)) | choices, headers=HTMX)


def item_url(character, key):
    return f"{character.get_absolute_url()}items/?item={key}"


def edit_item(client, character, key, **fields):
    """Opens an item, changes some of its boxes and saves it."""
    shown = fields_of(client.get(item_url(character, key))) | {"do": "edit_item", "item": key}
    return act(client, f"{character.get_absolute_url()}items/", **shown | fields)


def change(client, character, do, **fields):
    return act(client, f"{character.get_absolute_url()}change/", do, **fields)


def pass_days(client, campaign, days=1):
    url = campaign.get_absolute_url()
    return act(client, url, "day", days=days, today=hidden(client.get(url), "today"))


def reward(client, *characters, how="each", **fields):
    url = f"{characters[0].campaign.get_absolute_url()}rewards/"
    return act(client, url, "rewards", how=how, who=[each.pk for each in characters], **fields)


def keep_shop(client, campaign, do="open_shop", **fields):
    """Sends one of a GM's forms for the shop, by default the one that opens it."""
    url = f"{campaign.get_absolute_url()}shop/"
    shown = fields_of(client.get(url))
    return act(client, url, **shown | {"do": do, "name": "Mott’s", **fields})


def basket(client, character, tab, counts, **fields):
    """Fills in the basket on a tab of the items, such as "shop/?sell=1". Returns what sends it."""
    url = f"{character.get_absolute_url()}items/{tab}"
    form = BeautifulSoup(client.get(url).text, "html.parser").select_one("[data-basket]")
    sent = Form(url, form).values() | fields
    for name, count in counts.items():
        sent[form.find(attrs={"aria-label": f"How many: {name}"})["name"]] = count
    return partial(client.post, url, sent, follow=True)


def ask(client, campaign, skill, *characters, **fields):
    url = f"{campaign.get_absolute_url()}odds/?{urlencode({'skill': skill})}"
    shown = fields_of(client.get(url))
    fields = {name: shown[name] for name in ("secrecy", "hidden")} | fields
    return act(client, url, "ask", who=[character.pk for character in characters], **fields)


def post(client, campaign, text, **fields):
    """Sends the composer, by default as table talk for everyone."""
    sent = {"text": text, "voice": "talk", "to": "all", **fields}
    return act(client, campaign.get_absolute_url(), "post", **sent)


def reply(client, text, made=None, **fields):
    """Replies to a roll, by default the latest, with the choices that its drawer starts with."""
    url = f"{(made or last_roll()).get_absolute_url()}reply/"
    return act(client, url, **fields_of(client.get(url)) | {"do": "reply", "text": text, **fields})


def timeline(client, campaign, query=""):
    """What each item on a page of the timeline says, oldest first."""
    return items_in(client.get(f"{campaign.get_absolute_url()}?{query}"))


def items_in(response):
    found = BeautifulSoup(response.text, "html.parser", parse_only=SoupStrainer("li"))
    return [" ".join(item.get_text(" ").split()) for item in found.select("li[data-at]")]


def confirm(client, warning):
    """Goes ahead from a page that warns of what no longer fits."""
    assert warning.status_code == 409
    return client.post(warning.wsgi_request.get_full_path(), fields_of(warning), follow=True)


def poll(client, page):
    """Asks, as an open page does, whether it has changed."""
    url, token = re.search(
        r'id="live" [^>]*?hx-get="(.*?)".*?data-token="(.*?)"', page.text
    ).groups()
    return client.get(
        html.unescape(url),
        headers={**HTMX, "X-Live": token, "HX-Trigger": "live", "HX-Target": "live"},
    )


def gm_of(campaign):
    return campaign.memberships.filter(is_gm=True).earliest("pk").user


def own_rulebook(campaign):
    return house_rules.own_rulebook(gm_of(campaign), campaign)
