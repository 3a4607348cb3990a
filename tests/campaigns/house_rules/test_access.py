"""Who may edit which rules, and the way there and back."""

from urllib.parse import urlsplit

from django.contrib.contenttypes.models import ContentType
from django.urls import reverse

from campaigns.members import services as members
from campaigns.models import Campaign
from campaigns.settings import services as campaigns
from characters.models import Roll
from rules.models import Rulebook
from tests.passwords import PASSWORD
from tests.playing import check_url, gm_of, hidden, last_roll, own_rulebook, poll, roll
from tests.rules.editing import (
    add_page,
    filled,
    revert_page,
    rules_of,
    save,
    submit,
    upload,
    url,
)


def start(campaign):
    return reverse("edit_rules", args=[campaign.pk])


def test_edit_our_rules_copies_once_and_opens_the_copy(campaign, editor):
    assert start(campaign) in editor.get(campaign.get_absolute_url()).text
    assert "own copy" in editor.get(start(campaign)).text
    assert not Rulebook.objects.filter(shipped=False).exists()
    opened = [editor.post(start(campaign), follow=True) for _ in range(2)]
    ours = Rulebook.objects.get(shipped=False)
    assert [page.context["original"] for page in opened] == [ours, ours]
    assert Campaign.objects.get().rulebook == ours


def test_only_a_gm_starts_house_rules(campaign, client_for, player, outsider):
    assert start(campaign) not in client_for(player).get(campaign.get_absolute_url()).text
    assert client_for(player).post(start(campaign)).status_code == 403
    assert client_for(outsider).post(start(campaign)).status_code == 404
    assert not Rulebook.objects.filter(shipped=False).exists()


def test_edit_this_table_opens_the_skill_and_saving_leads_back(bob, campaign, editor):
    link = f"{start(campaign)}?skill=heal"
    assert link in editor.get(check_url(bob, "heal")).text
    assert link in editor.get(reverse("odds", args=[campaign.pk]), {"skill": "heal"}).text
    page = urlsplit(editor.post(link).url)
    saved = submit(editor, f"{page.path}?{page.query}", tasks=[{"name": "Burns", "number": 20}])
    assert saved.url == campaign.get_absolute_url()
    assert Campaign.objects.get().book.skills["heal"].tasks[-1].name == "Burns"
    assert editor.get(f"{start(campaign)}?skill=nonsense").status_code == 404


def test_an_attribute_has_no_table_to_edit(hero_in, editor):
    assert "Edit this table" not in editor.get(check_url(hero_in("ffrpg"), "@STR")).text


def test_the_owner_of_a_solo_character_edits_its_rules(rulebooks, client_for, outsider):
    hero = campaigns.create_solo(outsider, "Wanderer", rulebooks["frogg"])
    page = client_for(outsider).post(start(hero.campaign), follow=True)
    assert page.context["original"].name == "ZODIAC: Frogg's variant (Wanderer house rules)"


def test_the_editors_are_whoever_the_gms_are_now(ours, campaign, client_for, gm, player):
    def editors():
        users = (gm, player)
        return [user for user in users if client_for(user).get(url(ours)).status_code == 200]

    assert editors() == [gm]
    members.set_gm(gm_of(campaign), campaign.memberships.get(user=player), is_gm=True)
    assert editors() == [gm, player]
    members.set_gm(gm_of(campaign), campaign.memberships.get(user=gm), is_gm=False)
    assert editors() == [player]
    members.set_gm(gm_of(campaign), campaign.memberships.get(user=gm), is_gm=True)
    members.remove(gm, campaign.memberships.get(user=player))
    assert editors() == [gm]
    campaigns.delete(gm_of(campaign), campaign)
    assert editors() == []
    campaigns.restore(gm_of(campaign), campaign)
    assert editors() == [gm]
    campaigns.configure(gm_of(campaign), campaign, archived=True)
    assert editors() == []
    assert "archived" in client_for(gm).post(start(campaign), follow=True).text
    gm.refresh_from_db()
    assert not gm.is_staff


