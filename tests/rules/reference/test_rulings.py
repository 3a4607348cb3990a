"""The Rulings page, and its hold on the engine's rulings and settings."""

from dataclasses import fields

import pytest

from rules.engine.rulings import Ruling
from rules.engine.settings import Settings
from rules.engine.systems import SYSTEMS
from rules.reference.rulings import SETTING_LABELS, readings, sections
from rules.shipped.files import shipped_rulebook
from tests.playing import text

BOOKS = [shipped_rulebook(system) for system in SYSTEMS]


def test_each_ruling_that_a_roll_can_cite_is_one_anchor(client, rulebooks):
    page = client.get("/rules/rulings/").content.decode()
    assert {key: page.count(f'id="{key}"') for key in Ruling} == dict.fromkeys(Ruling, 1)
    assert sum(len(section.rulings) for section in sections(BOOKS, Settings())) == len(
        readings(BOOKS, Settings())
    )


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_systems_rulings_cover_its_settings_and_contests(system):
    own = readings([shipped_rulebook(system.key)], Settings())
    assert {name for one in own.values() for name in one.settings} == set(system.setting_names)
    assert system.contest_rulings
    assert set(system.contest_rulings) <= set(own)


def test_every_setting_has_a_label():
    assert set(SETTING_LABELS) == {field.name for field in fields(Settings)}


@pytest.mark.parametrize(
    "words",
    [
        "The cap of 99 comes last Ours",
        "Attribute Ratings Core",
        "The baseline ★ Setting",
        "Baseline: 0 by default",
        "A rusty lock is harder than a basic one As printed",
        "Highly familiar ground is harder than familiar ground As printed",
    ],
)
def test_each_ruling_is_marked_with_its_source(client, rulebooks, words):
    assert words in text(client.get("/rules/rulings/"))
