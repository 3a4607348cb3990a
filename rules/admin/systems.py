"""Which kinds of row, and which of their fields, a rulebook's system can use."""

from django.db.models import Model

from rules.engine.systems import SYSTEMS

_IN_EVERY_SYSTEM = (
    *("attribute", "statistic", "levelformula", "monstervalue", "rest"),
    *("input", "reward", "choicetable", "choice", "weaponclass", "ware", "spell"),
    *("trait", "traiteffect", "status", "statuseffect", "ability", "abilityeffect"),
)


def has_rows(system: str, model: type[Model]) -> bool:
    return model._meta.model_name in (*_IN_EVERY_SYSTEM, *SYSTEMS[system].rule_fields)


def unused_fields(system: str, model: type[Model]) -> set[str]:
    """Those that only other systems read."""
    kind = str(model._meta.model_name)
    optional = {name for each in SYSTEMS.values() for name in each.rule_fields.get(kind, ())}
    return optional - set(SYSTEMS[system].rule_fields.get(kind, ()))
