"""Every service checks who is acting, and logs what it does for exactly those who may know."""

import ast
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.bestiary import services as bestiary
from campaigns.fights import charges, escapes, offers, surprise, turns
from campaigns.fights import roster as fights
from campaigns.fights.acting.services import take_action
from campaigns.fights.ending import end_fight
from campaigns.fights.open_ticks import settle_tick
from campaigns.forum import services as forum
from campaigns.house_rules import services as house_rules
from campaigns.members import services as members
from campaigns.models import Note, Request
from campaigns.models.plans import Narration
from campaigns.notes import services as notes
from campaigns.notes.checklists import boxes_in
from campaigns.notes.services import Writing
from campaigns.notes.versions import version_of
from campaigns.prep import services as prep
from campaigns.prep.firing import fire
from campaigns.prep.services import Heading
from campaigns.recaps import services as recaps
from campaigns.requests import contests
from campaigns.requests import services as requests
from campaigns.requests.contests import Side
from campaigns.requests.services import Terms
from campaigns.settings import services as campaigns
from campaigns.shops import finding, stash, trading
from campaigns.shops import services as shops
from campaigns.shops.lines import Line
from campaigns.shops.rewards import Rewards, give_rewards
from campaigns.shops.services import ShopPlan
from campaigns.table import days, dice_box, levels, rest
from campaigns.timeline import services as posts
from campaigns.timeline.services import Draft
from campaigns.transfer import services as transfer
from characters.actions.services import roll_action
from characters.builder import services as building
from characters.items import inventory
from characters.ledger.warnings import Misfits
from characters.models import Event, GrowthState, Viewer
from characters.pictures import services as portraits
from characters.rolls import amendments, pins
from characters.rolls.applying import apply_result
from characters.rolls.services import RollOptions, make_roll
from characters.sheet import awards, edits, roster
from rules.engine.actions.action import Action
from rules.engine.actions.application import Way
from rules.engine.changes import Change, apply
from rules.engine.checks import Attempt
from rules.engine.errors import Refused
from rules.engine.levels.formulas import Die
from rules.engine.monsters.monster import Monster
from tests.acting import having
from tests.builds import BUILDS
from tests.campaigns.fights.blows import bitten, poisoned
from tests.campaigns.fights.turning import Played, foes
from tests.playing import add_character, fresh

GM, OWNER, MEMBER = {"gm"}, {"gm", "player"}, {"gm", "player", "other_player"}
HOUSEKEEPER = {"gm", "site_admin"}
HOOK = "https://discord.com/api/webhooks/1/a"
STEALTH, PRIVATE = Terms(skill="stealth"), Terms(skill="stealth", secrecy="private")
GUARD = [Side("Guard", rating=30)]


def richer(sheet):
    return apply(sheet, [Change("max_hp", amount=1)])[0], []


def roll(actor, character, **how):
    return make_roll(actor, character, Attempt(skill="athletics"), RollOptions(**how))[0]


