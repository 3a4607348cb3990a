"""A campaign with some of everything in it, at any size. Import this only once Django is set up."""

from collections import defaultdict
from dataclasses import replace
from itertools import cycle, islice

from django.db import transaction

from campaigns.bestiary import services as bestiary
from campaigns.bestiary.lines import groups_from
from campaigns.fights.roster import FightPlan, start_fight
from campaigns.fights.turns import give_turn
from campaigns.notes import services as notes
from campaigns.requests import contests
from campaigns.requests.services import MOST_OPEN, Terms, ask_for
from campaigns.samples.monsters import add_monsters
from campaigns.samples.parties import PARTIES
from campaigns.samples.scenes import add_scenes
from campaigns.shops.lines import Line
from campaigns.shops.rewards import Rewards, give_rewards
from campaigns.shops.services import ShopPlan, open_shop
from campaigns.timeline import services as posts
from characters.rolls.services import RollOptions, make_roll
from rules.engine.actions.action import Action, Does
from rules.engine.checks import Attempt
from rules.engine.sheet import Item
from tests.acting import having
from tests.benchmarks.tables import make_table
from tests.playing import fresh, own_rulebook

USUAL = {"characters": 8, "requests": 10, "items": 20, "actions": 5, "notes": 10, "wares": 30}
USUAL |= {"rolls": 100, "posts": 30, "monsters": 10, "scenes": 1}
PARAGRAPH = "The **admiral** keeps the key on a chain, and the *vault* ticks all night. " * 5


@transaction.atomic
def furnish(system, times):
    """Its first character has the items and the actions."""
    many = {what: range(number * times) for what, number in USUAL.items()}
    build = PARTIES[system].characters[0][0]
    table = make_table(system, len(many["characters"]), len(many["rolls"]), build)
    gm, campaign, party = table.gm, table.campaign, table.party
    own_rulebook(campaign)
    campaign = table.campaign = type(campaign).objects.get(pk=campaign.pk)
    kick = Action(name="", effect=Does.PHYSICAL, formula="2*STR + d8")
    party[0] = having(
        fresh(party[0]),
        items={f"i{n}": Item(name=f"Trinket {n}", quantity=3, price=10) for n in many["items"]},
        actions={f"a{n}": replace(kick, name=f"Kick {n}") for n in many["actions"]},
        statuses={"Poison": 1},
        hp=40,
    )
    ids, stock = [each.pk for each in party], [f"Ware {n}" for n in many["wares"]]
    open_shop(gm, campaign, ShopPlan(name="Mott’s", stock=tuple(Line(s, price=5) for s in stock)))
    loot = tuple(Line(f"Gem {n}", 2) for n in many["items"])
    give_rewards(gm, campaign, ids, Rewards(xp=100, gil=100, to_purse=True, loot=loot))
    for number in many["notes"]:
        body = f"{PARAGRAPH}\n\n- [ ] Rope\n- [x] Lamp\n\n{number}. {PARAGRAPH}"
        notes.add(gm, campaign, notes.Writing(f"Plan {number}", body, "everyone"))
    guards = [contests.Side("Guard", rating=30)] * 2
    sneak = [contests.Side(party[0].name, fresh(party[0]))]
    contests.start_contest(gm, campaign, sneak, guards, "acrobatics", Terms(skill="stealth"))
    # With room for an Escape, which is a request too.
    for number in many["requests"][1 : MOST_OPEN - 1]:
        asked = islice(cycle(ids), number, number + 4)
        ask_for(gm, campaign, asked, Terms(skill="stealth", reason="Past the sentries"))
    for number, character in zip(many["posts"], cycle(party)):
        posts.write(character.owner, campaign, posts.Draft(text=f"{number}. {PARAGRAPH[:120]}"))
    make_roll(party[0].owner, party[0], Attempt(skill="acrobatics"), RollOptions(secrecy="blind"))
    add_monsters(gm, campaign)
    beast = campaign.bestiary.monsters()[0]
    bestiary.add(gm, campaign, (replace(beast, name=f"Beast {n}") for n in many["monsters"]))
    for _ in many["scenes"]:
        add_scenes(gm, campaign, defaultdict(lambda: party[0]))
    campaign.memberships.update(read_to=campaign.events.first().pk)
    return table


def start_fighting(table, times):
    """On the first character's turn. A fight holds at most 100, so the foes grow more slowly."""
    gm, campaign = table.gm, table.campaign
    foes = groups_from(campaign, f"Goblin ×{min(6 * times, 20)}, HP 40, Bite 2*STR + d6")
    fight = start_fight(gm, campaign, FightPlan(foes=foes))
    give_turn(gm, campaign, fight.pk, fight.turn, table.party[0].pk)
    campaign.memberships.update(read_to=campaign.events.first().pk)
