"""What the reference says of a skill, put into words from its row."""

from collections.abc import Iterator
from typing import Any

from rules.engine.attributes import full_names
from rules.engine.columns import cells, headings
from rules.engine.in_force import bonus_text
from rules.engine.names import name_of
from rules.engine.resolve import is_blind
from rules.engine.reward_text import use_lines
from rules.engine.rulebook import Skill, Support, Use
from rules.engine.wording import count, dotted
from rules.reference.edition import Edition, current


def summary(edition: Edition, skill: Skill) -> str:
    """Its category and attribute, where the system has them."""
    names = full_names(edition.book)
    attribute = skill.attribute and f"{names[skill.attribute]} ({skill.attribute})"
    return dotted(name_of(edition.book.categories, skill.category), attribute)


def facts(edition: Edition, skill: Skill) -> list[str]:
    skills = edition.book.skills
    samples = f", such as {', '.join(skill.samples)}" if skill.samples else ""
    carried = f" A pass makes that {skill.carry_over} harder, and a failure as much easier."
    free = f" in {skill.free_specialisation}" if skill.free_specialisation else ""
    stand_in = f"{name_of(skills, skill.stand_in)} stands in for it at its full Rating"
    stated = [
        (skill.learned, edition.system.learned_text),
        (skill.specialised, f"Specialised: each subject is a skill of its own{samples}."),
        (
            skill.specialisable and not skill.specialised,
            f"It can be bought whole, or for one subject{samples}.",
        ),
        (skill.always_rolled, "It is always rolled, however high its CoS."),
        (skill.checkless, "It has no check."),
        (skill.blind, "The GM rolls it in secret."),
        (skill.belief, f"You are always told: “{skill.belief}”"),
        (skill.daily_limit, _tries(skill.daily_limit)),
        (
            skill.opposed_by,
            f"Opposed by {name_of(skills, skill.opposed_by)}." + carried * bool(skill.carry_over),
        ),
        (skill.resists_untrained, "A target who lacks it resists Untrained, if able to."),
        (skill.point_cost != 1, f"A point of Rating costs {skill.point_cost} skill points."),
        (not skill.affinity_discount, f"An {edition.system.affinity} does not lower its price."),
        (skill.ambidextrous_discount, "An Ambidextrous character pays less."),
        (skill.lore_pool, "Bought with Lore and Language points first."),
        (skill.free_rating, f"Everyone starts with {skill.free_rating}{free}, for free."),
        (skill.weapon, "It counts as a weapon skill."),
        (not skill.groupwork, "It allows no groupwork."),
        (skill.stand_in, f"{stand_in} {skill.stand_in_when}".strip() + "."),
        (skill.botch, f"On a Botch: {skill.botch}"),
    ]
    return [text for applies, text in stated if applies and text]


def use_facts(edition: Edition, skill: Skill, use: Use) -> list[str]:
    system = edition.system
    procedure = system.procedures[use.kind]
    use = procedure.heeded(use)
    blind = is_blind(system, skill, use)
    only = ", for the GM alone" if use.for_gm else ""
    stated = [
        (use.description, use.description),
        (not (procedure.rolls or use.description), "No roll is needed."),
        (use.support, f"Needs {name_of(edition.book.supports, use.support)}."),
        (use.trained, system.trained_text),
        (use.modifier, f"The check is {system.modifier_text(use.modifier)}."),
        (use.daily_limit and not procedure.own_limit, _tries(use.daily_limit)),
        (blind and not skill.blind, "The GM rolls it in secret."),
        (procedure.tested and skill.blind and not blind, "This use is rolled in the open."),
        (use.on_success, f"On a pass{only}: {use.on_success}"),
        (use.on_failure, f"On a failure{only}: {use.on_failure}"),
    ]
    return [text for applies, text in stated if applies] + use_lines(edition.book, use)


def choice_tables(edition: Edition, skill: Skill) -> list[dict[str, Any]]:
    """Those that its uses pick from, each with its headings and its rows' cells."""
    inputs = (row for use in current(skill.uses) for row in current(use.inputs))
    keys = dict.fromkeys(row.table for row in inputs if row.kind == "table")
    found = []
    for table in filter(None, map(edition.book.tables.get, keys)):
        names = headings(table)
        rows = [(row.name, cells(row.values)) for row in current(table.choices)]
        lines = [(name, [values.get(key, "") for key in names]) for name, values in rows]
        found.append({"name": table.name, "headings": names.values(), "rows": lines})
    return found


def _tries(limit: int | None) -> str:
    return f"{count(limit or 0, 'try', 'tries')} a game day."


def support_facts(edition: Edition, support: Support) -> list[str]:
    """From the numbers, since an edit to them may leave the description behind."""
    opened = (
        f"{skill.name}: {use.name}"
        + (f", {edition.system.modifier_text(use.modifier)}" if use.modifier else "")
        for skill in edition.skills
        for use in current(skill.uses)
        if use.support == support.key
    )
    return [*(bonus_text(edition.book, bonus) for bonus in support.bonuses), *opened]


def helped_by(edition: Edition, skill: Skill) -> Iterator[tuple[Support, str]]:
    for support in current(edition.book.supports.values()):
        for bonus in support.bonuses:
            by_stat = bonus.attribute and bonus.attribute == skill.attribute
            if bonus.skill == skill.key or by_stat or bonus.unchosen:
                yield support, bonus_text(edition.book, bonus)