# A service, its arguments after the actor, who may use it, and who then knows of it.
SERVICES = [
    (make_roll, lambda s: (s.hero, Attempt(skill="heal"), RollOptions()), OWNER, MEMBER),
    (
        make_roll,
        lambda s: (s.hero, Attempt(skill="heal"), RollOptions(secrecy="blind")),
        OWNER,
        OWNER,
    ),
    (make_roll, lambda s: (s.npc, Attempt(skill="heal"), RollOptions()), GM, GM),
    (roll_action, lambda s: (s.thief, "attack", None, RollOptions()), OWNER, MEMBER),
    (apply_result, lambda s: (s.ffrpg, s.punch.uuid, s.thief.pk, Way.HALF), OWNER, MEMBER),
    (pins.pin, lambda s: (s.hero, "heal"), OWNER, MEMBER),
    (pins.pin, lambda s: (s.npc, "heal"), GM, GM),
    (amendments.void, lambda s: (s.open,), GM, MEMBER),
    (amendments.void, lambda s: (s.blind,), GM, OWNER),
    (amendments.rejudge, lambda s: (s.blind, s.campaign.book.bands["easy"]), GM, GM),
    (amendments.reveal, lambda s: (s.blind,), GM, MEMBER),
    (amendments.reveal_together, lambda s: (s.campaign, [s.blind.pk]), GM, MEMBER),
    (amendments.apply_held, lambda s: (s.blind,), GM, MEMBER),
    (amendments.set_belief, lambda s: (s.blind, "All clear"), GM, OWNER),
    (
        amendments.decide_growth,
        lambda s: (s.campaign, [s.open.uuid], GrowthState.ASKED),
        GM,
        MEMBER,
    ),
    (building.create_character, lambda s: (s.campaign, "New"), MEMBER, MEMBER),
    (building.create_character, lambda s: (s.campaign, "New", {"npc": True}), GM, GM),
    (building.save_draft, lambda s: (s.draft, richer), OWNER, MEMBER),
    (
        building.cast_dice,
        lambda s: (s.hero, [building.Casting("HP", {Die("hp", 8, None): 2})]),
        OWNER,
        MEMBER,
    ),
    (building.advance, lambda s: (s.hero, richer), OWNER, MEMBER),
    (building.reopen, lambda s: (s.hero,), GM, MEMBER),
    (building.allow_problems, lambda s: (s.draft, s.draft.problems), GM, MEMBER),
    (edits.edit, lambda s: (s.hero, edits.shift("gil", 1), "Found"), OWNER, MEMBER),
    (edits.edit, lambda s: (s.npc, edits.shift("gil", 1), "Found"), GM, GM),
    (
        edits.edit_many,
        lambda s: (s.campaign, {s.hero.pk: edits.shift("gil", 1)}, "Pay"),
        GM,
        MEMBER,
    ),
    (edits.take_back, lambda s: (s.entry,), OWNER, MEMBER),
    (awards.award, lambda s: (s.hero, "parts/", 5, "Found"), GM, MEMBER),
    (inventory.give, lambda s: (s.hero, s.draft.pk, 1), OWNER, MEMBER),
    (inventory.give, lambda s: (s.npc, s.hero.pk, 1), GM, MEMBER),
    (roster.rename, lambda s: (s.hero, "Other"), OWNER, MEMBER),
    (roster.bench, lambda s: (s.hero, "Benched", {"benched": True}), OWNER, MEMBER),
    (roster.delete, lambda s: (s.hero,), OWNER, MEMBER),
    (roster.restore, lambda s: (s.deleted,), OWNER, MEMBER),
    (portraits.set_portrait, lambda s: (s.hero, b"webp"), OWNER, MEMBER),
    (portraits.set_portrait, lambda s: (s.npc, b"webp"), GM, GM),
    (portraits.remove_portrait, lambda s: (s.hero, s.hero.portrait_id), OWNER, MEMBER),
    (transfer.admit, lambda s: (s.campaign, "New", s.hero.sheet, "Imported"), MEMBER, MEMBER),
    (rest.rest, lambda s: (s.campaign, rest.Terms(who=[s.hero.pk]), 2), GM, MEMBER),
    (give_rewards, lambda s: (s.campaign, [s.hero.pk], Rewards(xp=5)), GM, MEMBER),
    (stash.move, lambda s: (s.thief, {}, 1, {"putting": False}), OWNER, MEMBER),
    (stash.share_out, lambda s: (s.thief, 10), OWNER, MEMBER),
    (shops.open_shop, lambda s: (s.campaign, ShopPlan(name="Mott’s")), GM, MEMBER),
    (prep.add_scene, lambda s: (s.campaign, Heading("Vault")), GM, GM),
    (prep.add_beat, lambda s: (s.campaign, s.beat.scene_id, Heading("A"), s.beat.plan), GM, GM),
    (prep.rewrite, lambda s: (s.campaign, s.beat.pk, 0, Heading("B"), s.beat.plan), GM, GM),
    (prep.move, lambda s: (s.campaign, s.beat.pk, None), GM, GM),
    (prep.set_deleted, lambda s: (s.campaign, s.beat.pk, {"deleted": True}), GM, GM),
    (prep.put_on_table, lambda s: (s.campaign, None), GM, GM),
    (prep.copy_scene, lambda s: (s.beat.scene, s.ffrpg), GM, GM),
    (prep.copy_beat, lambda s: (s.beat, s.beat.scene), GM, GM),
    (fire, lambda s: (s.campaign, s.beat.pk, 0), GM, MEMBER),
    (shops.reopen, lambda s: (s.ffrpg, s.closed.pk), GM, MEMBER),
    (shops.close, lambda s: (s.ffrpg, s.shop.pk), GM, MEMBER),
    (shops.restock, lambda s: (s.ffrpg, s.shop.pk, [], 10), GM, MEMBER),
    (shops.set_price, lambda s: (s.ffrpg, s.found.pk, 10), GM, MEMBER),
    (shops.withdraw, lambda s: (s.ffrpg, s.found.pk), GM, MEMBER),
    (trading.buy, lambda s: (s.thief, s.shop.pk, [s.rope]), OWNER, MEMBER),
    (trading.sell, lambda s: (s.thief, s.shop.pk, [s.bought]), OWNER, MEMBER),
    (finding.look_for, lambda s: (s.thief, s.shop.pk, "tonic", {"trade": False}), OWNER, MEMBER),
    (fights.start_fight, lambda s: (s.campaign, fights.FightPlan()), GM, MEMBER),
    (end_fight, lambda s: (s.arena, s.fight), GM, MEMBER),
    (bestiary.add, lambda s: (s.arena, [Monster(name="Bat")]), GM, GM),
    (bestiary.edit, lambda s: (s.arena, s.kept.pk, lambda facts, monster: monster), GM, GM),
    (bestiary.set_deleted, lambda s: (s.arena, s.kept.pk, {"deleted": True}), GM, GM),
    (bestiary.copy, lambda s: (s.kept, s.campaign), GM, GM),
    (
        bestiary.import_rows,
        lambda s: (s.arena, bestiary.imported(s.arena, [{"Name": "Bat"}])),
        GM,
        GM,
    ),
    (fights.reopen, lambda s: (s.campaign, s.ended), GM, MEMBER),
    (fights.add_foes, lambda s: (s.arena, s.fight, [foes()]), GM, MEMBER),
    (fights.add_foes, lambda s: (s.arena, s.fight, [foes(hidden=True)]), GM, GM),
    (fights.add_character, lambda s: (s.arena, s.fight, s.rival.pk), GM, MEMBER),
    (fights.change, lambda s: (s.arena, s.fight, s.lurker.pk, {"hidden": False}), GM, MEMBER),
    (fights.change, lambda s: (s.arena, s.fight, s.lurker.pk, {"out": "removed"}), GM, GM),
    (fights.show_odds, lambda s: (s.arena, s.fight, {"shown": False}), GM, MEMBER),
    (turns.next_turn, lambda s: s.turn, OWNER, MEMBER),
    (turns.defend, lambda s: s.turn, OWNER, MEMBER),
    (turns.wait, lambda s: (*s.turn, 1), OWNER, MEMBER),
    (turns.undo_turn, lambda s: s.turn, GM, MEMBER),
    (turns.give_turn, lambda s: (*s.turn, s.goblin.pk), GM, MEMBER),
    (turns.set_count, lambda s: (s.arena, s.fight, s.goblin.pk, 3), GM, MEMBER),
    (escapes.escape, lambda s: s.turn, OWNER, MEMBER),
    (charges.charge, lambda s: (*s.turn, "jump", []), OWNER, MEMBER),
    (charges.release_charge, lambda s: (*s.turn, RollOptions()), OWNER, MEMBER),
    (
        take_action,
        lambda s: (*s.turn, s.jumper.pk, "attack", [str(s.goblin.pk)], RollOptions()),
        OWNER,
        MEMBER,
    ),
    (offers.take, lambda s: (s.brawl, s.offered), OWNER, MEMBER),
    (settle_tick, lambda s: (*s.poisoned, 5), GM, MEMBER),
    (offers.decline, lambda s: (s.brawl, s.offered), OWNER, OWNER),
    (surprise.ambush, lambda s: (s.ambushed, s.unbegun, {"by_foes": True}), GM, MEMBER),
    (charges.cancel_charge, lambda s: (s.arena, s.fight, s.jumper.pk), OWNER, MEMBER),
    (levels.grant_level, lambda s: (s.campaign, [s.hero.pk], 1), GM, MEMBER),
    (days.advance_day, lambda s: (s.campaign, 1, 2), GM, MEMBER),
    (days.pass_minutes, lambda s: (s.ffrpg,), GM, MEMBER),
    (days.undo_days, lambda s: (s.campaign, 2), GM, MEMBER),
    (dice_box.roll_dice, lambda s: (s.campaign, "d6"), MEMBER, MEMBER),
    (dice_box.roll_dice, lambda s: (s.campaign, "STR+d6", {"character": s.hero.pk}), OWNER, MEMBER),
    (dice_box.roll_dice, lambda s: (s.campaign, "STR+d6", {"character": s.npc.pk}), GM, MEMBER),
    (dice_box.roll_dice, lambda s: (s.campaign, "d6", {"secrecy": "unseen"}), GM, GM),
    (requests.ask_for, lambda s: (s.campaign, [s.hero.pk], STEALTH), GM, MEMBER),
    (requests.ask_for, lambda s: (s.campaign, [s.hero.pk], PRIVATE), GM, OWNER),
    (requests.roll_unseen, lambda s: (s.campaign, [s.hero.pk], STEALTH), GM, GM),
    (requests.cancel, lambda s: (s.ask.request,), GM, OWNER),
    (requests.nudge, lambda s: (s.ask.request,), GM, OWNER),
    (requests.skip, lambda s: (s.ask,), GM, OWNER),
    (requests.answer_for, lambda s: (s.ask,), GM, OWNER),
    (requests.ask_again, lambda s: (s.voided,), GM, OWNER),
    (requests.reveal, lambda s: (s.voided.request,), GM, MEMBER),
    (
        contests.start_contest,
        lambda s: (s.campaign, [Side("Hero", s.hero)], GUARD, "perception", PRIVATE),
        GM,
        OWNER,
    ),
    (
        contests.start_groupwork,
        lambda s: (s.ffrpg, s.thief.pk, [], STEALTH, {"bonus": s.bonus}),
        GM,
        MEMBER,
    ),
    (contests.pick_bonus, lambda s: (s.groupwork, s.bonus), GM, MEMBER),
    (notes.add, lambda s: (s.campaign, Writing("Plan", "", "everyone")), MEMBER, MEMBER),
    (notes.add, lambda s: (s.campaign, Writing("Plan", "", "gms")), GM, GM),
    *(
        (
            notes.rewrite,
            lambda s, to=to: (s.note, version_of(s.note), Writing("B", "", to)),
            who,
            MEMBER,
        )
        for to, who in (("everyone", OWNER), ("gms", GM), ("author", {"player"}))
    ),
    (notes.tick, lambda s: (s.note, boxes_in(s.note.body)[0].key, {"done": True}), MEMBER, MEMBER),
    (notes.set_pinned, lambda s: (s.note, {"pinned": True}), OWNER, MEMBER),
    (notes.remove_picture, lambda s: (s.note, s.note.pictures.get().picture_id), OWNER, MEMBER),
    (notes.set_deleted, lambda s: (s.note, {"deleted": True}), OWNER, MEMBER),
    (posts.write, lambda s: (s.campaign, Draft(text="Hi")), MEMBER, MEMBER),
    (posts.write, lambda s: (s.campaign, Draft(text="Rain", voice="narration")), GM, MEMBER),
    (posts.write, lambda s: (s.campaign, Draft(text="Hi", character=s.hero.pk)), OWNER, MEMBER),
    (posts.write, lambda s: (s.campaign, Draft(text="Hi", character=s.npc.pk)), GM, MEMBER),
    (posts.write, lambda s: (s.campaign, Draft(text="Hi", roll=s.blind.uuid)), OWNER, OWNER),
    (
        posts.write,
        lambda s: (s.campaign, Draft(text="Psst", whisper_to=frozenset([s.hero.owner_id]))),
        OWNER,
        OWNER,
    ),
    (
        posts.edit,
        lambda s: (s.whisper, posts.fingerprint(s.whisper), "B", None, {"keep_picture": True}),
        {"player"},
        OWNER,
    ),
    (posts.delete, lambda s: (s.whisper,), OWNER, OWNER),
    (posts.restore, lambda s: (s.deleted_post,), GM, MEMBER),
    (
        recaps.wrap_up,
        lambda s: (s.campaign, None, s.deleted_post.event.uuid, "Recap", ""),
        GM,
        MEMBER,
    ),
    (forum.set_posts, lambda s: (s.campaign, {"wanted": True}), GM, GM),
    (members.set_discord_id, lambda s: (s.membership, "1" * 18), {"player"}, {"player"}),
    (members.set_gm, lambda s: (s.membership, {"is_gm": True}), HOUSEKEEPER, MEMBER),
    (members.remove, lambda s: (s.membership,), OWNER, MEMBER),
    (members.assign, lambda s: (s.hero, None), GM, MEMBER),
    (campaigns.configure, lambda s: (s.campaign, {"archived": True}), HOUSEKEEPER, MEMBER),
    (campaigns.configure, lambda s: (s.campaign, {"public_links": True}), GM, MEMBER),
    (campaigns.set_cover, lambda s: (s.campaign, b"webp"), GM, MEMBER),
    (campaigns.remove_cover, lambda s: (s.campaign, None), GM, MEMBER),
    (campaigns.renew_invite, lambda s: (s.campaign,), GM, MEMBER),
    (campaigns.revoke_invite, lambda s: (s.campaign,), GM, MEMBER),
    (campaigns.delete, lambda s: (s.campaign,), HOUSEKEEPER, MEMBER),
    (campaigns.restore, lambda s: (s.campaign,), HOUSEKEEPER, MEMBER),
    (house_rules.own_rulebook, lambda s: (s.campaign,), GM, MEMBER),
    (forum.set_address, lambda s: (s.campaign, HOOK, ""), GM, GM),
    (forum.queue_test, lambda s: (s.campaign, ""), GM, GM),
    (forum.retry, lambda s: (s.campaign,), GM, GM),
    (forum.discard, lambda s: (s.campaign, 0), GM, GM),
]
# These take the lock too. The invite code is the right to join, and the others log nothing.
TESTED_ELSEWHERE = {"roll_again", "join", "solo_campaign_like", "locked_outbox", "locked_trader"}
TESTED_ELSEWHERE |= {"locked_fight", "locked_turn"}


