"""Whatever the admin accepts, the table's pages still open and its sheets stay whole."""

import pytest
from django.apps import apps
from django.db.models import F, Value
from django.db.models.functions import Concat
from django.urls import reverse

from campaigns.samples import add_samples
from characters.builder import services as building
from characters.models import Roll
from rules.admin.systems import has_rows, unused_fields
from rules.engine.rulebook import UseKind
from rules.engine.systems import SYSTEMS
from rules.models import Skill
from tests.builds import BUILDS
from tests.playing import act, add_character, check_url, fresh, last_roll, own_rulebook, roll, text
from tests.rules.editing import add_page, add_use_page, rules_of, save, url

HOMES = {
    "zodiac-d12": {},
    "boogey": {"category": "lore", "attribute": "MAG"},
    "frogg": {"category": "primary", "attribute": "VIT"},
    "ffrpg": {"category": "wilderness", "attribute": "SPD"},
    "ffrpg-3e": {"category": "wilderness", "attribute": "SPD"},
}


def visit(client, hero, skills):
    """Opens each page that shows these skills."""
    hero = fresh(hero)
    campaign = hero.campaign
    draft = building.create_character(hero.owner, campaign, "Draft")
    pages = [reverse(name, args=[campaign.pk]) for name in ("campaign", "find", "levels")]
    pages += [reverse(name, args=[hero.pk]) for name in ("sheet", "build", "items", "history")]
    pages += [reverse("build", args=[draft.pk]), *(check_url(hero, key) for key in skills)]
    for key in skills:
        if not campaign.book.skills[key].checkless:
            pages += [f"{reverse(n, args=[campaign.pk])}?skill={key}" for n in ("odds", "contest")]
    for address in pages:
        assert client.get(address).status_code == 200, address


def answers(client, hero, skill, use):
    form = client.get(check_url(hero, skill, use)).context["panel"].form
    given = {}
    for question in form.questions:
        if question.choices:
            # The new skill is the one thing that every pupil has yet to learn.
            offered = dict(question.choices)
            given[question.key] = "skill" if "skill" in offered else next(iter(offered))
        elif question.required or question.key == "price":
            given[question.key] = max(question.lowest, 1)
    return given


@pytest.mark.slow
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_new_skill_works_with_every_kind_of_use(hero_in, editor, other_player, system):
    campaign = hero_in(system).campaign
    ours, kinds = own_rulebook(campaign), list(SYSTEMS[system].use_kinds)
    assert set(kinds) == set(SYSTEMS[system].procedures) - {UseKind.LEVEL_ROLL}
    flags = {"name": "Odd", "specialised": "on", "learned": "on", "blind": "on", "daily_limit": 1}
    unrolled = {"name": "Idle", "checkless": "on", "free_rating": 100}
    for fields in (flags, unrolled):
        save(editor, add_page(ours, "skill"), HOMES[system] | fields)
    tasks = [{"name": "Hard", "number": SYSTEMS[system].scale.highest}]
    everything = {"name": "釣り", "opposed_by": "odd", "carry_over": 100, "stand_in": "idle"}
    everything |= {"stand_in_when": "always", "weapon": "on", **HOMES[system]}
    save(editor, add_page(ours, "skill"), everything, tasks=tasks)
    for kind in kinds:
        use = {"name": kind.value, "kind": kind.value, "rewards-0-amount": "d6 + Level"}
        save(editor, add_use_page(ours.skills.get(key="skill")), use, inputs=[{"name": "Days"}])

    campaign = type(campaign).objects.get(pk=campaign.pk)
    build = {"tagged": ["釣り"]} if "tagged" in BUILDS[system] else {"skills": {"釣り": 8}}
    hero = add_character(campaign, other_player, BUILDS[system], hp=9, gil=999_999, **build)
    add_character(campaign, other_player, BUILDS[system], hp=0, statuses={"Poison": 1})
    for use in rules_of(ours).skills["skill"].uses:
        if not campaign.system.procedures[use.kind].passive:
            made = roll(editor, hero, "skill", use.key, **answers(editor, hero, "skill", use.key))
            assert made.status_code == 200, use.key
            assert Roll.objects.filter(use=use.key).exists(), use.key
    contest = f"{reverse('contest', args=[campaign.pk])}?skill=skill"
    sides = {"actor": hero.pk, "against": "odd", "stranger_rating": 5, "secrecy": "open"}
    assert act(editor, contest, "contest", hidden="off", **sides).redirect_chain
    visit(editor, hero, ["skill", "odd", "idle"])


@pytest.mark.slow
@pytest.mark.parametrize("system", SYSTEMS)
def test_renaming_and_retiring_everything_keeps_sheets_and_old_rolls(hero_in, editor, system):
    hero = hero_in(system)
    ours, book = own_rulebook(hero.campaign), hero.campaign.book
    # What was only ever free goes with its skill.
    free = hero.system.owned(book, hero.system.blank(book))
    owned = [ref for ref in hero.system.owned(book, hero.sheet) if ref not in free]
    ratings = [hero.system.rating(book, hero.sheet, ref).value for ref in owned]
    roll(editor, hero, owned[0], task=next(iter(book.bands)))
    old = last_roll().verdict.working
    ask = f"{reverse('odds', args=[hero.campaign_id])}?skill={owned[1]}"
    assert act(
        editor, ask, "ask", who=hero.pk, secrecy="open", hidden="off", task=""
    ).redirect_chain

    for model in apps.get_app_config("rules").get_models():
        if has_rows(system, model) and hasattr(model, "name"):
            model.objects.of(ours).update(retired=True, name=Concat(Value("Old "), "name"))
    if "specialised" not in unused_fields(system, Skill):
        ours.skills.update(specialised=~F("specialised"))

    book = rules_of(ours)
    assert [hero.system.rating(book, fresh(hero).sheet, ref).value for ref in owned] == ratings
    assert book.skills[owned[0]].name in text(editor.get(hero.get_absolute_url()))
    permalink = text(editor.get(last_roll().get_absolute_url()))
    assert old in permalink
    assert "Old " not in permalink
    assert roll(editor, hero, owned[1]).status_code == 200
    visit(editor, hero, owned[:1])


def test_a_retired_skill_cannot_be_bought(hero_in, editor, client_for, player):
    campaign = hero_in("zodiac-d12").campaign
    save(editor, url(own_rulebook(campaign).skills.get(key="pick-pocket")), {"retired": "on"})
    draft = building.create_character(player, campaign, "Draft")
    assert "Pick Pocket" not in text(client_for(player).get(reverse("build", args=[draft.pk])))


def test_a_shortened_cost_chart_flags_a_build_that_still_opens(hero_in, editor):
    hero = hero_in("zodiac-d12")
    save(
        editor, url(own_rulebook(hero.campaign)), {f"costs-{n}-retired": "on" for n in range(2, 8)}
    )
    sheet = text(editor.get(hero.get_absolute_url()))
    assert "Craft Item is SL 3, but the highest is SL 2." in sheet
    visit(editor, hero, ["craft-item"])


def test_the_samples_give_one_campaign_a_house_rulebook(rulebooks, gm):
    racing = [made.book.skills.get("chocobo-racing") for made in add_samples(gm)]
    assert [len(skill.tasks) for skill in racing if skill] == [3]
