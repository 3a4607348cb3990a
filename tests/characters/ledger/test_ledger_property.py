"""Random play never parts a sheet from its ledger, and a void undoes a roll exactly."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from campaigns.models import Campaign
from campaigns.shops.lines import Line
from campaigns.shops.rewards import Rewards, give_rewards
from campaigns.shops.services import ShopPlan, open_shop
from campaigns.shops.stash import move, share_out, stash_of
from campaigns.shops.stock import offers_of
from campaigns.shops.trading import Pick, buy, sell
from campaigns.table import levels
from campaigns.table.days import advance_day
from characters.actions.services import roll_action
from characters.builder import services as building
from characters.items import inventory
from characters.ledger import dice
from characters.ledger.ledger import replay
from characters.ledger.warnings import Misfits
from characters.models import Character, Roll
from characters.rolls import amendments
from characters.rolls.applying import apply_result
from characters.rolls.services import RollOptions, make_roll
from characters.sheet import edits
from rules.engine.actions.action import Action, Does, Targets
from rules.engine.actions.application import Way
from rules.engine.checks import Attempt
from rules.engine.errors import Refused
from rules.engine.sheet import Item
from rules.engine.statuses.texts import Given
from tests.acting import having
from tests.builds import BUILDS
from tests.playing import add_character, fresh

pytestmark = pytest.mark.slow

THING = {"name": "Thing", "level": 1, "learnable": 3, "price": 90, "kind": "hi", "days": 1}
RECIPES = {"kind": "knives", "tier": 1, "material": "basic", "cp": 10, "product": "tonic"}
RECIPES |= {"quantity": 4, "dish": "drink", "status": "spirit-up", "skill": "healing", "gadget": 20}
THING |= {f"input-{key}": answer for key, answer in RECIPES.items()}
MATERIALS = {"Basic material (tier 1)": 25, "Basic material (tier 2)": 20}
MATERIALS |= {"Special material (tier 1)": 100, "Alchemical material (tier 1)": 30}
PLAY = {
    "ffrpg-3e": (
        {
            "skills": dict.fromkeys(
                ["Crafting (Smithing)", "Alchemy", "Cooking", "Invent", "Scavenge"], 20
            ),
            "items": [{"name": name, "quantity": count} for name, count in MATERIALS.items()],
        },
        "crafting:Smithing/gear alchemy/brew cooking/cook invent/gadget poach/scavenge",
    ),
    "zodiac-d12": (
        {"skills": {"Craft Item": 2, "Armorer": 1, "Alchemy": 1, "Herbalism": 1, "Healing": 1}},
        """craft-item/craft armorer/forge alchemy/potion herbalism/brew acrobatics/hazard
        healing/treat""",
    ),
    "frogg": (
        {"support": ["Cover"]},
        """perform/ alchemy/brew athletics/ arcana/make-item heal/first-aid heal/cure heal/revive
        endurance/cover insight/level-roll""",
    ),
    "ffrpg": ({"skills": {"Knives": 50, "Teaching": 50, "Swords": 50}}, "teaching/teach knives/"),
}
HEAL = Action(name="Mend", effect=Does.HEAL, formula="d6", cures=("Poison",))
BLAST = Action(
    name="Blast",
    mp=3,
    gil=5,
    check="60",
    targets=Targets.EITHER,
    effect=Does.MAGICAL,
    formula="2d8",
)
ACTING = {
    "actions": {"blast": BLAST},
    "items": {
        "tonic": Item(name="Tonic", quantity=2, action=HEAL),
        "wand": Item(name="Wand", charges=3, max_charges=3, action=BLAST),
    },
}
WHO = st.integers(0, 1)


def poisoning(character):
    return edits.give_status(character.campaign.book, Given("Poison", 1, 3))


def accepting(action):
    """Goes ahead whatever no longer fits, and returns whether it was warned."""
    with suppress(Refused):
        try:
            action(accepted="")
        except Misfits as misfits:
            action(accepted=misfits.digest)
            return True
    return False


@pytest.mark.parametrize("system", PLAY)
def test_the_ledger_reproduces_the_sheet_and_a_void_undoes_a_roll(  # noqa: C901
    system, campaign_in, gm, player, monkeypatch
):
    campaign, (changes, uses) = campaign_in(system), PLAY[system]
    ids = [
        add_character(campaign, player, BUILDS[system], hp=30, gil=300, **changes).pk,
        add_character(campaign, player, BUILDS[system], hp=10, gil=50).pk,
    ]
    for pk in ids:
        make_roll(player, Character.objects.get(pk=pk), Attempt(skill="acrobatics"), RollOptions())
        hero = Character.objects.get(pk=pk)
        having(hero, mp=20, max_mp=20, **ACTING | {"items": hero.sheet.items | ACTING["items"]})
    voids_checked = []

    def load(who):
        return Character.objects.get(pk=ids[who])

    class Play(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.savepoint = transaction.savepoint()
            chance = random.Random(7)
            monkeypatch.setattr(dice, "cast", lambda sides: chance.randint(1, sides))

        def teardown(self):
            transaction.savepoint_rollback(self.savepoint)

        @rule(
            use=st.sampled_from(uses.split()),
            whom=WHO,
            secrecy=st.sampled_from(["", "", "blind"]),
        )
        def roll(self, use, whom, secrecy):
            skill, _, key = use.partition("/")
            answers = {**THING, "target": str(ids[whom]), "damage": 25, "injury": "Poison"}
            attempt = Attempt(skill=skill, use=key, answers=answers | {"subject": "swords"})
            before = [load(who).sheet for who in (0, 1)]
            try:
                (made,) = make_roll(player, load(0), attempt, RollOptions(secrecy=secrecy))
            except Refused:
                assert [load(who).sheet for who in (0, 1)] == before
                return
            with transaction.atomic():
                amendments.void(gm, made)
                assert [load(who).sheet for who in (0, 1)] == before
                voids_checked.append(use)
                transaction.set_rollback(True)

        @rule(which=st.integers(0, 20), how=st.sampled_from(["void", "reveal", "easier", "harder"]))
        def amend(self, which, how):
            rolls = list(Roll.objects.all())
            made, bands = rolls[which % len(rolls)], list(campaign.book.bands.values())
            if how in ("void", "reveal"):
                accepting(lambda accepted: getattr(amendments, how)(gm, made, accepted=accepted))
            else:
                band = bands[0 if how == "easier" else -1]
                accepting(lambda accepted: amendments.rejudge(gm, made, band, accepted=accepted))

        @rule(who=WHO, key=st.sampled_from(["blast", "item:tonic", "item:wand"]), whom=st.sets(WHO))
        def act(self, who, key, whom):
            """With no target, it is then applied."""
            before = [load(each).sheet for each in (0, 1)]
            with suppress(Refused):
                targets = [str(ids[each]) for each in whom]
                (made,) = roll_action(player, load(who), key, targets, RollOptions())
                with suppress(Refused):
                    apply_result(gm, campaign, made.uuid, ids[1 - who], Way.HALF)
                with transaction.atomic():
                    amendments.void(gm, made)
                    assert [load(each).sheet for each in (0, 1)] == before
                    transaction.set_rollback(True)

        @rule(days=st.integers(1, 4))
        def pass_days(self, days):
            advance_day(gm, campaign, days, Campaign.objects.get(pk=campaign.pk).day)

        @rule(who=WHO)
        def level_and_buy(self, who):
            edits.edit(gm, load(who), edits.shift("numbers", 700, "XP"), "Earned")
            levels.grant_level(gm, campaign, [ids[who]], 1)
            character = load(who)

            def stronger(sheet):
                attributes = {**sheet.attributes, "STR": sheet.attributes["STR"] + 1}
                return replace(sheet, attributes=attributes, level_ups=0), []

            with suppress(Refused):
                building.advance(player, character, stronger)

        @rule(who=WHO, field=st.sampled_from(["hp", "gil", "max_hp"]), amount=st.integers(-60, 200))
        def edit(self, who, field, amount):
            with suppress(Refused):
                edits.edit(player, load(who), edits.shift(field, amount), "Edit")

        @rule(who=WHO)
        def poison(self, who):
            with suppress(Refused):
                edits.edit(gm, load(who), poisoning(load(who)), "Edit")

        @precondition(lambda self: load(0).sheet.items)
        @rule(give=st.booleans())
        def use_or_give_an_item(self, give):
            character = load(0)
            key = min(character.sheet.items, key=lambda key: character.sheet.items[key].ready_day)
            with suppress(Refused):
                if give:
                    inventory.give(player, character, ids[1], 1, key)
                else:
                    edits.edit(player, character, inventory.use(key, character.campaign.day), "")

        @invariant()
        def the_ledger_gives_the_sheet(self):
            for character in (load(0), load(1)):
                sheet = character.sheet
                assert replay(character) == sheet
                assert 0 <= sheet.hp <= sheet.max_hp
                assert min(sheet.gil, sheet.parts) >= 0

    run_state_machine_as_test(Play, settings=settings(max_examples=30, stateful_step_count=25))
    assert len(set(voids_checked)) > len(uses.split()) / 2


@pytest.mark.parametrize("system", PLAY)
def test_voiding_every_roll_in_any_order_returns_to_the_start_or_warns(
    system, campaign_in, gm, player, load_dice
):
    campaign, (changes, uses) = campaign_in(system), PLAY[system]
    ids = [
        add_character(campaign, player, BUILDS[system], hp=60, gil=400, **changes).pk,
        add_character(campaign, player, BUILDS[system], hp=10).pk,
    ]
    for character in Character.objects.all():
        edits.edit(gm, character, poisoning(character), "Edit")
        make_roll(
            player,
            character,
            Attempt(skill="acrobatics", difficulty=20),
            RollOptions(typed=(12,)),
        )
    Roll.objects.update(voided=True)
    bands = list(campaign.book.bands.values())

    def sheets():
        return [Character.objects.get(pk=pk).sheet for pk in ids]

    start = sheets()
    step = st.tuples(
        st.sampled_from(uses.split()),
        WHO,
        st.sampled_from([1, 11, 30, 100]),
        st.sampled_from([None, None, bands[0], bands[-1]]),
    )

    @settings(max_examples=60)
    @given(st.lists(step, min_size=2, max_size=6), st.randoms())
    def play_and_void(steps, chance):
        with transaction.atomic():
            made = []
            for use, whom, die, band in steps:
                load_dice(die)
                skill, _, key = use.partition("/")
                answers = {**THING, "target": str(ids[whom]), "damage": 25, "injury": "Poison"}
                attempt = Attempt(skill=skill, use=key, answers=answers | {"subject": "swords"})
                with suppress(Refused):
                    hero = Character.objects.get(pk=ids[0])
                    made += make_roll(player, hero, attempt, RollOptions())
                if band and made:
                    accepting(partial(amendments.rejudge, gm, chance.choice(made), band))
            chance.shuffle(made)
            warned = [accepting(partial(amendments.void, gm, roll)) for roll in made]
            end = sheets()
            transaction.set_rollback(True)
        # HP stop at both ends, so only they can be left out by a void that warned of it.
        if any(warned):
            end = [replace(sheet, hp=was.hp) for sheet, was in zip(end, start, strict=True)]
        assert end == start

    play_and_void()


class Market:
    """A shop with five Ropes at 10 gil, and what each move that stands has added to the party."""

    MOVES = ("buy", "sell", "put", "take", "share", "reward", "undo", "undo")

    def __init__(self, gm, party):
        self.gm, self.party, self.campaign = gm, party, party[0].campaign
        plan = ShopPlan(name="Mott’s", stock=(Line("Rope", 5, 10),))
        self.shop, self.standing = open_shop(gm, self.campaign, plan), []

    def holders(self):
        return list(Character.holders.filter(campaign=self.campaign))

    def pile(self, holder):
        return next(iter(holder.sheet.items), "") if holder else ""

    def buy(self, who, n):
        pick = Pick(str(self.shop.offers.get().pk), n, 10)
        return buy(self.gm, who, self.shop.pk, [pick]), Counter(gil=-10 * n, ropes=n, sold=n)

    def sell(self, who, n):
        pick = Pick(self.pile(who), n, 5)
        return sell(self.gm, who, self.shop.pk, [pick]), Counter(gil=5 * n, ropes=-n)

    def put(self, who, n):
        return move(self.gm, who, {self.pile(who): n}, 7 * n, putting=True), Counter()

    def take(self, who, n):
        key = self.pile(stash_of(self.campaign))
        return move(self.gm, who, {key: n}, n - 1, putting=False), Counter()

    def share(self, who, n):
        stash = stash_of(self.campaign)
        share_out(self.gm, who, stash.sheet.gil if stash else 0)
        return who.entries.first(), Counter()

    def reward(self, who, n):
        rewards = Rewards(xp=9, gil=11 * n, divided=True, loot=(Line("Rope", n, 10),))
        entries = give_rewards(self.gm, self.campaign, [each.pk for each in self.party], rewards)
        return entries[0], Counter(gil=11 * n, ropes=n, xp=8)

    def play(self, name, who, n):
        if name != "undo":
            self.standing.append(getattr(self, name)(fresh(self.party[who]), n))
        elif self.standing:
            index = (who * 3 + n) % len(self.standing)
            edits.take_back(self.gm, self.standing[index][0])
            del self.standing[index]

    def due(self, what):
        return sum(counts[what] for _, counts in self.standing)


def test_trade_and_its_undoing_make_nothing_of_nothing(campaign, gm, player):
    party = [add_character(campaign, player, BUILDS["boogey"], gil=100) for _ in range(2)]
    done = Counter()

    @settings(max_examples=25)
    @given(
        st.lists(
            st.tuples(st.sampled_from(Market.MOVES), WHO, st.integers(1, 3)),
            min_size=8,
            max_size=16,
        )
    )
    def trade(steps):
        with transaction.atomic():
            market = Market(gm, party)
            for step in [("buy", 0, 3), ("put", 0, 1), *steps]:
                with suppress(Refused):
                    market.play(*step)
                    done[step[0]] += 1
                sheets = [holder.sheet for holder in market.holders()]
                assert sum(sheet.gil for sheet in sheets) == 200 + market.due("gil")
                ropes = (item.quantity for sheet in sheets for item in sheet.items.values())
                assert sum(ropes) == market.due("ropes")
                assert sum(sheet.numbers.get("XP", 0) for sheet in sheets) == market.due("xp")
                assert 0 <= offers_of(market.shop)[0].left == 5 - market.due("sold")
            assert all(replay(holder) == holder.sheet for holder in market.holders())
            transaction.set_rollback(True)

    trade()
    assert done.keys() == set(Market.MOVES)
