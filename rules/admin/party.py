"""What an edit that is not yet saved would do to the characters who play by the rulebook."""

from typing import Any

from django.http import HttpRequest

from rules.admin.scope import site
from rules.engine import rulebook as engine
from rules.engine.checks import Scene
from rules.engine.impact import impact
from rules.engine.in_force import in_force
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
            impacts.append((each, impact(scene, after, draft=each.draft)))
    return {
        "party": party,
        "impacts": impacts,
        "breaks": sum(bool(each.broken) for _, each in impacts),
        "more": max(len(party) - MOST_CHARACTERS, 0),
    }
