"""The admin's pages for attributes and statistics, the formula field, and statistics on a sheet."""

import random

import pytest
from bs4 import BeautifulSoup

from rules.models import Attribute, Reward, Statistic
from tests.playing import act, fresh, post, text
from tests.rules.editing import add_page, filled, revert, rules_of, save, submit, url


def add_statistic(client, book, name, formula=""):
    save(client, add_page(book, "statistic"), {"name": name, "formula": formula})
    return Statistic.objects.of(book).get(name=name)


def add_luck(client, book):
    save(client, add_page(book, "attribute"), {"name": "Luck", "short": "lck", "start": 5})
    return Attribute.objects.of(book).get()


def errors(response):
    return {name: " ".join(e) for name, e in response.context["adminform"].form.errors.items()}


def part(response, selector):
    found = BeautifulSoup(response.text, "html.parser").select_one(selector)
    return " ".join(found.get_text(" ").split())


def tried(client, book, formula, **more):
    return client.get(url(book, "formula"), {"formula": formula, **more})


def test_the_preview_is_for_a_character_of_the_party(bob, ours, editor):
    agi = bob.sheet.attributes["AGI"]
    reply = tried(editor, ours, "(level + agi) x 3")
    assert "Sir Bob" in text(reply)
    assert part(reply, "output") == f"{(1 + agi) * 3} (Level 1 + AGI {agi}) × 3"
    assert part(tried(editor, ours, "2d6 + bet", name="Bet"), "b") == "12 to 22, 17 on average"
    assert "▸AGY”. Did you mean AGI?" in part(tried(editor, ours, "2 * AGY"), ".refused")
    assert "dice" in part(tried(editor, ours, "d6", fixed="1"), ".refused")


def test_a_shipped_rulebook_previews_on_a_sample_and_only_for_its_editors(bob, host, editor, me):
    book = bob.campaign.rulebook
    assert "sample" in text(tried(host, book, "STR"))
    assert all(tried(client, book, "STR").status_code != 200 for client in (editor, me))


def test_saving_tells_the_value_and_for_whom_there_is_none(bob, ours, editor):
    page = add_page(ours, "statistic")
    for formula, said in (("Gil / 7", "comes to 71"), ("9 / MP", "divides by zero")):
        sent = filled(editor, page, {"name": formula[-1].replace("7", "Q"), "formula": formula})
        assert said in part(editor.post(page, sent, follow=True), ".messagelist")


def test_a_cycle_is_refused_by_name_in_a_form_and_in_a_revert(ours, editor):
    first = add_statistic(editor, ours, "Guard", "VIT")
    second = add_statistic(editor, ours, "Wall", "Guard * 2")
    refused = submit(editor, url(first), {"formula": "wall + 1"})
    assert "Guard → Wall → Guard" in errors(refused)["formula"]
    save(editor, url(second), {"formula": "STR"})
    save(editor, url(first), {"formula": "wall + 1"})
    assert "Guard → Wall → Guard" in text(revert(editor, ours, 1))
    assert rules_of(ours).statistics["wall"].formula == "STR"


def test_a_rename_that_would_spoil_a_formula_is_refused(ours, editor):
    luck = add_luck(editor, ours)
    add_statistic(editor, ours, "Crit", "luck / 2")
    assert "Crit" in errors(submit(editor, url(luck), {"name": "Fate"}))["__all__"]
    Statistic.objects.of(ours).update(formula="LCK / 2")
    Reward.objects.of(ours).update(amount="Target Luck")
    assert "Target Luck" in errors(submit(editor, url(luck), {"name": "Fate"}))["name"]


@pytest.mark.parametrize(
    ("name", "short", "field"),
    [
        ("Fate", "lck", "short"),
        ("Fate", "F8", "short"),
        ("Fate", "MP", "short"),
        ("Fate", "XP", "short"),
        ("Agility", "AG", "name"),
        ("Stealth", "STL", "name"),
    ],
)
def test_an_attribute_whose_name_clashes_is_refused(ours, editor, name, short, field):
    add_luck(editor, ours)
    refused = submit(editor, add_page(ours, "attribute"), {"name": name, "short": short})
    assert list(errors(refused)) == [field]