def fighting(gm, player, arena, peaceful):
    """On the turn of the player, whose Slow action has come due."""
    ended = fights.start_fight(gm, peaceful, fights.FightPlan())
    fights.end_locked(gm, ended)
    jumper = add_character(arena, player, BUILDS["ffrpg"])
    having(jumper, actions={"jump": Action(name="Jump", ct=1)})
    fight = Played(arena, foes(speed=1), foes("Lurker", hidden=True))
    fight.next()
    fight.move(charges.charge, "jump", [])
    return {
        "arena": arena,
        "fight": fight.pk,
        "turn": (arena, fight.pk, fight.seen().turn),
        "ended": ended.pk,
        "jumper": jumper,
        "kept": bestiary.add(gm, arena, [Monster(name="Imp")])[0],
        "goblin": fight["Goblin"],
        "lurker": fight["Lurker"],
        "rival": add_character(arena, gm, BUILDS["ffrpg"], npc=True),
    }


def shopping(gm, campaign, buyer):
    give_rewards(gm, campaign, [buyer.pk], Rewards(gil=10, to_purse=True))
    plan = ShopPlan(name="Mott’s", kinds=("supplies",), stock=(Line("Rope", price=10),))
    closed, shop = (shops.open_shop(gm, campaign, plan) for _ in range(2))
    rope = trading.Pick(str(shop.offers.get().pk), 1, 10)
    (key,) = trading.buy(gm, buyer, shop.pk, [rope]).character.sheet.items
    found = shop.offers.create(item_data={"name": "Map"})
    bought = trading.Pick(key, 1, 5)
    return {"closed": closed, "shop": shop, "rope": rope, "bought": bought, "found": found}


