"""Prepares each sample campaign's next scenes."""

import tomllib
from importlib.resources import files

from campaigns.models import Campaign
from campaigns.models.plans import PLANS
from campaigns.prep.services import Heading, add_beat, add_scene
from characters.models import Character
from characters.models.campaign import User


def add_scenes(gm: User, campaign: Campaign, party: dict[str, Character]) -> None:
    written = tomllib.loads((files(__package__) / "scenes.toml").read_text(encoding="utf-8"))
    for each in written[campaign.system.key]:
        scene = add_scene(gm, campaign, Heading(each["name"], each.get("notes", "")))
        for beat in each["beats"]:
            who = [party[name].pk for name in beat.get("who", ())]
            plan = PLANS[beat["kind"]].load(beat | {"who": who})
            add_beat(gm, campaign, scene.pk, Heading(beat["name"], beat.get("notes", "")), plan)
