"""Every form acts once for each thing sent, however often it is sent, and never if cut short."""

from copy import deepcopy
from urllib.parse import urlencode, urlsplit

import pytest
from django.apps import apps
from django.contrib.messages import get_messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import resolve

from campaigns.fights import charges, turns
from campaigns.fights.ending import end_fight
from campaigns.models import Note
from campaigns.settings import services as campaigns
from campaigns.site.first_admin import first_admin_path
from campaigns.site.server.edge import Edge
from campaigns.timeline import services as posts
from characters.models import Character
from rules.engine.actions.action import Action, Does
from tests.acting import action_url, having, key_of, tap, write_action
from tests.builds import BUILDS
from tests.campaigns.fights.blows import bitten, poisoned
from tests.campaigns.fights.pages import fight_url
from tests.campaigns.fights.pane import Pane
from tests.campaigns.fights.turning import Played, foes
from tests.campaigns.prep.steps import add_beat, add_scene
from tests.campaigns.site.sending import post
from tests.filling import HOOK, actions, filled, then_undone
from tests.forms import forms_from, forms_on
from tests.passwords import PASSWORD
from tests.pictures import plain, upload
from tests.playing import (
    act,
    add_character,
    ask,
    basket,
    change,
    keep_shop,
    last_roll,
    reward,
    roll,
)

pytestmark = pytest.mark.slow

NOT_EFFECTS = {"Session", "Submission", "AccessAttempt", "LogEntry", "Event"}
BOOKKEEPING = {"read_to", "last_login"}


def stored():
    """Every row. A rulebook's version stands for the rows under it."""
    return {
        model: set(map(repr, model._base_manager.order_by().values_list(*columns)))
        for model in apps.get_models()
        if model.__name__ not in NOT_EFFECTS
        and (model._meta.app_label not in ("rules", "auth") or model.__name__ == "Rulebook")
        and (columns := [f.attname for f in model._meta.fields if f.name not in BOOKKEEPING])
    }


def outcome(response):
    return response.status_code, response.get("Location")


def try_out(client, form, button):
    """Whether the form did anything. Each try starts as if no earlier reply had arrived."""

    def send(values):
        browser = Client()
        browser.cookies = deepcopy(client.cookies)
        response = browser.post(form.to, deepcopy(values))
        if response.status_code == 409:
            return send(forms_on(form.to, response.text)[-1].values())
        return response, browser, values

    where, before = (form.to, form.do, button), stored()
    (first, _), (second, typed) = filled(form, 0), filled(form, 1)
    body, reached = urlencode(first | button, doseq=True).encode(), []
    cut = post(Edge(lambda *call: reached.append(call)), form.to, body, cut_at=len(body) - 1)
    assert (cut.status, reached) == (400, []), where

    with then_undone():
        answer, sender, sent = send(first | button)
        once, account = stored(), sender.session.get("_auth_user_id")
        if once == before:
            return False
        repeat, sender, _ = send(sent)
        assert outcome(repeat) == outcome(answer), where
        assert sender.session.get("_auth_user_id") == account, where
        unchanged = stored() == once
        assert unchanged, where
        if first != second:
            other, *_ = send(second | button)
            kept = other.status_code != 302 and all(text in other.text for text in typed[:1])
            shut_out = other.status_code == 404 or "/login/" in other.get("Location", "")
            # The builder answers a clash by showing the numbers as they now stand.
            clashed = any(note.level_tag == "warning" for note in get_messages(other.wsgi_request))
            acted = stored() != once
            assert acted or kept or shut_out or clashed, where
    return True


def try_all(client, forms):
    """The routes and the actions of the forms that did something."""
    worked = set()
    for form in (form for form in forms if form.method == "post"):
        # The admin’s Save buttons differ only in where they lead.
        ours = not form.to.startswith("/admin/")
        buttons = [each for each in form.buttons() if "preview" not in each]
        for button in {
            repr(each): each for each in buttons[:1] + (buttons[1:2] + buttons[-2:]) * ours
        }.values():
            if try_out(client, form, button):
                worked |= {resolve(urlsplit(form.to).path).url_name, form.do}
    return worked


