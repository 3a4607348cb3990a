"""Brings a hero's campaign to where each form has something to act on.

Each situation takes a GM's client and the hero, expects every die to show 1, and returns the pages
that offer its forms.
"""

from django.urls import reverse

from campaigns.accounts.models import User
from campaigns.bestiary import services as bestiary
from campaigns.fights import charges, turns
from campaigns.fights.ending import end_fight
from campaigns.members import services as members
from campaigns.models.plans import Narration
from campaigns.notes import services as notes
from campaigns.prep import services as prep
from campaigns.settings import services as campaigns
from campaigns.timeline import services as posts
from characters.pictures.services import set_portrait
from characters.rolls.services import RollOptions, make_roll
from rules.engine.actions.action import Action, Does
from rules.engine.checks import Attempt
from rules.engine.monsters.monster import Monster
from rules.models import Rulebook
from tests.acting import action_url, having, key_of, tap, write_action
from tests.builds import BUILDS
from tests.campaigns.fights.blows import bitten, poisoned
from tests.campaigns.fights.pages import fight_url
from tests.campaigns.fights.pane import Pane
from tests.campaigns.fights.turning import Played, foes
from tests.campaigns.prep.steps import add_beat, add_scene
from tests.crawling import routes
from tests.filling import HOOK
from tests.pictures import plain, upload
from tests.playing import (
    act,
    add_character,
    ask,
    basket,
    change,
    fresh,
    gm_of,
    hidden,
    keep_shop,
    last_roll,
    reward,
    roll,
)

SITUATIONS = {}
"""Each, with the system of its hero."""
SLOW_SPELL = Action(name="Fire", ct=1, effect=Does.MAGICAL, formula="9")


def situation(system):
    def listed(function):
        SITUATIONS[function] = system
        return function

    return listed


def _pages(thing, *pages):
    return [thing.get_absolute_url() + page for page in pages]


def _another(hero, **changes):
    campaign = hero.campaign
    return add_character(campaign, hero.owner, BUILDS[campaign.rulebook.system], **changes)


def _roll(hero, skill, **options):
    make_roll(hero.owner, hero, Attempt(skill=skill), RollOptions(**options))
    return last_roll().get_absolute_url()


@situation("frogg")
def rolled(the_gm, hero):
    """Discord refused one roll, another is blind, and a third is asked for."""
    campaign = hero.campaign
    act(the_gm, f"{campaign.get_absolute_url()}discord/", "address", address=f"{HOOK}c")
    _roll(hero, "athletics")
    campaign.deliveries.update(refusal="Refused")
    blind = _roll(hero, "insight", secrecy="blind")
    ask(the_gm, campaign, "stealth", hero, secrecy="open", hidden="off")
    return [blind, *_pages(campaign, "", "discord/", "waiting/")]


@situation("frogg")
def next_day(the_gm, hero):
    campaign, table = hero.campaign, hero.campaign.get_absolute_url()
    having(hero, support=("weapon-guard",), hp=40)
    change(the_gm, hero, "add_status", name="Poison", level=1)
    act(the_gm, f"{table}levels/", "level", who=[hero.pk], stat_points=2)
    act(the_gm, table, "day", days=1, today=hidden(the_gm.get(table), "today"))
    keep_shop(the_gm, campaign)
    keep_shop(the_gm, campaign, "close_shop")
    return [*_pages(hero, "", "change/"), *_pages(campaign, "", "shop/")]


@situation("ffrpg")
def protected(the_gm, hero):
    """A timer runs outside a fight."""
    return _pages(having(hero, statuses={"Protect": 0}, timers={"Protect": 4}).campaign, "")


@situation("frogg")
def illustrated(the_gm, hero):
    campaign, gm, picture = hero.campaign, gm_of(hero.campaign), lambda: upload(plain("green"))
    table = campaign.get_absolute_url()
    act(the_gm, f"{table}settings/", "cover", picture=picture())
    act(the_gm, f"{hero.get_absolute_url()}portrait/", "portrait", picture=picture())
    note = notes.add(gm, campaign, notes.Writing("Plan", "- [ ] Rope", "everyone", b"webp"))
    return [*_pages(hero, "portrait/"), *_pages(campaign, "settings/", f"notes/{note.pk}/")]


