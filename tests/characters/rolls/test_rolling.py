"""Rolling a check on the sheet."""

from uuid import uuid4

import pytest
from bs4 import BeautifulSoup

from characters.models import Roll, Secrecy
from rules.models import Skill
from tests.forms import forms_on
from tests.playing import (
    act,
    amend,
    ask,
    check_url,
    fresh,
    last_roll,
    preview,
    roll,
    text,
)


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def test_the_odds_of_each_difficulty_show_before_the_roll(me, bob):
    page = text(me.get(check_url(bob, "athletics")))
    assert "Primary base 20 STR 10 ÷ 5 +2 Tagged +25 Rating 47" in page
    assert "Very Easy 40 easier 87% Easy 20 easier 67% Standard no modifier 47% Difficult" in page


def test_sir_bob_clears_the_pit(me, bob):
    page = text(roll(me, bob, "athletics", task="easy", die=54, reason="The pit"))
    assert "Success by 13" in page
    assert "rolled 54, Easy −20 → 34, needed 47 or less." in page
    assert "Typed die" in page


def test_each_roll_has_its_own_address(me, neighbour, client_for, outsider, bob):
    roll(me, bob, "athletics", die=54, reason="<b>The pit</b>")
    url = last_roll().get_absolute_url()
    assert "Failure by 7" in text(neighbour.get(url))
    assert "&lt;b&gt;The pit" in neighbour.get(url).content.decode()
    assert client_for(outsider).get(url).status_code == 404


def test_one_tap_rolls_plainly_with_the_servers_die(me, bob, load_dice):
    load_dice(40)
    page = text(roll(me, bob, "athletics", quick=""))
    assert "Success by 7" in page
    assert "rolled 40, needed 47 or less." in page
    assert "Typed die" not in page


def test_a_roll_works_without_javascript(me, bob):
    response = me.post(check_url(bob, "athletics"), {"token": uuid4(), "die": 5}, follow=True)
    assert "Success by 42" in text(response)


def test_a_form_sent_twice_makes_one_roll_and_shows_it_again(me, client_for, player, bob):
    token = uuid4()
    roll(me, bob, "athletics", token=token, die=10)
    again = roll(client_for(player), bob, "athletics", token=token, die=10)
    assert "rolled 10" in text(again)
    assert Roll.objects.count() == 1


def test_rows_that_share_a_pages_token_each_roll(me, bob):
    token = uuid4()
    roll(me, bob, "athletics", token=token, quick="")
    roll(me, bob, "stealth", token=token, quick="")
    assert Roll.objects.count() == 2


@pytest.mark.parametrize("die", ["0", "101", "5x", "9" * 400, "-3", "2.5"])
def test_a_bad_die_gets_a_message_beside_it_and_nothing_is_stored(me, bob, die):
    response = roll(me, bob, "athletics", die=die)
    assert response.status_code == 422
    assert "1 to 100" in soup(response).select_one("details[open] #athletics-die_error").text
    assert not Roll.objects.exists()
    assert fresh(bob).draft


def test_a_campaign_can_forbid_typed_dice_to_players(me, the_gm, hero_in):
    hero = hero_in("boogey", {"typed_dice": False})
    assert 'name="die"' not in me.get(check_url(hero, "athletics")).content.decode()
    assert "does not allow typed dice" in text(roll(me, hero, "athletics", die=1))
    assert "rolled for them by gm" in text(roll(the_gm, hero, "athletics", die=1)).lower()


def test_other_players_read_a_sheet_but_cannot_roll_on_it(neighbour, bob):
    assert "Athletics Tagged 47%" in text(neighbour.get(bob.get_absolute_url()))
    assert "67%" in text(neighbour.get(check_url(bob, "athletics")))
    assert roll(neighbour, bob, "athletics").status_code == 403


@pytest.mark.parametrize(
    ("system", "skill"),
    [("zodiac-d12", "pick-pocket"), ("zodiac-d12", "hide"), ("ffrpg", "stealth")],
)
def test_what_the_gm_rolls_in_the_books_is_blind(me, the_gm, hero_in, system, skill):
    hero = hero_in(system)
    assert "Rolled in secret" in text(roll(me, hero, skill))
    url = last_roll().get_absolute_url()
    assert "needed" not in text(me.get(url))
    assert "needed" in text(the_gm.get(url))


def test_a_player_can_neither_open_a_blind_roll_nor_type_its_die(me, hero_in):
    hero = hero_in("zodiac-d12")
    assert "Only a GM can change" in text(roll(me, hero, "hide", secrecy="open"))
    assert "cannot be typed" in text(roll(me, hero, "hide", die=12))
    assert not Roll.objects.exists()


