"""The parts that a use can play in a fight, and their words."""

from enum import StrEnum


class InFight(StrEnum):
    """A use with none of these takes the turn, like a plain check."""

    COMMAND = "command"
    FORCE = "force"
    BARRED = "barred"
    ATTACK = "attack"

    SCAN = "scan"
    STEAL = "steal"
    DISARM = "disarm"

    COUNTER = "counter"
    COUNTER_TECH = "counter_tech"
    MIRROR = "mirror"
    COVER = "cover"
    ELEMENT = "element"
    TICK = "tick"


AT_A_FOE = (InFight.SCAN, InFight.STEAL, InFight.DISARM)
COMMANDS = (InFight.COMMAND, InFight.FORCE, *AT_A_FOE)
COUNTERS = (InFight.COUNTER, InFight.COUNTER_TECH, InFight.MIRROR)
OFFERED = (*COUNTERS, InFight.COVER, InFight.ELEMENT, InFight.TICK)
"""These are rolled out of turn, and cost nothing."""
NAMES_STATUSES = (InFight.DISARM, InFight.TICK)

WORDS = {
    InFight.COMMAND.value: "It is among the commands of a turn",
    InFight.FORCE.value: "A pass leaves the turn to the command that it forces",
    InFight.BARRED.value: "It cannot be used",
    InFight.ATTACK.value: "It is the Attack, which strikes with both weapons",
    InFight.SCAN.value: "A pass shows a foe’s numbers, or then earns a fact",
    InFight.STEAL.value: "A pass takes something that a foe carries",
    InFight.DISARM.value: "A pass takes a foe’s weapon out of its hand",
    InFight.COUNTER.value: "Offered after a physical hit: a pass strikes back",
    InFight.COUNTER_TECH.value: "Offered after a hit: a Tech strikes back, free on a pass",
    InFight.MIRROR.value: "Offered after a Tech hits: it is sent back, free on a pass",
    InFight.COVER.value: "Offered when an ally takes a physical hit, to take it instead",
    InFight.ELEMENT.value: "Offered after damage of the support skill’s element",
    InFight.TICK.value: "Offered when a status takes effect: a pass takes that back",
}


def status_names(text: str) -> list[str]:
    return [name for part in text.split(",") if (name := part.strip())]
