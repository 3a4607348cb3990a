"""The party's odds, and asking for checks."""

import re

import pytest
from bs4 import BeautifulSoup

from campaigns.models import Ask, Request
from characters.models import Roll
from rules.models import Band
from tests.builds import BUILDS
from tests.playing import (
    act,
    add_character,
    amend,
    ask,
    check_url,
    confirm,
    fields_of,
    last_roll,
    preview,
    roll,
    text,
)


def test_a_few_letters_find_skills_and_the_books_tasks(the_gm, hero_in):
    page = text(the_gm.get(f"{hero_in('ffrpg').campaign.get_absolute_url()}find/?q=lock"))
    assert "Lockpicking: Basic lock" in page
    assert "Swimming" not in page


@pytest.mark.parametrize(
    ("system", "skills"),
    [
        ("zodiac-d12", ["sneak", "find-remove-trap", "history", "find-remove-trap"]),
        ("boogey", ["stealth", "perception", "speechcraft", "thievery"]),
        ("frogg", ["stealth", "perception", "speechcraft", "thievery"]),
        ("ffrpg", ["stealth", "awareness", "inquiry", "lockpicking"]),
    ],
)
def test_the_finder_knows_what_gms_type(the_gm, hero_in, system, skills):
    url = hero_in(system).campaign.get_absolute_url()
    for word, skill in zip(["sneak", "spot", "rumour", "lock"], skills, strict=True):
        assert the_gm.get(f"{url}find/?best&q={word}").url.startswith(f"{url}odds/?skill={skill}&")


def test_an_alias_beats_the_middle_of_a_name(the_gm, hero_in):
    hero = hero_in("zodiac-d12", skills={"Trade (Clockmaking)": 1})
    found = text(the_gm.get(f"{hero.campaign.get_absolute_url()}find/?brief&q=lock"))
    assert found.index("Remove Trap") < found.index("Clockmaking")


def test_the_table_opens_on_the_skill_last_asked_for(the_gm, bob):
    for skill in ("nature", "religion"):
        page = ask(the_gm, bob.campaign, skill, bob)
    assert 'aria-label="Odds at Religion"' in page.text
    assert "odds/?skill=nature" in page.text


@pytest.mark.parametrize(
    ("skill", "usual", "chosen", "shown"),
    [
        ("climbing", "open", "private", "private"),
        ("climbing", "blind", "blind", "open"),
        ("stealth", "open", "open", "blind"),
        ("stealth", "blind", "open", "blind"),
    ],
)
def test_another_skill_keeps_only_a_secrecy_that_was_chosen(
    the_gm, hero_in, skill, usual, chosen, shown
):
    url = f"{hero_in('ffrpg').campaign.get_absolute_url()}odds/"
    page = the_gm.get(url, {"skill": skill, "usual": usual, "secrecy": chosen})
    assert fields_of(page)["secrecy"] == [shown]


def test_finished_requests_leave_the_table_and_are_listed_for_those_who_knew(
    me, neighbour, the_gm, bob
):
    url = bob.campaign.get_absolute_url()
    for number in range(21):
        ask(the_gm, bob.campaign, "athletics", bob, reason=f"Pit {number}", secrecy="private")
        act(the_gm, url, "request", request=Request.objects.first().pk, how="cancel")
    ask(the_gm, bob.campaign, "athletics", bob, reason="Pit 21", secrecy="private")
    roll(me, bob, "athletics")
    assert "Yet to roll" not in text(the_gm.get(url))
    first = the_gm.get(f"{url}requests/")
    older = the_gm.get(f"{url}requests/" + re.search(r'href="(\?before=.*?)"', first.text)[1])
    assert re.findall(r"Pit (\d+)", text(first) + text(older)) == [*map(str, range(21, -1, -1))]
    assert "Pit 21" in text(me.get(f"{url}requests/"))
    assert "Pit 2" not in text(neighbour.get(f"{url}requests/"))


def test_the_grid_shows_who_is_trained_defaulting_or_barred(the_gm, other_player, hero_in):
    campaign = hero_in("ffrpg").campaign
    add_character(campaign, other_player, BUILDS["ffrpg"], name="Moth", skills={"Knives": 20})
    add_character(campaign, other_player, BUILDS["ffrpg"], name="Gor", skills={}, job="Knight")
    page = text(the_gm.get(f"{campaign.get_absolute_url()}odds/?skill=lockpicking"))
    assert "Kessa 50 Trained Moth 20 Untrained Gor Barred" in page
    assert "Basic lock −20 30% 10% —" in page
    assert "Gor: Lockpicking is a Learned skill" in page