@pytest.fixture
def scene(campaign_in, gm, player, other_player, load_dice):
    load_dice(1)
    campaign, ffrpg = campaign_in("frogg"), campaign_in("ffrpg")
    hero, npc, deleted = (
        add_character(campaign, gm if npc else player, BUILDS["frogg"], npc=npc)
        for npc in (False, True, False)
    )
    draft = building.create_character(player, campaign, "Draft")
    edits.edit(gm, draft, lambda sheet: [Change("attributes", "STR", 20)], "Too strong")
    roster.delete(player, deleted)
    portraits.set_portrait(player, hero, b"webp")
    forum.set_address(gm, campaign, HOOK, "")
    days.advance_day(gm, campaign, 1, 1)
    notes.add(player, campaign, Writing("A", "- [ ] Rope", "everyone", b"webp"))
    voided = requests.ask_for(gm, campaign, [hero.pk], Terms(skill="athletics", secrecy="private"))
    amendments.void(gm, roll(player, hero))
    thief, helper = (add_character(ffrpg, each, BUILDS["ffrpg"]) for each in (player, other_player))
    having(helper, statuses={"Protect": 0}, timers={"Protect": 2})
    deleted_post = posts.write(player, campaign, Draft(text="Rude"))
    posts.delete(gm, deleted_post)
    prepared = prep.add_scene(gm, campaign, Heading("Inn")).pk
    return SimpleNamespace(
        **shopping(gm, ffrpg, thief),
        **fighting(gm, player, campaign_in("ffrpg"), campaign),
        brawl=(brawl := campaign_in("boogey")),
        offered=bitten(add_character(brawl, player, BUILDS["boogey"])).pk,
        poisoned=poisoned(add_character(campaign_in("boogey"), player, BUILDS["boogey"])),
        ambushed=(
            ambushed := add_character(campaign_in("ffrpg"), player, BUILDS["ffrpg"]).campaign
        ),
        unbegun=Played(ambushed, foes()).pk,
        whisper=posts.write(player, campaign, Draft(text="A", whisper_to=frozenset())),
        deleted_post=deleted_post,
        beat=prep.add_beat(gm, campaign, prepared, Heading("A"), Narration(text="Dusk")),
        campaign=campaign,
        ffrpg=ffrpg,
        open=roll(player, hero),
        blind=roll(player, hero, secrecy="blind"),
        entry=edits.edit(player, hero, edits.shift("gil", 1), "Found"),
        ask=requests.ask_for(gm, campaign, [hero.pk], PRIVATE).asks.get(),
        voided=Request.objects.get(pk=voided.pk).asks.get(),
        groupwork=contests.start_groupwork(gm, ffrpg, thief.pk, [helper.pk], STEALTH, bonus=None),
        bonus=ffrpg.system.groupwork_bonuses(ffrpg.book)[0],
        note=Note.objects.get(),
        membership=campaign.memberships.get(user=player),
        hero=fresh(hero),
        draft=fresh(draft),
        npc=npc,
        deleted=deleted,
        thief=thief,
        punch=roll_action(player, thief, "attack", None, RollOptions())[0],
    )


