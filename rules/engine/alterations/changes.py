"""Everything that an effect can change, each with its words."""

import re
from enum import StrEnum
from typing import Self

AMOUNTS = {
    "amount": "an amount",
    "number": "a number",
    "percent": "a percentage",
    "formula": "a formula",
}
"""A `formula` can name the sheet's values. The others are known from the row alone."""
SUBJECTS = {
    "statistic": "a statistic",
    "category": "a category",
    "slot": "a slot",
    "attribute": "an attribute",
    "status": "a status",
    "check": "a skill, a category or an attribute",
    "damage": "a kind of damage",
    "element": "an element",
    "creature": "a category of monster",
}
BLANK = re.compile(r"\{(\w+)\}")


class Changes(StrEnum):
    """What an effect does. The blanks in its words say what a row has to give."""

    def __new__(cls, value: str, words: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        vars(member)["_words"] = words
        return member

    # The build

    HP = "hp", "HP for each level changes by {amount}"
    MP = "mp", "MP for each level changes by {amount}"
    GIL = "gil", "Starting gil and shares change by {percent}"
    SKILL_PRICE = "skill_price", "The price of skills in {category} changes by {percent}"
    APTITUDE = "aptitude", "Favours {category}"
    NO_APTITUDE = "no_aptitude", "Does not favour {category}"
    AMBIDEXTROUS = "ambidextrous", "Counts as Ambidextrous"
    NO_SLOT = "no_slot", "Cannot use {slot}"

    # Statistics and checks

    STATISTIC = "statistic", "{statistic} changes by {percent}"
    STATISTIC_BY = "statistic_by", "{statistic} changes by {amount}"
    STATISTIC_IS = "statistic_is", "{statistic} becomes {number}"
    NO_ATTRIBUTES = "no_attributes", "{statistic} gets nothing from attributes"
    ATTRIBUTE_RATING = "attribute_rating", "The Rating of {attribute} changes by {percent}"
    CHECKS = "checks", "Checks of {check} change by {percent}"
    MP_COST = "mp_cost", "MP costs change by {percent}"

    # Turns

    INITIATIVE = "initiative", "Initiative changes by {amount}"
    INITIATIVE_PERCENT = "initiative_percent", "Initiative then changes by {percent}"
    CHARGE_TIME = "charge_time", "Charge Time changes by {percent}"
    NO_CHARGE = "no_charge", "Cannot charge an action"
    NO_SPELL_CHARGE = "no_spell_charge", "Cannot charge a spell"
    NO_INITIATIVE = "no_initiative", "Has no initiative"
    NO_TURNS = "no_turns", "Loses its turns"
    NO_ESCAPE = "no_escape", "Cannot escape"
    NO_PURSUIT = "no_pursuit", "Cannot stop an escape"
    EJECTED = "ejected", "Is out of the fight"
    BEATEN = "beaten", "Counts as fallen when a fight’s rewards are shared"
    SPOILS = "spoils", "The gil from a fight changes by {percent}"
    DEFENDING = "defending", "Is given by Defend"
    SURPRISED = "surprised", "Is given by an ambush"

    # Each round

    HP_LOSS = "hp_loss", "Loses HP each round: {formula}"
    MP_LOSS = "mp_loss", "Loses MP each round: {formula}"
    HP_GAIN = "hp_gain", "Recovers HP each round: {formula}"
    MP_GAIN = "mp_gain", "Recovers MP each round: {formula}"
    FREEZES = "freezes", "Other timers, and effects each round, stand still"

    # Gaining and losing statuses

    STATUS = "status", "Always has {status}"
    FIRST_STATUS = "first_status", "Starts each fight with {status}"
    AUTO_STATUS = "auto_status", "Has {status} in a fight, and regains it each round"
    SOS_STATUS = "sos_status", "Has {status} while HP is at most {number} in 100"
    IMMUNE = "immune", "Is immune to {status}"
    CANCELS = "cancels", "Cancels {status}"
    BECOMES = "becomes", "Becomes {status} when its timer runs out"
    HP_BECOMES = "hp_becomes", "HP drops at once to {formula}"
    ENDED_BY_DAMAGE = "ended_by_damage", "Is ended by {damage}"
    ENDED_BY_TURN = "ended_by_turn", "Ends when the next turn comes"
    ENDED_BY_FIGHT = "ended_by_fight", "Ends with the fight"
    FELLED_BY_DAMAGE = "felled_by_damage", "Falls to {damage}"
    FELLED_BY_ACTING = "felled_by_acting", "Falls on taking any action"
    RISES = "rises", "On falling, rises once with HP: {formula}"
    RISES_AFTER = "rises_after", "If fallen at a fight’s end, rises with HP: {formula}"

    # Hitting, damage and healing

    NO_WEAPON = "no_weapon", "A monster loses its first physical attack that costs no MP"
    WEAPON_ATTRIBUTE = "weapon_attribute", "Weapons use {attribute} in place of STR"
    CRITICALS = "criticals", "Weapons have criticals up to {number}"
    CRITICAL_RANGE = "critical_range", "The range of criticals changes by {percent}"
    CRITICAL_DAMAGE = "critical_damage", "A critical hit adds {percent}, in place of the usual"
    CRITICAL_STATUS = "critical_status", "A critical hit gives {status}, with a timer of {number}"
    FOLLOWS_THROUGH = "follows_through", "A critical hit gives one more attack, once"
    BETTER_OF_TWO = "better_of_two", "Attacks roll twice, and keep the better"
    SECOND_CHANCE = "second_chance", "An attack that misses is rolled again"
    PAIRED = "paired", "Strikes twice with Two Weapons"
    RANGED = "ranged", "Attacks are not in melee"
    TECHNIQUE_CHANCE = "technique_chance", "A physical ability with no check works on {number}"
    ELEMENT = "element", "Attacks have {element}"
    INFLICTS = "inflicts", "A hit gives {status}, with a chance of {number}"
    LASTING = "lasting", "Has no timer when a weapon’s ability gives it"
    SENSOR = "sensor", "A hit shows the players the target’s numbers"
    DEALT = "dealt", "Deals {damage} changed by {percent}"
    DEALS_AT_MOST = "deals_at_most", "Deals no more {damage} than {number}"
    ENHANCES = "enhances", "Spells and abilities of {element} change by {percent}"
    KILLER = "killer", "Attacks on {creature} change by {percent}"
    PIERCES = "pierces", "Attacks ignore {percent} of armour"
    NO_DAMAGE_LIMIT = "no_damage_limit", "Damage has no upper limit"
    HP_DRAIN = "hp_drain", "Regains {percent} of an attack’s damage as HP"
    MP_DRAIN = "mp_drain", "Regains {percent} of an attack’s damage as MP"
    MP_DAMAGE = "mp_damage", "Deals {percent} of an attack’s damage to MP"
    SHARE = "share", "Is what damage that goes by the target’s HP counts as"
    EXPOSED = "exposed", "Before armour, {damage} taken changes by {percent}"
    REACTION = "reaction", "Damage of {element} changes by {percent}"
    ABSORBS = "absorbs", "Is healed by {percent} of any damage of {element}"
    GUARD = "guard", "After armour, {damage} taken changes by {percent}"
    REFLECTS = "reflects", "Turns spells onto a random enemy"
    SPIKES = "spikes", "A melee attacker takes {number} × MAG, of {element}"
    HEALING = "healing", "HP healing received changes by {percent}"
    MP_RECOVERY = "mp_recovery", "MP recovery received changes by {percent}"
    NO_DAMAGE = "no_damage", "Takes nothing from {damage}"
    NO_HEALING = "no_healing", "Cannot be healed"
    HEALING_HURTS = "healing_hurts", "Takes HP healing as damage"

    @property
    def words(self) -> str:
        return str(vars(self)["_words"])

    @property
    def takes(self) -> str:
        """The kind of its amount, if it has one."""
        return next((blank for blank in BLANK.findall(self.words) if blank in AMOUNTS), "")

    @property
    def about(self) -> str:
        """The kind of its subject, if it has one."""
        return next((blank for blank in BLANK.findall(self.words) if blank in SUBJECTS), "")

    def worded(self, subject: str = "", amount: str = "") -> str:
        """A blank that is given nothing says what it takes."""
        words = AMOUNTS | SUBJECTS
        if subject:
            words[self.about] = subject + " damage" * (self.about == "damage")
        if amount:
            sign = "+" * (self.takes in ("amount", "percent") and amount[0].isdigit())
            words[self.takes] = sign + amount.replace("-", "−") + "%" * (self.takes == "percent")
        text = BLANK.sub(lambda blank: words[blank[1]], self.words)
        return text[0].upper() + text[1:]