def test_the_admin_has_no_sign_in_of_its_own(ours, client, client_for, player):
    assert client.get(url(ours), follow=True).request["PATH_INFO"] == reverse("login")
    client.post("/admin/login/", {"username": "gm", "password": PASSWORD})
    assert "_auth_user_id" not in client.session
    assert client_for(player).get("/admin/", follow=True).status_code == 403


def test_another_gm_reaches_our_rules_by_no_address(ours, editor, rulebooks, client_for, outsider):
    racing = {"name": "Chocobo Racing", "category": "primary", "attribute": "AGI"}
    save(editor, add_page(ours, "skill"), racing, tasks=[{"name": "Derby", "number": 20}])
    save(editor, add_page(ours, "category"), {"name": "Chocobo Arts"})
    skill, before = ours.skills.get(key="chocobo-racing"), rules_of(ours)
    theirs = own_rulebook(campaigns.create_campaign(outsider, "Rivals", rulebooks["boogey"]))
    rival = client_for(outsider)

    rows = [ours, skill, ours.categories.first(), ours.supports.first(), rulebooks["boogey"]]
    closed = [url(row, view) for row in rows for view in ("change", "history", "delete")]
    closed += [add_page(ours, "skill"), url(ours, "spreadsheets"), revert_page(editor, ours)]
    closed += [f"{url(ours, 'spreadsheets')}skills.csv"]
    closed += [revert_page(editor, ours).replace(str(ours.pk), str(theirs.pk))]
    for address in closed:
        assert (rival.get(address).status_code, rival.post(address).status_code) == (404, 404)
    for address in ("/admin/campaigns/campaign/", "/admin/accounts/user/", "/admin/rules/job/"):
        assert rival.get(address).status_code == 403

    heal = theirs.skills.get(key="heal")
    shown = ["/admin/", "/admin/rules/rulebook/", url(heal), add_page(theirs, "skill")]
    shown += [f"/admin/rules/skill/?{q}" for q in ("", "q=Derby", f"rulebook__id__exact={ours.pk}")]
    shown += ["/admin/autocomplete/?app_label=rules&model_name=task&field_name=skill&term=r"]
    for address in shown:
        page = rival.get(address)
        assert page.status_code == 200
        assert "Chocobo" not in page.text
        assert "The Long Road" not in page.text

    rival.post("/admin/rules/skill/", {"action": "retire", "_selected_action": [skill.pk]})
    heal.tasks.create(name="Burns", number=5)
    for foreign in (
        {"tasks-0-id": skill.tasks.get().pk, "tasks-0-number": 99},
        {"tasks-0-skill": skill.pk},
        {"opposed_by": "chocobo-racing"},
    ):
        assert rival.post(url(heal), filled(rival, url(heal), foreign)).context["errors"]
    preview = upload(editor, ours, "Name,Description\nHeal,Ours")
    carried = {"upload": hidden(preview, "upload")}
    assert rival.post(url(theirs, "spreadsheets"), carried).status_code == 400
    assert rules_of(ours) == before


def test_the_admin_leads_to_no_roll(ours, bob, editor, host):
    roll(editor, bob, "heal")
    address = f"/admin/r/{ContentType.objects.get_for_model(Roll).pk}/{last_roll().pk}/"
    assert (editor.get(address).status_code, host.get(address).status_code) == (404, 404)
    assert host.get("/admin/characters/").status_code == 404


def test_an_edit_reaches_only_its_own_tables_open_pages(
    ours, campaign, campaign_in, editor, me, django_capture_on_commit_callbacks
):
    pages = [me.get(table.get_absolute_url()) for table in (campaign, campaign_in("boogey"))]
    with django_capture_on_commit_callbacks(execute=True):
        save(editor, url(ours.skills.get(key="heal")), {"name": "Mend"})
    assert [poll(me, page).status_code for page in pages] == [200, 204]
