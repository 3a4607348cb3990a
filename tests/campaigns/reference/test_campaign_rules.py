"""A campaign's reference: its own book and settings, what differs, and a roll's rulings."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.builder import services as building
from rules.models import Band, Bonus, CostStep, Job, Race, Skill, Task, Use
from tests.builds import sheet_of
from tests.playing import last_roll, own_rulebook, roll, text

PAGES = ["", "?q=heal", "skills/acrobatics/", "rulings/", "changes/"]


def rules_of(campaign, page=""):
    return f"{campaign.get_absolute_url()}rules/{page}"


def edit(book, model, where, **values):
    [row] = model.objects.filter(**{model.rulebook_path: book}, **where)
    for name, value in values.items():
        setattr(row, name, value)
    row.save()
    book.renew_version()


def add_racing(book, name="Chocobo Racing", key="racing"):
    skill = Skill.objects.create(
        rulebook=book, key=key, name=name, category="wilderness", attribute="AGI"
    )
    Task.objects.create(skill=skill, key="mud", name="Muddy track", number=30)
    book.renew_version()


def test_only_members_read_it(campaign, client, client_for, player, outsider):
    readers = (client_for(player), client_for(outsider), client)
    for page in PAGES:
        assert [r.get(rules_of(campaign, page)).status_code for r in readers] == [200, 404, 302]
    assert rules_of(campaign) in readers[0].get(campaign.get_absolute_url()).content.decode()


def test_the_odds_the_words_and_the_rulings_follow_the_settings(campaign_in, client_for, player):
    campaign, client = campaign_in("ffrpg", baseline=40, botch_from=99), client_for(player)
    locks = text(client.get(rules_of(campaign, "skills/lockpicking/")))
    assert "Basic lock +20 40% 60% 80% 100% 100%" in locks
    assert "99 or more is a Botch" in text(client.get(rules_of(campaign)))
    rulings = text(client.get(rules_of(campaign, "rulings/")))
    assert "Baseline: 40 here, and 0 by default" in rulings
    assert "Frogg" not in rulings
    assert "Baseline: 0 → 40" in text(client.get(rules_of(campaign, "changes/")))


@pytest.mark.parametrize("system", ["zodiac-d12", "frogg", "ffrpg"])
def test_a_fresh_copy_differs_in_nothing(campaign_in, client_for, gm, player, system):
    campaign = campaign_in(system)
    own_rulebook(campaign)
    for user in (gm, player):
        assert "Nothing." in text(client_for(user).get(rules_of(campaign, "changes/")))


@pytest.mark.parametrize(
    ("system", "model", "where", "values", "words"),
    [
        ("ffrpg", Skill, {"key": "awareness"}, {"name": "Wits"}, "Name: Awareness → Wits"),
        ("ffrpg", Skill, {"key": "poach"}, {"retired": True}, "Poach Retired Skill"),
        ("ffrpg", Skill, {"key": "art"}, {"learned": False}, "Learned: yes → no"),
        ("ffrpg", Task, {"key": "rusty-lock"}, {"number": 10}, "Lockpicking: Rusty lock Changed"),
        ("ffrpg", Job, {"key": "mime"}, {"affinity": "social"}, "Affinity: none → Social"),
        ("ffrpg", Job, {"key": "mime"}, {"expertise_skill": "art"}, "→ Art"),
        ("boogey", Band, {"key": "easy"}, {"number": -10}, "20 easier → 10 easier"),
        ("boogey", Use, {"key": "revive"}, {"modifier": 0}, "Modifier: 20 → 0"),
        ("boogey", Bonus, {"amount": 6}, {"amount": 9}, "AGI skills +6 → AGI skills +9"),
        ("boogey", Bonus, {"amount": 6}, {"retired": True}, "AGI skills +6 → none"),
        ("boogey", Skill, {"key": "arcana"}, {"name": "Magic"}, "Magic Renamed"),
        ("zodiac-d12", CostStep, {"level": 8}, {"cost": 20}, "SL 8: 15 → 20"),
    ],
)
def test_one_edit_is_one_difference_with_before_and_after(
    campaign_in, client_for, player, system, model, where, values, words
):
    campaign, client = campaign_in(system), client_for(player)
    edit(own_rulebook(campaign), model, where, **values)
    assert words in text(client.get(rules_of(campaign, "changes/")))
    assert "in 1 place." in text(client.get(rules_of(campaign)))


def test_a_race_differs_by_attribute(campaign_in, client_for, player):
    campaign = campaign_in("ffrpg")
    book = own_rulebook(campaign)
    edit(book, Race, {"key": "human"}, max_spr=12)
    page = text(client_for(player).get(rules_of(campaign, "changes/")))
    assert "Human Changed Race SPR at most: 10 → 12 Read" in page


def test_a_row_that_only_the_shipped_book_has_or_has_retired_is_told(
    campaign_in, rulebooks, client_for, player
):
    campaign = campaign_in("ffrpg")
    own_rulebook(campaign)
    add_racing(rulebooks["ffrpg"])
    edit(rulebooks["ffrpg"], Job, {"key": "mime"}, retired=True)
    page = text(client_for(player).get(rules_of(campaign, "changes/")))
    assert "Chocobo Racing Absent" in page
    assert "Mime Restored" in page


def test_a_new_skill_is_in_that_campaigns_reference_alone(campaign_in, client_for, player):
    campaign, other, client = campaign_in("ffrpg"), campaign_in("ffrpg"), client_for(player)
    add_racing(own_rulebook(campaign), "<i>Racing</i>")
    assert "<i>Racing</i> AGI House rule" in text(client.get(rules_of(campaign)))
    assert "Muddy track: −30" in text(client.get(rules_of(campaign, "?q=muddy")))
    assert "Muddy track −30 10% 10% 30%" in text(client.get(rules_of(campaign, "skills/racing/")))
    changes = text(client.get(rules_of(campaign, "changes/")))
    assert "<i>Racing</i> Added Skill Category: Wilderness Attribute: AGI" in changes
    assert "<i>Racing</i>: Muddy track Added" in changes
    for home in (rules_of(other), "/rules/ffrpg/"):
        assert client.get(f"{home}skills/racing/").status_code == 404
    assert "Nothing matches" in text(client.get("/rules/?q=muddy"))


def test_a_text_for_the_gm_changes_nothing_that_a_player_reads(campaign_in, client_for, gm, player):
    campaign = campaign_in("zodiac-d12")
    book, pages = own_rulebook(campaign), ["", "?q=wakes", "skills/find-remove-trap/", "changes/"]

    def read(user):
        return [text(client_for(user).get(rules_of(campaign, page))) for page in pages]

    before = read(player)
    edit(book, Use, {"key": "remove"}, on_failure="A tonberry wakes.")
    assert read(player) == before
    assert all("A tonberry wakes." in page for page in read(gm)[1:])


def test_query_counts_do_not_grow_with_house_rules(campaign_in, client_for, player):
    campaign, client = campaign_in("ffrpg"), client_for(player)
    book = own_rulebook(campaign)

    def counts():
        client.get(rules_of(campaign))
        with CaptureQueriesContext(connection) as queries:
            for page in PAGES:
                client.get(rules_of(campaign, page))
        return len(queries)

    before = counts()
    for number in range(5):
        add_racing(book, f"Racing {number}", f"racing-{number}")
    assert counts() == before


def test_a_roll_links_to_the_rulings_that_it_used(hero_in, client, client_for, player, load_dice):
    hero, member = hero_in("ffrpg", {"public_links": True, "baseline": 40}), client_for(player)
    load_dice(50)
    roll(member, hero, "lockpicking", task="task:basic-lock")
    url = last_roll().get_absolute_url()
    ours, public = (reader.get(url).content.decode() for reader in (member, client))
    assert f'href="{rules_of(hero.campaign, "rulings/")}#task-numbers"' in ours
    assert 'href="/rules/rulings/#task-numbers"' in public
    assert "#baseline" in ours
    assert "#extremes" not in ours
    roll(member, hero, "lockpicking")
    assert "Rulings that it used" not in text(member.get(last_roll().get_absolute_url()))


def test_rules_in_the_frame_leads_to_the_campaigns_own(campaign_in, client_for, gm):
    campaign = campaign_in("ffrpg")
    hero = building.create_character(gm, campaign, "Kessa", sheet=sheet_of(campaign.book))
    admin = f"/admin/rules/rulebook/{own_rulebook(campaign).pk}/change/"
    for address in (hero.get_absolute_url(), admin):
        page = client_for(gm).get(address, follow=True).text
        assert f'href="{rules_of(campaign)}"' in page
        assert 'href="/rules/"' not in page
