"""Each kind of beat shows its odds, fires once, and says how it went."""

import re

import pytest

from campaigns.models import Beat, Post, Request, Shop
from campaigns.prep.kinds import matchups
from characters.models import Roll
from tests.campaigns.prep.steps import add_beat, fire, odds_of, on_table, rewrite, shown, write
from tests.pictures import plain, upload
from tests.playing import act, amend, confirm, fresh, roll, text, timeline

TRAPPED = {
    "skill": "lockpicking",
    "success_words": "It swings open.",
    "success_gil": "50",
    "success_xp": "Level * 30",
    "success_items": "Potion ×2\nIron Knife",
    "failure_words": "A needle!",
    "failure_damage": "2d6",
    "failure_gil": "−20",
    "failure_statuses": "Poison 3",
}


def test_a_handout_is_posted_once_and_again_only_on_purpose(scene, the_gm, me):
    beat = add_beat(the_gm, scene, "narration", text="The deck plan", picture=upload(plain("red")))
    fire(the_gm, beat)
    assert "fired already" in text(fire(the_gm, beat, fired=0))
    post = Post.objects.get()
    assert bytes(post.picture.webp) == bytes(beat.picture.webp)
    assert "The deck plan" in timeline(me, scene.campaign)[-1]
    assert "Posted" in on_table(the_gm, beat)

    confirm(the_gm, fire(the_gm, beat, again="on"))
    assert Post.objects.count() == 2


def test_a_whisper_never_falls_back_on_everyone(scene, hero, friend, the_gm, me, neighbour):
    beat = add_beat(the_gm, scene, "narration", text="Your old ring", whisper="on", who=hero.pk)
    fire(the_gm, beat)
    assert "Your old ring" in timeline(me, scene.campaign)[-1]
    assert "Your old ring" not in str(timeline(neighbour, scene.campaign))

    act(the_gm, f"{hero.get_absolute_url()}manage/", "bench", benched="on")
    assert "Nobody that it is for" in text(fire(the_gm, beat))
    assert Post.objects.count() == 1


def test_a_check_shows_each_characters_odds(scene, friend, the_gm):
    beat = add_beat(the_gm, scene, "check", **TRAPPED, difficulty="-10")
    kessa, pim, anyone, _, failure = odds_of(the_gm, beat)
    assert (kessa, pim) == ("Kessa 40%", "Pim 10%")
    assert anyone == "Someone passes 4% that all do 46%"
    assert "2 to 12 damage" in failure
    assert "best: Kessa 40%" in on_table(the_gm, beat)


def test_a_checks_outcomes_apply_themselves_and_a_void_takes_them_back(
    scene, hero, friend, the_gm, me, neighbour, load_dice
):
    beat = add_beat(the_gm, scene, "check", **TRAPPED)
    fire(the_gm, beat)
    assert "Waiting for Kessa and Pim" in on_table(the_gm, beat)
    load_dice(4)
    assert "It swings open." in text(roll(me, hero, "lockpicking", die=30))
    assert "A needle!" in text(roll(neighbour, friend, "lockpicking", die=80))
    won, lost = fresh(hero).sheet, fresh(friend).sheet
    assert (won.gil, won.numbers["XP"], won.hp) == (550, 30, 70)
    assert {i.name: i.quantity for i in won.items.values()} == {"Potion": 2, "Iron Knife": 1}
    assert (lost.gil, lost.hp, lost.timers, lost.items) == (20, 62, {"Poison": 3}, {})
    assert "A needle!" in " ".join(timeline(me, scene.campaign))
    assert "1 of 2" in on_table(the_gm, beat)

    for made in Roll.objects.all():
        amend(the_gm, "void", made)
    assert (fresh(hero).sheet.gil, fresh(hero).sheet.items) == (500, {})
    lost = fresh(friend).sheet
    assert (lost.gil, lost.hp, lost.statuses) == (40, 70, {})


def test_an_unseen_check_holds_what_it_brings_for_the_gm(scene, hero, the_gm, load_dice):
    beat = add_beat(the_gm, scene, "check", **TRAPPED, secrecy="unseen")
    load_dice(30)
    fire(the_gm, beat)
    assert "Rolled unseen" in on_table(the_gm, beat)
    assert fresh(hero).sheet.gil == 500
    amend(the_gm, "release", how="apply")
    assert fresh(hero).sheet.gil == 550


def test_a_skill_that_is_usually_blind_stays_so(scene, the_gm):
    fire(the_gm, add_beat(the_gm, scene, "check", skill="stealth"))
    assert Request.objects.get().secrecy == "blind"


def test_a_contest_sets_the_party_against_its_opponents(scene, hero, the_gm, me, load_dice):
    sentries = {"skill": "stealth", "opponents": "Sentry ×2, Awareness 35", "secrecy": "open"}
    beat = add_beat(the_gm, scene, "contest", **sentries)
    assert "each Sentry" in odds_of(the_gm, beat)[0]
    fire(the_gm, beat)
    load_dice(90)
    roll(me, hero, "stealth", die=5)
    asks = Request.objects.get().asks.values_list("skill", "rating")
    assert list(asks) == [("stealth", None), ("awareness", 35), ("awareness", 35)]
    assert "Kessa slips past" in on_table(the_gm, beat)


@pytest.mark.parametrize(
    ("xp", "word"), [(99, "Easy"), (100, "Fair"), (125, "Fair"), (126, "Hard")]
)
def test_a_fight_is_fair_at_100_to_125_xp_a_level(scene, friend, the_gm, xp, word):
    beat = add_beat(the_gm, scene, "fight", foes=f"Goblin ×2, HP 40, XP {xp}")
    assert odds_of(the_gm, beat)[0].endswith(word)


