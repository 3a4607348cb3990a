"""A legal level 1 character in each system, as a character file has it."""

from characters.files.format import CharacterFile
from characters.files.reading import to_sheet
from rules.engine.checks import Scene
from rules.engine.settings import Settings
from rules.shipped.files import shipped_rulebook

_STATS = {"STR": 10, "MAG": 5, "VIT": 10, "SPR": 5, "AGI": 10}

BUILDS = {
    "zodiac-d12": {
        "name": "Odile",
        "attributes": _STATS,
        "skills": {"Craft Item": 3, "Pick Pocket": 2, "Acrobatics": 1},
    },
    "boogey": {
        "name": "Sir Bob",
        "attributes": _STATS,
        "tagged": ["Acrobatics", "Athletics", "Endurance", "Dungeoneering", "Nature"],
        "secondary": ["Heal", "Insight", "Perception"],
    },
    "frogg": {
        "name": "Fiddlewick",
        "attributes": {"STR": 10, "MAG": 5, "VIT": 5, "SPR": 10, "AGI": 10},
        "tagged": ["Athletics", "Perform", "Alchemy", "Arcana"],
        "secondary": ["Heal", "Insight", "Perception", "Acrobatics"],
    },
    "ffrpg": {
        "name": "Kessa",
        "attributes": {"STR": 6, "VIT": 6, "AGI": 10, "SPD": 6, "MAG": 6, "SPR": 6},
        "race": "Human",
        "job": "Thief",
        "skills": {
            "Knives": 50,
            "Lockpicking": 50,
            "Stealth": 44,
            "Escape": 30,
            "Lore (Magic)": 40,
        },
    },
    "ffrpg-3e": {
        "name": "Dario",
        "attributes": {"STR": 6, "VIT": 6, "AGI": 10, "SPD": 6, "MAG": 6, "SPR": 6},
        "race": "Human",
        "job": "Thief",
        "skills": {
            "Knives": 50,
            "Lockpicking": 50,
            "Stealth": 44,
            "Smooth Talk": 30,
            "Repair": 25,
            "Vehicles": 30,
            "Lore (Magic)": 40,
        },
    },
}

# Sir Bob's, as the book prints them.
THE_BOOKS_PERCENTAGES = {
    "Acrobatics": 47,
    "Athletics": 47,
    "Endurance": 47,
    "Heal": 36,
    "Insight": 36,
    "Perception": 36,
    "Speechcraft": 21,
    "Stealth": 22,
    "Thievery": 22,
    "Arcana": 26,
    "Dungeoneering": 52,
    "History": 26,
    "Nature": 51,
    "Religion": 26,
}


def file_of(system, build=None, **changes):
    fields = {**(build or BUILDS[system]), **changes}
    return {"format": "crystal-table/character", "version": 1, "system": system, **fields}


def sheet_of(book, build=None, **changes):
    sheet, unmatched = to_sheet(CharacterFile(**file_of(book.system, build, **changes)), book)
    assert unmatched == []
    return sheet


def scene_of(system, settings=None, **changes):
    book = shipped_rulebook(system)
    return Scene(book=book, sheet=sheet_of(book, **changes), settings=Settings(**settings or {}))
