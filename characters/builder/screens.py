"""The builder's screens in order: the basics, each of the system's steps, and the review."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django.utils.functional import cached_property
from django.utils.text import slugify

from characters.builder.forms import BuildForm
from characters.builder.steps import Step
from rules.engine.terms import Pool


@dataclass
class Screen:
    title: str
    template: str
    pools: list[Pool]
    wrong: bool = False
    step: Step[Any] | None = None
    next: "Screen | None" = None

    @cached_property
    def id(self) -> str:
        return f"step-{slugify(self.title)}"


def screens(form: BuildForm) -> list[Screen]:
    steps = [step for step in form.steps if step.field_names]
    # A draft's dice are under Review.
    dice = {f"{each.gauge}_die" for each in form.maximums if form.draft}
    unreadable = set(form.errors) & set(form.fields) - dice
    unreadable = unreadable.difference(*(step.field_names for step in steps))
    unspent = [pool for pool in form.pools if pool.left] or form.pools[:1]
    found = [
        Screen("Basics", "characters/builder/basics.html", unspent, bool(unreadable)),
        *(Screen(s.title, s.template, s.pools or unspent, s.wrong, s) for s in steps),
        Screen("Review", "characters/builder/review.html", form.pools),
    ]
    for earlier, later in pairwise(found):
        earlier.next = later
    return found
