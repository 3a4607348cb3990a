"""Scenes are ordered, copied, deleted and downloaded, and outlive changes around them."""

import pytest

from campaigns.bestiary import services as bestiary
from campaigns.models import Beat, Post
from campaigns.samples import add_samples
from characters.models import Picture
from rules.engine.monsters.monster import Monster
from tests.campaigns.prep.steps import add_beat, add_scene, edit_scene, fire, on_table, shown
from tests.crawling import body_of
from tests.forms import fields_of, forms_on
from tests.pictures import plain, upload
from tests.playing import act, poll, text


def narrate(client, scene, *names):
    return [add_beat(client, scene, "narration", name=name, text=name) for name in names]


def names_on(client, url, within):
    return shown(client.get(url), f"{within} .lines > a > b")


def test_an_arrow_moves_a_beat_one_place_however_often_it_is_sent(scene, the_gm):
    first, *_ = narrate(the_gm, scene, "A", "B", "C")
    url = scene.get_absolute_url()
    forms = forms_on(url, the_gm.get(url).text)
    (arrows,) = (form for form in forms if form.element.get("id") == f"move-{first.pk}")
    for _ in range(2):
        act(the_gm, url, **arrows.values() | arrows.buttons()[-1])
    assert names_on(the_gm, url, "#beats") == ["B", "A", "C"]


def test_the_table_shows_one_scene_and_points_at_the_beat_after_the_last_fired(scene, the_gm):
    table, later = scene.campaign.get_absolute_url(), add_scene(the_gm, scene.campaign, "Roof")
    _, second, _ = narrate(the_gm, scene, "A", "B", "C")
    open_page = the_gm.get(table)
    fire(the_gm, second)
    assert shown(poll(the_gm, open_page), "#scene_panel [aria-current] b") == ["C"]

    act(the_gm, later.get_absolute_url(), "move", part=later.pk, before=scene.pk)
    page = act(the_gm, table, "put_on_table", scene=later.pk)
    assert shown(page, "#scene_panel .cover .lines") == ["Scene 1 of 2 Roof"]


def test_what_is_deleted_cannot_be_fired_and_comes_back_in_its_place(scene, the_gm):
    url, (_, second, _) = scene.get_absolute_url(), narrate(the_gm, scene, "A", "B", "C")
    for part in (second, scene):
        act(the_gm, url, "delete_part", part=part.pk)
        assert "deleted" in text(fire(the_gm, second))
        act(the_gm, url, "restore_part", part=part.pk)
    assert names_on(the_gm, url, "#beats") == ["A", "B", "C"]
    assert not Post.objects.exists()


def test_a_stale_edit_is_refused_once_and_keeps_its_text(scene, the_gm):
    edit_scene(the_gm, scene, notes="Mine")
    refused = edit_scene(the_gm, scene, notes="Theirs", seen=0)
    assert (refused.status_code, shown(refused, "#edit_scene-notes")) == (422, ["Theirs"])
    saved = edit_scene(the_gm, scene, notes="Theirs", seen=fields_of(refused)["seen"])
    assert shown(saved, "#scene-notes") == ["Theirs"]


def test_a_copy_is_unfired_has_its_own_pictures_and_says_what_no_longer_fits(
    scene, hero, hero_in, the_gm
):
    edit_scene(the_gm, scene, picture=upload(plain("red")))
    fire(the_gm, narrate(the_gm, scene, "Dusk")[0])
    add_beat(the_gm, scene, "check", skill="lockpicking")
    add_beat(the_gm, scene, "check", skill="acrobatics", task="heroic")
    add_beat(the_gm, scene, "reward", gil=5, who=hero.pk)
    other = hero_in("boogey").campaign
    page = act(the_gm, scene.get_absolute_url(), "copy_scene", to=other.pk)
    assert shown(page, "#beats .problem") == [
        "These rules have no check of Lockpicking. Choose another skill.",
        "Its difficulty is no longer in the rules. Choose another.",
        "Nobody that it is for is in the party now. Choose again.",
    ]
    story, *misfits = other.scenes.get().beats.all()
    assert on_table(the_gm, story).endswith("Post")
    for beat in misfits:
        assert fire(the_gm, beat).status_code == 422
        assert the_gm.get(beat.get_absolute_url()).status_code == 200

    edit_scene(the_gm, scene, remove_picture="on")
    assert list(Picture.objects.values_list("pk", flat=True)) == [other.scenes.get().picture_id]


