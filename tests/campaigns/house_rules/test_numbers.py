"""The Numbers page, and what players read and roll after it."""

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Roll
from rules.loader import frozen
from rules.models import Category, Number, Rulebook, Skill, Support
from tests.builds import BUILDS
from tests.forms import fields_of
from tests.playing import (
    add_character,
    amend,
    fresh,
    last_roll,
    own_rulebook,
    roll,
    text,
)


def url(book):
    return f"/admin/rules/rulebook/{book.pk}/numbers/"


def stored(book, *keys):
    numbers = frozen(Rulebook.objects.get(pk=book.pk)).numbers
    return [numbers[key] for key in keys]


def send(client, book, page=None, **fields):
    return client.post(url(book), fields_of(page or client.get(url(book))) | fields, follow=True)


def part(response, selector):
    found = BeautifulSoup(response.text, "html.parser").select_one(selector)
    return " ".join(found.get_text(" ").split())


def test_a_saved_number_moves_the_next_roll_and_no_old_one(bob, ours, editor, me, load_dice):
    load_dice(45)
    roll(me, bob, "athletics")
    old = last_roll()
    send(editor, ours, tagged_bonus="+20")
    roll(me, bob, "athletics")
    amend(editor, "rejudge", old, task="none")
    assert [each.verdict.margin for each in Roll.objects.all()] == [-3, 2]
    assert "Tagged adds 20" in text(me.get(f"{bob.campaign.get_absolute_url()}rules/"))


def test_a_preview_shows_the_party_before_and_after_and_saves_nothing(bob, ours, editor):
    page = send(editor, ours, tagged_bonus="20", tagged_choices="2", preview="1")
    effect = part(page, "#effect")
    assert "Athletics 47% → 42%" in effect
    assert "Tagged skills left 0 → −1" in effect
    assert "3 used, but only 2 allowed" in effect
    assert stored(ours, "tagged_bonus") == [25]
    send(editor, ours, page)
    assert stored(ours, "tagged_bonus", "tagged_choices") == [20, 2]
    assert fresh(bob).sheet == bob.sheet


def test_a_larger_party_costs_the_preview_no_more_queries(bob, ours, editor, player):
    def queries():
        with CaptureQueriesContext(connection) as made:
            editor.post(url(ours), {"tagged_bonus": 20, "preview": 1})
        return len(made)

    queries()
    before = queries()
    add_character(bob.campaign, player, BUILDS["boogey"], name="Mog")
    assert queries() == before


def test_a_reset_fills_in_the_sites_own_book_and_keeps_what_was_typed(ours, editor, rulebooks):
    send(editor, ours, tagged_bonus="20")
    Number.objects.of(rulebooks["boogey"]).filter(key="tagged_bonus").update(value=30)
    page = send(editor, ours, rating_cap="90", reset="tagged_bonus")
    send(editor, ours, page)
    assert stored(ours, "tagged_bonus", "rating_cap") == [30, 90]


def test_a_shipped_rulebook_is_compared_with_the_release(host, rulebooks):
    page = send(host, rulebooks["boogey"], tagged_bonus="30")
    assert part(page, "#line-tagged_bonus .book").endswith("25")
    assert fields_of(page)["tagged_bonus"] == ["30"]


def test_a_stale_tab_saves_only_what_it_touched(ours, editor):
    stale = editor.get(url(ours))
    send(editor, ours, tagged_bonus="20")
    send(editor, ours, send(editor, ours, stale, rating_cap="90", preview="1"))
    assert stored(ours, "tagged_bonus", "rating_cap") == [20, 90]


def test_a_number_that_two_editors_changed_is_refused_once(ours, editor):
    stale = editor.get(url(ours))
    send(editor, ours, tagged_bonus="20")
    refused = send(editor, ours, send(editor, ours, stale, tagged_bonus="30", preview="1"))
    assert "20" in part(refused, "#line-tagged_bonus .errorlist")
    assert stored(ours, "tagged_bonus") == [20]
    send(editor, ours, refused)
    assert stored(ours, "tagged_bonus") == [30]