def test_a_request_waits_on_the_sheet_and_the_home_page_until_that_skill_is_rolled(me, the_gm, bob):
    ask(the_gm, bob.campaign, "athletics", bob, task="easy", reason="The pit")
    assert "Athletics 67%" in text(me.get("/"))
    assert "“The pit” · Easy Athletics 67%" in text(me.get(bob.get_absolute_url()))
    roll(me, bob, "stealth")
    assert "Easy −20 → 34" in text(roll(me, bob, "athletics", task="very-easy", die=54))
    assert "Athletics 67%" not in text(me.get("/"))
    assert "Easy" not in text(roll(me, bob, "athletics", quick=""))


def test_a_request_keeps_its_difficulty_through_a_rule_edit(me, the_gm, bob):
    ask(the_gm, bob.campaign, "athletics", bob, task="easy")
    band = Band.objects.get(rulebook=bob.campaign.rulebook, key="easy")
    band.number = -5
    band.save()
    assert "Easy −20" in text(roll(me, bob, "athletics"))


def test_an_answer_has_the_characters_usual_options(me, the_gm, hero_in):
    hero = hero_in("boogey", support=["Flight"])
    ask(the_gm, hero.campaign, "athletics", hero, task="difficult")
    assert "→ 34, needed 47" in text(roll(me, hero, "athletics", "flight", die=54))
    assert not Request.objects.get().open


def test_a_request_sets_the_difficulty_of_a_brew_but_not_of_a_level_roll(me, the_gm, hero_in):
    hero = hero_in("frogg")
    ask(the_gm, hero.campaign, "alchemy", hero, task="difficult")
    roll(me, hero, "alchemy", "level-roll")
    assert last_roll().prepared.difficulty is None
    assert "Difficult +20" in text(roll(me, hero, "alchemy", "brew", name="Tonic", price=10))


def test_a_roll_made_more_secret_than_a_request_leaves_it_waiting(me, neighbour, the_gm, bob):
    ask(the_gm, bob.campaign, "thievery", bob)
    roll(me, bob, "thievery", secrecy="private", reason="Robbing Nyx")
    assert "Robbing" not in text(neighbour.get(bob.campaign.get_absolute_url()))
    assert Request.objects.get().open


def test_revealing_a_hidden_difficulty_early_asks_first(me, the_gm, other_player, bob):
    nyx = add_character(bob.campaign, other_player, BUILDS["boogey"], name="Nyx")
    ask(the_gm, bob.campaign, "athletics", bob, nyx, task="easy", hidden="on")
    roll(me, bob, "athletics")
    assert "Nyx has yet to roll" in text(amend(the_gm, "release", how="reveal"))
    assert last_roll().hidden


def test_a_player_is_told_that_a_hidden_rolls_effects_wait(me, the_gm, hero_in):
    hero = hero_in("frogg")
    ask(the_gm, hero.campaign, "perform", hero, hidden="on")
    assert "Any effects wait for the GM" in text(roll(me, hero, "perform"))


def test_a_voided_answer_can_be_asked_for_again(me, the_gm, bob):
    ask(the_gm, bob.campaign, "athletics", bob, task="easy")
    roll(me, bob, "athletics", die=45)
    assert "Ask again" in text(amend(the_gm, "void"))
    act(the_gm, bob.campaign.get_absolute_url(), "answer", ask=Ask.objects.get().uuid, how="again")
    assert "Easy −20 → 34" in text(roll(me, bob, "athletics", die=54))


def test_rolling_for_a_half_built_draft_asks_first(the_gm, hero_in):
    hero = hero_in("boogey", tagged=[])
    ask(the_gm, hero.campaign, "athletics", hero)
    call = Ask.objects.get().uuid
    warning = act(the_gm, hero.campaign.get_absolute_url(), "answer", ask=call, how="roll")
    assert "points unspent" in text(warning)
    confirm(the_gm, warning)
    assert Roll.objects.count() == 1


def test_a_missing_specialisation_can_be_answered_with_a_related_one(
    me, the_gm, other_player, hero_in
):
    hero = hero_in("ffrpg")
    add_character(hero.campaign, other_player, BUILDS["ffrpg"], skills={"Lore (Wands)": 20})
    ask(the_gm, hero.campaign, "lore:Wands", hero)
    page = text(roll(me, hero, "lore:Wands", replacement="full:lore:Magic", reason="Close", die=40))
    assert "needed 40 or less" in page
    assert not Request.objects.get().open