def test_finding_a_trap_is_blind_but_removing_one_is_open(me, the_gm, hero_in):
    hero = hero_in("zodiac-d12", skills={"Find / Remove Trap": 1})
    assert "Rolled in secret" in text(roll(me, hero, "find-remove-trap"))
    page = text(roll(me, hero, "find-remove-trap", "remove", die=1))
    assert "Failure by 6" in page
    assert "GM only" not in page
    assert "GM only" in text(the_gm.get(last_roll().get_absolute_url()))


def test_stealth_always_seems_to_have_worked(me, hero_in, load_dice):
    load_dice(99)
    assert "seems to have worked" in text(roll(me, hero_in("ffrpg"), "stealth"))


def test_a_skill_that_needs_training_says_so(me, hero_in):
    hero = hero_in("zodiac-d12")
    assert "needs SL 1" in text(me.get(check_url(hero, "armorer")))
    assert roll(me, hero, "armorer").status_code == 422


def test_a_simple_task_needs_no_roll_from_sl_one(me, hero_in):
    hero = hero_in("zodiac-d12", skills={"Cooking": 1})
    assert "no roll needed" in text(roll(me, hero, "cooking", "simple"))
    assert roll(me, hero, "singing", "simple").status_code == 422
    assert "Done" in text(roll(me, hero, "climbing", "simple"))


def test_a_barred_skill_gives_its_reason_and_no_difficulties(me, hero_in):
    page = soup(me.get(check_url(hero_in("zodiac-d12"), "armorer")))
    assert page.select("#obstacles .error")
    assert not page.select("#difficulties")


def test_a_roll_that_could_not_fail_names_no_die(me, hero_in):
    page = text(roll(me, hero_in("zodiac-d12"), "acrobatics", difficulty=2, die=11))
    assert "by 10 · any die would do" in page


def test_a_target_number_can_be_typed(me, hero_in):
    page = text(roll(me, hero_in("zodiac-d12"), "acrobatics", difficulty=12, die=11))
    assert "rolled 11 + SL 1 → 12, needed 12 or more" in page


def test_a_claimed_synergy_needs_a_reason_and_shows_in_the_odds(me, hero_in):
    hero = hero_in("ffrpg")
    assert "Roll · 60%" in text(preview(me, hero, "lockpicking", synergy="knives"))
    for synergy, hint in (("", "Optional"), ("knives", "Required")):
        page = BeautifulSoup(preview(me, hero, "lockpicking", synergy=synergy).text, "html.parser")
        assert page.select_one("[name=reason]")["placeholder"] == hint
    assert "Give a reason" in text(roll(me, hero, "lockpicking", synergy="knives"))
    page = text(roll(me, hero, "lockpicking", synergy="knives", reason="A thin blade", die=60))
    assert "Success by 0" in page
    for url in (hero.get_absolute_url(), last_roll().get_absolute_url()):
        assert "Knives" in soup(me.get(url)).select_one(".roll > ul, .effects").text


def test_a_barred_skill_can_be_replaced_by_an_owned_one(me, hero_in):
    hero = hero_in("ffrpg")
    fields = {"replacement": "half:lockpicking", "reason": "Both are fiddly", "die": 35}
    assert "needed 35 or less (rating 25, Synergy" in text(roll(me, hero, "systems", **fields))


def test_an_attribute_rolls_like_a_skill(me, hero_in):
    assert "Critical Success by 33" in text(roll(me, hero_in("ffrpg"), "@AGI", die=7))


def test_the_campaigns_baseline_eases_the_tables(me, hero_in):
    hero = hero_in("ffrpg", {"baseline": 40})
    assert "Basic lock +20 70%" in text(me.get(check_url(hero, "lockpicking")))


@pytest.mark.parametrize("baseline", [0, 40])
def test_an_ffrpg_difficulty_is_typed_as_it_is_shown(me, the_gm, hero_in, baseline):
    hero = hero_in("ffrpg", {"baseline": baseline})
    page = text(roll(me, hero, "lockpicking", difficulty=-13, die=40))
    assert "needed 37 or less (rating 50, Task −13)" in page
    assert "needed 53 or less (rating 50, Task +3)" in text(amend(the_gm, "rejudge", difficulty=3))


def test_a_rule_edit_shows_on_the_next_load_and_leaves_old_rolls_alone(me, bob):
    roll(me, bob, "athletics", die=54)
    skill = Skill.objects.get(rulebook=bob.campaign.rulebook, key="athletics")
    skill.name, skill.attribute = "Brawn", "MAG"
    skill.save()
    assert "Brawn Tagged 46%" in text(me.get(bob.get_absolute_url()))
    old = text(me.get(last_roll().get_absolute_url()))
    assert "Athletics" in old
    assert "needed 47 or less" in old


