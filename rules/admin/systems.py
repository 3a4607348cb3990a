"""Which kinds of row, and which of their fields, a rulebook's system can use."""

from django.db.models import Model

from rules.engine.systems import SYSTEMS


def has_rows(system: str, model: type[Model]) -> bool:
    of_uses = ("input", "reward", "choicetable", "choice")
    in_all = ("attribute", "statistic", "rest", *of_uses, "weaponclass", "ware", "spell")
    of_levels = ("trait", "traiteffect", "levelformula", "monstervalue")
    of_fights = ("status", "statuseffect", "ability", "abilityeffect")
    everywhere = (*in_all, *of_levels, *of_fights)
    return model._meta.model_name in (*everywhere, *SYSTEMS[system].rule_fields)


def unused_fields(system: str, model: type[Model]) -> set[str]:
    """Those that only other systems read."""
    kind = str(model._meta.model_name)
    optional = {name for each in SYSTEMS.values() for name in each.rule_fields.get(kind, ())}
    return optional - set(SYSTEMS[system].rule_fields.get(kind, ()))