@pytest.fixture
def evening(campaign_in, gm, player, other_player, me, the_gm, load_dice):
    """Two campaigns in which every kind of form has something to act on."""
    load_dice(1)
    frogg, ffrpg = campaign_in("frogg"), campaign_in("ffrpg")
    frogg.rulebook.statistics.create(name="XP")
    hero = add_character(frogg, player, BUILDS["frogg"], support=["Weapon Guard"], hp=40)
    add_character(frogg, other_player, BUILDS["frogg"], name="Second")
    add_character(frogg, gm, BUILDS["frogg"], name="Villain", npc=True)
    thief = add_character(ffrpg, player, BUILDS["ffrpg"])
    add_character(ffrpg, other_player, BUILDS["ffrpg"], name="Second", level=2, numbers={"XP": 900})
    table, sheet = frogg.get_absolute_url(), hero.get_absolute_url()
    act(the_gm, f"{table}discord/", "address", address=f"{HOOK}c")
    act(the_gm, f"{table}settings/", "cover", picture=upload(plain("green")))
    act(me, f"{sheet}portrait/", "portrait", picture=upload(plain("green")))
    roll(me, hero, "athletics")
    frogg.deliveries.update(refusal="Refused")
    roll(me, hero, "insight", secrecy="blind")
    blind = last_roll().get_absolute_url()
    ask(the_gm, frogg, "stealth", hero, secrecy="open", hidden="off")
    act(me, f"{sheet}items/", "add_item", name="Rope", quantity=5)
    write_action(me, hero, name="Kick", effect="physical", formula="d6")
    change(me, hero, "add_status", name="Poison", level=1)
    plan = {"title": "Plan", "body": "- [ ] Rope", "picture": upload(plain("green"))}
    act(the_gm, f"{table}notes/", "add_note", **plan, audience="everyone")
    act(the_gm, f"{table}levels/", "level", who=[hero.pk], stat_points=2)
    act(the_gm, table, "day", days=1, today=1)
    keep_shop(the_gm, frogg)
    keep_shop(the_gm, frogg, "close_shop")
    act(
        the_gm,
        f"{thief.get_absolute_url()}manage/",
        "award",
        what="bonus_points/general",
        amount=-200,
        reason="A curse",
    )
    gone = add_character(frogg, player, BUILDS["frogg"], name="Gone")
    act(me, f"{gone.get_absolute_url()}manage/", "delete")
    act(the_gm, f"{campaign_in('boogey').get_absolute_url()}settings/", "delete")
    campaigns.create_campaign(gm, "A sample", frogg.rulebook, sample=True)
    act(the_gm, f"{ffrpg.get_absolute_url()}members/", "member", name="other_player", how="promote")
    searching = f"{ffrpg.get_absolute_url()}%s/?skill=awareness"
    pages = [searching % page for page in ("odds", "contest", "groupwork")]
    members = f"{ffrpg.get_absolute_url()}members/"
    return [sheet, table, blind, members, thief.get_absolute_url(), *pages, "/", "/deleted/"]


def shop_forms(the_gm, buyer):
    """Of a shop in which Trade has found something, and of a stash that holds something."""
    campaign, items = buyer.campaign, f"{buyer.get_absolute_url()}items/"
    keep_shop(the_gm, campaign, stock="Rope, 10", kinds=["supplies"])
    basket(the_gm, buyer, "shop/", {"Rope": 3})()
    reward(the_gm, buyer, gil=100, to_purse="on", loot="Lamp ×3")
    campaign.shops.get().offers.create(item_data={"name": "Map", "price": 5})
    tabs = ("shop/", "shop/?sell=1", "shop/?find=", "stash/", "stash/?put=1")
    urls = [f"{campaign.get_absolute_url()}shop/", *(items + tab for tab in tabs)]
    return forms_from(the_gm, urls, ())


def fight_forms(the_gm, gm, hero):
    """Of a fight in which the hero is charging a spell, and an NPC has yet to join."""
    campaign, slow = hero.campaign, Action(name="Fire", ct=1, effect=Does.MAGICAL, formula="9")
    having(hero, actions={"fire": slow})
    fight = Played(campaign, foes())
    fight.move(turns.give_turn, hero.pk)
    fight.move(charges.charge, "fire", [str(goblin := fight["Goblin"].pk)])
    add_character(campaign, gm, BUILDS["ffrpg"], name="Spy", npc=True)
    pages = ("", "add/", "end/", f"combatants/{hero.pk}/", f"combatants/{goblin}/")
    urls = [fight_url(campaign, page) for page in pages]
    return [form for url in urls for form in forms_on(url, the_gm.get(url).text) if form.do]


def turn_forms(the_gm, hero):
    """Of each command, on the hero's turn."""
    having(hero, actions={"fire": Action(name="Fire", ct=1, effect=Does.MAGICAL, formula="9")})
    fight = Played(hero.campaign, foes())
    fight.move(turns.give_turn, hero.pk)
    pane, commands = Pane(the_gm, fight), ("Attack", "Ability", "Skill", "Defend", "Wait", "Escape")
    pages = [forms_on(pane.url, pane.tap(command).response.text) for command in commands]
    return [form for forms in pages for form in forms if form.element.get("id") == "act"]


def bestiary_forms(the_gm, campaign):
    """Of a bestiary with a monster that has an action, a deleted one, and a file to import."""
    url = f"{campaign.get_absolute_url()}bestiary/"
    act(the_gm, url, "keep_monsters", monsters="Bat\nImp, Level 2, Nip d6")
    bat, imp = (each.get_absolute_url() for each in campaign.bestiary.readable())
    act(the_gm, bat, "delete_monster")
    preview = the_gm.post(url, {"file": SimpleUploadedFile("a.csv", b"Name,HP\nOgre,9")})
    return [*forms_from(the_gm, [url, imp], (url,)), *forms_on(url, preview.text)[-1:]]


