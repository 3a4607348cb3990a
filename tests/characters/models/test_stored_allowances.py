"""What a GM allowed in version 0.1.0, where it was stored as sentences, still holds."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from characters.models import Character
from tests.builds import BUILDS
from tests.playing import fresh, roll

upgrade = import_module("characters.migrations.0003_allowances").key_the_allowances


def stats(system, **changes):
    return BUILDS[system]["attributes"] | changes


CASES = [
    (
        "zodiac-d12",
        {"attributes": stats("zodiac-d12", STR=17, MAG=2), "skills": {"History (Ivalice)": 9}},
        [
            "STR is 17, but at level 1 no stat passes 15.",
            "MAG is 2, but every stat starts at 3.",
            "Stat points: 30 used, but only 25 allowed.",
            "Skill points: 81 used, but only 15 allowed.",
            "History (Ivalice) is SL 9, but the highest is SL 8.",
        ],
    ),
    (
        "boogey",
        {
            "tagged": [
                "Acrobatics",
                "Athletics",
                "Endurance",
                "Heal",
                "Arcana",
                "Nature",
                "History",
            ],
            "secondary": ["Heal", "Insight", "Perception", "Religion"],
        },
        [
            "Tagged skills: 4 used, but only 3 allowed.",
            "Secondary skills: 4 used, but only 3 allowed.",
            (
                "Lore tags: 3 used, but only 2 allowed. You get 1 + MAG ÷ 5, and one more for "
                "giving up a Secondary skill."
            ),
            "Heal is both Tagged and Secondary, but can only be one.",
            "Religion is a Lore skill, so it cannot be Secondary.",
        ],
    ),
    (
        "ffrpg",
        {
            "job": "",
            "attributes": stats("ffrpg", STR=31, AGI=12, MAG=0),
            "skills": {"Lore (Magic)": 60, "Stealth": 10, "Awareness": 25},
        },
        [
            "Choose a job: it gives the skill points.",
            "Attribute points: 61 used, but only 40 allowed.",
            "STR is 31, but an attribute runs from 1 to 30.",
            "MAG is 0, but an attribute runs from 1 to 30.",
            "AGI is 12, but the Human maximum at level 1 is 10.",
            "STR is 31, but the Human maximum at level 1 is 10.",
            "Awareness is 25, but it starts at 30 for free.",
            "Lore (Magic) is 60, but the most at level 1 is 50.",
            "Stealth is 10, but a bought skill is at least 20.",
            "At least one weapon skill is required.",
        ],
    ),
    (
        "ffrpg",
        {"race": "Elf", "level": 3},
        ["The Elf maximum is passed by 3 in AGI, but later levels allow only 2."],
    ),
    ("ffrpg", {"race": ""}, ["Choose a race: it sets each attribute’s maximum."]),
]


@pytest.mark.parametrize(("system", "changes", "sentences"), CASES)
def test_a_stored_sentence_allows_exactly_what_it_said(me, hero_in, system, changes, sentences):
    hero = hero_in(system, **changes)
    Character.objects.update(allowances=sentences)
    upgrade(apps, SimpleNamespace(connection=connection))
    assert fresh(hero).allowances == hero.allowances
    assert roll(me, hero, "acrobatics").status_code == 200
