"""The sample parties: each character as in a character file, then its HP, MP and gil."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class SampleParty:
    name: str
    characters: list[tuple[dict[str, Any], tuple[int, int, int]]]
    settings: dict[str, Any] = field(default_factory=dict)


def _zodiac(name: str, *stats: int, **build: Any) -> dict[str, Any]:
    attributes = dict(zip(("STR", "MAG", "VIT", "SPR", "AGI"), stats, strict=True))
    return {"name": name, "attributes": attributes, **build}


def _ffrpg(name: str, race: str, job: str, *stats: int, skills: dict[str, int]) -> dict[str, Any]:
    attributes = dict(zip(("STR", "VIT", "AGI", "SPD", "MAG", "SPR"), stats, strict=True))
    return {"name": name, "race": race, "job": job, "attributes": attributes, "skills": skills}


def _picks(tagged: str, secondary: str, *support: str) -> dict[str, Any]:
    return {"tagged": tagged.split(), "secondary": secondary.split(), "support": list(support)}


# fmt: off
PARTIES = {
    "zodiac-d12": SampleParty("The Clockwork Pass", [
        (_zodiac("Odile Sparks", 5, 13, 7, 8, 7, skills={
            "Craft Item": 3, "Appraising": 2, "Alchemy": 1, "Trade (Clockmaking)": 1,
        }), (52, 34, 900)),
        (_zodiac("Brannock", 14, 3, 13, 5, 7, skills={
            "Weaponsmithing": 3, "Weapon Skill (Axes)": 2, "Training": 1, "Climbing": 1,
        }), (88, 8, 800)),
        (_zodiac("Wren", 6, 5, 7, 7, 15, skills={
            "Pick Pocket": 2, "Sneak": 2, "Find / Remove Trap": 2, "Acrobatics": 1, "Hide": 1,
            "Set Trap": 1,
        }), (58, 12, 240)),
        (_zodiac("Mother Ysolde", 4, 11, 8, 12, 5, skills={
            "Healing": 2, "Herbalism": 2, "Survival (Mountains)": 2, "Weather Sense": 1,
            "Riding (Chocobo)": 1, "Cooking": 1,
        }), (60, 40, 150)),
    ]),
    "boogey": SampleParty("The Pit of Manwich", [
        (_zodiac("Sir Bob", 10, 5, 10, 5, 10, **_picks(
            "Acrobatics Athletics Endurance Dungeoneering Nature", "Heal Insight Perception",
        )), (70, 15, 300)),
        (_zodiac("Nyx", 5, 5, 7, 8, 15, **_picks(
            "Stealth Thievery Acrobatics History Dungeoneering", "Perception Speechcraft Insight",
            "Quickness",
        )), (52, 14, 420)),
        (_zodiac("Magister Quill", 3, 15, 6, 10, 6, **_picks(
            "Insight Perception Speechcraft Arcana History Religion Nature",
            "Heal Endurance Stealth", "Magic Up",
        )), (44, 48, 600)),
        (_zodiac("Sister Amabel", 6, 10, 9, 11, 4, **_picks(
            "Heal Endurance Insight Religion Nature History", "Speechcraft Perception Athletics",
            "Cover",
        )), (64, 36, 180)),
    ]),
    "frogg": SampleParty("The Lantern Troupe", [
        (_zodiac("Fiddlewick", 4, 7, 6, 13, 10, **_picks(
            "Perform Speechcraft Acrobatics History Religion",
            "Insight Perception Stealth Thievery", "Mental Strength",
        )), (48, 28, 60)),
        (_zodiac("Doctor Marrow", 4, 15, 7, 8, 6, **_picks(
            "Alchemy Heal Insight Arcana Nature History Dungeoneering",
            "Perception Speechcraft Endurance Perform", "Secret Hunt",
        )), (50, 46, 700)),
        (_zodiac("Big Tansy", 15, 3, 12, 5, 5, **_picks(
            "Athletics Endurance Perform Dungeoneering", "Acrobatics Perception Heal Insight",
            "Toughness",
        )), (92, 6, 110)),
        (_zodiac("Moth", 5, 6, 6, 8, 15, **_picks(
            "Stealth Thievery Perception Nature Arcana", "Acrobatics Athletics Perform Insight",
            "Lucky",
        )), (46, 16, 205)),
    ]),
    "ffrpg": SampleParty("Under the Iron Sky", [
        (_ffrpg("Kessa Vane", "Mithra", "Thief", 5, 5, 12, 10, 4, 4, skills={
            "Knives": 50, "Lockpicking": 50, "Stealth": 50, "Pickpocket": 46, "Traps": 40,
            "Streetwise": 34, "Acrobatics": 40, "Awareness": 50, "Climbing": 40,
            "Lore (Area)": 50, "Language (Bahsa Mithra)": 50,
        }), (41, 0, 350)),
        (_ffrpg("Gorrum", "Galka", "Knight", 11, 12, 5, 5, 2, 5, skills={
            "Swords": 50, "Axes": 44, "Two Weapons": 30, "Intimidation": 45, "Leadership": 40,
            "Riding": 40, "Lore (Military)": 50, "Language (Galkan)": 40,
        }), (68, 0, 220)),
        (_ffrpg("Pim-Pom", "Tarutaru", "Black Mage", 2, 5, 6, 7, 12, 8, skills={
            "Cudgels": 35, "Inquiry": 50, "Teaching": 45, "Alchemy": 45, "Negotiation": 40,
            "Etiquette": 40, "Awareness": 45, "Lore (Magic)": 50, "Lore (Monsters)": 50,
            "Lore (Summons)": 40, "Language (Ancient)": 50,
        }), (30, 32, 410)),
        (_ffrpg("Captain Rusk", "Dwarf", "Engineer", 7, 9, 7, 5, 8, 4, skills={
            "Guns": 50, "Vehicles (Airship)": 50, "Systems": 50, "Explosives": 44, "Invent": 40,
            "Crafting (Tinkering)": 46, "Navigation": 40, "Gambling": 30,
            "Language (Brogue)": 50,
        }), (54, 0, 500)),
    ], {"baseline": 40}),
    "ffrpg-3e": SampleParty("The Salt Road", [
        (_ffrpg("Ilka Marsh", "Qu", "Blue Mage", 6, 6, 5, 6, 10, 7, skills={
            "Brawl": 50, "Scavenge": 50, "Survival": 50, "Swimming": 40, "Cooking": 40,
            "Tracking": 40, "Awareness": 50, "Acrobatics": 30, "Escape": 30,
            "Lore (Monsters)": 50, "Lore (Herbal)": 50, "Language (Monster Talk)": 50,
        }), (42, 22, 340)),
        (_ffrpg("Dario Quell", "Human", "Mediator", 4, 5, 7, 7, 7, 10, skills={
            "Guns": 45, "Smooth Talk": 50, "Negotiation": 50, "Etiquette": 44, "Leadership": 40,
            "Acting": 45, "Trade": 45, "Inquiry": 33, "Lore (Area)": 50, "Lore (History)": 50,
            "Language (Elvaan)": 40,
        }), (40, 0, 620)),
        (_ffrpg("Tuppence", "Moogle", "Engineer", 5, 5, 10, 7, 9, 4, skills={
            "Guns": 50, "Repair": 50, "Invent": 50, "Crafting (Tinkering)": 50, "Vehicles": 50,
            "Systems": 40, "Lockpicking": 35, "Stealth": 30, "Language (Mogri)": 50,
            "Lore (Ancient History)": 50,
        }), (39, 0, 280)),
        (_ffrpg("Sefa Longstride", "Viera", "Archer", 9, 5, 11, 8, 3, 4, skills={
            "Bows": 50, "Thrown Weapons": 30, "Riding (Chocobo)": 50, "Navigation": 50,
            "Animal Training": 40, "Climbing": 40, "Stealth": 50, "Awareness": 50,
            "Lore (Folklore)": 45,
        }), (44, 0, 190)),
    ]),
}
# fmt: on