def test_a_copy_brings_the_monsters_that_the_other_bestiary_lacks(scene, campaign_in, the_gm, gm):
    here, other = scene.campaign, campaign_in("boogey")
    kept = [Monster(name=name, facts={"hp": "30"}) for name in ("Bat", "Imp", "Ogre", "Wolf")]
    bestiary.add(gm, here, [*kept, Monster(name="Dog", skills={"awareness": 35})])
    bestiary.add(gm, other, [Monster(name="Imp", facts={"hp": "9"})])
    add_beat(the_gm, scene, "contest", skill="stealth", opponents="2 dogs")
    add_beat(the_gm, scene, "fight", foes="2 wolves, HP 5\nImp\nGoblin, HP 40\nWolf")
    page = act(the_gm, scene.get_absolute_url(), "copy_scene", to=other.pk)
    assert "Wolf was copied to this bestiary." in text(page)
    ogre = add_beat(the_gm, scene, "fight", foes="Ogre")
    act(the_gm, ogre.get_absolute_url(), "copy_beat", to=other.scenes.get().pk)
    found = {each.name: each.facts.get("hp") for each in other.bestiary.monsters()}
    assert found == {"Dog": None, "Imp": "9", "Ogre": "30", "Wolf": "30"}


def test_nothing_is_copied_into_a_campaign_that_one_only_plays_in(scene, campaign_in, the_gm, gm):
    other = campaign_in("boogey")
    theirs = add_scene(the_gm, other)
    other.memberships.filter(user=gm).update(is_gm=False)
    (beat,) = narrate(the_gm, scene, "A")
    assert act(the_gm, scene.get_absolute_url(), "copy_scene", to=other.pk).status_code == 422
    assert act(the_gm, beat.get_absolute_url(), "copy_beat", to=theirs.pk).status_code == 422
    act(the_gm, beat.get_absolute_url(), "copy_beat", to=scene.pk)
    assert (scene.beats.count(), theirs.beats.count(), other.scenes.count()) == (2, 0, 1)


def test_a_beat_that_cannot_be_read_costs_only_its_row(scene, the_gm):
    broken, sound = narrate(the_gm, scene, "A", "B")
    Beat.objects.filter(pk=broken.pk).update(plan_data={"version": 99})
    assert "newer Crystal Table" in on_table(the_gm, broken)
    assert fire(the_gm, broken).status_code == 422
    assert fire(the_gm, sound).status_code == 200
    assert names_on(the_gm, scene.get_absolute_url(), "#beats") == ["A", "B"]


def test_the_download_holds_each_scene(scene, the_gm):
    add_beat(the_gm, scene, "narration", text="A **dark** stair", picture=upload(plain("red")))
    add_beat(the_gm, scene, "check", skill="lockpicking", failure_damage="2d6", notes="Be kind")
    archive = body_of(the_gm.get(f"{scene.campaign.get_absolute_url()}download/"))
    picture = str(scene.beats.first().picture_id)
    for part in ("gm-prep/01-the-vault.md", "A **dark** stair", "Failure damage: 2d6", "Be kind"):
        assert part in archive
    assert archive.count(picture) == 2


@pytest.mark.slow
def test_each_sample_has_a_scene_on_its_table_and_every_beat_can_be_fired(rulebooks, gm, the_gm):
    for campaign in add_samples(gm):
        assert shown(the_gm.get(campaign.get_absolute_url()), "#scene_panel .beats .primary")
        for scene in campaign.scenes.all():
            assert shown(the_gm.get(scene.get_absolute_url()), ".problem") == []