@situation("frogg")
def second_thoughts(the_gm, hero):
    """A post, a character and a campaign are deleted, and there is a sample to remove."""
    campaign, gm = hero.campaign, gm_of(hero.campaign)
    authors = (gm, gm, hero.owner)
    written = [posts.write(each, campaign, posts.Draft(text="Rain")) for each in authors]
    posts.delete(gm, written[0])
    act(the_gm, f"{_another(hero, name='Gone').get_absolute_url()}manage/", "delete")
    shipped = Rulebook.objects.shipped().first()
    gone = campaigns.create_campaign(gm, "Gone", shipped)
    act(the_gm, f"{gone.get_absolute_url()}settings/", "delete")
    campaigns.create_campaign(gm, "A sample", shipped, sample=True)
    return ["/", "/deleted/", *_pages(campaign, *(f"posts/{each.pk}/" for each in written))]


@situation("ffrpg")
def newcomers(the_gm, hero):
    """One draft has overspent, and another has XP that is yet to be counted."""
    campaign, cursed = hero.campaign, _another(hero, name="Cursed")
    curse = {"what": "bonus_points/general", "amount": -200, "reason": "A curse"}
    act(the_gm, f"{cursed.get_absolute_url()}manage/", "award", **curse)
    veteran = _another(hero, name="Veteran", level=2, numbers={"XP": 900})
    return [*_pages(cursed, "", "build/"), *_pages(veteran, "", "change/"), *_pages(campaign, "")]


@situation("ffrpg")
def two_gms(the_gm, hero):
    """A third member has left a character behind."""
    campaign, page = hero.campaign, f"{hero.campaign.get_absolute_url()}members/"
    leaver = User.objects.create(username="leaver")
    members.join(leaver, campaign, campaign.invite_code)
    add_character(campaign, leaver, BUILDS["ffrpg"], name="Left")
    members.remove(gm_of(campaign), campaign.memberships.get(user=leaver))
    act(the_gm, page, "member", name=hero.owner.username, how="promote")
    return [page]


@situation("ffrpg")
def asking(the_gm, hero):
    _another(hero, name="Second")
    pages = ("odds", "contest", "groupwork")
    return _pages(hero.campaign, *(f"{page}/?skill=awareness" for page in pages))


@situation("frogg")
def kicked(the_gm, hero):
    _another(hero, name="Second")
    act(the_gm, f"{hero.get_absolute_url()}items/", "add_item", name="Rope", quantity=5)
    write_action(the_gm, hero, name="Kick", effect="physical", formula="d6")
    tap(the_gm, hero, kick := key_of(hero, "Kick"))
    return [last_roll().get_absolute_url(), action_url(hero, kick, "write/")]


@situation("ffrpg")
def equipped(the_gm, hero):
    act(the_gm, f"{hero.get_absolute_url()}items/", "add_ware", ware="wooden-shield")
    return _pages(hero, "items/", "items/?add=1&q=potion", "action/write/")


@situation("ffrpg")
def shopping(the_gm, hero):
    """Trade has found something in the shop, and the stash holds something."""
    campaign = hero.campaign
    keep_shop(the_gm, campaign, "close_shop")
    keep_shop(the_gm, campaign, name="Cid’s", stock="Rope, 10", kinds=["supplies"])
    basket(the_gm, hero, "shop/", {"Rope": 3})()
    reward(the_gm, hero, gil=100, to_purse="on", loot="Lamp ×3")
    campaign.shops.get(name="Cid’s").offers.create(item_data={"name": "Map", "price": 5})
    tabs = ("shop/", "shop/?sell=1", "shop/?find=", "stash/", "stash/?put=1")
    return _pages(campaign, "shop/") + _pages(hero, *(f"items/{tab}" for tab in tabs))


def _turn_of(hero):
    having(hero, actions={**fresh(hero).sheet.actions, "fire": SLOW_SPELL})
    fight = Played(hero.campaign, foes())
    fight.move(turns.give_turn, hero.pk)
    return fight


@situation("ffrpg")
def in_turn(the_gm, hero):
    pane = Pane(the_gm, _turn_of(hero))
    commands = ("Attack", "Ability", "Skill", "Defend", "Wait", "Escape")
    return [pane.tap(command).response.wsgi_request.get_full_path() for command in commands]


