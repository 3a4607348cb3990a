"""The builder's step for advantages and disadvantages, which only a draft can choose."""

from dataclasses import replace

from django import forms
from django.utils.functional import cached_property

from characters.builder.steps import BuildRow, ListStep
from characters.web.widgets import Checkbox, Select
from rules.engine.names import key_of, specialisation_of
from rules.engine.sheet import Sheet
from rules.engine.terms import Pool
from rules.engine.traits.held import AMBIDEXTROUS, Held, held, picks_of, priced
from rules.engine.traits.rows import Trait
from rules.engine.wording import signed


class TraitsStep(ListStep[None]):
    title = "Traits"
    noun = "trait"
    rest = "Not taken"
    rule = "Optional: ask your GM. An advantage costs points, and a disadvantage gives them."
    unfolded = False

    def add_fields(self) -> None:
        own = {each.trait.key for each in held(self.book, self.sheet)}
        rows = self.book.traits.values() if self.draft else ()
        self.traits = [row for row in rows if row.key in own or not row.retired]
        for trait in self.traits:
            picked = [specialisation_of(r) for r in self.sheet.traits if key_of(r) == trait.key]
            # A pick that is no longer on offer stays with whoever has it.
            picks = {pick: pick for pick in picked if pick} | picks_of(self.book, trait)
            field: forms.Field
            if not picks:
                field = forms.BooleanField(initial=trait.key in own, widget=Checkbox)
            elif trait.repeatable or len(picked) > 1:
                field = forms.MultipleChoiceField(
                    choices=picks.items(), initial=picked, widget=forms.CheckboxSelectMultiple
                )
            else:
                field = forms.ChoiceField(
                    choices={"": "No", **picks}.items(), initial="".join(picked), widget=Select
                )
            field.label, field.required = trait.name, False
            self.form.fields[f"trait-{trait.key}"] = field

    def choose(self, sheet: Sheet) -> Sheet:
        refs, free = set(sheet.traits), sheet.ambidextrous
        for trait in self.traits:
            if (answer := self.form.value(f"trait-{trait.key}", None)) is None:
                continue
            if trait.key == AMBIDEXTROUS and free and answer:
                continue
            free = free and trait.key != AMBIDEXTROUS
            picks = answer if isinstance(answer, list) else [answer] * bool(answer)
            refs = {ref for ref in refs if key_of(ref) != trait.key}
            refs |= {trait.key if pick is True else f"{trait.key}:{pick}" for pick in picks}
        return replace(sheet, traits=tuple(sorted(refs)), ambidextrous=free)

    def _price(self, trait: Trait, own: list[Held]) -> str:
        """What was paid or, for one that is not taken, the range of its prices."""
        if own:
            return signed(sum(each.points for each in own))
        job, picks = self.form.result.job, picks_of(self.book, trait) or [""]
        offers = [priced(self.book, job, f"{trait.key}:{pick}") for pick in picks]
        prices = sorted({each.points for each in offers if not each.barred}, key=abs)
        ends = dict.fromkeys(prices[:1] + prices[-1:])
        return " to ".join(map(signed, ends)) or "Barred to this job"

    @cached_property
    def rows(self) -> list[BuildRow]:
        taken, rows = held(self.book, self.form.result), []
        for trait in self.traits:
            field = self.form[f"trait-{trait.key}"]
            own = [each for each in taken if each.trait.key == trait.key]
            rows.append(
                BuildRow(
                    kind="trait",
                    name=trait.name,
                    field=field,
                    heading="Advantages" if trait.points > 0 else "Disadvantages",
                    hint=self._price(trait, own),
                    about=trait.description,
                    picked=bool(own),
                    problem=self.form.problem_with(field.name),
                )
            )
        return rows

    @cached_property
    def pools(self) -> list[Pool]:
        return self.system.trait_points(self.book, self.form.result)
