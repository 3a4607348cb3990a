"""A GM's own tables, and the uses that pick from them."""

import pytest

from rules.models import Use
from tests.playing import fresh, own_rulebook, preview, roll, text
from tests.rules.editing import (
    add_page,
    add_use_page,
    apply_file,
    filled,
    rules_of,
    save,
    submit,
    url,
)

ROWS = [
    {"name": "Sling", "values": "Gil = 10; Hours = 2"},
    {"name": "Net", "values": "Gil = 30;\r\nHours = 20\r\nModifier = +7; Slot = weapon"},
]
KNOTTING = {
    "name": "Knot",
    "hours": "Pattern hours",
    "rewards-0-what": "gear",
    "rewards-0-thing": "{Pattern}",
    "rewards-0-traits": "Slot = {Pattern slot}; Price = 2 × Pattern gil",
}
PATTERN = {"name": "Pattern", "kind": "table", "table": "knots"}


@pytest.fixture
def knots(ours, editor):
    save(editor, add_page(ours, "choicetable"), {"name": "Knots"}, choices=ROWS)
    return ours.tables.get()


def test_a_zodiac_skill_can_be_given_a_craft(bob, ours, knots, editor, me):
    cost = {"when": "always", "verb": "pay", "amount": "Pattern gil"}
    page = add_use_page(ours.skills.get(key="acrobatics"))
    save(editor, page, KNOTTING, inputs=[PATTERN], rewards=[cost])
    asked = {"input-pattern": "net", "difficulty": 0}
    shown = text(preview(me, bob, "acrobatics", "knot", **asked))
    assert "30 G · 20 hours · 3 days" in shown
    assert "Success, 40%" in shown
    roll(me, bob, "acrobatics", "knot", die=40, **asked)
    (net,) = fresh(bob).sheet.items.values()
    assert (net.name, net.slot, net.price, net.ready_day) == ("Net", "weapon", 60, 4)
    reference = text(me.get(f"{bob.campaign.get_absolute_url()}rules/skills/acrobatics/"))
    assert "Net 30 20 +7 weapon" in reference


def test_what_could_not_be_read_is_refused(ours, knots, editor):
    before = rules_of(ours)
    for values, words in [
        ("Hours = 0.5", "whole number"),
        ("Gil = 3, Hours = 2", "semicolon"),
        ("Gil = 3; gil = 4", "twice"),
        ("12", "a name and its value"),
    ]:
        assert words in str(
            submit(editor, url(knots), {"choices-0-values": values}).context["errors"]
        )
    address = add_use_page(ours.skills.get(key="acrobatics"))
    page = filled(editor, address, KNOTTING, inputs=[PATTERN])
    for changes, words in [
        ({"hours": "Pattern ours"}, "Did you mean Pattern hours?"),
        ({"inputs-0-table": ""}, "Choose the table"),
        ({"inputs-0-having": "Weight"}, "no Weight"),
        ({"rewards-0-traits": "Slot = foot"}, "Slot cannot be “foot”"),
        ({"rewards-0-traits": "Price = d6"}, "dice"),
    ]:
        assert words in str(editor.post(address, page | changes).context["errors"]), changes
    assert rules_of(ours) == before


def test_the_shipped_crafts_pass_their_own_forms(campaign_in, editor):
    """A file's edit of a use is checked with all of the use's rows."""
    ours = own_rulebook(campaign_in("ffrpg-3e"))
    uses = [".".join(use.path) for use in Use.objects.of(ours).exclude(inputs=None)]
    apply_file(editor, ours, "".join(f'{path}.description = "Ours"\n' for path in uses))
    assert rules_of(ours).skills["cooking"].uses[0].description == "Ours"
