"""A character goes from one edition of FFRPG to the other, by a move, a file or a paste."""

from characters.models import Character
from tests.builds import file_of
from tests.campaigns.transfer.pages import import_url, send, upload
from tests.playing import fields_of, text

DRAFTS = {"Seduction": 30, "Poach": 25, "Throwing Weapons": 40, "Vehicles (Airship)": 35}
SHEET = """Name: Dario
System: FFRPG 3rd Edition
Job: Thief
Race: Human
Aptitude: Social
STR 6, VIT 6, AGI 10, SPD 6, MAG 6, SPR 6
Smooth Talk 30, Scavenge 25, Throwing Weapons 40, Repair 35, Vehicles 20, Riding (Chocobo) 45
"""


def ratings(character):
    system, book = character.system, character.campaign.book
    return {system.name(book, ref): value for ref, value in character.sheet.skills.items()}


def test_a_move_to_the_finished_edition_renames_skills_and_says_so(me, hero_in, campaign_in):
    hero, table = hero_in("ffrpg", skills=DRAFTS, taught=["Poach"]), campaign_in("ffrpg-3e")
    assert import_url(table) in me.get(f"{hero.get_absolute_url()}move/").text
    page = me.get(f"{import_url(table)}?from={hero.pk}")
    assert "Seduction is called Smooth Talk" in text(page)
    assert not table.characters.exists()
    send(me, page)
    assert table.characters.get().sheet == hero.sheet
    assert ratings(table.characters.get())["Scavenge"] == 25


def test_a_character_goes_solo_in_the_other_edition(me, hero_in):
    hero = hero_in("ffrpg", skills=DRAFTS)
    send(me, me.get(f"/characters/import/?from={hero.pk}&edition=ffrpg-3e"))
    solo = Character.objects.get(campaign__solo=True)
    assert (solo.system.key, solo.sheet) == ("ffrpg-3e", hero.sheet)


def test_what_the_draft_lacks_is_asked_about_and_otherwise_kept_as_a_note(me, campaign_in):
    table = campaign_in("ffrpg")
    skills = {"Repair": 25, "Vehicles": 30, "Riding (Chocobo)": 40, "Smooth Talk": 35}
    page = upload(me, import_url(table), file_of("ffrpg-3e", skills=skills))
    send(me, page)
    hero = table.characters.get()
    assert ratings(hero) == {"Vehicles (General)": 30, "Riding": 40, "Seduction": 35}
    assert "Repair: 25" in hero.sheet.notes

    asked = next(field for field in page.context["form"].questions if "Repair" in field.label)
    assert fields_of(page)[asked.name] == [""]
    send(me, page, **{asked.name: "Crafting (Repair)"})
    assert ratings(table.characters.exclude(pk=hero.pk).get())["Crafting (Repair)"] == 25


def test_a_paste_names_its_edition_and_may_use_the_words_of_either(me, rulebooks):
    send(me, me.post("/characters/import/", {"text": SHEET}))
    hero = Character.objects.get()
    assert (hero.system.key, hero.sheet.affinities, hero.sheet.notes) == (
        "ffrpg-3e",
        ("social",),
        "",
    )
    assert ratings(hero) == {
        "Smooth Talk": 30,
        "Scavenge": 25,
        "Thrown Weapons": 40,
        "Repair": 35,
        "Vehicles": 20,
        "Riding (Chocobo)": 45,
    }


def test_a_paste_for_the_other_edition_is_read_with_a_remark(me, campaign_in):
    page = me.post(import_url(campaign_in("ffrpg")), {"text": SHEET})
    assert "The sheet is for FFRPG 3e" in text(page)
    assert "Smooth Talk is called Seduction" in text(page)
    assert "Repair 35" in page.context["arrival"].rest
