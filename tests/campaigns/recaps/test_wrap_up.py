"""A GM closes an evening with a recap, and each thing that happened is in exactly one."""

import re
from datetime import timedelta

import pytest
from django.db.models import F

from campaigns.models import Note
from campaigns.models.note import LONGEST_NOTE
from campaigns.recaps import drafts
from campaigns.timeline import batches
from campaigns.timeline.services import LONGEST_POST
from characters.models import Event
from characters.sheet import edits
from rules.engine.actions.action import Action, Does
from rules.engine.changes import Change
from tests.acting import having, use
from tests.builds import BUILDS
from tests.campaigns.fights.turning import Played, foes
from tests.campaigns.notes.pages import copied, forms_of, rewrite, send, soup, titles
from tests.campaigns.recaps.pages import drafted, save, say, story, wrap_up_url
from tests.playing import (
    act,
    add_character,
    amend,
    basket,
    fields_of,
    fresh,
    hidden,
    keep_shop,
    last_roll,
    pass_days,
    reward,
    roll,
)


def party(client, how, *characters, **fields):
    url = f"{characters[0].campaign.get_absolute_url()}party/"
    return act(client, url, "party", how=how, who=[each.pk for each in characters], **fields)


def milestones(client, campaign):
    return [
        each["href"] for each in soup(client.get(campaign.get_absolute_url())).select("a.milestone")
    ]


def test_the_draft_tells_the_evening_in_order(me, the_gm, gm, other_player, bob, load_dice):
    campaign = bob.campaign
    nyx = add_character(campaign, other_player, BUILDS["boogey"], name="*Nyx*")
    load_dice(4)
    say(the_gm, campaign, "Rain drums on the roof for [[d6+1]] hours.")
    say(me, campaign, "I can be *quiet*.", bob.pk)
    say(me, campaign, "Pizza is here", "talk")
    roll(me, bob, "athletics", reason="the wall", die=30)
    act(
        the_gm,
        f"{last_roll().get_absolute_url()}reply/",
        "reply",
        text="It holds.",
        voice="narration",
        to="all",
    )
    load_dice(90)
    url = f"{campaign.get_absolute_url()}contest/?skill=stealth"
    sides = {"actor": bob.pk, "stranger_rating": 30, "stranger_name": "Guard", "secrecy": "open"}
    the_gm.post(url, fields_of(the_gm.get(url)) | sides)
    roll(me, bob, "stealth", die=15)
    party(the_gm, "-hp", bob, amount=5)
    reward(the_gm, bob, nyx, gil=1200)
    act(me, f"{bob.get_absolute_url()}items/", "add_item", name="Potion", quantity=2)
    pass_days(the_gm, campaign)
    pass_days(the_gm, campaign)
    edits.edit(gm, bob, lambda sheet: [Change("level", amount=1)], "Level")
    assert drafted(the_gm, campaign)["title"] == ["Recap of days 1 to 3"]
    assert story(the_gm, campaign).split("\n\n") == [
        "## Day 1",
        "Rain drums on the roof for **5** (1d6 + 1) hours.",
        "**Sir Bob**: I can be *quiet*.",
        "Sir Bob tried Athletics (the wall) and succeeded.",
        "It holds.",
        (
            "Stealth against Perception: **Sir Bob slips past**. "
            r"Sir Bob and \*Nyx\* each gained **1,200 gil**. Sir Bob gained **Potion × 2**."
        ),
        "## Day 3",
        "**Sir Bob reached level 2!**",
    ]


def test_a_fall_that_was_taken_back_is_left_out_and_so_is_an_empty_last_day(the_gm, bob):
    fight = Played(bob.campaign, foes(count=2))
    for name, damage in (("A", 40), ("B", 40), ("A", -40)):
        fight.hurt(f"Goblin {name}", damage)
    say(the_gm, bob.campaign, "Its shaman chants.")
    fight.hurt("Goblin B", -40)
    pass_days(the_gm, bob.campaign)
    assert drafted(the_gm, bob.campaign)["title"] == ["Recap of day 1"]
    assert story(the_gm, bob.campaign).split("\n\n")[1:] == [
        "**The fight begins**. Goblin B falls.",
        "Its shaman chants.",
        "Goblin B is up again.",
    ]