def test_a_hidden_difficulty_hides_the_odds_and_the_margin_until_revealed(me, the_gm, bob):
    ask(the_gm, bob.campaign, "athletics", bob, task="easy", hidden="on")
    assert "67%" not in text(me.get(bob.get_absolute_url()))
    assert "67%" not in text(me.get(check_url(bob, "athletics")))
    assert "Success Typed die" in (result := text(roll(me, bob, "athletics", die=54)))
    assert "rolled 54." in result
    amend(the_gm, "release", how="reveal")
    assert "Success by 13" in text(me.get(last_roll().get_absolute_url()))


def test_the_gm_answers_for_someone_absent_and_the_record_says_so(me, the_gm, bob):
    url = bob.campaign.get_absolute_url()
    assert "Sir Bob · Yet to roll" in text(ask(the_gm, bob.campaign, "perception", bob))
    call = Ask.objects.get().uuid
    act(the_gm, url, "answer", ask=call, how="roll")
    assert "Rolled for them by gm" in text(me.get(url))
    late = roll(me, bob, "perception", ask=call)
    assert "answered or cancelled already" in text(late)
    assert Roll.objects.count() == 1
    assert str(call) not in late.text


def test_a_cancelled_request_stops_waiting(me, the_gm, bob):
    ask(the_gm, bob.campaign, "athletics", bob, task="easy")
    request = Request.objects.get().pk
    act(the_gm, bob.campaign.get_absolute_url(), "request", request=request, how="cancel")
    assert 'class="call"' not in me.get(bob.get_absolute_url()).text


def test_a_request_sent_twice_is_made_once(the_gm, bob):
    for _ in range(2):
        ask(the_gm, bob.campaign, "athletics", bob, token="1" * 32)
        ask(the_gm, bob.campaign, "insight", bob, token="2" * 32, secrecy="unseen")
    assert (Ask.objects.count(), Roll.objects.count()) == (1, 1)


def test_a_blind_request_is_known_only_to_those_asked(me, neighbour, the_gm, bob):
    ask(the_gm, bob.campaign, "perception", bob, secrecy="blind", reason="An ambush")
    assert "Rolled in secret" in text(roll(me, bob, "perception"))
    assert "ambush" not in text(neighbour.get(bob.campaign.get_absolute_url()))
    assert "ambush" not in text(neighbour.get(bob.get_absolute_url()))


def test_the_gm_can_limit_a_thievery_task_to_the_trained(the_gm, other_player, bob):
    nyx = add_character(bob.campaign, other_player, BUILDS["boogey"], secondary=["Thievery"])
    ask(the_gm, bob.campaign, "thievery", bob, nyx, trained_only="on")
    assert Ask.objects.get().character == nyx


def test_a_chosen_secrecy_outlasts_the_answer_to_a_request(me, the_gm, bob):
    ask(the_gm, bob.campaign, "insight", bob, secrecy="blind")
    form = fields_of(preview(me, bob, "insight", secrecy="private", default="open"))
    result = roll(me, bob, "insight", **{name: form[name] for name in ("secrecy", "default")})
    again = BeautifulSoup(result.text, "html.parser").find(id="again")["href"]
    after = fields_of(me.get(again))
    assert (last_roll().secrecy, after["secrecy"]) == ("blind", ["private"])


def test_a_stale_skip_or_cancel_says_that_the_roll_was_made(me, the_gm, bob):
    ask(the_gm, bob.campaign, "athletics", bob)
    roll(me, bob, "athletics")
    url, call = bob.campaign.get_absolute_url(), Ask.objects.get()
    skipped = act(the_gm, url, "answer", ask=call.uuid, how="excuse")
    assert skipped.status_code == 422
    assert "has rolled already" in text(skipped)
    assert act(the_gm, url, "request", request=call.request_id, how="cancel").status_code == 422
    assert (Ask.objects.get().state, Request.objects.get().cancelled) == ("answered", False)


def test_someone_with_no_try_left_is_not_asked_but_can_be_rolled_for_unseen(me, the_gm, hero_in):
    hero = hero_in("frogg")
    for _ in range(2):
        roll(me, hero, "perform")
    assert "No tries left" in text(ask(the_gm, hero.campaign, "perform", hero))
    ask(the_gm, hero.campaign, "perform", hero, secrecy="unseen")
    assert (Request.objects.count(), Roll.objects.count()) == (0, 3)


def test_a_task_for_the_trained_says_when_nobody_is(the_gm, bob):
    page = ask(the_gm, bob.campaign, "thievery", bob, trained_only="on")
    assert "None of those ticked is trained" in text(page)


@pytest.mark.parametrize("page", ["odds", "contest", "groupwork"])
def test_the_form_says_that_players_read_a_blind_requests_reason(the_gm, hero_in, page):
    url = f"{hero_in('ffrpg').campaign.get_absolute_url()}{page}/?skill=stealth"
    assert "even if the roll is blind" in text(the_gm.get(url))