@situation("ffrpg")
def charging(the_gm, hero):
    """An NPC has yet to join."""
    campaign, fight = hero.campaign, _turn_of(hero)
    fight.move(charges.charge, "fire", [str(goblin := fight["Goblin"].pk)])
    while fight.seen().acting.id != hero.pk:
        fight.next()
    add_character(campaign, fight.gm, BUILDS["ffrpg"], name="Spy", npc=True)
    pages = ("", "add/", "end/", f"combatants/{hero.pk}/", f"combatants/{goblin}/")
    return [fight_url(campaign, page) for page in pages]


@situation("ffrpg")
def ambushing(the_gm, hero):
    return [fight_url(Played(hero.campaign, foes()).campaign)]


@situation("frogg")
def countering(the_gm, hero):
    bitten(hero)
    return [fight_url(hero.campaign)]


@situation("frogg")
def sickening(the_gm, hero):
    poisoned(having(hero, statuses={"Blind": 1}))
    return [fight_url(hero.campaign)]


@situation("ffrpg")
def after_a_fight(the_gm, hero):
    fight = Played(hero.campaign, foes())
    end_fight(fight.gm, hero.campaign, fight.pk)
    return [fight_url(hero.campaign, "end/")]


@situation("ffrpg")
def keeping_monsters(the_gm, hero):
    """One has an action, and one is deleted."""
    url = f"{hero.campaign.get_absolute_url()}bestiary/"
    act(the_gm, url, "keep_monsters", monsters="Aphid\nAsp, Level 2, Nip d6")
    kept = {
        each.monster.name: each.get_absolute_url() for each in hero.campaign.bestiary.readable()
    }
    act(the_gm, kept["Aphid"], "delete_monster")
    return [url, kept["Asp"], f"{kept['Asp']}action/"]


@situation("ffrpg")
def preparing(the_gm, hero):
    """A scene has two beats, and a deleted one."""
    scene = add_scene(the_gm, hero.campaign)
    beat, _, gone = (add_beat(the_gm, scene, "narration", text="Dusk") for _ in range(3))
    act(the_gm, scene.get_absolute_url(), "delete_part", part=gone.pk)
    return [scene.get_absolute_url(), beat.get_absolute_url()]


def addresses(the_gm, hero):
    """By name, an address for every route, once the campaign has one of each thing."""
    campaign, gm = hero.campaign, gm_of(hero.campaign)
    roll(the_gm, hero, "acrobatics")
    ask(the_gm, campaign, "acrobatics", hero)
    note = notes.add(gm, campaign, notes.Writing("Plan", "", "everyone", b"webp"))
    campaigns.set_cover(gm, campaign, b"webp")
    set_portrait(gm, hero, b"webp")
    hero, written = fresh(hero), posts.write(gm, campaign, posts.Draft(text="", webp=b"webp"))
    scene = prep.add_scene(gm, campaign, prep.Heading("Vault", "", b"webp"))
    pictures = {
        "cover": hero.campaign.cover_id,
        "portrait": hero.portrait_id,
        "note_picture": note.pictures.get().picture_id,
        "post_picture": written.picture_id,
        "prep_picture": scene.picture_id,
    }
    values = {
        "scene_pk": scene.pk,
        "beat_pk": prep.add_beat(gm, campaign, scene.pk, prep.Heading("A"), Narration()).pk,
        "kind": "check",
        "uuid": last_roll().uuid,
        "request_pk": campaign.requests.first().pk,
        "note_pk": note.pk,
        "post_pk": written.pk,
        "code": campaign.invite_code,
        "token": "guess",
        "uidb64": "MQ",
        "system": campaign.rulebook.system,
        "key": "acrobatics",
        "who": hero.pk,
        "monster_pk": bestiary.add(gm, campaign, [Monster(name="Imp")])[0].pk,
        "suffix": "csv",
    }

    def address(name, pattern):
        known = {**values, "pk": hero.pk if pattern.startswith("characters/") else campaign.pk}
        known["picture_pk"] = pictures.get(name)
        wanted = {key: value for key, value in known.items() if f"{key}>" in pattern}
        query = "?skill=acrobatics" + "&action=attack" * (name == "action")
        return reverse(name, kwargs=wanted) + query

    return {name: address(name, pattern) for name, pattern in routes() if name}