def offer_forms(the_gm, victim, ambusher, sick):
    bitten(victim)
    poisoned(sick)
    Played(ambusher.campaign, foes())
    urls = [fight_url(each.campaign) for each in (victim, ambusher, sick)]
    found = (form for url in urls for form in forms_on(url, the_gm.get(url).text))
    return [
        form
        for form in found
        if form.do in ("take_offer", "decline_offer", "ambush", "settle_tick")
    ]


def prep_forms(the_gm, campaign):
    """Of a scene with two beats, and a deleted one."""
    scene = add_scene(the_gm, campaign)
    beat, _, gone = (add_beat(the_gm, scene, "narration", text="Dusk") for _ in range(3))
    act(the_gm, scene.get_absolute_url(), "delete_part", part=gone.pk)
    return forms_from(the_gm, [scene.get_absolute_url(), beat.get_absolute_url()], ())


def test_a_gms_forms(evening, the_gm, gm, player, hero_in):
    forms = forms_from(the_gm, evening, ("/campaigns/", "/characters/", "/rolls/"))
    paste = {"text": "Name: Orla\nSTR 10, MAG 5, VIT 10, SPR 5, AGI 10", "system": "frogg"}
    for url in ("/characters/import/", f"{evening[1]}import/"):
        forms += forms_on(url, the_gm.post(url, paste).text)[-1:]
    note = Note.objects.get()
    others = [evening[3], f"{evening[0]}portrait/", f"{evening[1]}settings/"]
    others += [f"{evening[0]}change/", f"{evening[1]}notes/{note.pk}/"]
    forms += forms_from(the_gm, others, ())
    campaign = note.campaign
    written = [posts.write(each, campaign, posts.Draft(text="Rain")) for each in (gm, gm, player)]
    posts.delete(gm, written[0])
    for url in (f"{evening[1]}posts/{each.pk}/" for each in written):
        forms += forms_on(url, the_gm.get(url).text)
    forms += shop_forms(
        the_gm, Character.objects.get(owner=player, campaign__rulebook__system="ffrpg")
    )
    pages = {"build", "check", "new_campaign", "new_solo", "import_solo", "import_character"}
    hero, thief = (Character.objects.get(pk=evening[n].split("/")[2]) for n in (0, 4))
    tap(the_gm, hero, kick := key_of(hero, "Kick"))
    acting = [action_url(hero, kick, "write/"), action_url(thief, page="write/")]
    bag = f"{thief.get_absolute_url()}items/"
    act(the_gm, bag, "add_ware", ware="wooden-shield")
    for url in (*acting, bag, f"{bag}?add=1&q=potion", last_roll().get_absolute_url()):
        forms += forms_on(url, the_gm.get(url).text)
    forms += fight_forms(the_gm, gm, hero_in("ffrpg"))
    forms += turn_forms(the_gm, hero_in("ffrpg"))
    over = hero_in("ffrpg").campaign
    end_fight(gm, over, Played(over, foes()).pk)
    forms += forms_on(url := fight_url(over, "end/"), the_gm.get(url).text)[-1:]
    forms += bestiary_forms(the_gm, thief.campaign)
    forms += offer_forms(the_gm, hero_in("boogey"), hero_in("ffrpg"), hero_in("boogey"))
    forms += prep_forms(the_gm, thief.campaign)
    pages |= {"action"}
    pages |= {"edit_rules", "remove_samples", "restore_campaign", "restore_character"}
    assert (actions() | pages) - try_all(the_gm, forms) == set()


def test_a_site_admins_forms(campaign, client_for, django_user_model):
    client = client_for(django_user_model.objects.create_superuser("cid", password=PASSWORD))
    sheets = f"/admin/rules/rulebook/{campaign.rulebook.pk}/spreadsheets/"

    def preview(task):
        upload = SimpleUploadedFile("a.csv", f"Skill,Task,Modifier\nHeal,{task},10".encode())
        forms = forms_on(sheets, client.post(sheets, {"file": upload}).text)
        return next(form for form in forms if "upload" in form.values())

    client.post(sheets, preview("A splinter").values())
    starts = ["/admin/", "/accounts/password/", sheets.replace("spreadsheets", "history")]
    worked = try_all(client, [*forms_from(client, starts, ("/admin/",)), preview("A boil")])
    pages = {"rules_skill_change", "rules_support_change", "rules_rulebook_revert"}
    pages |= {"rules_rulebook_spreadsheets", "accounts_user_add", "campaigns_campaign_change"}
    assert {"password_change", *pages} - worked == set()


def test_a_strangers_forms(campaign, client, client_for, outsider, settings):
    settings.OPEN_SIGNUP = True
    invite = f"/join/{campaign.invite_code}/"
    forms = forms_from(client, ["/accounts/signup/", invite, first_admin_path()], ())
    assert try_all(client, forms) >= {"signup", "join", "first_admin"}
    signed_in = client_for(outsider)
    assert "join" in try_all(signed_in, forms_from(signed_in, [invite], ()))
