"""ZODIAC's Optional Skill System: a d12 plus a Skill Level against a Target Number."""
