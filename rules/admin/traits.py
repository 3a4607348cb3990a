"""The admin's page for traits."""

from django.contrib import admin

from rules.admin.alterations import EffectInline
from rules.admin.forms import FORMS, LinesField, RowForm
from rules.admin.hints import did_you_mean
from rules.admin.rows import RowAdmin
from rules.engine.formulas import name_key
from rules.engine.traits import rows as engine
from rules.engine.traits.held import PRICE, picks_of, price_words
from rules.models import Trait, TraitEffect


class TraitForm(RowForm):
    def adapt(self) -> None:
        for name in ("prices", "options"):
            self.swap(name, LinesField, required=False, max_length=3000)

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data, book = self.cleaned_data, self.rules
        if data["picks"] and data["options"]:
            self.add_error("options", "It already picks from a list. Leave one of the two empty.")
            return
        trait = engine.Trait(key="", name="", picks=data["picks"], options=tuple(data["options"]))
        known = {
            name_key(word): word
            for job in (*book.jobs, "")
            for pick in (*picks_of(book, trait), "")
            for word in price_words(book, trait, job, pick)
        }
        for line in data["prices"]:
            if not (found := PRICE.fullmatch(line)):
                self.add_error("prices", f"“{line}” should be like “Mage: -1” or “Bard: barred”.")
            # A die may be that of a class of weapon which is yet to be added.
            elif name_key(found["who"]) not in known and trait.picks != "weapon_classes":
                hint = did_you_mean(found["who"], dict.fromkeys(known.values(), ""))
                self.add_error("prices", f"Nothing here is called {found['who']}. {hint}".strip())


FORMS[Trait] = TraitForm


class TraitEffectInline(EffectInline):
    model = TraitEffect


@admin.register(Trait)
class TraitAdmin(RowAdmin):
    form = TraitForm
    inlines = [TraitEffectInline]
    fieldsets = [
        (None, {"fields": ["name", "description", "points", "prices", "position", "retired"]}),
        ("What the player picks", {"fields": ["picks", "options", "repeatable"]}),
    ]
    list_display = ["name", "rulebook", "points", "in_play"]
    search_fields = ["name", "description"]