def test_loot_is_told_once_with_its_xp_and_a_purchase_as_one(me, the_gm, bob):
    reward(the_gm, bob, xp=300, gil=40, loot="Rope ×2")
    keep_shop(the_gm, bob.campaign, stock="Rope, 10\nLamp, 20")
    basket(me, bob, "stash/", {"Rope": 2})()
    basket(me, bob, "shop/?sell=1", {"Rope": 1})()
    basket(me, bob, "shop/", {"Lamp": 1})()
    assert fresh(bob).sheet.gil == 500 + 40 + 5 - 20
    assert story(the_gm, bob.campaign) == (
        "## Day 1\n\nSir Bob gained **300 XP and 40 gil**. Party stash gained **Rope × 2**. "
        "Sir Bob bought **Lamp**."
    )


@pytest.mark.parametrize(
    ("die", "ending"), [(1, "**hit critically**"), (30, "hit"), (94, "missed")]
)
def test_an_attack_is_told_as_a_hit_or_a_miss(me, the_gm, gm, hero_in, die, ending):
    jab = Action(name="Jab", check="ACC", effect=Does.PHYSICAL, formula="1")
    dario = having(hero_in("ffrpg-3e"), actions={"jab": jab})
    mira = add_character(dario.campaign, gm, BUILDS["ffrpg-3e"], name="Mira")
    use(me, dario, "jab", mira, die=die)
    assert f"Dario used Jab (Mira) and {ending}." in story(the_gm, dario.campaign)


def test_loose_dice_are_told_only_with_their_reason(the_gm, campaign, load_dice):
    load_dice(4)
    for reason in ("Hours of rain", ""):
        dice = {"formula": "2d6", "secrecy": "open", "reason": reason}
        act(the_gm, f"{campaign.get_absolute_url()}dice/", "dice", **dice)
    assert story(the_gm, campaign) == "## Day 1\n\nHours of rain: total 8 on 2d6."


def test_a_run_of_the_same_deed_is_told_once(the_gm, campaign, load_dice):
    load_dice(4)
    for _ in range(5):
        dice = {"formula": "2d6", "secrecy": "open", "reason": "Rain"}
        act(the_gm, f"{campaign.get_absolute_url()}dice/", "dice", **dice)
    assert story(the_gm, campaign).endswith("\nRain: total 8 on 2d6. Then the same 4 times more.")


def test_what_was_taken_back_is_not_told(me, the_gm, bob):
    campaign, table = bob.campaign, bob.campaign.get_absolute_url()
    say(the_gm, campaign, "Kept")
    page = reward(the_gm, bob, gil=5)
    act(the_gm, f"{table}party/", "take_back", entry=hidden(page, "entry"))
    roll(me, bob, "arcana", "make-item", name="Scroll", level=1, die=11)
    assert "Scroll" in story(the_gm, campaign)
    amend(the_gm, "void")
    post = say(the_gm, campaign, "Deleted")
    act(the_gm, f"{table}posts/{post.pk}/", "delete_post")
    pass_days(the_gm, campaign)
    send(the_gm, table, forms_of(the_gm, table, "undo_days")[0])
    assert story(the_gm, campaign) == "## Day 1\n\nKept"


def test_one_posts_markdown_cannot_swallow_the_next(the_gm, campaign):
    say(the_gm, campaign, "```\nAn open block")
    say(the_gm, campaign, "**Dawn**")
    assert soup(save(the_gm, campaign)).select_one(".prose strong").text == "Dawn"


def test_the_recap_is_a_note_for_everyone_and_a_milestone(me, the_gm, campaign):
    say(the_gm, campaign, "Rain")
    save(the_gm, campaign, title="The hangar", body="It **poured**")
    note = Note.objects.get()
    assert milestones(me, campaign) == [note.get_absolute_url()]
    assert titles(me, campaign, "POURED") == ["The hangar"]
    assert rewrite(the_gm, note, audience="gms").status_code == 422
    rewrite(the_gm, note, body="It **hailed**")
    assert copied(me, note, "bbcode") == "[b]The hangar[/b]\n\nIt [b]hailed[/b]"
    assert drafted(the_gm, campaign) is None