def test_an_archived_campaign_can_be_read_but_not_played(me, the_gm, bob):
    act(the_gm, f"{bob.campaign.get_absolute_url()}settings/", "archive", archived="on")
    page = text(me.get(bob.get_absolute_url()))
    assert "Campaign archived" in page
    assert "Athletics Tagged 47%" in page
    for url in (bob.get_absolute_url(), check_url(bob, "athletics")):
        assert not soup(me.get(url)).select("main button[aria-label^=Roll], #pin")
    assert "archived" in text(roll(me, bob, "athletics"))
    assert not Roll.objects.exists()


def test_one_token_with_another_die_is_another_roll(me, bob):
    for die in (10, 90):
        roll(me, bob, "athletics", token="the same", die=die)
    assert [made.dice for made in Roll.objects.all()] == [[90], [10]]


def test_a_typed_00_is_100(me, bob):
    roll(me, bob, "athletics", die="00")
    assert Roll.objects.get().dice == [100]


@pytest.mark.parametrize("task", ["easy", ""])
def test_a_picked_and_a_typed_difficulty_together_are_refused(me, bob, task):
    assert roll(me, bob, "athletics", task=task, difficulty=30).status_code == 422
    assert not Roll.objects.exists()


def test_a_gm_rolls_blind_past_an_open_request_which_goes_on_waiting(the_gm, bob):
    ask(the_gm, bob.campaign, "athletics", bob, secrecy="open", hidden="off")
    url = check_url(bob, "athletics")
    form = forms_on(url, the_gm.get(url).text)[-1]
    assert "blind" in form.options()["secrecy"]
    the_gm.post(url, form.values() | {"secrecy": "blind"})
    assert (Roll.objects.get().secrecy, bob.asks.get().state) == ("blind", "open")
    the_gm.post(url, form.values())
    assert (Roll.objects.first().secrecy, bob.asks.get().state) == ("open", "answered")


def test_a_number_on_a_stale_sheet_does_not_roll_for_a_request_that_is_over(me, the_gm, bob):
    ask(the_gm, bob.campaign, "athletics", bob)
    url = bob.get_absolute_url()
    form = next(f for f in forms_on(url, me.get(url).text) if f.element.get("id") == "skill-rolls")
    roll(the_gm, bob, "athletics")
    assert me.post(form.to, form.values() | {"quick": "athletics"}).status_code == 422
    me.post(form.to, form.values() | {"quick": "heal"})
    assert [made.skill for made in Roll.objects.all()] == ["heal", "athletics"]


def test_the_last_try_of_the_day_shows_its_result_and_no_refusal(me, bob):
    for _ in range(3):
        response = roll(me, bob, "arcana", "make-item", name="Scroll", level=1, die=1)
    assert soup(response).select_one(".verdict strong").text == "Success"
    assert not soup(response).select(".notice")


def test_a_card_copies_only_what_everyone_may_know(me, the_gm, bob):
    ask(the_gm, bob.campaign, "athletics", bob, task="easy", hidden="on")
    roll(me, bob, "athletics", die=54)
    roll(me, bob, "heal", secrecy="private")
    url = bob.get_absolute_url()
    mine, gms = (
        [button["data-bbcode"] for button in soup(client.get(url)).select("[data-copies]")]
        for client in (me, the_gm)
    )
    assert mine == gms
    assert [copy.splitlines()[1] for copy in gms] == ["[b]Success[/b] · rolled 54"]


@pytest.mark.parametrize("chosen", ["", "private"])
def test_the_chip_that_follows_a_request_explains_the_requests_secrecy(me, the_gm, bob, chosen):
    ask(the_gm, bob.campaign, "stealth", bob, secrecy="blind")
    page = BeautifulSoup(preview(me, bob, "stealth", secrecy=chosen).text, "html.parser")
    shown = page.select(f'[data-means="{chosen}"], .options .hint:not([data-means])')
    assert [hint.text for hint in shown].count(Secrecy.BLIND.explanation) == 1
    assert Secrecy.PRIVATE.explanation not in page.text


def test_a_rolls_page_leads_its_player_to_the_sheet_and_a_gm_to_the_table(me, the_gm, bob):
    roll(me, bob, "athletics")
    for client, place in ((me, bob), (the_gm, bob.campaign)):
        page = BeautifulSoup(client.get(last_roll().get_absolute_url()).text, "html.parser")
        assert page.select_one("#after-the-roll .primary")["href"] == place.get_absolute_url()
