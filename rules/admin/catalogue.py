"""The admin's pages for items, spells and classes of weapon."""

from django.contrib import admin

from rules.admin.catalogue_forms import ActingForm, WareForm, WeaponClassForm
from rules.admin.rows import RowAdmin, RulebookFilter
from rules.models import Spell, Ware, WeaponClass

_ACTION = ["effect", "formula", "element", "statuses", "cures", "targets", "roll", "ct"]
_LAST = ["note", "position", "retired"]


@admin.register(Ware)
class WareAdmin(RowAdmin):
    form = WareForm
    fieldsets = [
        (None, {"fields": ["name", "item_class", "tier", "price", "availability"]}),
        ("As gear", {"fields": ["slot", "bonuses", "abilities"]}),
        ("What it does", {"fields": [*_ACTION, "mp"]}),
        (None, {"fields": [*_LAST]}),
    ]
    list_display = ["name", "rulebook", "item_class", "tier", "price", "in_play"]
    list_filter = [("rulebook", RulebookFilter), "slot", "retired"]
    search_fields = ["name", "item_class", "abilities", "element", "note"]


@admin.register(Spell)
class SpellAdmin(RowAdmin):
    form = ActingForm
    fieldsets = [
        (None, {"fields": ["name", "school", "level", "mp"]}),
        ("What it does", {"fields": [*_ACTION]}),
        (None, {"fields": [*_LAST]}),
    ]
    list_display = ["name", "rulebook", "school", "level", "mp", "in_play"]
    search_fields = ["name", "school", "element", "note"]


@admin.register(WeaponClass)
class WeaponClassAdmin(RowAdmin):
    form = WeaponClassForm
    fieldsets = [
        (None, {"fields": ["name", "skill", "hands", "abilities"]}),
        ("Damage", {"fields": ["die", "attribute", "scales"]}),
        (None, {"fields": [*_LAST]}),
    ]
    list_display = ["name", "rulebook", "die", "attribute", "hands", "in_play"]
