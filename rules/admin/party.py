"""What an edit that is not yet saved would do to the characters who play by the rulebook."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest

from rules.admin.scope import site
from rules.engine import rulebook as engine
from rules.engine.checks import Scene
from rules.engine.impact import Shift, impact
from rules.engine.in_force import in_force
from rules.engine.names import key_of, name_of
from rules.engine.systems import SYSTEMS
from rules.loader import played
from rules.models import Rulebook

MOST_CHARACTERS = 24


def effect_on_party(
    request: HttpRequest, book: Rulebook, proposed: engine.Rulebook | None
) -> dict[str, Any]:
    """The context of `admin/rules/party.html`. `proposed` is the rulebook as written."""
    party, impacts = site.campaigns.party_under(request, book), []
    if proposed:
        rules, after = played(book), in_force(proposed)
        for each in party[:MOST_CHARACTERS]:
            scene = Scene(book=rules, sheet=each.sheet, settings=each.campaign.rule_settings)
            found = impact(scene, after, draft=each.draft)
            impacts.append((each, replace(found, shifts=[*_retired(scene, after), *found.shifts])))
    return {
        "party": party,
        "impacts": impacts,
        "breaks": sum(bool(each.broken) for _, each in impacts),
        "more": max(len(party) - MOST_CHARACTERS, 0),
    }


def _retired(scene: Scene, after: engine.Rulebook) -> list[Shift]:
    """The character's own skills that the edit retires."""
    skills = scene.book.skills
    return [
        Shift(name_of(skills, ref), "in play", "retired", gain=False)
        for ref in SYSTEMS[after.system].owned(scene.book, scene.sheet)
        if (key := key_of(ref)) in skills and after.skills[key].retired and not skills[key].retired
    ]
