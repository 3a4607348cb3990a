"""A formula in an admin form: checked, with the names that it can use, and tried on a character."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from rules.admin.scope import open_rulebook, site
from rules.engine import rulebook as engine
from rules.engine.errors import Refused
from rules.engine.formula_checks import checked, names_offered, sample_sheet, use_names
from rules.engine.formulas import LONGEST_FORMULA, Formula, spread_of
from rules.engine.inputs import UseNames
from rules.engine.names import tidy
from rules.engine.sheet import Sheet
from rules.engine.statistics import Values
from rules.engine.wording import number
from rules.loader import frozen
from rules.models import Rulebook

SAMPLE = "A sample character"
SAMPLE_VALUE = 10
"""What a further name stands for in a preview."""
MOST_FURTHER = 50


@contextmanager
def as_errors() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise forms.ValidationError(str(refusal)) from None


class FormulaInput(forms.TextInput):
    field: "FormulaField"

    class Media:
        css = {"all": ["admin-site/formula.css"]}
        js = [forms.Script("admin-site/formula.js", defer=True)]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        field = self.field
        query = ({} if field.dice else {"fixed": "1"}) | ({"use": "1"} if field.of_use else {})
        context = {
            "input": super().render(name, value, attrs, renderer),
            "url": reverse("admin:rules_rulebook_formula", args=[field.rulebook.pk], query=query),
            "dice": field.dice,
            "further": list(field.further),
            "names": ["Rating"] * field.of_use + names_offered(field.rules),
            "of_use": field.of_use,
        }
        return render_to_string("admin/rules/formula.html", context)


class FormulaField(forms.CharField):
    """`rules` and `further`, the names that only this formula has, may be set until it is cleaned.

    The preview also knows each name typed in an input of the page that has `data-formula-name`.
    """

    widget: Any = FormulaInput

    def __init__(
        self,
        *,
        rulebook: Rulebook,
        rules: engine.Rulebook,
        dice: bool = True,
        further: Iterable[str] = (),
        of_use: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(**{"max_length": LONGEST_FORMULA, **options})
        self.rulebook, self.rules, self.dice, self.further = rulebook, rules, dice, tuple(further)
        self.of_use = of_use
        self.widget.field = self
        self.widget.attrs |= {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}

    @property
    def known(self) -> list[str]:
        return _known(self.rules, self.further, of_use=self.of_use)

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")

    def clean(self, value: Any) -> str:
        text: str = super().clean(value)
        if text:
            with as_errors():
                checked(self.rules, text, dice=self.dice, further=self.known)
        return text


def _known(rules: engine.Rulebook, further: Iterable[str], *, of_use: bool) -> list[str]:
    """A use's formulas can also name the rulebook's numbers and a target's values."""
    return [*(use_names(rules) if of_use else ()), *further]


@dataclass(frozen=True)
class Trial:
    """What a formula comes to for one character."""

    result: str = ""
    working: str = ""
    error: str = ""


def trial(
    formula: Formula,
    rules: engine.Rulebook,
    sheet: Sheet,
    further: Iterable[str],
    *,
    of_use: bool = False,
) -> Trial:
    values = UseNames.sample(rules, sheet) if of_use else Values(rules, sheet)
    given = dict.fromkeys(further, SAMPLE_VALUE)
    try:
        names = formula.names_in([*values, *given]).values()
        used = {name: given[name] if name in given else values[name] for name in names}
        if formula.dice:
            working = ", ".join(f"{name} {number(value)}" for name, value in used.items())
            return Trial(str(spread_of(formula, used)), working and f"with {working}")
        result = formula.work_out(used)
    except Refused as refusal:
        return Trial(error=str(refusal))
    return Trial(number(result.value), result.working if used else "")


def _party(request: HttpRequest, book: Rulebook) -> Mapping[str, tuple[str, Sheet]]:
    """Each name and sheet, by id. It is never empty."""
    party = {str(c.pk): (c.name, c.sheet) for c in site.campaigns.party_under(request, book)}
    return party if party and not book.shipped else {"": (SAMPLE, sample_sheet(frozen(book)))}


def preview(request: HttpRequest, pk: str) -> HttpResponse:
    book = open_rulebook(request, pk)
    rules, party = frozen(book), _party(request, book)
    who = request.GET.get("who", "")
    who = who if who in party else next(iter(party))
    further = [tidy(name)[:80] for name in request.GET.getlist("name")[:MOST_FURTHER]]
    of_use = "use" in request.GET
    try:
        text, dice = request.GET.get("formula", ""), "fixed" not in request.GET
        formula = checked(rules, text, dice=dice, further=_known(rules, further, of_use=of_use))
    except Refused as refusal:
        context: dict[str, Any] = {"trial": Trial(error=str(refusal))}
    else:
        context = {
            "trial": trial(formula, rules, party[who][1], further, of_use=of_use),
            "who": who,
        }
        if formula.names:
            context["party"] = [(key, name) for key, (name, _) in party.items()]
    return render(request, "admin/rules/formula_preview.html", context)


def tell_results(request: HttpRequest, book: Rulebook, saved: Iterable[forms.BaseForm]) -> None:
    """Says what each formula that was just changed comes to, and for whom it cannot."""
    changed = list(_changed(saved))
    if not changed:
        return
    rules, party = frozen(book), _party(request, book).values()
    for text, field in changed:
        try:
            formula = checked(rules, text, dice=field.dice, further=field.known)
        except Refused as refusal:
            messages.warning(request, str(refusal))
            continue
        trials = [
            (name, trial(formula, rules, sheet, field.further, of_use=field.of_use))
            for name, sheet in party
        ]
        name, first = trials[0]
        if formula.names and not first.error:
            messages.info(request, f"{name}: {formula} comes to {first.result} ({first.working}).")
        for name, each in trials:
            if each.error:
                messages.warning(request, f"{name}: {formula} has no value. {each.error}")


def _changed(saved: Iterable[forms.BaseForm]) -> Iterator[tuple[str, FormulaField]]:
    for form in saved:
        data = getattr(form, "cleaned_data", {})
        for name, field in form.fields.items():
            kept = data.get(name) and not data.get("DELETE")
            if isinstance(field, FormulaField) and kept and name in form.changed_data:
                yield data[name], field