def call(service, actor, arguments):
    """Goes ahead from any warning. A dict at the end is the keyword arguments."""
    *given, named = arguments if isinstance(arguments[-1], dict) else (*arguments, {})
    try:
        service(actor, *given, **named)
    except Misfits as warning:
        service(actor, *given, **named, accepted=warning.digest)


def test_each_service_admits_and_tells_exactly_whom_it_should(
    scene, gm, player, other_player, outsider, django_user_model
):
    removed = django_user_model.objects.create_user("removed")
    members.join(removed, scene.campaign, scene.campaign.invite_code)
    members.remove(gm, removed.memberships.get())
    site_admin = django_user_model.objects.create_superuser("site_admin")
    new = Event.objects.filter(pk__gt=Event.objects.first().pk).exclude(campaign__solo=True)
    for service, arguments, allowed, told in SERVICES:
        for actor in (gm, player, other_player, removed, outsider, site_admin):
            case = service.__name__, actor.username
            with transaction.atomic():
                try:
                    call(service, actor, arguments(scene))
                except PermissionDenied:
                    assert actor.username not in allowed, case
                else:
                    assert actor.username in allowed, case
                    knowing = {
                        each.username
                        for each in (gm, player, other_player)
                        if new.visible_to(Viewer(each.pk, each == gm)).exists()
                    }
                    assert knowing == told, case
                transaction.set_rollback(True)


def test_every_function_that_takes_the_lock_is_tested_here():
    root, locking = Path(__file__).parents[2], set()
    for path in [*root.glob("campaigns/*/*.py"), *root.glob("characters/*/*.py")]:
        for node in ast.parse(path.read_text()).body if path.name != "locking.py" else ():
            public = isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
            if public and any(
                f"with {way}" in ast.unparse(node)
                for way in ("lock", "_locked(", "_amending(", "_changing(")
            ):
                locking.add(node.name)
    senders = {"claim_next", "settle"}
    assert locking - {service.__name__ for service, *_ in SERVICES} == TESTED_ELSEWHERE | senders


def test_a_right_is_judged_as_it_stands_under_the_lock(scene, gm, player):
    assert scene.open.campaign.roles[gm.pk]
    members.set_gm(gm, scene.membership, is_gm=True)
    members.set_gm(player, gm.memberships.get(campaign=scene.campaign), is_gm=False)
    with pytest.raises(PermissionDenied):
        amendments.void(gm, scene.open)


def test_a_player_cannot_roll_with_nobody_told(scene, player):
    with pytest.raises(Refused, match="Only a GM"):
        roll(player, scene.hero, secrecy="unseen")
