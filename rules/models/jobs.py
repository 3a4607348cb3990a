"""FFRPG's jobs and races."""

from django.db import models

from rules.engine import rulebook as engine
from rules.engine.names import ATTRIBUTE_NAMES
from rules.models.base import NamedRow, between, key_field, unique_key
from rules.models.rulebook import Rulebook

MAXIMUM_FIELDS = {attribute: f"max_{attribute.lower()}" for attribute in ATTRIBUTE_NAMES}


def _cap_bonus(attribute: str) -> models.SmallIntegerField:
    return models.SmallIntegerField(
        f"{attribute} cap bonus",
        default=0,
        validators=between(0, 99),
        help_text="How far past the race’s maximum later levels may take it.",
    )


class Job(NamedRow):
    frozen = engine.Job
    retire_only = True

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="jobs")
    points = models.SmallIntegerField(
        "Skill Points", validators=between(0, 9999), help_text="The general pool at level 1."
    )
    affinity = key_field(help_text="The category that the job proposes as its Affinity.")
    job_class = models.CharField(
        "class", max_length=30, blank=True, default="", help_text="Such as Warrior or Mage."
    )
    hp_die = models.SmallIntegerField(
        "HP die", default=0, validators=between(0, 100), help_text="Its number of sides."
    )
    mp_die = models.SmallIntegerField(
        "MP die", default=0, validators=between(0, 100), help_text="0 for a job with no MP."
    )
    accuracy = models.SmallIntegerField("ACC bonus", default=0, validators=between(-999, 999))
    expertise_skill = key_field("Expertise skill")
    expertise_attribute = key_field("Expertise attribute")
    str_bonus = _cap_bonus("STR")
    vit_bonus = _cap_bonus("VIT")
    agi_bonus = _cap_bonus("AGI")
    spd_bonus = _cap_bonus("SPD")
    mag_bonus = _cap_bonus("MAG")
    spr_bonus = _cap_bonus("SPR")

    class Meta(NamedRow.Meta):
        constraints = unique_key("rulebook")


def _maximum(attribute: str) -> models.SmallIntegerField:
    return models.SmallIntegerField(f"highest {attribute}", default=10, validators=between(1, 30))


class Race(NamedRow):
    frozen = engine.Race
    retire_only = True

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="races")
    max_str = _maximum("STR")
    max_vit = _maximum("VIT")
    max_agi = _maximum("AGI")
    max_spd = _maximum("SPD")
    max_mag = _maximum("MAG")
    max_spr = _maximum("SPR")

    class Meta(NamedRow.Meta):
        constraints = unique_key("rulebook")

    @property
    def maximums(self) -> dict[str, int]:
        return {attribute: getattr(self, name) for attribute, name in MAXIMUM_FIELDS.items()}