def test_a_short_name_never_changes(ours, editor):
    save(editor, url(add_luck(editor, ours)), {"name": "Fate", "short": "FAT"})
    assert {key: row.name for key, row in rules_of(ours).attributes.items()} == {"LCK": "Fate"}


def test_a_sheet_shows_each_sum_and_takes_a_typed_value(bob, ours, editor, me, neighbour):
    for name, formula in (("XP", ""), ("Next", "Level * 500 - xp"), ("Odd", "1 / MP")):
        add_statistic(editor, ours, name, formula)
    sheet = bob.get_absolute_url()
    page = act(me, sheet, "statistic", **{"seen-xp": 0, "value-xp": "120"})
    assert part(page, "#statistic-next") == "Next Level 1 × 500 − XP 120 380"
    assert "zero" in part(page, "#statistic-odd")
    assert part(page, "#status").count("XP") == 1
    assert act(editor, sheet, "statistic", **{"seen-xp": 0, "value-xp": "5"}).status_code == 422
    assert act(me, sheet, "statistic", **{"seen-next": 0, "value-next": "5"}).status_code == 422
    assert (
        act(neighbour, sheet, "statistic", **{"seen-xp": 120, "value-xp": "5"}).status_code == 403
    )
    act(me, sheet, "statistic", **{"seen-xp": 120, "value-xp": "-3"})
    assert fresh(bob).sheet.numbers == {"XP": -3}


def test_a_renamed_typed_statistic_has_its_new_name_everywhere(bob, ours, editor, me):
    renown, sheet = add_statistic(editor, ours, "Renown"), bob.get_absolute_url()
    add_statistic(editor, ours, "Pull", "Renown * 2")
    act(me, sheet, "statistic", **{"seen-renown": 0, "value-renown": "7"})
    save(editor, url(renown), {"name": "Fame"})
    page = act(me, sheet, "statistic", **{"seen-renown": 7, "value-renown": "12"})
    assert part(page, "#statistic-pull") == "Pull Fame 12 × 2 24"
    assert "Fame +5" in text(me.get(f"{sheet}history/"))
    drawer = part(me.get(f"{sheet}change/"), "#change")
    assert "Fame 12" in drawer
    assert "Renown" not in drawer


TERMS = ["STR", "luck", "Max HP", "MP", "Odd", "d6", "9d1000", "4d6kh3", "d%", "1.5", "0", "99999"]
NOISE = [*"()+-–x/,.%[]<>&'\"\0\n é²٢", "max(", "ceıl(", "kh", "d", "9" * 40]


def some_formula(chance, depth=3):
    if not depth or chance.random() < 0.3:
        return chance.choice(NOISE if chance.random() < 0.1 else TERMS)
    shape = chance.choice(["{}+{}", "{} – {}", "{} x {}", "{}/{}", "max({}, {})", "ceil({})*({})"])
    return shape.format(some_formula(chance, depth - 1), some_formula(chance, depth - 1))


@pytest.mark.slow
def test_any_formula_on_any_page_gives_a_value_or_a_refusal(bob, ours, editor, me):
    add_luck(editor, ours)
    add_statistic(editor, ours, "Odd", "1 / MP")
    page, campaign = url(add_statistic(editor, ours, "Tried", "1")), bob.campaign
    box, chance, answers = f"{campaign.get_absolute_url()}dice/", random.Random(13), set()
    for formula in (some_formula(chance) for _ in range(25)):
        if "\0" not in formula:
            assert part(tried(editor, ours, formula), "output")
        assert submit(editor, page, {"formula": formula}).status_code in (200, 302)
        assert me.get(bob.get_absolute_url()).status_code == 200
        sent = {"formula": formula, "character": bob.pk, "secrecy": "open"}
        assert act(me, box, "dice", preview=1, **sent).status_code == 200
        answers.add(act(me, box, "dice", **sent).status_code)
        answers.add(post(me, campaign, f"[[{formula}]]", voice=bob.pk).status_code)
    assert answers == {200, 422}