def test_each_kind_of_foe_meets_each_of_the_party_up_to_a_limit(scene, friend, the_gm, monkeypatch):
    beat = add_beat(
        the_gm, scene, "fight", foes="Imp, HP 9, Jab 1d4\nOgre, HP 90, Maul 9d6\nEgg, HP 1"
    )
    _, first, second = odds_of(the_gm, beat)
    for line in (first, second):
        assert re.findall(r"Is hit by (\w+)’s (\w+)", line) == [("Imp", "Jab"), ("Ogre", "Maul")]
    monkeypatch.setattr(matchups, "MOST_MATCHED", 1)
    _, kept, rest = odds_of(the_gm, beat)
    assert kept == first
    assert "1 more" in rest


def test_a_fight_starts_and_a_second_one_joins_it(scene, the_gm):
    first = add_beat(the_gm, scene, "fight", name="Ambush", foes="Goblin ×2, HP 40, Club 2d6")
    second = add_beat(the_gm, scene, "fight", foes="Wolf, HP 30, hidden")
    assert "Is hit by Goblin’s Club" in odds_of(the_gm, first)[1]
    assert fire(the_gm, first).request["PATH_INFO"].endswith("/fight/")
    fire(the_gm, second)
    fight = scene.campaign.fights.get()
    foes = fight.combatants.filter(foe=True).values_list("hidden", flat=True)
    assert (fight.name, list(foes)) == ("Ambush", [False, False, True])
    assert "Under way" in on_table(the_gm, first)


@pytest.mark.parametrize("shown_in", [["off"], ["on", "off"], ["off", "on"]])
def test_a_fight_can_hide_the_odds_from_its_start(scene, the_gm, shown_in):
    for shows in shown_in:
        fire(the_gm, add_beat(the_gm, scene, "fight", foes="Imp, HP 4", shows_odds=shows))
        assert scene.campaign.fights.get().shows_odds == (shown_in[0] == shows == "on")


def test_a_shop_shows_who_can_afford_what(scene, friend, the_gm):
    stock = "Rope, 30\nLantern ×1, 400\nMap, 900"
    beat = add_beat(the_gm, scene, "shop", name="Mott’s", stock=stock, markup="25")
    _, kessa, pim = odds_of(the_gm, beat)
    assert kessa.endswith("Lantern, for 500 2 of 3")
    assert pim.endswith("Rope, for 37 1 of 3")
    assert not Shop.objects.exists()
    fire(the_gm, beat)
    shop = Shop.objects.get(is_open=True, name="Mott’s")
    assert sorted(offer.asking for offer in shop.offers.all()) == [37, 500, 1125]


def test_a_reward_shows_who_would_level_and_can_be_undone(scene, hero, friend, the_gm):
    beat = add_beat(the_gm, scene, "reward", xp="1,000", gil="101", loot="Potion ×3")
    kessa, _, stash = odds_of(the_gm, beat)
    assert kessa == "Kessa 500 XP · 50 gil Level 2"
    assert "1 gil" in stash
    fire(the_gm, beat)
    assert (fresh(hero).sheet.gil, fresh(friend).sheet.gil) == (550, 90)

    entry = Beat.objects.get().made[0]
    act(the_gm, scene.campaign.get_absolute_url(), "take_back", entry=entry)
    assert fresh(hero).sheet.gil == 500
    assert on_table(the_gm, beat).endswith("Give")


@pytest.mark.parametrize(
    ("kind", "typed", "box"),
    [
        ("narration", {"text": ""}, "text"),
        ("narration", {"text": "[[2d6+]]"}, "text"),
        ("narration", {"text": "Psst", "whisper": "on"}, "who"),
        ("check", {"skill": "lockpicking", "failure_damage": "2d"}, "failure_damage"),
        ("check", {"skill": "lockpicking", "failure_damage": "Wisdom"}, "failure_damage"),
        ("check", {"skill": "lockpicking", "success_items": "50 gil"}, "success_items"),
        ("contest", {"skill": "stealth", "opponents": "Sentry"}, "opponents"),
        ("fight", {"foes": "Goblin"}, "foes"),
        ("shop", {"stock": "Unheard-of thing"}, "stock"),
        ("reward", {}, "xp"),
    ],
)
def test_a_beat_that_could_not_be_fired_is_refused_with_its_text_kept(
    scene, the_gm, kind, typed, box
):
    response = write(the_gm, scene, kind, notes="Keep me", **typed)
    assert list(response.context["form"].errors) == [box]
    assert shown(response, "#beat-notes") == ["Keep me"]
    assert not Beat.objects.exists()


def test_saving_a_beat_unchanged_keeps_all_of_it(scene, hero, the_gm):
    typed = {"difficulty": "-10", "who": hero.pk, "secrecy": "private", "hidden": "on"}
    beats = [
        add_beat(the_gm, scene, "check", **TRAPPED, **typed),
        add_beat(the_gm, scene, "contest", skill="stealth", opponents="Cat, Smell 9", **typed),
        add_beat(
            the_gm, scene, "shop", stock="Rope, 5", quality="90", kinds="weapons", markup="-5"
        ),
        add_beat(the_gm, scene, "reward", gil=5, divided="off", to_purse="on", loot="Rope ×2"),
        add_beat(the_gm, scene, "narration", text="Hi", speaker="Mott", whisper="on", who=hero.pk),
    ]
    for beat in beats:
        assert rewrite(the_gm, beat).status_code == 200
        assert Beat.objects.get(pk=beat.pk).plan == beat.plan
