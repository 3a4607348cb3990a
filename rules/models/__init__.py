"""The editable rulebooks. The engine never sees these: `rules.loader.frozen` converts them."""

from rules.models.alterations import Ability, AbilityEffect, Status, StatusEffect
from rules.models.base import Row
from rules.models.catalogue import Spell, Ware, WeaponClass
from rules.models.difficulty import Band, CostStep, Task
from rules.models.jobs import Job, Race
from rules.models.levels import LevelFormula
from rules.models.monsters import MonsterValue
from rules.models.numbers import Number
from rules.models.rests import Rest
from rules.models.rewards import Input, Reward
from rules.models.rulebook import Rulebook
from rules.models.skills import Category, Skill, Use
from rules.models.statistics import Attribute, Statistic
from rules.models.supports import Bonus, Support
from rules.models.tables import Choice, ChoiceTable
from rules.models.traits import Trait, TraitEffect

ROW_MODELS: tuple[type[Row], ...] = (
    Number,
    Attribute,
    Statistic,
    Category,
    ChoiceTable,
    Choice,
    Skill,
    Task,
    Use,
    Input,
    Reward,
    Band,
    CostStep,
    Support,
    Bonus,
    Job,
    Race,
    WeaponClass,
    Ware,
    Spell,
    Rest,
    Trait,
    TraitEffect,
    Status,
    StatusEffect,
    Ability,
    AbilityEffect,
    LevelFormula,
    MonsterValue,
)
"""Each comes after its parent."""


def children_of(parent: type[Row] | type[Rulebook]) -> list[type[Row]]:
    return [
        each
        for each in ROW_MODELS
        if each._meta.get_field(each.parent_field).related_model is parent
    ]


__all__ = [
    "ROW_MODELS",
    "Ability",
    "AbilityEffect",
    "Attribute",
    "Band",
    "Bonus",
    "Category",
    "Choice",
    "ChoiceTable",
    "CostStep",
    "Input",
    "Job",
    "LevelFormula",
    "MonsterValue",
    "Number",
    "Race",
    "Rest",
    "Reward",
    "Row",
    "Rulebook",
    "Skill",
    "Spell",
    "Statistic",
    "Status",
    "StatusEffect",
    "Support",
    "Task",
    "Trait",
    "TraitEffect",
    "Use",
    "Ware",
    "WeaponClass",
    "children_of",
]
