"""Whole sheets from play, in several styles. Each expected value is what its post says."""

import pytest

from characters.files.export import by_name
from characters.files.ratings import written_ratings
from rules.shipped.files import shipped_rulebook
from tests.characters.files.pasting import POSTS, options, paste

BOB = [10, 5, 10, 5, 10]
PLAYED = {
    "ffrpg-tamsin": {
        "who": ("Tamsin Oake", 4, [6, 6, 7, 7, 11, 6]),
        "purse": (58, 64, 31, 40, 412),
        "ratings": {
            "Swords": 50,
            "Etiquette": 40,
            "Seduction": 35,
            "Riding": 30,
            "Language (Common Tongue)": 54,
            "Language (Elvaan)": 40,
            "Lore (Magic)": 50,
            "Lore (Court Heraldry)": 30,
        },
        "items": {"Mythril Rapier": 1, "Silk Robe": 1, "Tonics": 4, "Tincture": 2, "Antidote": 3},
        "kept": ["tamsin.png", "Class: Mage", "3,150", "Fire\nMP: 6", "until a\nthief, or so she"],
    },
    "ffrpg-bruk": {
        "who": ("Bruk Ironjaw", 2, [12, 12, 5, 5, 1, 6]),
        "purse": (71, 71, 0, 0, 95),
        "ratings": {"Brawl": 52, "Climbing": 30, "Awareness": 40, "Lore (Mining)": 46},
        "items": {"Leather Gloves": 1, "Potion": 3},
        "kept": ["Tough Skin (2 points)", "Meteor Strike (Level 2): throws a foe."],
    },
    "ffrpg-pim": {
        "who": ("pim", 1, [4, 6, 10, 8, 9, 3]),
        "purse": (43, 43, 0, 0, 12),
        "ratings": {"Guns": 50, "Vehicles (Airship)": 35, "Poach": 20, "Lore (engines)": 50},
        "items": {"valiant": 1, "goggles": 1, "tonic": 2, "wrench": 1},
        "kept": ["repair 30"],
    },
    "zodiac-d12-wren": {
        "who": ("Wren Halloway", 5, [14, 6, 12, 8, 20]),
        "purse": (140, 140, 35, 35, 1020),
        "ratings": {"Sneak": 3, "Survival (Forest)": 4, "Riding (Chocobo)": 1},
        "items": {"Longbow": 1, "Leather Jerkin": 1, "Potions": 5, "50 feet of rope": 1},
        "kept": ["Class: Ranger", "Aimed Shot - Level 1, MP 5, deals 150% damage."],
    },
    "zodiac-d12-osk": {
        "who": ("Brother Osk", 3, [9, 13, 10, 14, 4]),
        "purse": (90, 100, 52, 52, 0),
        "ratings": {"Healing": 3, "Language (Ancient)": 1, "Musical Instrument (Lute)": 1},
        "items": {"Oak Staff": 1, "Ether": 3, "Prayer beads": 1},
        "kept": ["Osk speaks slowly, and never before the level of his tea has dropped."],
    },
    "boogey-ilse": {
        "who": ("Ilse Varga", 1, BOB),
        "purse": (80, 80, 20, 20, 150),
        "ratings": {"Thievery": 47, "Perception": 36, "History": 51, "Athletics": 22},
        "items": {
            "Twin Daggers": 1,
            "Padded Vest": 1,
            "Potion": 2,
            "Phoenix Down": 1,
            "Smoke Bombs": 3,
        },
        "kept": ["takes a hit for an ally, once a round."],
    },
    "boogey-corvin": {
        "who": ("Corvin Ash", 1, BOB),
        "purse": (0, 0, 0, 0, 0),
        "ratings": {"Athletics": 47, "Heal": 36, "Stealth": 22, "Nature": 51, "History": 26},
        "items": {},
        "kept": ["Corvin guarded the salt road for 9 years."],
    },
    "frogg-nettle": {
        "who": ("Nettle", 3, BOB),
        "purse": (0, 0, 0, 0, 0),
        "ratings": {"Stealth": 55, "Alchemy": 39, "Perception": 41, "Nature": 51},
        "items": {"Lockpicks": 1, "Hi-Potion": 2, "Eye Drops": 4},
        "kept": ["Vanish (Level 2, 9 MP)", "https://wiki.example/lockpicks"],
    },
    "frogg-dov": {
        "who": ('Dov "Two-Songs" Merrin', 2, BOB),
        "purse": (0, 0, 0, 0, 64),
        "ratings": {"Perform": 49, "Speechcraft": 46, "Athletics": 47, "Insight": 36},
        "items": {"Fiddle Bow": 1, "Travelling Coat": 1, "Lucky Coin": 1},
        "kept": ["Name: Biscuit\nLevel: 1\nHP: 12/12"],
        # The only HP in the post is the pet's.
        "asked": [(["HP 12/12"], "")],
    },
}


@pytest.mark.parametrize("post", PLAYED)
def test_a_played_sheet_is_read_as_written(post):
    system, expected = post.rpartition("-")[0], PLAYED[post]
    read, book = paste((POSTS / f"{post}.txt").read_text("utf-8"), system), shipped_rulebook(system)
    sheet = read.sheet
    assert options(read) == expected.get("asked", [])
    assert (read.name, sheet.level, list(sheet.attributes.values())) == expected["who"]
    assert (sheet.hp, sheet.max_hp, sheet.mp, sheet.max_mp, sheet.gil) == expected["purse"]
    assert expected["ratings"].items() <= by_name(book, written_ratings(book, sheet)).items()
    assert {item.name: item.quantity for item in sheet.items.values()} == expected["items"]
    assert [words for words in expected["kept"] if words not in read.rest] == []