@pytest.mark.parametrize(
    ("key", "typed"),
    [("stat_step", "0"), ("stat_step", ""), ("stat_step", "2.5"), ("starting_stat_cap", "2")],
)
def test_a_senseless_value_saves_nothing_and_keeps_what_was_typed(ours, editor, key, typed):
    page = send(editor, ours, tagged_bonus="20", **{key: typed})
    assert part(page, f"#line-{key} .errorlist")
    assert fields_of(page)["tagged_bonus"] == ["20"]
    assert stored(ours, "tagged_bonus") == [25]


def revert(client, book, nth):
    history = client.get(f"/admin/rules/rulebook/{book.pk}/history/")
    link = BeautifulSoup(history.text, "html.parser").select("a[aria-describedby]")[nth]["href"]
    return client.post(link, fields_of(client.get(link)))


def test_a_save_is_one_edit_which_is_reverted_unless_that_makes_no_sense(ours, editor):
    send(editor, ours, starting_stat_cap="30", tagged_bonus="20")
    send(editor, ours, starting_stat="20")
    assert "Tagged bonus" in text(editor.get(f"/admin/rules/rulebook/{ours.pk}/history/"))
    assert "must be at least" in text(revert(editor, ours, 1))
    revert(editor, ours, 0)
    revert(editor, ours, 2)
    assert stored(ours, "starting_stat", "starting_stat_cap", "tagged_bonus") == [3, 15, 25]


def test_a_gm_reaches_only_their_own_numbers(ours, editor, me, rulebooks):
    assert editor.post(url(rulebooks["boogey"]), {"tagged_bonus": 1}).status_code == 404
    assert me.post(url(ours), {"tagged_bonus": 1}).status_code == 302
    assert stored(ours, "tagged_bonus") == stored(rulebooks["boogey"], "tagged_bonus") == [25]


def test_a_site_admin_sees_no_sheet_of_a_campaign_that_is_not_theirs(bob, ours, host):
    assert bob.name not in text(send(host, ours, tagged_bonus="20", preview="1"))


def test_a_gm_is_told_of_their_own_text_that_may_quote_a_changed_number(ours, editor):
    Skill.objects.of(ours).filter(key="heal").update(note="Tag it for +25.")
    assert "Heal" not in part(send(editor, ours, rating_cap="90", preview="1"), "#effect")
    assert "Heal says 25" in part(send(editor, ours, tagged_bonus="20", preview="1"), "#effect")
    assert "{tagged_bonus}" in part(send(editor, ours, tagged_bonus="20"), ".messagelist")


def test_a_gm_is_told_of_their_own_description_of_a_changed_bonus(campaign, ours, editor, me):
    quickness = Support.objects.of(ours).filter(key="quickness")
    quickness.update(description="Nimble: +6.")
    page = f"/admin/rules/support/{quickness.get().pk}/change/"
    saved = editor.post(page, fields_of(editor.get(page)) | {"bonuses-0-amount": 12}, follow=True)
    assert "Quickness says 6" in text(saved)
    assert "AGI skills +12" in text(me.get(f"{campaign.get_absolute_url()}rules/"))


def test_search_finds_a_retired_skill_only_on_a_sheet_that_the_reader_may_see(
    bob, ours, gm, me, editor
):
    add_character(bob.campaign, gm, BUILDS["boogey"], npc=True, tagged=["Religion"])
    Category.objects.of(ours).filter(key="lore").update(retired=True)

    def finds(client, key):
        page = client.get(f"{bob.campaign.get_absolute_url()}rules/", {"q": key})
        return f"/skills/{key}/" in page.text

    assert [finds(me, key) for key in ("nature", "religion", "arcana")] == [True, False, False]
    assert finds(editor, "religion")


@pytest.mark.parametrize("version", [1, None], ids=["released", "current"])
def test_an_old_roll_is_rejudged_by_its_own_numbers(hero_in, editor, me, load_dice, version):
    hero = hero_in("frogg")
    load_dice(2)
    roll(me, hero, "alchemy")
    if version:
        check = {k: v for k, v in last_roll().check_data.items() if k != "numbers"}
        Roll.objects.update(check_data=check | {"version": version})
    send(editor, own_rulebook(hero.campaign), growth_points="9", great_growth_points="9")
    amend(editor, "rejudge", difficulty=5)
    assert fresh(hero).sheet.growth == {"alchemy": 1}
    amend(editor, "rejudge", task="difficult")
    assert fresh(hero).sheet.growth == {"alchemy": 2}
