"""Fills each sample campaign's bestiary."""

import tomllib
from contextlib import suppress
from importlib.resources import files

from campaigns.bestiary import services
from campaigns.models import Campaign
from characters.models.campaign import User
from rules.engine.errors import Refused
from rules.engine.monsters.cells import ACTIONS, with_cells
from rules.engine.monsters.facts import Facts
from rules.engine.monsters.lines import read_lines


def add_monsters(gm: User, campaign: Campaign) -> None:
    """It does without any that a site's own rules have no place for."""
    written = tomllib.loads((files(__package__) / "monsters.toml").read_text(encoding="utf-8"))
    facts, monsters = Facts(campaign.book), []
    for each in written[campaign.system.key]:
        with suppress(Refused):
            monster, _, _ = next(read_lines(facts, each["line"], {}))
            acting = with_cells(facts, monster, {ACTIONS: each.get("actions", "")})
            monsters.append(monster.changed_by(acting))
    services.add(gm, campaign, monsters)
