"""The words that sheets use, whatever their rulebook. Each table goes from a word to its key."""

import re

from rules.engine.names import ATTRIBUTE_NAMES, fold


def _index(**words: str) -> dict[str, str]:
    return {word: key for key, text in words.items() for word in text.split(", ")}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split(", "))


AMOUNTS = _index(
    level="level, lvl, lv, character level, current level",
    hp="hp, hit points, current hp",
    max_hp="max hp, maximum hp, hp max",
    mp="mp, magic points, current mp",
    max_mp="max mp, maximum mp, mp max",
    gil="gil, g, money",
    spare_parts="spare parts",
    evade_bonus="evade bonus",
    starting_mag="starting mag",
    stat_points="extra attribute points",
    level_ups="levels to spend",
    starting_gil="starting gil given",
)
ATTRIBUTES = {
    fold(word): short for short, full in ATTRIBUTE_NAMES.items() for word in (short, full)
}
POOLS = _index(general="extra general points", lore="extra lore points")
FIELDS = _index(
    name="name, character name",
    system="system, game, rules",
    job="job",
    race="race",
    ambidextrous="ambidextrous",
    guard_equipped="guard weapon equipped",
    xp_unspent="xp all unspent",
    stats_counted="stat points counted",
)
FLAGS = ("ambidextrous", "guard_equipped", "xp_unspent", "stats_counted")
OTHER_NAMES = _index(
    name="character, full name, real name, char name, character's name, character’s name, pc, "
    "pc name, true name, birth name",
    job="class, job class, character class, current job, profession",
    race="species",
    level="job level, experience level, exp level",
    hp="health, health points, hitpoints, hps, life, life points",
    max_hp="max health, max hit points, maximum hit points, hp(max), mhp, total hp",
    mp="mana, mana points, magicpoints, mps",
    max_mp="max mana, max magic points, maximum magic points, mp(max), mmp, total mp",
    gil="gold, cash, funds, purse, gil on hand, current gil, gil left, remaining gil, total gil",
    STR="stre, vigor, vigour",
    VIT="vita, stamina, sta, stam, constitution, con",
    AGI="agl, agil",
    SPD="spe",
    MAG="mgc, mgk, magick, magi",
    SPR="spi, spt, spir, sprt",
)
"""These give way to the books' own word, where a sheet has both."""

STATISTIC = re.compile(
    r"(?:(?:m|p|mag|magic|magical|phys|physical|base|total|current|weapon)[. -]*)?"
    r"(?:acc|accuracy|eva|evd|evade|evasion|arm|armou?r|def|defen[cs]e|res|resistance|ap|atk|"
    r"att|attack|attack power|power|to[ -]hit|hit|hit rate|crit|critical|dex|dexterity|mnd|mind|"
    r"expertise|init|initiative|spd|speed|xp|exp|experience|experience points|destiny|luck|"
    r"(?:(?:xp|exp) )?(?:to |for )?next level|(?:xp|exp) needed)",
    re.IGNORECASE,
)
XP = _words("xp, exp, experience, experience points, current xp, current exp")
EXPERIENCE = re.compile(r"\b(?:xp|exp|experience)\b", re.IGNORECASE)

LISTS = _index(
    tagged="tagged, tags, tag",
    secondary="secondary, secondaries",
    support="support, support abilities, support ability",
    affinities="affinity, affinities, aptitude, aptitudes",
    taught="taught",
    taught_at="taught at",
    growth="growth",
    awards="awards",
    carried="carried over",
    level_rolls="level rolls",
    statuses="statuses, status effects",
    numbers="numbers",
    items="items, item, inventory, equipment, equipped, gear, possessions, belongings, backpack, "
    "pack, consumables, key items, accessories, supplies, loot",
    notes="notes",
)
ASIDES = _index(
    maximums="maximums, maximum, maxima, max, maxes, caps, limits, modifiers, bonuses",
    powers="spells, spell, spellbook, magic, magicks, techs, tech, techniques, abilities, ability, "
    "commands, command, summons, songs, attacks, advantages, disadvantages, trait, traits, "
    "actions",
    companion="pet, pets, companion, companions, mount, familiar",
    story="background, backstory, history, story, biography, bio, appearance, description, "
    "personality, goals, quote, quotes",
)
"""Headings of what is not the stat block, although it may have the same labels."""
HEADING_WORDS = _words(
    "skills, skill, attributes, attribute, stats, stat, statistics, base, basic, basics, vital, "
    "vitals, character, sheet, profile, info, information, details, personal, combat, battle, "
    "derived, main, core, primary, general, trained, untrained, known, spoken, current, rating, "
    "ratings, value, score, scores, total, sl, name, status, list, and, other, misc"
)
"""A heading that has only these says nothing about what follows."""
OFF_HAND = "off_hand"
PLACES = _index(
    weapon="weapon, weapons, main hand, right hand",
    off_hand="off hand, off-hand, offhand, left hand",
    shield="shield, guard",
    body="armor, armour, body, body armor, body armour",
    head="head, helm, helmet, headwear",
    hands="hands, hand, arms, armwear, gloves",
    accessory="accessory, relic",
)
"""To a slot, or to the off hand."""
SLOTS = frozenset({*PLACES, "feet"})
MARKS = _index(tagged="tagged, tag, t", secondary="secondary, sec, s", taught="taught")
NOTHING = _words("none, n/a, na, nothing, empty, nil, none yet")
UNRECORDED = "unrecorded"
RANKS = ("sl", "rank", "lv", "lvl", "level", "rating")
PERSONAL = _words(
    "age, aged, height, weight, born, birthday, birth year, ht, wt, gender, sex, player, "
    "player name, hair, eyes"
)

PROPERTIES = _words(
    "damage, price, cost, value, tier, type, effect, effects, ability, abilities, availability, "
    "description, bonus, special, target, range, total"
)
"""Labels of what a line says about the item above it."""

RESERVED = frozenset(
    {*AMOUNTS, *ATTRIBUTES, *POOLS, *FIELDS, *OTHER_NAMES, *LISTS, *HEADING_WORDS}
    | {*MARKS, *NOTHING, UNRECORDED}
)
