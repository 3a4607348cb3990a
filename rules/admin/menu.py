"""The menu beside each of a rulebook's pages."""

from dataclasses import dataclass

from django.urls import reverse

from rules.admin.systems import has_rows
from rules.engine.wording import with_article
from rules.loader import frozen
from rules.models import (
    Ability,
    Attribute,
    Category,
    ChoiceTable,
    Job,
    LevelFormula,
    MonsterValue,
    Race,
    Rest,
    Rulebook,
    Skill,
    Spell,
    Statistic,
    Status,
    Support,
    Trait,
    Ware,
    WeaponClass,
)

BOOK_FILTER = "rulebook__id__exact"
LISTS = (
    (Skill, "skills", "key-round"),
    (Category, "categories", "tags"),
    (Support, "supports", "hand-helping"),
    (Job, "jobs", "shield"),
    (Race, "races", "users"),
    (Trait, "traits", "drama"),
    (Status, "statuses", "zap"),
    (Ability, "abilities", "gem"),
    (LevelFormula, "level_formulas", "trending-up"),
    (Attribute, "attributes", "dumbbell"),
    (Statistic, "statistics", "sigma"),
    (ChoiceTable, "tables", "table"),
    (Ware, "wares", "backpack"),
    (Spell, "spells", "sparkles"),
    (WeaponClass, "weapon_classes", "swords"),
    (Rest, "rests", "tent"),
    (MonsterValue, "monster_values", "skull"),
)


@dataclass(frozen=True)
class Entry:
    label: str
    icon: str
    url: str
    current: bool
    count: int | None = None
    """How many rows of a list are in play."""
    add_label: str = ""
    add_url: str = ""


def menu(book: Rulebook, path: str) -> list[Entry]:
    def page(label: str, icon: str, name: str) -> Entry:
        url = reverse(f"admin:rules_rulebook_{name}", args=[book.pk])
        return Entry(label, icon, url, path.startswith(url))

    rules, lists = frozen(book), []
    for model, section, icon in LISTS:
        if has_rows(book.system, model):
            meta = model._meta
            name = f"admin:rules_{meta.model_name}"
            lists.append(
                Entry(
                    str(meta.verbose_name_plural).capitalize(),
                    icon,
                    reverse(f"{name}_changelist", query={BOOK_FILTER: book.pk}),
                    path.startswith(reverse(f"{name}_changelist")),
                    count=sum(not row.retired for row in getattr(rules, section).values()),
                    add_label=f"Add {with_article(str(meta.verbose_name))}",
                    add_url=reverse(f"{name}_add", query={"rulebook": book.pk}),
                )
            )
    return [
        page("Overview", "book-open", "change"),
        *([page("Numbers", "sliders-horizontal", "numbers")] if rules.numbers else []),
        *lists,
        page("Spreadsheets", "sheet", "spreadsheets"),
        page("Rulebook file", "file-text", "file"),
        page("History", "history", "history"),
        page("Back to the book", "book-check", "reset"),
    ]