def test_what_happens_while_the_gm_writes_is_in_the_next_recap(me, the_gm, bob):
    campaign = bob.campaign
    roll(me, bob, "athletics", secrecy="blind", reason="the cliff")
    say(the_gm, campaign, "Early")
    form = drafted(the_gm, campaign)
    say(me, campaign, "Late", bob.pk)
    amend(the_gm, "release", how="reveal")
    save(the_gm, campaign, form)
    first, second = Note.objects.get().body, story(the_gm, campaign)
    found = [(word in first, word in second) for word in ("Early", "Late", "cliff")]
    assert found == [(True, False), (False, True), (False, True)]


def test_double_taps_and_two_drafts_make_one_wrap_up(the_gm, campaign):
    say(the_gm, campaign, "Rain")
    first = drafted(the_gm, campaign)
    say(the_gm, campaign, "Hail")
    second = drafted(the_gm, campaign)
    for _ in range(2):
        assert save(the_gm, campaign, first, token="one").status_code == 200
    for form in (first, second):
        refused = save(the_gm, campaign, form, body="My words")
        assert (refused.status_code, fields_of(refused)["body"]) == (422, ["My words"])
    assert (Note.objects.count(), len(milestones(the_gm, campaign))) == (1, 1)
    assert "Hail" in fields_of(save(the_gm, campaign, second, again="1"))["body"][0]


def test_deleting_the_recap_undoes_the_wrap_up(me, the_gm, campaign):
    say(the_gm, campaign, "Rain")
    save(the_gm, campaign)
    url = Note.objects.get().get_absolute_url()
    say(the_gm, campaign, "Hail")
    stale = drafted(the_gm, campaign)
    act(the_gm, url, "delete", deleted="on")
    assert (milestones(me, campaign), story(the_gm, campaign)) == ([], "## Day 1\n\nRain\n\nHail")
    assert save(the_gm, campaign, stale).status_code == 422
    act(the_gm, url, "delete")
    assert (milestones(me, campaign), story(the_gm, campaign)) == ([url], "## Day 1\n\nHail")


def test_a_long_evening_comes_in_parts_that_lose_nothing(the_gm, campaign, monkeypatch):
    monkeypatch.setattr(batches, "BATCH", 2)
    lengths = [LONGEST_POST - 50, LONGEST_POST - 50, *[LONGEST_POST] * 3]
    for number, length in enumerate(lengths):
        say(
            the_gm,
            campaign,
            f"# Post{number}\n{'a' * 50}".ljust(length - 1, "\n" if number > 1 else "a") + "z",
        )
    assert soup(the_gm.get(wrap_up_url(campaign))).select_one("#rest b").text == "2"
    while form := drafted(the_gm, campaign):
        assert save(the_gm, campaign, form).status_code == 200
    bodies = Note.objects.order_by("created_at").values_list("body", flat=True)
    assert re.findall(r"Post(\d)", "".join(bodies)) == list("01234")
    assert max(map(len, bodies)) <= LONGEST_NOTE


def test_a_long_backlog_can_be_left_out_knowingly(the_gm, campaign, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_ITEMS", 2)
    for words in ("Old", "Older"):
        say(the_gm, campaign, words)
    Event.objects.update(created_at=F("created_at") - timedelta(days=7))
    say(the_gm, campaign, "Tonight")
    query = soup(the_gm.get(wrap_up_url(campaign))).select_one("#rest a")["href"]
    assert soup(the_gm.get(wrap_up_url(campaign) + query)).select_one("#skipped b").text == "2"
    save(the_gm, campaign, drafted(the_gm, campaign, query))
    assert (Note.objects.get().body, drafted(the_gm, campaign)) == ("## Day 1\n\nTonight", None)


def test_a_draft_covers_only_its_own_campaign(me, the_gm, campaign, campaign_in):
    other = campaign_in("frogg")
    say(the_gm, other, "Elsewhere")
    form = drafted(the_gm, other)
    for seen in (form["seen"], "nonsense", ""):
        assert save(the_gm, campaign, form, seen=seen).status_code == 422
    assert save(me, other, form).status_code == 403
    assert not Note.objects.exists()
